package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Contact reports whether two shapes touch, and if so fills out.
func Contact(s *Scratch, a, b *Placed, out *geom.Manifold) bool {
	if touching, sure := fastContact(a, b, out); sure {
		return touching
	}
	return contactSlow(s, a, b, out)
}

// ContactAlone is Contact for a caller with no scratch. It borrows some only if the pair needs it.
func ContactAlone(a, b *Placed, out *geom.Manifold) bool {
	if touching, sure := fastContact(a, b, out); sure {
		return touching
	}
	s := Borrow()
	defer s.Release()
	return contactSlow(&s.Value, a, b, out)
}

func contactSlow(s *Scratch, a, b *Placed, out *geom.Manifold) bool {
	var bodyA, bodyB convex.Body
	if a.asBody(&s.A, &bodyA) && b.asBody(&s.B, &bodyB) {
		return convex.Contact(&bodyA, &bodyB, out)
	}
	if touching, sure := gridAndCircle(s, a, b, out); sure {
		return touching
	}
	return contactForms(s, a, b, out)
}

// asGridAndCircle reports whether two shapes are a grid of built-in tiles and a circle, in either order, and returns them in this one.
func asGridAndCircle(a, b *Placed) (grid, circle *Placed, ok bool) {
	if unpack(a.Shape).typ == types.circle {
		a, b = b, a
	}
	return a, b, unpack(a.Shape).typ == types.grid && unpack(b.Shape).typ == types.circle && !unpack(a.Shape).form().Custom
}

func gridAndCircle(s *Scratch, a, b *Placed, out *geom.Manifold) (touching, sure bool) {
	grid, circle, ok := asGridAndCircle(a, b)
	if !ok {
		return false, false
	}
	if touching, sure = s.GridDisc(unpack(grid.Shape).form(), grid.Pos, grid.Rot, circle.Pos, unpack(circle.Shape).radius(), out); grid != a {
		out.Flip()
	}
	return touching, sure
}

// Touches reports what Contact does. It is much cheaper for shapes of several
// pieces, since it stops at the first that touches and looks for no way out.
func Touches(s *Scratch, a, b *Placed) bool {
	var m geom.Manifold
	if touching, sure := gridAndCircle(s, a, b, &m); sure {
		return touching
	}
	if IsConcavePair(a.Shape, b.Shape) {
		first, second := a.Instance(builtinForm(a.Shape, &s.A)), b.Instance(builtinForm(b.Shape, &s.B))
		return s.Touches(&first, &second)
	}
	return Contact(s, a, b, &m)
}

// fastContact has the fast paths for the pairs that games have most of. They
// need no scratch, and leave what they are not sure of to the plain path.
func fastContact(a, b *Placed, out *geom.Manifold) (touching, sure bool) {
	first, second := unpack(a.Shape), unpack(b.Shape)
	switch {
	case second.typ == types.circle:
		return againstCircle(a, b.Pos, second.radius(), false, out)
	case first.typ == types.circle:
		return againstCircle(b, a.Pos, first.radius(), true, out)
	case first.typ == types.hull && second.typ == types.hull:
		var bodyA, bodyB convex.Body
		bodyA.Set(&first.hull().Poly, a.Pos, a.rotation(&first.hull().Poly))
		bodyB.Set(&second.hull().Poly, b.Pos, b.rotation(&second.hull().Poly))
		return convex.Contact(&bodyA, &bodyB, out), true
	case first.typ == types.box && second.typ == types.capsule:
		return boxAndCapsule(a, b, false, out)
	case first.typ == types.capsule && second.typ == types.box:
		return boxAndCapsule(b, a, true, out)
	}
	return false, false
}

// againstCircle gives a normal toward the circle, unless flip is set. It is not set for two circles.
func againstCircle(p *Placed, centre vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	switch v := unpack(p.Shape); {
	case v.typ == types.hull && len(v.hull().Poly.V) > 2:
		var body convex.Body
		body.Set(&v.hull().Poly, p.Pos, p.Rot)
		return convex.PolyDisc(&body, centre, radius, flip, out)
	case v.typ == types.box:
		return convex.BoxDisc(v.box().half(), p.Pos, p.Rot, centre, radius, flip, out)
	case v.typ == types.capsule && v.capsule().radius+radius > 0:
		c := v.capsule()
		return convex.CapsuleDisc(p.Pos, p.Rot.Apply(c.a), p.Rot.Apply(c.b), c.radius, centre, radius, flip, out)
	case v.typ == types.circle:
		return geom.Circles(p.Pos, v.radius(), centre, radius, out), true
	}
	return false, false
}

func boxAndCapsule(a, b *Placed, flip bool, out *geom.Manifold) (touching, sure bool) {
	c := unpack(b.Shape).capsule()
	rot, off := a.Rot.Inverse().Mul(b.Rot), a.Rot.Undo(b.Pos.Sub(a.Pos))
	p, q := rot.Apply(c.a).Add(off), rot.Apply(c.b).Add(off)
	return convex.BoxCapsule(unpack(a.Shape).box().half(), a.Pos, a.Rot, p, q, c.radius, flip, out)
}

func contactForms(s *Scratch, a, b *Placed, out *geom.Manifold) (touching bool) {
	first, okA := a.prepare(&s.A)
	second, okB := b.prepare(&s.B)
	switch {
	case !okA || !okB:
		return false
	case !first.Custom && !second.Custom:
		return s.Scratch.Contact(&first, &second, nil, out)
	case unpack(a.Shape).typ == types.group || unpack(b.Shape).typ == types.group:
		return s.Scratch.Contact(&first, &second, &s.Call, out) // no handler is for a group itself
	}
	*out, touching = s.Contact(first, second)
	return touching
}

// EachTouchedTile visits the tiles of a built-in grid that another shape touches,
// until visit returns false.
func EachTouchedTile(s *Scratch, grid, other *Placed, visit func(part int32, tile any) bool) {
	near := Borrow()
	defer near.Release()
	tiles := grid.Instance(unpack(grid.Shape).form())
	if shape, ok := other.prepare(&near.Value.A); ok {
		composite.EachTileNear(&tiles, &shape, func(t composite.Instance) bool {
			return !Touches(s, &Placed{t.Shape, t.Pos, t.Rot, t.Angle}, other) || visit(t.Part, t.Shape)
		})
	}
}
