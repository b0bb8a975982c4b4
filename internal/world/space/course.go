package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// This file follows a straight path.

// A course is what two shapes come upon as they move.
type course struct {
	inside   bool          // they begin in overlap
	overlap  geom.Manifold // that overlap
	pressing bool          // they head deeper into it
	sank     bool          // they did so only later, as followSkim found

	struck   bool // they run into each other, at hit
	grazed   bool // only as a Grazing outcome says
	onlyJust bool // so late, or so slightly, that they may end only a rounding error apart
	hit      geom.Hit

	fraction float64 // of the step, when they strike or press
}

// followLine finds the course of two shapes that do not turn, from a fraction of the step on.
func (t *Tester) followLine(s *Sweep, start float64, c *course) {
	t.place(s, start)
	moveA, moveB := s.Paths[0].To.Sub(t.a.Pos), s.Paths[1].To.Sub(t.b.Pos)
	delta := moveA.Sub(moveB)
	if delta == (geom.Vec{}) {
		return
	}
	if !s.open() || !t.beginsDeep(delta, c) {
		t.follow(delta, c)
	}
	missed := !c.inside && !c.struck
	if missed {
		t.graze(delta, s.open(), c)
	}
	c.fraction = start
	if c.struck {
		c.fraction = partWay(start, c.hit.Fraction)
		c.hit.Point = c.hit.Point.Add(moveB.Scale(c.hit.Fraction))
		beyond := float64((1 - c.hit.Fraction) * -delta.Dot(c.hit.Normal))
		c.onlyJust = missed || beyond <= Slack(c.hit.Point.Reach()+t.a.Pos.Reach()+t.b.Pos.Reach()+delta.Reach())
	}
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

// follow finds the course of t.a as it moves by delta past t.b. It may shift t.a.
func (t *Tester) follow(delta geom.Vec, c *course) {
	hit, ok := t.Cast(&t.a, delta, &t.b)
	if !ok || !hit.Inside {
		*c = course{struck: ok, hit: hit}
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
	// They leave one part, and may still strike another.
	sizeA, sizeB := extent(&t.a), extent(&t.b)
	c.hit, c.struck = t.castOnward(delta, sizeA > sizeB)
	if hit, ok := t.castLifted(delta, &c.overlap, min(sizeA, sizeB)); ok && (!c.struck || hit.Fraction < c.hit.Fraction) {
		c.hit, c.struck = hit, true
	}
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

// castOnward casts the smaller of two overlapping shapes at the pieces of the
// larger that it does not begin in. reversed says that the larger is t.a.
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

// castLifted casts t.a from just outside t.b, if their overlap m is shallow. That
// finds a ramp whose foot lies under the surface, and the other wall of a corner.
func (t *Tester) castLifted(delta geom.Vec, m *geom.Manifold, size float64) (geom.Hit, bool) {
	const walls = 4 // that a corner may have
	start := t.a.Pos
	for range walls {
		if !isShallow(m.Depth, size, m.Points[0]) {
			break
		}
		if headsInto(delta, m) {
			return geom.Hit{Point: m.Points[0], Normal: geom.Vec{}.Sub(m.Normal), Part: m.PartB}, true
		}
		t.a.Pos = t.a.Pos.Sub(m.Normal.Scale(m.Depth))
		hit, ok := t.Cast(&t.a, delta, &t.b)
		if ok && hit.Inside {
			m, _ = t.Contact(&t.a, &t.b)
			continue
		}
		// The lift may have brought it nearer to what it hits than it really is.
		if nearer, closing := start.Sub(t.a.Pos).Dot(hit.Normal), -delta.Dot(hit.Normal); ok && nearer > 0 && closing > 0 {
			hit.Fraction += nearer / closing
		}
		return hit, ok && hit.Fraction <= 1
	}
	return geom.Hit{}, false
}

// graze is for a cast that found no hit. A shape with no width across its way
// penetrates neither of two tiles as it goes down their seam, so its tip is taken as a ray.
func (t *Tester) graze(delta geom.Vec, open bool, c *course) {
	if tip, thin := t.tipOf(&t.a, delta); thin {
		c.hit, c.struck, c.grazed = t.needle(tip, delta, &t.b)
	} else if tip, thin := t.tipOf(&t.b, delta.Neg()); thin {
		c.hit, c.struck, c.grazed = t.needle(tip, delta.Neg(), &t.a)
		c.hit.Point, c.hit.Normal, c.hit.Part = tip, c.hit.Normal.Neg(), 0
	}
	c.grazed = c.grazed || open
}

// needle casts a ray, and then one a rounding error to each side, since a
// turned seam may be that wide. atOnce says that the tip begins at the hit.
func (t *Tester) needle(tip, delta geom.Vec, b *narrow.Placed) (hit geom.Hit, ok, atOnce bool) {
	const glancing = 0x1p-20
	ahead, rounding := delta.Unit(), Slack(max(tip.Reach(), b.Pos.Reach(), narrow.Bounds(b).Reach(), t.Size.Reach()))
	// The rays start a little behind the tip, which may lie on the surface.
	back := ahead.Scale(4 * rounding)
	for _, aside := range [...]float64{0, rounding, -rounding} {
		origin := tip.Sub(back).AddScaled(ahead.Left(), aside)
		h, found := t.Ray(origin, delta.Add(back), b)
		if !found || h.Inside || h.Normal.Dot(ahead) > -glancing {
			continue
		}
		hit = *h
		// The tip meets the plane of that face. It stops just short, as a cast does, so as to stay on its side.
		way := hit.Point.Sub(tip).Dot(hit.Normal) / ahead.Dot(hit.Normal)
		hit.Point, hit.Fraction = tip.AddScaled(ahead, way), clamp((way-float64(rounding/64))/delta.Len())
		return hit, true, float64(hit.Fraction*delta.Len()) <= rounding
	}
	return hit, false, false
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
