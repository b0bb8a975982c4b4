package narrow

import (
	"math"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Bounds is Shape.Bounds for a rotation that is known already.
func Bounds(p *Placed) geom.Rect { return bounds(p.Shape, p.Pos, p.Rot, p.Angle) }

// bounds takes no Placed, as its recursion would move that to the heap.
func bounds(shape any, pos vec, rot geom.Rot, angle float64) geom.Rect {
	switch v := unpack(shape); v.typ {
	case types.circle:
		return convex.CircleBounds(v.radius(), pos)
	case types.box:
		return convex.BoxBounds(v.box().half(), pos, rot)
	case types.hull:
		return v.hull().Poly.Bounds(pos, rot)
	case types.capsule:
		return convex.CapsuleBounds(v.capsule().a, v.capsule().b, v.capsule().radius, pos, rot)
	case types.segment:
		return convex.CapsuleBounds(v.segment().a, v.segment().b, 0, pos, rot)
	case types.polygon, types.chain:
		return v.form().Outline.Hull.Bounds(pos, rot)
	case types.compound, types.grid, types.group:
		return composite.Cover((&Placed{shape, pos, rot, angle}).Instance(v.form()), wholeBounds)
	}
	return extension.Bounds(shape, pos, angle)
}

func wholeBounds(whole composite.Instance) geom.Rect {
	return bounds(whole.Shape, whole.Pos, whole.Rot, whole.Angle)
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
		if form := v.form(); form != nil && !form.Opaque() && !form.Custom {
			return form.Radius
		}
		return math.Inf(1)
	}
}

func (s *segment) radius() float64 { return math.Sqrt(max(s.a.Dot(s.a), s.b.Dot(s.b))) }

// Support returns the farthest point of a convex shape along dir, both in the
// world. It reports false for a shape that is not one convex piece.
func Support(s *Scratch, p *Placed, dir vec) (point vec, ok bool) {
	if form := unpack(p.Shape).form(); form != nil && form.Kind != composite.ConvexKind {
		return point, false
	}
	instance, ok := p.prepare(&s.A)
	if !ok || instance.Kind != composite.ConvexKind {
		return point, false
	}
	return p.Pos.Add(instance.Rot.Apply(instance.Convex.Support(instance.Rot.Undo(dir)))), true
}
