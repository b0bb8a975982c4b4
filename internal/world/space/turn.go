package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file follows a path that turns, by conservative advancement: while two
// shapes are apart, time can advance by their distance over their greatest speed
// and miss nothing. That would crawl as they close in, so from there it takes
// pieces of the path that are short enough to pass for straight, and casts along each.

const (
	// stray is how far a turn may take a point during one straight piece, as a share of its shape's size.
	stray = 1.0 / 2048
	// Two shapes that overlap have met already, so their pieces may be longer by this factor.
	coarser = 64
	// shortestPiece, as a share of the step, bounds the work for a shape that has next to no size.
	shortestPiece = 0x1p-22
	// A cast along a piece only estimates an impact. Time advances by approach of
	// the way there, and the next cast is better. That ends within approaches casts.
	approach, approaches = 0.99, 32
)

// followTurn finds the course of two shapes of which one turns, from a fraction of the step on.
func (t *Tester) followTurn(s *Sweep, start float64, c *course) {
	speed, piece := s.pace()
	from := start
	if s.Bounces {
		if from = t.followSkim(s, start, speed, piece, c); from == 1 || c.pressing {
			return
		}
	}
	var ahead course
	for before, now, casts := from, from, 0; ; {
		t.place(s, now)
		gap, onA, onB := t.Closest(&t.a, &t.b)
		rounding := Slack(max(t.a.Pos.Reach(), t.b.Pos.Reach(), onA.Reach(), float64(speed*now))) / 8
		next := now + float64(approach*gap)/speed
		if gap > rounding && next >= now+piece {
			ahead = course{}
		} else {
			next = min(1, now+piece)
			depth := t.depth(gap, &onA, &onB)
			deep := depth > 0 && depth > 8*t.Rounding(s, now)
			if deep {
				next = min(1, now+max(float64(coarser*piece), depth/speed))
			}
			move := s.Paths[0].Velocity(t.Torus, onA, now).Sub(s.Paths[1].Velocity(t.Torus, onB, now)).Scale(next - now)
			wasInside := ahead.inside
			if deep {
				t.followFrom(&t.manifold, move, &ahead)
			} else {
				t.follow(move, &ahead)
			}
			// The cast went by the velocity of the closest point. In a corner it may have hit elsewhere, where they are parting.
			if ahead.struck && t.Velocity(s, ahead.hit.Point, now).Dot(ahead.hit.Normal) >= 0 {
				ahead.struck = false
			}
			way := float64(ahead.hit.Fraction * (next - now))
			switch {
			case ahead.inside && now == start:
				c.inside, c.overlap = true, ahead.overlap
			case ahead.inside && !wasInside:
				t.bisect(s, before, now, c) // another point than the closest has come in
				return
			case ahead.struck && !ahead.inside && casts < approaches && float64(ahead.hit.Fraction*move.Len()) > rounding:
				next, ahead.struck = now+float64(approach*way), false
				casts++
			case !ahead.struck:
				casts = 0
			}
			if ahead.pressing || ahead.struck {
				c.pressing, c.struck, c.hit, c.fraction, c.onlyJust = ahead.pressing, ahead.struck, ahead.hit, now, true
				if ahead.pressing {
					c.sank = now > start && c.overlap.Depth <= t.touchDepth(s, start)
					c.overlap = ahead.overlap
				}
				if ahead.inside && ahead.struck {
					c.fraction += way
				}
				return
			}
		}
		if now == 1 {
			return
		}
		before, now = now, min(next, 1)
	}
}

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
	sunk := geom.Touch{Manifold: t.manifold, Fraction: now}
	t.narrowDown(s, before, &sunk, tolerance, 8)
	// If they were closing about as fast when they first touched, it is a true impact, and needs no tolerance.
	if closing := t.Closing(s, &sunk); float64(closing*(sunk.Fraction-start)) < float64(1.5*(sunk.Depth-first)) {
		exact := sunk
		if t.narrowDown(s, start, &exact, max(first, 0)+t.Rounding(s, start), 48); 2*t.Closing(s, &exact) > closing {
			sunk = exact
		}
	}
	c.pressing, c.sank, c.overlap, c.fraction = true, true, sunk.Manifold, sunk.Fraction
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

// leadWithClosingPoint puts first the one of two points at which the shapes close faster. Where a
// box lies flat on a turning plank, one end may be lifting off, and a bounce rule reads only the first.
func (t *Tester) leadWithClosingPoint(s *Sweep, touch *geom.Touch) {
	if touch.Count == 2 && t.Velocity(s, touch.Points[1], touch.Fraction).Dot(touch.Normal) > t.Closing(s, touch) {
		touch.Points[0], touch.Points[1] = touch.Points[1], touch.Points[0]
	}
}

// liftOut returns the move that takes one shape of a sweep out of an overlap that followSkim has allowed.
func (s *Sweep) liftOut(which int, depth float64, toward geom.Vec) geom.Vec {
	if !s.Paths[1-which].swings(s.Shapes[1-which]) || depth > float64(s.turningSize()*8*stray) {
		return geom.Vec{}
	}
	return toward.Scale(-depth)
}

// depth returns how far t.a and t.b overlap, given their gap, and if they touch, sets
// both points to where, and leaves their manifold in the tester.
func (t *Tester) depth(gap float64, onA, onB *geom.Vec) float64 {
	if gap > 0 {
		return 0
	}
	m, touching := t.Contact(&t.a, &t.b)
	if !touching {
		return 0
	}
	*onA, *onB = m.Points[0], m.Points[0]
	return m.Depth
}

// bisect finds the impact between a time when two shapes are apart and one when they overlap.
func (t *Tester) bisect(s *Sweep, apart, overlapping float64, c *course) {
	for at := overlapping; ; {
		t.place(s, at)
		if hit, inside := t.Cast(&t.a, geom.Vec{}, &t.b); inside {
			overlapping, c.hit = at, hit
		} else {
			apart = at
		}
		at = float64((apart + overlapping) * 0.5)
		if overlapping-apart <= 0x1p-52 {
			c.struck, c.onlyJust, c.fraction = true, true, apart
			return
		}
	}
}

// pace returns the greatest speed of any point of one shape against any of the
// other, per step, and the share of the step that passes for straight.
func (s *Sweep) pace() (speed, piece float64) {
	var slide geom.Vec
	swing := 0.0
	for i, shape := range s.Shapes {
		path := &s.Paths[i]
		velocity, around := path.speeds(shape)
		slide, swing = velocity.Sub(slide), swing+around
	}
	piece = 1
	if swing > 0 {
		piece = min(1, max(shortestPiece, float64(stray*s.turningSize())/swing))
	}
	return max(slide.Len()+swing, geom.Tiny), piece
}

// turningSize returns the size of the smaller shape that turns, which the tolerance of a turn goes by.
func (s *Sweep) turningSize() float64 {
	size := math.Inf(1)
	for i, shape := range s.Shapes {
		if s.Paths[i].swings(shape) {
			size = min(size, extent(shape))
		}
	}
	return size
}

// speeds splits the motion of a shape into the velocity of its family's root,
// and the greatest speed that all the rest gives any of its points.
func (p *Path) speeds(shape *narrow.Placed) (root geom.Vec, rest float64) {
	radius := 0.0 // about the position of each leg in turn
	if _, round := narrow.CircleRadius(shape.Shape); !round {
		radius = RadiusAbout(narrow.Bounds(shape), shape.Pos)
	}
	if len(p.Arc) == 0 {
		return p.Delta().Scale(p.rate()), float64(float64(radius*math.Abs(p.Turn)) * p.rate())
	}
	for i := range p.Arc {
		leg := &p.Arc[i]
		rest += root.Len() + float64(float64(radius*math.Abs(leg.Turn))*leg.rate())
		root = leg.Delta().Scale(leg.rate())
		radius += max(leg.From.Len(), leg.To.Len())
	}
	return root, rest
}
