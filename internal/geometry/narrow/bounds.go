package narrow

import (
	"math"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Bounds is Shape.Bounds for a rotation that is known already.
func Bounds(p *Placed) geom.Rect {
	if v := unpack(p.Shape); v.typ == types.compound || v.typ == types.grid || v.typ == types.group {
		return composite.Cover(p.Instance(v.form()), func(whole composite.Instance) geom.Rect {
			return wholeBounds(&Placed{whole.Shape, whole.Pos, whole.Rot, whole.Angle})
		})
	}
	return wholeBounds(p)
}

// wholeBounds is apart from Bounds because recursion would move p to the heap.
func wholeBounds(p *Placed) geom.Rect {
	switch v := unpack(p.Shape); v.typ {
	case types.circle:
		return convex.CircleBounds(v.radius(), p.Pos)
	case types.box:
		return convex.BoxBounds(v.box().half(), p.Pos, p.Rot)
	case types.hull:
		return v.hull().Poly.Bounds(p.Pos, p.Rot)
	case types.capsule:
		return convex.CapsuleBounds(v.capsule().a, v.capsule().b, v.capsule().radius, p.Pos, p.Rot)
	case types.segment:
		return convex.CapsuleBounds(v.segment().a, v.segment().b, 0, p.Pos, p.Rot)
	case types.polygon, types.chain:
		return v.form().Outline.Hull.Bounds(p.Pos, p.Rot)
	}
	return extension.Bounds(p.Shape, p.Pos, p.Angle)
}

// Radius returns the radius, to within rounding, of a circle about a valid
// shape's origin that holds it at any angle. For a custom shape it is +Inf.
func Radius(shape any) float64 {
	switch v := unpack(shape); v.typ {
	case types.circle:
		return v.radius()
	case types.box:
		return v.box().half().Len()
	case types.capsule:
		return v.segment().radius() + v.capsule().radius
	case types.segment:
		return v.segment().radius()
	default:
		if form := v.form(); form != nil && !form.Custom {
			return form.Radius
		}
		return math.Inf(1)
	}
}

func (s *segment) radius() float64 { return math.Sqrt(max(s.a.Dot(s.a), s.b.Dot(s.b))) }

// Support returns the farthest point of a convex shape along dir, both in the
// world. It reports false for a shape that is not one convex piece.
func Support(s *Scratch, p *Placed, dir vec) (point vec, ok bool) {
	instance, ok := p.prepare(&s.A)
	if !ok || instance.Kind != composite.ConvexKind {
		return point, false
	}
	return p.Pos.Add(instance.Rot.Apply(instance.Convex.Support(instance.Rot.Undo(dir)))), true
}
