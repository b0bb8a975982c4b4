package shapes

import (
	"github.com/carom/carom/internal/convex"
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/internal/parts"
)

// Contact reports whether two shapes touch, and how.
//
// For convex shapes, moving b by Normal*Depth is the shortest move that ends the
// overlap. For a shape of several parts it is the deepest contact, and never
// comes from an edge inside the shape. Contact panics if it has no algorithm for
// the pair.
func Contact(a Shape, pa Pose, b Shape, pb Pose) (m Manifold, touching bool) {
	first, second := place(a, pa), place(b, pb)
	if !usable(&first, b) || !usable(&second, a) {
		return m, false
	}
	s := borrow()
	defer s.release()
	var out geom.Manifold
	if touching = contact(&s.Scratch, &first, &second, &out); touching {
		(*narrow.Manifold)(&m).Set(&out)
	}
	return m, touching
}

func contact(s *narrow.Scratch, a, b *narrow.Placed, out *geom.Manifold) bool {
	if ca, ok := a.Shape.(Circle); ok {
		if cb, ok := b.Shape.(Circle); ok {
			return geom.Circles(a.Pos, ca.Radius, b.Pos, cb.Radius, out)
		}
	}
	var bodyA, bodyB convex.Body
	if asBody(a, &s.A, &bodyA) && asBody(b, &s.B, &bodyB) {
		return convex.Contact(&bodyA, &bodyB, out)
	}
	return contactAny(s, a, b, out)
}

func contactAny(s *narrow.Scratch, a, b *narrow.Placed, out *geom.Manifold) (touching bool) {
	first, okA := prepare(a, &s.A)
	second, okB := prepare(b, &s.B)
	switch {
	case !okA || !okB:
		return false
	case !first.Foreign && !second.Foreign:
		return parts.Contact(&first, &second, nil, out)
	}
	*out, touching = (*caller)(&s.Call).Contact(first, second)
	return touching
}
