package space

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A Surface is a solid that a sweep has struck, together with the solids that
// abut it at that spot. A sweep knows only two shapes, so it may have struck a
// face that lies in a seam. The surface as a whole knows better.
type Surface struct {
	tester   *Tester
	sweep    *Sweep
	strike   *geom.Touch
	mover    int // which shape of the sweep is not the solid
	point    geom.Vec
	rounding float64

	group   narrow.Group
	members int
	buried  bool // the mover is deep in one of them, and so on its way through
	// Arguments of the narrow phase escape, so they live here and not on the stack.
	whole, moved, solid narrow.Placed
	hit                 geom.Hit
	overlap             geom.Manifold
	atEnd               geom.Touch
}

// Start begins the surface that one shape of a sweep, the mover, has struck.
// It reports false if the sweep is of a kind that no surface corrects.
func (f *Surface) Start(t *Tester, s *Sweep, mover int, strike *geom.Touch) bool {
	if s.turns() {
		return false // its impact comes from the closest points, which are never in a seam
	}
	f.tester, f.sweep, f.mover, f.strike, f.members = t, s, mover, strike, 0
	f.point, f.rounding = strike.Points[0], t.Rounding(s, strike.Fraction)
	if strike.Count == 2 { // the end of a flat patch may lie in a corner, where no face is in the open
		f.point = f.point.Add(strike.Points[1]).Scale(0.5)
	}
	f.buried = false
	f.group.Reset()
	return true
}

// Spot returns the box that a solid must reach into to be part of the surface.
func (f *Surface) Spot() geom.Rect { return geom.Around(f.point).Grow(2 * f.rounding) }

// Add makes a solid part of the surface, if it was at the spot at that moment,
// and moves as the struck solid does. That one is added like any other.
func (f *Surface) Add(shape *narrow.Placed, path *Path) {
	velocity := func(p *Path) geom.Vec { return p.Velocity(f.tester.Torus, f.point, f.strike.Fraction) }
	own, struck := velocity(path), velocity(&f.sweep.Paths[1-f.mover])
	if narrow.Opaque(shape.Shape) || own.Sub(struck).Reach() > f.rounding+Slack(struck.Reach()) {
		return
	}
	path.Place(shape, f.strike.Fraction, &f.solid)
	f.placeMover()
	box := narrow.Bounds(&f.solid)
	for image := range f.tester.imagesOf(&f.solid, f.Spot(), geom.Vec{}) {
		if box.Shift(image.Pos.Sub(f.solid.Pos)).Overlaps(f.Spot()) {
			f.group.Add(image)
			f.members++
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

// Correct reports whether the surface has a say in the strike. If so it rewrites the
// strike as the surface has it, and returns what its outcome has become.
func (f *Surface) Correct(outcome Outcome) (_ Outcome, corrected bool) {
	t, s := f.tester, f.sweep
	if f.members < 2 || f.buried {
		return outcome, false
	}
	f.whole = f.group.Placed()
	velocity := f.fromMover(t.Velocity(s, f.point, f.strike.Fraction))
	covered := narrow.Covers(&t.scratch, &f.whole, f.point, f.fromMover(f.strike.Normal).Neg(), f.rounding)
	if !covered && outcome == Striking {
		return outcome, false
	}

	// The cast at the whole surface starts a little earlier, where the mover is clear of the seam.
	const runUp = 1024 // in roundings
	start := max(s.Start(), f.strike.Fraction-float64(runUp*f.rounding)/max(velocity.Len(), geom.Tiny))
	lead := f.strike.Fraction - start
	f.placeMover()
	f.moved.Pos = f.moved.Pos.AddScaled(velocity, -lead)
	touching := narrow.Contact(&t.scratch, &f.moved, &f.whole, &f.overlap)
	if touching {
		// A mover that is in the surface already either skims along it, or is on its way through.
		skims := covered && !headsInto(velocity, &f.overlap) && isShallow(f.overlap.Depth, extent(&f.moved), f.point)
		if f.overlap.Depth > f.rounding && !skims {
			return outcome, false
		}
		f.moved.Pos = f.moved.Pos.Sub(f.overlap.Normal.Scale(f.overlap.Depth))
	}

	hit := narrow.Cast(&t.scratch, &f.moved, velocity, &f.whole, &f.hit)
	later := float64((f.hit.Fraction - lead) * -velocity.Dot(f.hit.Normal))
	switch {
	case hit && (f.hit.Inside || later < -4*f.rounding): // it has met the surface already, and goes on
	case hit && later <= 4*f.rounding:
		if covered {
			f.strike.Normal = f.fromMover(geom.Vec{}.Sub(f.hit.Normal))
		}
		return Striking, true
	case covered:
		f.moved.Pos = f.moved.Pos.AddScaled(velocity, lead)
		return f.skim(velocity, touching), true
	}
	return outcome, false
}

// skim is for a mover that runs along the surface, and so strikes no seam. It
// may strike the solid later, where that rises from the surface.
func (f *Surface) skim(velocity geom.Vec, touching bool) Outcome {
	t, s, strike := f.tester, f.sweep, f.strike
	solid, left := 1-f.mover, 1-strike.Fraction
	s.Paths[solid].Place(s.Shapes[solid], strike.Fraction, &f.solid)
	if hit, ok := t.Cast(&f.moved, velocity.Scale(left), &f.solid); ok && !hit.Inside {
		taken := float64(hit.Fraction * left)
		strike.Fraction = min(1, strike.Fraction+taken)
		strike.Normal = f.fromMover(geom.Vec{}.Sub(hit.Normal))
		strike.Points, strike.Count = [2]geom.Vec{hit.Point.AddScaled(s.Paths[solid].Velocity(t.Torus, hit.Point, 1), taken)}, 1
		return Striking
	}
	if t.Rest(s, &f.atEnd) == Touching {
		strike.Manifold = f.atEnd.Manifold
	}
	strike.Fraction = 1
	if touching {
		strike.Normal, strike.Depth = f.fromMover(f.overlap.Normal), f.overlap.Depth
	}
	return Touching
}

// placeMover puts the mover where it was at the strike, and on a torus, at the spot.
func (f *Surface) placeMover() {
	f.sweep.Paths[f.mover].Place(f.sweep.Shapes[f.mover], f.strike.Fraction, &f.moved)
	for image := range f.tester.imagesOf(&f.moved, f.Spot(), geom.Vec{}) {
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
