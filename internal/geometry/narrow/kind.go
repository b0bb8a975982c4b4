package narrow

import (
	"unsafe"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
)

// Package shapes imports this one, so a type switch here cannot name its types.
// Instead it installs one value of each, and this file compares type words and
// reads the values through structs of the same layout. A test in shapes holds
// the layouts to each other.

// Builtins has a value of each built-in shape's type. The last four are pointers
// to structs that begin with a composite.Form, and Hull points to a [Hull].
type Builtins struct {
	Circle, Box, Segment, Capsule, Hull any
	Polygon, Chain, Compound, Grid      any
}

// Install is called once, by package shapes.
func Install(b Builtins, e Extension) {
	word := func(shape any) unsafe.Pointer { return unpack(shape).typ }
	types.circle, types.box, types.segment, types.capsule = word(b.Circle), word(b.Box), word(b.Segment), word(b.Capsule)
	types.hull, types.polygon, types.chain = word(b.Hull), word(b.Polygon), word(b.Chain)
	types.compound, types.grid, types.group = word(b.Compound), word(b.Grid), word((*Group)(nil))
	Point, extension = b.Circle, e
}

var types struct{ circle, box, segment, capsule, hull, polygon, chain, compound, grid, group unsafe.Pointer }

// Point is the shape shapes.Circle{}.
var Point any

type (
	box struct{ w, h float64 }

	segment struct{ a, b vec }

	capsule struct {
		segment
		radius float64
	}
)

func (b *box) half() vec { return vec{X: b.w, Y: b.h}.Scale(0.5) }

// A value is how Go lays out a shape in an interface.
type value struct{ typ, data unsafe.Pointer }

func unpack(shape any) value { return *(*value)(unsafe.Pointer(&shape)) }

// Each of these is good only for a value of its type.

func (v value) radius() float64   { return *(*float64)(v.data) }
func (v value) box() *box         { return (*box)(v.data) }
func (v value) segment() *segment { return (*segment)(v.data) }
func (v value) capsule() *capsule { return (*capsule)(v.data) }
func (v value) hull() *Hull       { return (*Hull)(v.data) }

// form returns the form that a constructor left in a built-in shape. It returns
// nil for a nil pointer, and for a shape that has no constructor.
func (v value) form() *composite.Form {
	switch v.typ {
	case types.polygon, types.chain, types.compound, types.grid, types.group:
		return (*composite.Form)(v.data)
	case types.hull:
		if v.data != nil {
			return &v.hull().Form
		}
	}
	return nil
}

// poly returns the geometry of a valid shape that is exactly one of the built-in
// convex types, and nil for any other. It may build it in buf.
func (v value) poly(buf *convex.Buffer) *convex.Poly {
	switch v.typ {
	case types.hull:
		return &v.hull().Poly
	case types.circle:
		buf.SetCircle(v.radius())
	case types.box:
		buf.SetBox(v.box().w, v.box().h)
	case types.capsule:
		buf.SetCapsule(v.capsule().a, v.capsule().b, v.capsule().radius)
	case types.segment:
		buf.SetCapsule(v.segment().a, v.segment().b, 0)
	default:
		return nil
	}
	return &buf.Poly
}

// CircleRadius returns the radius of a shape whose type is exactly shapes.Circle.
func CircleRadius(shape any) (radius float64, ok bool) {
	if v := unpack(shape); v.typ == types.circle {
		return v.radius(), true
	}
	return 0, false
}

// IsCircle reports whether the shape's type is exactly shapes.Circle. It and the
// next method are for the hottest loops, as they make no copy of the shape.
func (p *Placed) IsCircle() bool { return (*value)(unsafe.Pointer(&p.Shape)).typ == types.circle }

// CircleRadius returns the radius of a shape for which IsCircle holds.
func (p *Placed) CircleRadius() float64 { return *(*float64)((*value)(unsafe.Pointer(&p.Shape)).data) }

// IsConvex reports whether a shape's type is exactly one of the built-in convex ones.
func IsConvex(shape any) bool {
	typ := unpack(shape).typ
	return typ == types.circle || typ == types.hull || typ == types.box || typ == types.capsule || typ == types.segment
}
