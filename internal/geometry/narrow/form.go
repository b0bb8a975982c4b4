package narrow

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Hull is all that a shapes.Hull holds. Its numbers come first and lie
// together, so that they can be fetched without waiting for a pointer.
type Hull struct {
	Poly convex.Poly
	room convex.Room
	Form composite.Form
}

// Set makes h a polygon. h must not be copied afterwards.
func (h *Hull) Set(poly convex.Poly) {
	h.Poly = poly
	h.Poly.MoveInto(&h.room)
	tree := boxtree.Tree{boxtree.Leaf(h.Poly.Bounds(vec{}, geom.Identity))}
	h.Form = composite.Form{Kind: composite.ConvexKind, Convex: &h.Poly, Tree: tree, Reach: poly.Reach, Radius: poly.Radius()}
	h.Form.Digest = DigestPoints(HullTag, poly.V...).Float(poly.R)
}

// A Slot has room for the form of a shape that does not hold its own.
type Slot struct {
	Convex convex.Buffer
	Form   composite.Form
	box    [1]boxtree.Node
	Err    error // why there is no Form
}

// Fill makes the slot's Form one piece within a box, or with no poly an opaque one.
func (s *Slot) Fill(poly *convex.Poly, box geom.Rect) *composite.Form {
	s.box[0] = boxtree.Leaf(box)
	s.Form = composite.Form{Convex: poly, Tree: s.box[:], Reach: box.Reach()}
	if poly != nil {
		s.Form.Kind, s.Form.Radius = composite.ConvexKind, poly.Radius()
	}
	return &s.Form
}

// builtinForm returns the form of a valid shape whose type is exactly a built-in
// one, and nil for any other.
func builtinForm(shape any, slot *Slot) *composite.Form {
	v := unpack(shape)
	if form := v.form(); form != nil {
		return form
	}
	if poly := v.poly(&slot.Convex); poly != nil {
		return slot.Fill(poly, poly.Bounds(vec{}, geom.Identity))
	}
	return nil
}

// Compile checks any shape and returns its form, which it may build in slot.
func Compile(shape any, slot *Slot) (*composite.Form, error) {
	if form := unpack(shape).form(); form != nil && !form.Opaque() {
		return form, nil
	}
	if Plain(shape) {
		return builtinForm(shape, slot), nil
	}
	if err := extension.Compile(shape, slot); err != nil {
		return nil, err
	}
	slot.Form.Custom = true
	return &slot.Form, nil
}

// Plain reports whether a shape is valid, and built in through all its parts.
func Plain(shape any) bool {
	switch v := unpack(shape); v.typ {
	case types.circle:
		return geom.IsSize(v.radius())
	case types.box:
		return geom.IsSize(v.box().w) && geom.IsSize(v.box().h)
	case types.capsule:
		return v.segment().a.InRange() && v.segment().b.InRange() && geom.IsSize(v.capsule().radius)
	case types.segment:
		return v.segment().a.InRange() && v.segment().b.InRange()
	default:
		form := v.form()
		return form != nil && !form.Opaque() && !form.Custom
	}
}

// Validate says what is wrong with a shape. custom reports that a query on it may
// run code from outside the library.
func Validate(shape any) (custom bool, err error) {
	if Plain(shape) {
		return false, nil
	}
	s := Borrow()
	defer s.Release()
	form, err := Compile(shape, &s.Value.A)
	if err != nil {
		return false, fmt.Errorf("shapes: %w", err)
	}
	return form.Custom, nil
}

// CanPair says why Contact would panic on two shapes.
func CanPair(a, b any) error {
	if Plain(a) && Plain(b) {
		return nil
	}
	s := Borrow()
	defer s.Release()
	formA, errA := Compile(a, &s.Value.A)
	formB, errB := Compile(b, &s.Value.B)
	if err := cmp.Or(errA, errB); err != nil {
		return fmt.Errorf("shapes: %w", err)
	}
	return extension.CheckPair(composite.Instance{Form: formA, Shape: a}, composite.Instance{Form: formB, Shape: b})
}

// Opaque reports whether a valid shape is, or has a part that is, neither built
// in nor convex. Only Bounds, Contact and Touches work on such a shape.
func Opaque(shape any) bool {
	if Plain(shape) {
		return false
	}
	s := Borrow()
	defer s.Release()
	form, err := Compile(shape, &s.Value.A)
	return err == nil && opaquePart(form, shape) != nil
}

// opaquePart returns the shape itself, or a part of it, whose geometry is unknown.
func opaquePart(form *composite.Form, shape any) any {
	if form.Opaque() {
		return shape
	}
	for i := range form.Samples {
		if sample := &form.Samples[i]; sample.Opaque() {
			return sample.Shape
		}
	}
	return nil
}

// Leaves yields one shape of each Go type among the parts of a compound or a
// grid, at any depth. For any other valid shape it yields that shape.
func Leaves(shape any) iter.Seq[any] {
	return func(yield func(any) bool) {
		form := unpack(shape).form()
		if form == nil || !form.HasParts() {
			yield(shape)
			return
		}
		for i := range form.Samples {
			if !yield(form.Samples[i].Shape) {
				return
			}
		}
	}
}

// A NumberError is about a value, which may change as a game runs, and not about
// a type. A query answers "nothing" to it, where it panics on other errors.
type NumberError string

func (e NumberError) Error() string { return string(e) }

// PanicUnlessNumber panics with any error but a NumberError.
func PanicUnlessNumber(err error) {
	if _, ok := errors.AsType[NumberError](err); !ok {
		panic(err)
	}
}

// Instance returns a shape's form at the pose of p.
func (p *Placed) Instance(form *composite.Form) composite.Instance {
	return composite.Instance{Form: form, Shape: p.Shape, Pos: p.Pos, Rot: p.rotation(form.Convex), Angle: p.Angle, Part: composite.Alone}
}

// rotation leaves a circle unturned, so that no result depends on its Rot and a
// world need not work that out.
func (p *Placed) rotation(poly *convex.Poly) geom.Rot {
	if poly != nil && len(poly.V) == 1 && poly.V[0] == (vec{}) {
		return geom.Identity
	}
	return p.Rot
}

// asBody reports whether p is exactly a built-in convex shape, and if so fills out.
func (p *Placed) asBody(slot *Slot, out *convex.Body) bool {
	poly := unpack(p.Shape).poly(&slot.Convex)
	out.Set(poly, p.Pos, p.rotation(poly))
	return poly != nil
}

// prepare compiles p for package composite. It reports false for a custom shape
// whose numbers have gone bad since it was validated.
func (p *Placed) prepare(slot *Slot) (composite.Instance, bool) {
	form := builtinForm(p.Shape, slot)
	if form == nil {
		var err error
		if form, err = Compile(p.Shape, slot); err != nil {
			PanicUnlessNumber(fmt.Errorf("shapes: %w", err))
			return composite.Instance{}, false
		}
	}
	return p.Instance(form), true
}

// known is prepare for a query that no handler can serve, so it panics on an
// opaque shape. other, if not nil, is the second shape for the panic to name.
func (p *Placed) known(query string, slot *Slot, other any) (composite.Instance, bool) {
	instance, ok := p.prepare(slot)
	if !ok || !instance.Custom {
		return instance, ok
	}
	if part := opaquePart(instance.Form, p.Shape); part != nil {
		with := ""
		if other != nil {
			with = fmt.Sprintf(" and %T", other)
		}
		panic(fmt.Errorf("shapes: no %s algorithm for %T%s; %T must implement shapes.Convex, or be built as a shapes.Compound", query, p.Shape, with, part))
	}
	return instance, true
}

// knownPair is known for both shapes of a query.
func (s *Scratch) knownPair(query string, a, b *Placed) (first, second composite.Instance, ok bool) {
	first, okA := a.known(query, &s.A, b.Shape)
	second, okB := b.known(query, &s.B, a.Shape)
	return first, second, okA && okB
}
