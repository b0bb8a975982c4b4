package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// glancing is the sine of the angle below which a motion may be meant to run
// along a surface. It is then judged by how deep it really goes.
const glancing = 0x1p-20

// Cast reports whether a, moved by delta, would penetrate or cross b, and if so fills out.
func Cast(a *Body, delta vec, b *Body, out *geom.Hit) bool {
	tol := Tolerance(a, b)
	if delta.Reach() >= geom.Tiny {
		if hit, sure := castDisc(a, delta, b, tol, out); sure {
			return hit
		}
	}
	return castSlow(a, delta, b, tol, out)
}

func castSlow(a *Body, delta vec, b *Body, tol float64, out *geom.Hit) bool {
	if delta.Reach() >= geom.Tiny {
		var l Line
		l.Set(a, delta, b)
		if !l.Cuts(tol) {
			return false
		}
		e := l.enter(l.delta, 0)
		if e.time > 0 {
			return l.blocked(e, delta, tol, false, out)
		}
		if g := Measure(a, b); g.Sep >= -tol {
			return g.Sep <= tol && l.blocked(e, delta, tol, false, out)
		}
	}
	g := Measure(a, b)
	if !(g.Sep < -tol) {
		return false
	}
	*out = geom.Hit{Point: g.OnB, Normal: vec{}.Sub(g.Normal), Inside: true}
	out.Other = out.Normal
	return true
}

// Sweep is Cast for two pieces of shapes that are known to overlap by no more
// than tol. backed says that one is an edge with solid behind it, which faces
// the motion, so that the mover is in front of it whatever rounding says.
func Sweep(a *Body, delta vec, b *Body, tol float64, backed bool, out *geom.Hit) bool {
	var l Line
	l.Set(a, delta, b)
	return l.Cuts(tol) && l.blocked(l.enter(l.delta, 0), delta, tol, backed, out)
}

// Graze is for a mover that Sweep lets pass. It reports whether the mover comes
// within tol of b, and fills out for when they first touch, which may be before
// the start or after the end.
func Graze(a *Body, delta vec, b *Body, tol float64, out *geom.Hit) (time float64, ok bool) {
	var l Line
	l.Set(a, delta, b)
	if !l.Cuts(-tol) {
		return 0, false
	}
	e := l.enter(l.delta, 0)
	// The face that counts is the one just inside the corner, and never a side that lies along the way.
	l.report(e, 2*tol, out)
	if out.Other.Dot(delta) > -glancing*l.speed {
		out.Other = vec{}.Sub(delta.Unit())
	}
	out.Normal, out.Corner = out.Other, true
	l.stopShort(delta, max(-out.Normal.Dot(delta), glancing*l.speed), true, tol, out)
	return e.time, true
}

// blocked decides a cast that does not begin in overlap. The mover may sink to
// twice the depth that counts as overlap. With one limit for both, a mover that
// rounding has brought to the limit could neither go on nor be pushed out.
func (l *Line) blocked(e entry, delta vec, tol float64, backed bool, out *geom.Hit) bool {
	margin := float64(2 * tol)
	if !l.inTime(e, tol/4) || !l.Cuts(margin) {
		return false
	}
	l.report(e, margin, out)
	closing := -out.Normal.Dot(delta)
	exit := -l.enter(l.delta.Neg(), 0).time
	thin := float64((exit-e.time)*closing) <= margin
	ahead := e.time+exit > 0 || backed && thin && float64(exit*closing) >= -margin
	if !ahead {
		return false
	}
	if closing < glancing*l.speed && exit > 1 {
		// Depth is concave along the line, so this is at least half the greatest.
		moved := l.mover.Moved(delta.Scale(min(1, (out.Fraction+exit)*0.5)))
		if Measure(&moved, &l.still).Sep >= -margin {
			return false
		}
	}
	if closing > 0 {
		l.stopShort(delta, closing, thin && !backed && closing >= glancing*l.speed, tol, out)
	}
	return true
}

// stopShort lowers the fraction where rounding could leave the mover in trouble
// at pos+delta*fraction: on the far side of something with no thickness, or
// sunk into b after a way so long that its rounding exceeds the tolerance there.
func (l *Line) stopShort(delta vec, closing float64, thin bool, tol float64, out *geom.Hit) {
	if thin {
		out.Fraction = max(0, out.Fraction-tol/32/closing)
	}
	for range 8 {
		landed := l.mover.Moved(delta.Scale(out.Fraction))
		there := Tolerance(&landed, &l.still)
		if tol <= 8*there {
			return
		}
		// Unlike a distance, this is negative for an edge that has passed another.
		sep := -(l.still.Beyond(landed.Pos, out.Normal) + landed.Beyond(landed.Pos, out.Normal.Neg()))
		if sep >= -there/8 {
			return
		}
		out.Fraction = max(0, math.Nextafter(out.Fraction+sep/closing, 0))
	}
}
