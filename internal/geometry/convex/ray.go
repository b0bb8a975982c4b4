package convex

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// StartInside fills out for a ray that begins in a shape, where no surface is
// hit. The normal opposes the ray.
func StartInside(origin, delta vec, out *geom.Hit) {
	*out = geom.Hit{Point: origin, Normal: vec{}.Sub(delta.Unit()), Inside: true}
	if out.Normal == (vec{}) {
		out.Normal.X = 1
	}
	out.Other = out.Normal
}

// Ray reports whether the segment from origin along delta meets b, and if so
// fills out. A ray that passes within graze of b hits it.
func Ray(b *Body, origin, delta vec, graze float64, out *geom.Hit) bool {
	if delta.Dot(delta) >= geom.Tiny*geom.Tiny {
		tol := geom.Tolerance(origin, 0, b.Pos, b.Reach)
		if b.Smooth != nil {
			graze = max(graze, tol/64)
		} else if hit, sure := plainRay(b, origin, delta, tol+graze, out); sure {
			return hit
		}
		point := Point(origin)
		var l Line
		l.Set(&point, delta, b)
		if l.Cuts(-graze) {
			e := l.enter(l.delta, 0)
			if !l.inTime(e, graze) && (!l.inTime(e, tol) || !Within(b, origin.Add(delta), 0)) {
				return false
			}
			// From on the surface, rounding may put the entry behind the origin and the origin outside.
			if e.time > 0 || e.time*l.speed >= -tol && (Within(b, origin, 0) || -l.enter(l.delta.Neg(), 0).time*l.speed > tol) {
				l.report(e, tol, out)
				out.Point = origin.AddScaled(delta, out.Fraction)
				return true
			}
		}
	}
	if !Within(b, origin, 0) {
		return false
	}
	StartInside(origin, delta, out)
	return true
}

// plainRay is the fast path of Ray for a small shape. It is sure of a ray that
// passes it, or meets a face or a circle, with more than margin to spare.
func plainRay(b *Body, origin, delta vec, margin float64, out *geom.Hit) (hit, sure bool) {
	count := uint(len(b.V))
	if count > scanLimit {
		return false, false
	}
	from, d, speed := b.Rot.Undo(origin.Sub(b.Pos)), b.Rot.Undo(delta), delta.Len()
	lane := float64((b.R + margin) * speed)
	var left, right uint64 // a bit for each vertex clear of the ray on that side, the first highest
	for _, v := range b.V {
		aside := d.Cross(v.Sub(from))
		left, right = left<<1|signBit(lane-aside), right<<1|signBit(lane+aside)
	}
	if all := uint64(1)<<count - 1; left == all || right == all {
		return false, true
	}
	var time float64
	var normal vec
	switch faces := left & (right<<1 | right>>(count-1)); {
	case faces != 0:
		i := int(count) - bits.Len64(faces)
		normal = b.N[i]
		time = (b.V[i].Sub(from).Dot(normal) + b.R) / d.Dot(normal)
	case count == 1 && math.Abs(d.Cross(b.V[0].Sub(from))) < (b.R-margin)*speed:
		time, normal = enterCircle(b.V[0].Sub(from), b.R, d, speed, 0)
	default:
		return false, false
	}
	if !(time > 0 && time <= 1) {
		return false, (time-1)*speed > margin
	}
	normal = vec{}.Add(b.Rot.Apply(normal))
	out.Fraction, out.Point, out.Normal, out.Other = time, origin.AddScaled(delta, time), normal, normal
	out.Part, out.Member, out.Inside, out.Corner = 0, 0, false, count == 1
	return true, true
}

// inTime reports whether an entry comes before the end, or at most margin after.
func (l *Line) inTime(e entry, margin float64) bool { return (e.time-1)*l.speed <= margin }

// report fills out from an entry. At a sharp corner, within margin, it gives
// the face that opposes the motion less: a mover that only clips the corner by
// rounding is sliding along that face.
func (l *Line) report(e entry, margin float64, out *geom.Hit) {
	normal, other, corner := l.faces(l.delta, &e, margin, l.left, l.right)
	*out = geom.Hit{
		Fraction: min(max(0, e.time), 1),
		Point:    l.still.World(e.point),
		Normal:   vec{}.Add(l.still.Rot.Apply(normal)),
		Other:    vec{}.Add(l.still.Rot.Apply(other)),
		Corner:   corner,
	}
}
