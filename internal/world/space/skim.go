package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// followSkim is for a body that bounces, and sets out in touch with one that
// turns, as a ball on a flipper does. The flipper turns into the ball again at once,
// so exact impacts would use up the ball's legs and leave it behind. They therefore
// meet only once they overlap by the tolerance of a turn.
//
// It returns the fraction of the step at which they are clear of each other, or 1.
func (t *Tester) followSkim(s *Sweep, start, speed, piece float64, c *course) float64 {
	first, normal := t.overlapAt(s, start)
	size, thickness := s.turningSize(), 0.0
	for _, shape := range [...]*narrow.Placed{&t.a, &t.b} {
		if width, _ := t.width(shape, normal); !narrow.Thin(&t.scratch, shape.Shape) {
			thickness += width
		}
	}
	// Shapes that are thinner than the tolerance would pass through each other unseen.
	tolerance := min(float64(size*2*stray), thickness/8)
	if tolerance < float64(size*stray/4) || math.Abs(first) >= 2*tolerance {
		return start
	}
	if first >= 0 {
		c.inside, c.overlap = true, t.manifold
	}
	tolerance, piece = max(tolerance, first+float64(tolerance/8)), min(piece, max(shortestPiece, thickness/8/speed))
	before, now := start, start
	for depth := first; depth <= tolerance; depth, _ = t.overlapAt(s, now) {
		if now == 1 || depth < -tolerance {
			return now
		}
		before, now = now, min(1, now+piece)
	}
	overlap := geom.Touch{Manifold: t.manifold, Fraction: now}
	t.narrowDown(s, before, &overlap, tolerance, 8)
	// If they were closing about as fast when they first touched, it is a true impact, and needs no tolerance.
	if closing := t.Closing(s, &overlap); float64(closing*(overlap.Fraction-start)) < float64(1.5*(overlap.Depth-first)) {
		exact := overlap
		if t.narrowDown(s, start, &exact, max(first, 0)+t.Rounding(s, start), 48); 2*t.Closing(s, &exact) > closing {
			overlap = exact
		}
	}
	c.pressing, c.pressedLater, c.overlap, c.fraction = true, true, overlap.Manifold, overlap.Fraction
	return now
}

// narrowDown moves an overlap back, by bisection, to when it passed a depth that it had not at an earlier fraction.
func (t *Tester) narrowDown(s *Sweep, earlier float64, overlap *geom.Touch, limit float64, halvings int) {
	for range halvings {
		middle := float64((earlier + overlap.Fraction) * 0.5)
		if depth, _ := t.overlapAt(s, middle); depth > limit {
			overlap.Manifold, overlap.Fraction = t.manifold, middle
		} else {
			earlier = middle
		}
	}
}

// overlapAt returns the depth of a sweep's shapes at a fraction of the step, which is
// negative if they are apart, and their normal. If they touch, t.manifold says how.
func (t *Tester) overlapAt(s *Sweep, fraction float64) (depth float64, normal geom.Vec) {
	t.place(s, fraction)
	if m, touching := t.Contact(&t.a, &t.b); touching {
		return m.Depth, m.Normal
	}
	gap, onA, onB := t.Closest(&t.a, &t.b)
	if onA == onB {
		return -geom.Tiny, geom.Vec{X: 1}
	}
	return -max(gap, geom.Tiny), onB.Sub(onA).Unit()
}

// liftOut returns the move that takes one shape of a sweep out of an overlap that followSkim has allowed.
func (s *Sweep) liftOut(which int, depth float64, toward geom.Vec) geom.Vec {
	if !s.Paths[1-which].swings(s.Shapes[1-which]) || depth > float64(s.turningSize()*8*stray) {
		return geom.Vec{}
	}
	return toward.Scale(-depth)
}
