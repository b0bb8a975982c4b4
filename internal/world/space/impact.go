package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/surface"
)

// This file goes back to the moment of an impact.

// impactManifold returns the manifold at the moment of an impact.
func (t *Tester) impactManifold(s *Sweep, c *course) geom.Manifold {
	m := geom.Manifold{Count: 1, PartB: c.hit.Part}
	m.Points[0] = c.hit.Point
	normal := geom.Vec{}.Sub(c.hit.Normal)
	// A circle meets another shape at one point, so the hit says all but which part of the first shape that is on.
	_, roundA := narrow.CircleRadius(s.Shapes[0].Shape)
	_, roundB := narrow.CircleRadius(s.Shapes[1].Shape)
	switch {
	case roundA && (!c.grazed || narrow.IsConvex(s.Shapes[1].Shape)) || roundB && narrow.IsConvex(s.Shapes[0].Shape):
	case roundB && !c.grazed && !t.Wraps() && !s.Turns():
		t.place(s, c.fraction)
		m.PartA = narrow.PartAt(&t.scratch, &t.a, surface.AnyPart, c.hit.Point, normal)
	default:
		if _, touching := t.Rewind(s, c.fraction, normal); touching && t.manifold.Normal.Dot(normal) > 0.999 {
			m = t.manifold // it knows both parts, and both points where faces meet
		}
	}
	m.Normal, m.Depth = normal, 0
	return m
}

// Rewind returns the poses of a sweep's shapes at a fraction of the step, brought into touch as by Close.
func (t *Tester) Rewind(s *Sweep, fraction float64, normal geom.Vec) (at [2]Pose, touching bool) {
	t.place(s, fraction)
	mover := &t.a
	if !s.Paths[0].Moves() {
		mover, normal = &t.b, normal.Neg()
	}
	touching = t.Close(&t.a, &t.b, mover, normal, s.travel())
	return [2]Pose{{t.a.Pos, t.a.Angle}, {t.b.Pos, t.b.Angle}}, touching
}

// Rebound returns the pose from which one shape of a sweep sets out again after an impact,
// and its move per step. Those are where it was and the given move, but for small corrections.
func (t *Tester) Rebound(s *Sweep, which int, impact *geom.Touch, move geom.Vec) (Pose, geom.Vec) {
	fraction, point := impact.Fraction, impact.Points[0]
	rounding, surface := t.Rounding(s, fraction), s.Paths[1-which].Velocity(t.Torus, point, fraction)
	if move.Sub(surface).Reach() <= float64(4*rounding) {
		move = surface // a ball that has all but stopped in a corner would creep into it, too slowly to hit it
	}
	toward, velocity := impact.Normal, t.Velocity(s, point, fraction)
	if which == 1 {
		toward, velocity = toward.Neg(), velocity.Neg()
	}
	shift := s.liftOut(which, impact.Depth, toward)
	if closing := velocity.Dot(toward); closing > 0 && impact.Depth == 0 && !s.opaque() {
		// A point that bounces within rounding of a corner could be on either side of its other
		// wall. So it turns back a little early, on the way by which it came toward the solid.
		const standoff = 16 // in roundings
		_, thin := t.tipOf(s.Shapes[which], velocity)
		leaving := move.Sub(surface).Dot(toward) < -Slack(move.Reach()+velocity.Reach())
		if thin && leaving {
			early := float64(standoff*rounding) / max(closing, velocity.Len()/1024)
			shift = velocity.Scale(-min(early, fraction-s.Start()))
		}
	}
	pose := s.Paths[which].At(fraction)
	return Pose{pose.Pos.Add(shift), pose.Angle}, move
}

// Close makes up for the rounding of a move of the given length, which leaves
// two shapes a little apart or a little into each other. It shifts mover, which
// is a or b, along its direction toward the other until they just touch, so
// that a body that has come to rest against another stays in contact with it.
func (t *Tester) Close(a, b, mover *narrow.Placed, toward geom.Vec, travel float64) (touching bool) {
	m, touching := t.Contact(a, b)
	gap := -m.Depth
	if touching && gap == 0 || narrow.Opaque(a.Shape) || narrow.Opaque(b.Shape) {
		return touching
	}
	if !touching {
		gap = t.Distance(a, b)
	}
	start, size := mover.Pos, narrow.Bounds(mover).Reach()
	rounding := Slack(size + travel)
	if math.Abs(gap) > rounding {
		return touching // no matter of rounding
	}
	other := b
	if mover == b {
		other = a
	}
	mover.Pos = start.Add(toward.Scale(gap))
	if t.Press(mover, other, toward, max(float64(size*0x1p-48), float64(4*math.Abs(gap)))) {
		m, ok := t.Contact(a, b)
		if !ok { // on a torus, they may touch only once the mover is folded
			*m = geom.Manifold{}
		}
		// Any deeper could snag on the next seam.
		if m.Depth <= size*0x1p-47 && (touching || t.keepsItsSide(mover, other, toward, rounding)) {
			return true
		}
	}
	mover.Pos = start
	return touching
}

// Press closes the last gap between two shapes that are meant to touch. It moves the first along a unit
// vector, by as little as it can and no more than limit, and reports whether they then do. The contact test
// rounds in its own way, so it has the last word. If they do not, the shape stays where it was.
func (t *Tester) Press(mover, other *narrow.Placed, toward geom.Vec, limit float64) bool {
	start := mover.Pos
	for _, share := range [...]float64{0, 1.0 / 16, 1.0 / 4, 1} {
		pos := start.AddScaled(toward, float64(share*limit))
		mover.Pos = t.Fold(pos)
		// On a torus a step may take an image of either, and the two round differently.
		touching := t.Touches(mover, other) && (!t.Wraps() || t.Touches(other, mover))
		if mover.Pos = pos; touching {
			return true
		}
	}
	mover.Pos = start
	return false
}

// keepsItsSide reports whether mover is still blocked in a direction, and free to go back. A point
// that lies exactly on a segment, or where two solids touch, is on neither side.
func (t *Tester) keepsItsSide(mover, other *narrow.Placed, toward geom.Vec, rounding float64) bool {
	for _, shape := range [...]*narrow.Placed{mover, other} {
		if width, _ := t.width(shape, toward); width > rounding {
			return true
		}
	}
	step := toward.Scale(geom.TolerancesOf(rounding).Least)
	_, blocked := t.Cast(mover, step, other)
	_, trapped := t.Cast(mover, step.Neg(), other)
	return blocked && !trapped
}
