package space

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Surface is a solid that a sweep has hit, together with the solids that
// abut it at that spot. A sweep knows only two shapes, so it may have hit a
// face that lies in a seam. The surface as a whole knows better.
type Surface struct {
	tester      *Tester
	sweep       *Sweep
	impact      *geom.Touch
	mover       int // which shape of the sweep is not the solid
	point       geom.Vec
	rounding    float64
	spot, reach geom.Rect // around the point, and around all that is taken in

	group    narrow.Group
	isTarget []bool // whether each member of the group is the solid of the sweep
	buried   bool   // the mover is deep in one of them, and so on its way through
	// Arguments of the narrow phase escape, so they live here and not on the stack.
	whole, moved, solid narrow.Placed
	hit                 geom.Hit
	overlap             geom.Manifold
	atEnd               geom.Touch
}

// Start begins the surface that one shape of a sweep, the mover, has hit.
// It reports false if the sweep is of a kind that no surface corrects.
func (f *Surface) Start(t *Tester, s *Sweep, mover int, impact *geom.Touch, outcome Outcome) bool {
	if s.Turns() {
		return false // its impact comes from the closest points, which are never in a seam
	}
	f.tester, f.sweep, f.mover, f.impact, f.isTarget = t, s, mover, impact, f.isTarget[:0]
	f.point, f.rounding = impact.Points[0], t.Rounding(s, impact.Fraction)
	if impact.Count == 2 { // the end of a flat patch may lie in a corner, where no face is in the open
		f.point = f.point.Add(impact.Points[1]).Scale(0.5)
	}
	f.spot = geom.Around(f.point).Grow(2 * f.rounding)
	f.reach, f.buried = f.spot, false
	if outcome == Grazing { // the seam may be anywhere on the rest of the tip's way
		f.reach = f.spot.Union(f.spot.Shift(f.fromMover(t.Velocity(s, f.point, impact.Fraction)).Scale(1 - impact.Fraction)))
	}
	f.group.Reset()
	return true
}

// Spot returns the box that a solid must reach into to be part of the surface.
func (f *Surface) Spot() geom.Rect { return f.reach }

// Add makes a solid part of the surface, if it was at the spot at that moment,
// and moves as the solid that was hit does. That one is added too, with isTarget set.
func (f *Surface) Add(shape *narrow.Placed, path *Path, isTarget bool) {
	velocity := func(p *Path) geom.Vec { return p.Velocity(f.tester.Torus, f.point, f.impact.Fraction) }
	own, target := velocity(path), velocity(&f.sweep.Paths[1-f.mover])
	if narrow.Opaque(shape.Shape) || own.Sub(target).Reach() > f.rounding+Slack(target.Reach()) {
		return
	}
	path.Place(shape, f.impact.Fraction, &f.solid)
	f.placeMover()
	box, reach, way := narrow.Bounds(&f.solid), f.Spot(), geom.Vec{}
	if isTarget && f.tester.spans(f.tester.Pad(box, way)) {
		// A mover that skims on from the spot may come to another image of this solid.
		reach = reach.Union(f.tester.Box(&f.moved, way))
		way = f.fromMover(f.tester.Velocity(f.sweep, f.point, f.impact.Fraction)).Scale(1 - f.impact.Fraction)
	}
	for image := range f.tester.imagesOf(&f.solid, reach, way) {
		if way != (geom.Vec{}) || box.Shift(image.Pos.Sub(f.solid.Pos)).Overlaps(reach) {
			f.isTarget = append(f.isTarget, isTarget)
			f.group.Add(image)
			f.buried = f.buried || f.buries(image)
		}
	}
}

// buries reports whether the mover is more than sunk into one convex solid. It is
// no less deep in the whole surface, whose depth takes a long search to find.
func (f *Surface) buries(solid *narrow.Placed) bool {
	if !narrow.IsConvex(solid.Shape) || !narrow.IsConvex(f.moved.Shape) || !narrow.Contact(&f.tester.scratch, &f.moved, solid, &f.overlap) {
		return false
	}
	return !isShallow(f.overlap.Depth-float64(4096*f.rounding), extent(&f.moved), f.point)
}

// Correct reports whether the surface has a say in the impact. If so it rewrites the
// impact as the surface has it, and returns what its outcome has become.
func (f *Surface) Correct(outcome Outcome) (_ Outcome, corrected bool) {
	t, s, impact := f.tester, f.sweep, f.impact
	if f.group.Len() < 2 || f.buried {
		return outcome, false
	}
	f.whole = f.group.Placed()
	if outcome == Impact && !narrow.Covers(&t.scratch, &f.whole, f.point, f.fromMover(impact.Normal).Neg(), f.rounding) {
		return outcome, false
	}

	// Cast the mover at the whole surface, from a little earlier, where it is clear of the seam.
	velocity := f.fromMover(t.Velocity(s, f.point, impact.Fraction))
	start := max(s.Start(), impact.Fraction-geom.TolerancesOf(f.rounding).Least/max(velocity.Len(), geom.Tiny))
	lead := impact.Fraction - start
	f.placeMover()
	f.moved.Pos = f.moved.Pos.AddScaled(velocity, -lead)
	touching := narrow.Contact(&t.scratch, &f.moved, &f.whole, &f.overlap)
	if touching && f.overlap.Depth > f.rounding && (headsInto(velocity, &f.overlap) || !isShallow(f.overlap.Depth, extent(&f.moved), f.point)) {
		return outcome, false // it is on its way through, and meets each solid with that solid's own normal
	}
	hit := narrow.CastPast(&t.scratch, &f.moved, velocity, &f.whole, &f.hit)
	later := float64((f.hit.Fraction - lead) * -velocity.Dot(f.hit.Normal))
	switch {
	case hit && later < -16*f.rounding: // it has gone through the surface already
		return outcome, false
	case hit && later <= 4*f.rounding:
		if outcome == Grazing { // the cast may have stopped short of a pinch
			impact.Fraction = min(impact.Fraction, start+f.hit.Fraction)
		}
		impact.Normal = f.fromMover(geom.Vec{}.Sub(f.hit.Normal))
		return Impact, true
	case hit && f.isTarget[f.hit.Member] && start+f.hit.Fraction <= 1: // it skims on to where this solid rises from the surface
		path := &s.Paths[1-f.mover]
		point := f.hit.Point.AddScaled(path.Velocity(t.Torus, f.hit.Point, 1), f.hit.Fraction-lead)
		impact.Fraction, impact.Normal, impact.Points, impact.Count = start+f.hit.Fraction, f.fromMover(geom.Vec{}.Sub(f.hit.Normal)), [2]geom.Vec{point}, 1
		return Impact, true
	case outcome == Grazing:
		return outcome, false
	}

	// It skims along the surface, over this solid.
	if t.Rest(s, &f.atEnd) == Touching {
		impact.Manifold = f.atEnd.Manifold
	}
	if !touching {
		// Only rounding keeps it off the surface. Its own normal with this solid may be that of the seam.
		inward := f.point.Sub(narrow.Bounds(&f.moved).Mid()).Unit()
		f.moved.Pos = f.moved.Pos.AddScaled(inward, geom.TolerancesOf(f.rounding).Least)
		touching = narrow.Contact(&t.scratch, &f.moved, &f.whole, &f.overlap)
		f.overlap.Depth = 0
	}
	if impact.Fraction = 1; touching {
		impact.Normal, impact.Depth = f.fromMover(f.overlap.Normal), f.overlap.Depth
	}
	return Touching, true
}

// placeMover puts the mover where it was at the impact, and on a torus, at the spot.
func (f *Surface) placeMover() {
	f.sweep.Paths[f.mover].Place(f.sweep.Shapes[f.mover], f.impact.Fraction, &f.moved)
	for image := range f.tester.imagesOf(&f.moved, f.spot, geom.Vec{}) {
		f.moved = *image
		return
	}
}

// fromMover turns a direction from the first shape to the second into one from the mover to the solid, or back.
func (f *Surface) fromMover(v geom.Vec) geom.Vec {
	if f.mover == 1 {
		return geom.Vec{}.Sub(v)
	}
	return v
}
