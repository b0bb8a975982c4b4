package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
)

// This file tells a touch from an overlap.

// Deeper reports whether two shapes overlap by more than a margin of a few roundings.
func Deeper(s *Scratch, a, b *Placed, margin float64) bool {
	if IsConcavePair(a.Shape, b.Shape) {
		first, second := a.Instance(builtinForm(a.Shape, &s.A)), b.Instance(builtinForm(b.Shape, &s.B))
		return s.Deeper(&first, &second, margin)
	}
	var m geom.Manifold
	return Contact(s, a, b, &m) && m.Depth > margin
}

// ContainsStrictly reports whether a point is inside a shape, and not on its surface. An opaque shape contains nothing.
func ContainsStrictly(s *Scratch, p *Placed, point vec) bool {
	instance, ok := p.prepare(&s.A)
	return ok && s.ContainsStrictly(&instance, point, geom.TolerancesOf(geom.Tolerance(point, 0, p.Pos, instance.Reach)))
}

// Covers reports whether p hides a point of a face, which has the given outward
// normal. margin is the distance that may be due to rounding. An opaque shape covers nothing.
func Covers(s *Scratch, p *Placed, point, normal vec, margin float64) bool {
	instance, ok := p.prepare(&s.A)
	return ok && composite.Covers(&instance, point, normal, margin)
}

// IsClear is a quick test that a box is well clear of a shape. False says nothing.
func IsClear(s *Scratch, p *Placed, box geom.Rect) bool {
	if form := unpack(p.Shape).form(); form != nil && form.Kind == composite.GridKind {
		return s.GridIsClear(form, p.Pos, p.Rot, box)
	}
	return IsConvex(p.Shape) && !Bounds(p).Overlaps(box)
}

// Thin reports whether a valid shape is a built-in point or line segment, which can lie in a seam.
func Thin(s *Scratch, shape any) bool {
	poly := unpack(shape).poly(&s.A.Convex)
	return poly != nil && len(poly.V) <= 2 && poly.R == 0
}

// Reach returns about the size of the largest of a shape's own coordinates.
func Reach(s *Scratch, p *Placed) float64 {
	if poly := unpack(p.Shape).poly(&s.A.Convex); poly != nil {
		return poly.Reach
	}
	if instance, ok := p.prepare(&s.A); ok {
		return instance.Reach
	}
	return 0
}
