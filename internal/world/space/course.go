package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file follows a straight path.

// A course is what two shapes come upon as they move.
type course struct {
	inside       bool          // they begin in overlap
	overlap      geom.Manifold // that overlap
	pressing     bool          // they head deeper into it
	pressedLater bool          // they began only in touch, and a turn has made them press since

	hits     bool // they run into each other, at hit
	grazed   bool // only as a Grazing outcome says
	marginal bool // so late, or so slightly, that they may end only a rounding error apart
	hit      geom.Hit

	fraction float64 // of the step, when they hit or press
}

// followLine finds the course of two shapes that do not turn, from a fraction of the step on.
func (t *Tester) followLine(s *Sweep, start float64, c *course) {
	t.place(s, start)
	moveA, moveB := s.Paths[0].To.Sub(t.a.Pos), s.Paths[1].To.Sub(t.b.Pos)
	delta := moveA.Sub(moveB)
	if delta == (geom.Vec{}) {
		return
	}
	var missed bool
	if t.Wraps() && (t.joinImages(&t.b, &t.a, delta) || t.joinImages(&t.a, &t.b, delta.Neg())) {
		missed = t.followOnPlane(s, delta, c)
	} else {
		missed = t.followPlaced(s, delta, c)
	}
	c.fraction = start
	if c.hits {
		c.fraction = partWay(start, c.hit.Fraction)
		c.hit.Point = c.hit.Point.Add(moveB.Scale(c.hit.Fraction))
		beyond := float64((1 - c.hit.Fraction) * -delta.Dot(c.hit.Normal))
		c.marginal = missed || beyond <= Slack(c.hit.Point.Reach()+t.a.Pos.Reach()+t.b.Pos.Reach()+delta.Reach()+t.Size.Reach())
	}
}

// followPlaced finds the course of t.a as it moves by delta past t.b. It reports whether the cast alone found nothing.
func (t *Tester) followPlaced(s *Sweep, delta geom.Vec, c *course) (missed bool) {
	if !s.inContact() || !t.beginsDeep(delta, c) {
		t.follow(delta, c)
	}
	t.lookPastGlance(s, delta, c)
	if missed = !c.inside && !c.hits; missed {
		t.graze(delta, c)
	}
	return missed
}

// joinImages is for a level that reaches all the way round a torus, and so abuts itself. If
// a mover comes near several of its images, the level becomes their union, which has no seam.
func (t *Tester) joinImages(level, mover *narrow.Placed, delta geom.Vec) bool {
	if !t.spans(t.Box(level, geom.Vec{})) {
		return false
	}
	t.ring.Reset()
	for image := range t.imagesOf(level, t.Box(mover, delta), delta) {
		t.ring.Add(image)
	}
	if t.ring.Len() < 2 || t.spans(t.Box(mover, geom.Vec{})) {
		return false
	}
	*level = t.ring.Placed()
	return true
}

// followOnPlane is followPlaced for a union of images, of which no more must be taken.
func (t *Tester) followOnPlane(s *Sweep, delta geom.Vec, c *course) bool {
	defer func(torus Torus) { t.Torus = torus }(t.Torus)
	t.Torus = Torus{}
	return t.followPlaced(s, delta, c)
}

// lookPastGlance is for a course that heads into a face by no more than rounding. That is too
// little to bounce from, so it must not hide an impact with another face farther on.
func (t *Tester) lookPastGlance(s *Sweep, delta geom.Vec, c *course) {
	normal := c.hit.Normal.Neg()
	if c.pressing {
		normal = c.overlap.Normal
	} else if !c.hits {
		return
	}
	into := delta.Dot(normal)
	if into > float64(geom.Glancing*delta.Reach()) || !HasParts(&t.a, &t.b) || into > float64(4*t.Rounding(s, 1)) {
		return
	}
	t.follow(delta.AddScaled(normal, -into), c)
}

// partWay returns the fraction of the step at which a share of a leg is done. It
// rounds down, so that a body which goes back there has not crossed what it hit.
func partWay(start, share float64) float64 {
	if start == 0 || share == 1 {
		return share
	}
	leg := Leg{Start: start}
	fraction := start + float64(share*(1-start))
	for leg.share(fraction) > share {
		fraction = math.Nextafter(fraction, 0)
	}
	return fraction
}

// follow finds the course of t.a as it moves by delta past t.b.
func (t *Tester) follow(delta geom.Vec, c *course) {
	hit, ok := t.Cast(&t.a, delta, &t.b)
	if !ok || !hit.Inside {
		*c = course{hits: ok, hit: hit}
		return
	}
	overlap, _ := t.Contact(&t.a, &t.b)
	t.followFrom(overlap, delta, c)
}

// followFrom is follow for two shapes that are known to begin in an overlap.
func (t *Tester) followFrom(overlap *geom.Manifold, delta geom.Vec, c *course) {
	*c = course{inside: true, overlap: *overlap, pressing: headsInto(delta, overlap)}
	if c.pressing || !t.Wraps() && narrow.IsConvex(t.a.Shape) && narrow.IsConvex(t.b.Shape) {
		return
	}
	// They leave one part, and may still hit another.
	c.hit, c.hits = t.castOnward(delta, extent(&t.a) > extent(&t.b))
}

// beginsDeep is the fast path of follow for two convex shapes that begin in clear
// overlap, as most old contacts do. It spares the cast that would only say so.
func (t *Tester) beginsDeep(delta geom.Vec, c *course) bool {
	if t.Wraps() || !narrow.IsConvex(t.a.Shape) || !narrow.IsConvex(t.b.Shape) || !t.ContactInto(&t.a, &t.b, &t.manifold) {
		return false
	}
	size := t.a.Pos.Reach() + t.b.Pos.Reach() + narrow.Radius(t.a.Shape) + narrow.Radius(t.b.Shape)
	if t.manifold.Depth <= 1024*Slack(size) {
		return false
	}
	t.followFrom(&t.manifold, delta, c)
	return true
}

// headsInto reports whether a move leads deeper into an overlap, by more than rounding.
func headsInto(move geom.Vec, m *geom.Manifold) bool {
	return move.Dot(m.Normal) > Slack(move.Reach()+m.Points[0].Reach())
}

// extent returns the longer side of a shape's bounds.
func extent(p *narrow.Placed) float64 {
	box := narrow.Bounds(p)
	return box.Max.Sub(box.Min).Reach()
}

// isShallow reports whether a shape of the given size is only sunk into a surface, and not buried under it.
func isShallow(depth, size float64, at geom.Vec) bool {
	return depth <= float64(size*0.5)+float64(1024*Slack(at.Reach()))
}

// castOnward casts the smaller of two overlapping shapes at the other faces of the
// larger. reversed says that the larger is t.a.
func (t *Tester) castOnward(delta geom.Vec, reversed bool) (first geom.Hit, ok bool) {
	mover, still, move := &t.a, &t.b, delta
	if reversed {
		mover, still, move = still, mover, delta.Neg()
	}
	cast := narrow.CastPast
	if t.Wraps() {
		cast = narrow.CastOnward // it need not begin in every image
	}
	for image := range t.imagesOf(still, t.Box(mover, move), move) {
		if cast(&t.scratch, mover, move, image, &t.hit) && (!ok || t.hit.Fraction < first.Fraction) {
			first, ok = t.hit, true
		}
	}
	if reversed {
		first = geom.Hit{Fraction: first.Fraction, Point: first.Point.AddScaled(delta, first.Fraction), Normal: geom.Vec{}.Sub(first.Normal)}
	}
	return first, ok
}

// graze is for a cast that found no hit. A shape with no width across its way penetrates neither of
// two bodies as it goes down their seam. So a graze of its tip is noted, for the [Surface] there to judge.
func (t *Tester) graze(delta geom.Vec, c *course) {
	if tip, thin := t.tipOf(&t.a, delta); thin {
		c.hit, c.grazed = t.castTip(tip, delta, &t.b)
	} else if tip, thin := t.tipOf(&t.b, delta.Neg()); thin {
		c.hit, c.grazed = t.castTip(tip, delta.Neg(), &t.a)
		c.hit.Point, c.hit.Normal, c.hit.Part = tip, c.hit.Normal.Neg(), 0
	}
	c.hits = c.grazed
}

// castTip casts a ray from a little behind a tip, which may lie on the surface already.
func (t *Tester) castTip(tip, delta geom.Vec, b *narrow.Placed) (hit geom.Hit, ok bool) {
	ahead, rounding := delta.Unit(), Slack(max(tip.Reach(), b.Pos.Reach(), narrow.Bounds(b).Reach(), t.Size.Reach()))
	back := ahead.Scale(4 * rounding)
	hit, ok = t.Ray(tip.Sub(back), delta.Add(back), b)
	if hit.Inside {
		hit.Point = tip
	}
	// It stops just short, as a cast does, so as to stay on its side of a line.
	hit.Fraction, hit.Normal = clamp((hit.Point.Sub(tip).Dot(ahead)-float64(rounding/64))/delta.Len()), ahead.Neg()
	return hit, ok
}

// tipOf returns the leading point of a convex shape that has no width across its motion.
func (t *Tester) tipOf(p *narrow.Placed, delta geom.Vec) (tip geom.Vec, thin bool) {
	if radius, ok := narrow.CircleRadius(p.Shape); ok {
		return p.Pos, radius == 0
	}
	ahead := delta.Unit()
	if width, convex := t.width(p, ahead.Left()); !convex || width > Slack(p.Pos.Reach()+extent(p)) {
		return tip, false
	}
	return narrow.Support(&t.scratch, p, ahead)
}

// width returns how far a shape extends along a unit direction, if it is convex.
func (t *Tester) width(p *narrow.Placed, dir geom.Vec) (width float64, convex bool) {
	high, convex := narrow.Support(&t.scratch, p, dir)
	if !convex {
		return 0, false
	}
	low, _ := narrow.Support(&t.scratch, p, dir.Neg())
	return high.Sub(low).Dot(dir), true
}
