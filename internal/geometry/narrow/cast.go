package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Ray reports whether the segment from origin along delta meets p, and if so fills out.
func Ray(s *Scratch, p *Placed, origin, delta vec, out *geom.Hit) bool {
	if hit, sure := FastRay(p, origin, delta, out); sure {
		return hit
	}
	var body convex.Body
	if p.asBody(&s.A, &body) {
		return convex.Ray(&body, origin, delta, 0, out)
	}
	return rayOnForm(s, p, origin, delta, out)
}

// RayOrGraze is Ray, but also counts a convex shape that the ray misses by no more than the
// crack that rounding opens between two that abut. A shape of several pieces does so anyway.
func RayOrGraze(s *Scratch, p *Placed, origin, delta vec, out *geom.Hit) bool {
	if hit, sure := FastRay(p, origin, delta, out); sure {
		return hit
	}
	var body convex.Body
	if !p.asBody(&s.A, &body) {
		return rayOnForm(s, p, origin, delta, out)
	}
	if hit, sure := convex.SureRay(&body, origin, delta, geom.Tolerance(origin, 0, body.Pos, body.Reach), out); sure {
		return hit
	}
	return convex.Ray(&body, origin, delta, 0, out) || convex.GrazingRay(&body, origin, delta, out)
}

// FastRay has the fast paths of Ray for what levels are made of. It is not sure of a
// ray that starts in p, or comes within rounding of a corner.
func FastRay(p *Placed, origin, delta vec, out *geom.Hit) (hit, sure bool) {
	switch v := unpack(p.Shape); v.typ {
	case types.box:
		half := v.box().half()
		return convex.BoxRay(half, p.Pos, p.Rot, origin, delta, geom.Tolerance(origin, 0, p.Pos, half.X+half.Y), out)
	case types.grid:
		if form := v.form(); !form.Custom {
			return composite.GridRay(form, p.Pos, p.Rot, origin, delta, out)
		}
	}
	return false, false
}

func rayOnForm(s *Scratch, p *Placed, origin, delta vec, out *geom.Hit) bool {
	instance, ok := p.known("Ray", &s.A, nil)
	return ok && s.Ray(&instance, origin, delta, out)
}

// Cast reports whether a, moved by delta, would penetrate or cross b, and if so fills out.
func Cast(s *Scratch, a *Placed, delta vec, b *Placed, out *geom.Hit) bool {
	var bodyA, bodyB convex.Body
	if a.asBody(&s.A, &bodyA) && b.asBody(&s.B, &bodyB) {
		return convex.Cast(&bodyA, delta, &bodyB, out)
	}
	if hit, sure := castGridAndCircle(s, a, delta, b, out); sure {
		return hit
	}
	first, second, ok := s.knownPair("Cast", a, b)
	if !ok {
		return false
	}
	// A type that embeds a convex shape takes that shape's path, to give the same bits.
	if isSimple(first.Form) && isSimple(second.Form) {
		bodyA.Set(first.Convex, first.Pos, first.Rot)
		bodyB.Set(second.Convex, second.Pos, second.Rot)
		return convex.Cast(&bodyA, delta, &bodyB, out)
	}
	return s.Cast(&first, delta, &second, out)
}

// isSimple reports whether f is that of a circle, a box, a segment, a capsule or a hull.
func isSimple(f *composite.Form) bool {
	return f.Kind == composite.ConvexKind && f.Convex.Smooth == nil && f.Outline == nil
}

// CastOnward is Cast for a shape that may begin in overlap. It finds the first
// face of b that a runs into from its open side, or heads deeper into.
func CastOnward(s *Scratch, a *Placed, delta vec, b *Placed, out *geom.Hit) bool {
	if hit := Cast(s, a, delta, b, out); !hit || !out.Inside {
		return hit
	}
	return CastPast(s, a, delta, b, out)
}

// CastPast is CastOnward for a shape that is known to begin in overlap.
func CastPast(s *Scratch, a *Placed, delta vec, b *Placed, out *geom.Hit) bool {
	if hit, sure := castGridAndCircle(s, a, delta, b, out); sure {
		return hit
	}
	first, second, ok := s.knownPair("Cast", a, b)
	return ok && s.CastOnward(&first, delta, &second, out)
}

func castGridAndCircle(s *Scratch, a *Placed, delta vec, b *Placed, out *geom.Hit) (hit, sure bool) {
	grid, circle, ok := asGridAndCircle(a, b)
	if !ok {
		return false, false
	}
	move := delta
	if grid == a {
		move = delta.Neg()
	}
	hit, sure = s.GridDiscCast(unpack(grid.Shape).form(), grid.Pos, grid.Rot, circle.Pos, unpack(circle.Shape).radius(), move, out)
	if hit && grid == a {
		normal := vec{}.Sub(out.Normal)
		out.Point, out.Normal, out.Other, out.Part = out.Point.AddScaled(delta, out.Fraction), normal, normal, 0
	}
	return hit, sure
}
