package narrow

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Distance returns the distance between two shapes, and the closest point of each.
func Distance(s *Scratch, a, b *Placed) (d float64, onA, onB vec) {
	var bodyA, bodyB convex.Body
	if a.asBody(&s.A, &bodyA) && b.asBody(&s.B, &bodyB) {
		return convex.Distance(&bodyA, &bodyB)
	}
	first, second, ok := s.knownPair("Distance", a, b)
	if !ok {
		return math.Inf(1), onA, onB
	}
	return s.Distance(&first, &second)
}

// PointDistance returns what Distance does for a shape and a point, which at is.
func PointDistance(s *Scratch, at, p *Placed) float64 {
	switch v := unpack(p.Shape); v.typ {
	case types.box:
		if d, sure := convex.BoxPoint(v.box().half(), p.Rot.Undo(at.Pos.Sub(p.Pos))); sure {
			return d
		}
	case types.circle:
		return geom.Max(0, at.Pos.Sub(p.Pos).Len()-v.radius())
	}
	d, _, _ := Distance(s, at, p)
	return d
}

// Contains reports whether a point is inside a shape or on its surface.
func Contains(s *Scratch, p *Placed, point vec) bool {
	var body convex.Body
	if p.asBody(&s.A, &body) {
		return convex.Contains(&body, point)
	}
	instance, ok := p.known("Contains", &s.A, nil)
	return ok && s.Contains(&instance, point)
}
