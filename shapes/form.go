package shapes

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// polyOf returns the geometry of a valid shape that is exactly one of the
// built-in convex types, and nil for any other. It may build it in buf.
func polyOf(shape any, buf *convex.Buffer) *convex.Poly {
	switch s := shape.(type) {
	case Circle:
		s.build(buf)
	case Box:
		s.build(buf)
	case Segment:
		s.build(buf)
	case Capsule:
		s.build(buf)
	case *Hull:
		return &s.poly
	default:
		return nil
	}
	return &buf.Poly
}

func (c Circle) build(buf *convex.Buffer)   { buf.SetCircle(c.Radius) }
func (b Box) build(buf *convex.Buffer)      { buf.SetBox(b.W, b.H) }
func (s *Segment) build(buf *convex.Buffer) { buf.SetCapsule(vecAt(&s.A), vecAt(&s.B), 0) }
func (c *Capsule) build(buf *convex.Buffer) { buf.SetCapsule(vecAt(&c.A), vecAt(&c.B), c.Radius) }

// vecAt is geom.From without the copy of the array, which stalls the processor
// when the struct around it was itself just copied.
func vecAt(v *mgl64.Vec2) geom.Vec { return geom.Vec{X: v[0], Y: v[1]} }

// builtinForm is formOf for a valid shape whose type is exactly a built-in one.
// It returns nil for any other.
func builtinForm(shape any, slot *narrow.Slot) *composite.Form {
	switch s := shape.(type) {
	case *Hull:
		return &s.form
	case *Polygon:
		return &s.form
	case *Chain:
		return &s.form
	case *Compound:
		return &s.form
	}
	poly := polyOf(shape, &slot.Convex)
	if poly == nil {
		return nil
	}
	return fill(slot, poly, poly.Bounds(geom.Vec{}, geom.Identity))
}

// fill makes the slot's form one piece within a box; with no poly, an opaque one.
func fill(slot *narrow.Slot, poly *convex.Poly, box geom.Rect) *composite.Form {
	slot.Box[0] = boxtree.Leaf(box)
	slot.Form = composite.Form{Convex: poly, Tree: slot.Box[:], Reach: box.Reach()}
	return &slot.Form
}

// formOf checks any shape and returns its geometry, which it may build in slot.
func formOf(shape any, slot *narrow.Slot) (*composite.Form, error) {
	if plainlyValid(shape) {
		return builtinForm(shape, slot), nil
	}
	if c, ok := shape.(*Compound); ok && c != nil && !c.form.Opaque() {
		return &c.form, nil
	}
	if shape == nil {
		return nil, errors.New("the shape is nil")
	}
	if v := reflect.ValueOf(shape); v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, fmt.Errorf("the shape is a nil %T; did its constructor return an error?", shape)
	}
	slot.Err = nil
	handled, err := ancestors.Call(shape, slot)
	if err = cmp.Or(err, slot.Err); err == nil && !handled {
		err = errors.New("it is not a Shape")
	}
	if err != nil {
		return nil, fmt.Errorf("bad %T: %w", shape, err)
	}
	slot.Form.Foreign = true // another package's handlers may apply to it
	return &slot.Form, nil
}

// ancestors finds what a shape is, by the same rule that chooses a contact
// handler: the built-in shape that it embeds or points to, else a Convex, else
// an opaque Shape. Its handlers fill a slot's Form or Err.
var ancestors = dispatch.NewTable()

func init() {
	dispatch.RegisterIn(ancestors, func(c Circle, slot *narrow.Slot) {
		takeValue(c.build, slot, checkSize("radius", c.Radius))
	})
	dispatch.RegisterIn(ancestors, func(b Box, slot *narrow.Slot) {
		takeValue(b.build, slot, cmp.Or(checkSize("width", b.W), checkSize("height", b.H)))
	})
	dispatch.RegisterIn(ancestors, func(s Segment, slot *narrow.Slot) {
		takeValue(s.build, slot, cmp.Or(checkPoint("A", s.A), checkPoint("B", s.B)))
	})
	dispatch.RegisterIn(ancestors, func(c Capsule, slot *narrow.Slot) {
		takeValue(c.build, slot, cmp.Or(checkPoint("A", c.A), checkPoint("B", c.B), checkSize("radius", c.Radius)))
	})
	dispatch.RegisterIn(ancestors, func(h *Hull, slot *narrow.Slot) { takeBuilt(&h.form, slot, "NewHull") })
	dispatch.RegisterIn(ancestors, func(p *Polygon, slot *narrow.Slot) { takeBuilt(&p.form, slot, "NewPolygon") })
	dispatch.RegisterIn(ancestors, func(c *Chain, slot *narrow.Slot) { takeBuilt(&c.form, slot, "NewChain") })
	dispatch.RegisterIn(ancestors, func(c *Compound, slot *narrow.Slot) { takeBuilt(&c.form, slot, "NewCompound") })
	dispatch.RegisterIn(ancestors, takeForeign)
}

func takeValue(build func(*convex.Buffer), slot *narrow.Slot, err error) {
	if slot.Err = err; err == nil {
		build(&slot.Convex)
		fill(slot, &slot.Convex.Poly, slot.Convex.Bounds(geom.Vec{}, geom.Identity))
	}
}

func takeBuilt(form *composite.Form, slot *narrow.Slot, constructor string) {
	if slot.Form = *form; form.Opaque() {
		slot.Err = fmt.Errorf("it is empty; make it with %s", constructor)
	}
}

func takeForeign(shape Shape, slot *narrow.Slot) {
	b := shape.Bounds(Pose{})
	slot.Err = cmp.Or(checkPoint("the Min of its Bounds", b.Min), checkPoint("the Max of its Bounds", b.Max))
	if slot.Err == nil && (b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1]) {
		slot.Err = numberError(fmt.Sprintf("its Bounds have a negative size: Min %v, Max %v", b.Min, b.Max))
	}
	form := fill(slot, nil, b.rect())
	if c, ok := shape.(Convex); ok {
		slot.Convex.Poly = convex.Poly{Smooth: c, Reach: form.Reach}
		form.Convex = &slot.Convex.Poly
		slot.Err = cmp.Or(slot.Err, checkPoint("its Support", c.Support(mgl64.Vec2{1, 0})))
	}
}

func placeForm(form *composite.Form, p *narrow.Placed) composite.Placed {
	return composite.Placed{Form: form, Shape: p.Shape, Pos: p.Pos, Rot: rotationOf(form.Convex, p), Angle: p.Angle, Part: composite.Alone}
}

// prepare returns a shape that has passed validate, ready for package parts. It
// reports false for a foreign shape whose numbers have gone bad since.
func prepare(p *narrow.Placed, slot *narrow.Slot) (composite.Placed, bool) {
	form := builtinForm(p.Shape, slot)
	if form == nil {
		var err error
		if form, err = formOf(p.Shape, slot); err != nil {
			panicUnlessNumber(fmt.Errorf("shapes: %w", err))
			return composite.Placed{}, false
		}
	}
	return placeForm(form, p), true
}

func panicUnlessNumber(err error) {
	if _, ok := errors.AsType[numberError](err); !ok {
		panic(err)
	}
}

// opaquePart returns the shape in p, or p's own, whose geometry is unknown.
func opaquePart(form *composite.Form, shape any) any {
	if form.Opaque() {
		return shape
	}
	for i := range form.Kinds {
		if k := &form.Kinds[i]; k.Opaque() {
			return k.Shape
		}
	}
	return nil
}

func opaque(shape any) bool {
	if plainlyValid(shape) {
		return false
	}
	s := borrow()
	defer s.release()
	form, err := formOf(shape, &s.A)
	return err == nil && opaquePart(form, shape) != nil
}
