package convex

import "github.com/carom/carom/internal/geom"

// An Impact is a hit and, where two sharp corners meet, the normal of the other
// face that could have been hit. Elsewhere Other is the hit's normal.
type Impact struct {
	geom.Hit
	Other vec
}

// StartInside fills out for a ray that begins in a shape, where no surface is
// hit. The normal opposes the ray.
func StartInside(origin, delta vec, out *geom.Hit) {
	*out = geom.Hit{Point: origin, Normal: vec{}.Sub(delta.Unit()), Inside: true}
	if out.Normal == (vec{}) {
		out.Normal.X = 1
	}
}

// Ray reports whether the segment from origin along delta meets b, and if so
// fills out. A ray that passes within graze of b hits it.
func Ray(b *Body, origin, delta vec, graze float64, out *Impact) bool {
	if delta.Reach() >= geom.Tiny {
		point := Point(origin)
		var l Line
		l.Set(&point, delta, b)
		tol := Tolerance(&point, b)
		if b.Smooth != nil {
			graze = max(graze, tol/64)
		}
		if !l.Cuts(-tol - graze) {
			return false
		}
		if l.Cuts(-graze) {
			e := l.enter(l.delta, 0)
			if e.time > 1 {
				return false
			}
			if e.time > 0 || e.time*l.speed >= -tol && Within(b, origin, 0) {
				l.report(e, tol, out)
				out.Point = origin.AddScaled(delta, out.Fraction)
				return true
			}
		}
	}
	if !Within(b, origin, 0) {
		return false
	}
	StartInside(origin, delta, &out.Hit)
	out.Other = out.Normal
	return true
}

// report fills out from an entry. At a sharp corner, within margin, it gives
// the face that opposes the motion less: a mover that only clips the corner by
// rounding is sliding along that face.
func (l *Line) report(e entry, margin float64, out *Impact) {
	normal, other := e.normal, e.normal
	aside := float64(margin * l.speed)
	corner := e.room <= aside
	if corner && l.own.R+l.other.R <= margin {
		normal, other = l.enter(l.delta, min(aside, l.left)).normal, l.enter(l.delta, -min(aside, l.right)).normal
		if normal.Dot(l.delta) < other.Dot(l.delta) {
			normal, other = other, normal
		}
	}
	out.Hit = geom.Hit{
		Fraction: max(0, e.time),
		Point:    l.still.World(e.point),
		Normal:   vec{}.Add(l.still.Rot.Apply(normal)),
		Corner:   corner,
	}
	out.Other = vec{}.Add(l.still.Rot.Apply(other))
}
