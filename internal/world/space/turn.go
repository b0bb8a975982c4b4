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
	// A cast along a piece only estimates an impact. So time advances by the share approach of
	// the way there, and a new cast gives a better estimate, up to approaches times.
	approach, approaches = 0.99, 32
)

// followTurn finds the course of two shapes of which one turns, from a fraction of the step on.
func (t *Tester) followTurn(s *Sweep, start float64, c *course) {
	speed, piece := s.speedAndPiece()
	from := start
	if s.Bounces {
		if from = t.followSkim(s, start, speed, piece, c); from == 1 || c.pressing {
			return
		}
	}
	var ahead course // of the piece from now to next
	for before, now, casts := from, from, 0; ; {
		t.place(s, now)
		gap, onA, onB := t.Closest(&t.a, &t.b)
		rounding := Slack(max(t.a.Pos.Reach(), t.b.Pos.Reach(), onA.Reach(), float64(speed*now))) / 8
		next, wasInside := now+float64(approach*gap)/speed, ahead.inside
		var move geom.Vec
		if gap > rounding && next >= now+piece { // they are too far apart to meet before next
			ahead = course{}
		} else {
			next, move = t.followPiece(s, now, piece, speed, gap, onA, onB, &ahead)
			if !ahead.hits {
				casts = 0
			}
		}
		way := float64(ahead.hit.Fraction * (next - now))
		if ahead.inside && now == start {
			c.inside, c.overlap = true, ahead.overlap
		} else if ahead.inside && !wasInside {
			t.bisect(s, before, now, c) // they have met at another point than the closest, which the cast went by
			return
		}
		if ahead.hits && casts < approaches && float64(ahead.hit.Fraction*move.Len()) > rounding {
			next, ahead.hits = now+float64(approach*way), false
			casts++
		}
		if ahead.pressing || ahead.hits {
			c.pressing, c.hits, c.hit, c.fraction, c.marginal = ahead.pressing, ahead.hits, ahead.hit, now, true
			if ahead.pressing {
				c.pressedLater = now > start && c.overlap.Depth <= t.touchDepth(s, start)
				c.overlap = ahead.overlap
			} else if ahead.inside {
				c.fraction += way
			}
			return
		}
		if now == 1 {
			return
		}
		before, now = now, min(next, 1)
	}
}

// followPiece finds the course of t.a and t.b, which are close, along one straight piece of
// their paths. It returns the fraction of the step at which that ends, and their relative move.
func (t *Tester) followPiece(s *Sweep, now, piece, speed, gap float64, onA, onB geom.Vec, c *course) (next float64, move geom.Vec) {
	depth := t.depth(gap, &onA, &onB)
	deep := depth > 0 && depth > 8*t.Rounding(s, now)
	if deep {
		piece = max(float64(coarser*piece), depth/speed)
	}
	next = min(1, now+piece)
	move = s.Paths[0].Velocity(t.Torus, onA, now).Sub(s.Paths[1].Velocity(t.Torus, onB, now)).Scale(next - now)
	if deep {
		t.followFrom(&t.manifold, move, c)
	} else {
		t.follow(move, c)
	}
	// The cast went by the velocity of the closest point. In a corner it may have hit elsewhere, where they are parting.
	c.hits = c.hits && t.Velocity(s, c.hit.Point, now).Dot(c.hit.Normal) < 0
	return next, move
}

// leadWithClosingPoint puts first the one of two points at which the shapes close faster. Where a
// box lies flat on a turning plank, one end may be lifting off, and a bounce rule reads only the first.
func (t *Tester) leadWithClosingPoint(s *Sweep, touch *geom.Touch) {
	if touch.Count == 2 && t.Velocity(s, touch.Points[1], touch.Fraction).Dot(touch.Normal) > t.Closing(s, touch) {
		touch.Points[0], touch.Points[1] = touch.Points[1], touch.Points[0]
	}
}

// depth returns how far t.a and t.b overlap, given their gap. If they touch, it sets both
// points to the point of contact, and leaves their manifold in the tester.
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
			c.hits, c.marginal, c.fraction = true, true, apart
			return
		}
	}
}

// speedAndPiece returns the greatest speed of any point of one shape against any of the
// other, per step, and the share of the step that passes for straight.
func (s *Sweep) speedAndPiece() (speed, piece float64) {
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
