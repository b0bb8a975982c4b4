package shapes

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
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
	if touching, sure := quickContact(a, b, out); sure {
		return touching
	}
	var bodyA, bodyB convex.Body
	if asBody(a, &s.A, &bodyA) && asBody(b, &s.B, &bodyB) {
		return convex.Contact(&bodyA, &bodyB, out)
	}
	return contactAny(s, a, b, out)
}

// quickContact has the short ways for the pairs that games have most of.
func quickContact(a, b *narrow.Placed, out *geom.Manifold) (touching, sure bool) {
	if c, ok := b.Shape.(Circle); ok {
		return againstCircle(a, b.Pos, c.Radius, false, out)
	}
	if c, ok := a.Shape.(Circle); ok {
		return againstCircle(b, a.Pos, c.Radius, true, out)
	}
	_, flip := a.Shape.(Capsule)
	if flip {
		a, b = b, a
	}
	if box, ok := a.Shape.(Box); ok {
		if c, ok := b.Shape.(Capsule); ok {
			rot, off := a.Rot.Inverse().Mul(b.Rot), a.Rot.Undo(b.Pos.Sub(a.Pos))
			p, q := rot.Apply(vecAt(&c.A)).Add(off), rot.Apply(vecAt(&c.B)).Add(off)
			return convex.BoxCapsule(box.half(), a.Pos, a.Rot, p, q, c.Radius, flip, out)
		}
	}
	return false, false
}

// againstCircle gives a normal toward the circle, unless flip is set. It is not set for two circles.
func againstCircle(p *narrow.Placed, centre geom.Vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	if h, ok := p.Shape.(*Hull); ok && len(h.poly.V) > 2 {
		var body convex.Body
		body.Set(&h.poly, p.Pos, p.Rot)
		return convex.PolyDisc(&body, centre, radius, flip, out)
	}
	if c, ok := p.Shape.(Capsule); ok {
		return convex.CapsuleDisc(p.Pos, p.Rot.Apply(vecAt(&c.A)), p.Rot.Apply(vecAt(&c.B)), c.Radius, centre, radius, flip, out)
	}
	if c, ok := p.Shape.(Circle); ok {
		return geom.Circles(p.Pos, c.Radius, centre, radius, out), true
	}
	return false, false
}

func contactAny(s *narrow.Scratch, a, b *narrow.Placed, out *geom.Manifold) (touching bool) {
	first, okA := prepare(a, &s.A)
	second, okB := prepare(b, &s.B)
	switch {
	case !okA || !okB:
		return false
	case !first.Foreign && !second.Foreign:
		return composite.Contact(&first, &second, nil, out)
	}
	*out, touching = (*caller)(&s.Call).Contact(first, second)
	return touching
}
