package shapes_test

import (
	"math"
	"testing"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

const tol = 1e-9

// checkTouch compares the verdict with the oracle's. On the grid an exact touch
// must be found, unless a curve known only by its Support takes part.
func (d *draw) checkTouch(touching bool, sep float64) {
	d.Helper()
	d.check(touching == (sep <= 0) || math.Abs(sep) < 1e-12 && (!d.grid || sep != 0), "touching is %v at separation %v", touching, sep)
}

func (d *draw) checkManifold(m shapes.Manifold) {
	d.Helper()
	d.near(m.Normal.Len(), 1, 1e-12, "the length of the normal")
	d.check(m.Depth >= 0 && m.Depth < 100 && (m.Count == 1 || m.Count == 2), "manifold %+v", m)
}

func TestConvexContactMatchesOracle(t *testing.T) {
	forAll(t, 10000, func(d *draw) {
		a, b := d.anyConvex(), d.anyConvex()
		sep := separation(a, b)
		m, touching := contactOf(a, b)
		d.checkTouch(touching, sep)
		if !touching {
			return
		}
		d.checkManifold(m)
		d.near(m.Depth, -sep, tol, "depth")
		d.near(separation(a, b.moved(m.Normal.Mul(m.Depth))), 0, tol, "separation after moving out")
		d.near(separation(a, b.moved(m.Normal.Mul(m.Depth+0.5))), 0.5, tol, "separation after moving on")
		for _, p := range m.Points[:m.Count] {
			off := max(separation(a, pointModel(p)), separation(b, pointModel(p)))
			d.check(off <= m.Depth/2+1e-7, "point %v of %+v is %v from a shape", p, m, off)
		}
	})
}

func TestContactOfAnyShapesMatchesOracle(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		a, b := d.anyShape(), d.anyShape()
		m, touching := contactOf(a, b)
		d.checkTouch(touching, separation(a, b))
		if touching {
			d.checkManifold(m)
		}
	})
}

func TestSwappingFlipsTheNormal(t *testing.T) {
	forAll(t, 6000, func(d *draw) {
		a, b := d.anyShape(), d.anyShape()
		m, touching := contactOf(a, b)
		back, backTouching := contactOf(b, a)
		d.check(touching == backTouching && m.Depth == back.Depth, "%+v against %+v", m, back)
		if a.pose != b.pose { // coincident twins have no order
			d.check(m.Normal == back.Normal.Mul(-1) && m.PartA == back.PartB && m.PartB == back.PartA, "%+v against %+v", m, back)
		}
	})
}

func TestMovingBothChangesNothing(t *testing.T) {
	forAll(t, 4000, func(d *draw) {
		a, b, by := d.anyShape(), d.anyShape(), d.pose(50)
		carry := func(p shapes.Pose) shapes.Pose { return shapes.Pose{Pos: by.Apply(p.Pos), Angle: by.Angle + p.Angle} }
		m, touching := contactOf(a, b)
		moved, stillTouching := shapes.Contact(a.shape, carry(a.pose), b.shape, carry(b.pose))
		d.check(touching == stillTouching, "touching went from %v to %v", touching, stillTouching)
		slack := tol
		if !narrow.Plain(a.shape) || !narrow.Plain(b.shape) {
			slack = 1e-6 // a way out is measured along a normal, and a custom curve's is no better
		}
		d.near(moved.Depth, m.Depth, slack, "depth")
		if !d.grid { // where there are no ties
			d.near(moved.Normal.Sub(shapes.Pose{Angle: by.Angle}.Apply(m.Normal)).Len(), 0, 1e-5, "the change of normal")
		}
	})
}

func TestDistanceMatchesOracle(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		a, b := d.anyShape(), d.anyShape()
		dist, onA, onB := shapes.Distance(a.shape, a.pose, b.shape, b.pose)
		d.near(dist, max(0, separation(a, b)), tol, "distance")
		d.near(onA.Sub(onB).Len(), dist, tol, "the distance between the points")
		d.near(max(0, separation(a, pointModel(onA))), 0, tol, "the distance from onA to a")
		d.near(max(0, separation(b, pointModel(onB))), 0, 1e-7, "the distance from onB to b")
	})
}

func TestContainsMatchesOracle(t *testing.T) {
	forAll(t, 6000, func(d *draw) {
		m, p := d.anyShape(), d.vec(4)
		d.checkTouch(shapes.Contains(m.shape, m.pose, p), separation(m, pointModel(p)))
	})
}

func TestBoundsAreTight(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		m := d.anyShape()
		box := m.shape.Bounds(m.pose)
		for axis := range 2 {
			low, high := math.Inf(1), math.Inf(-1)
			for _, piece := range m.pieces {
				for _, p := range piece.points {
					low, high = min(low, p[axis]-piece.radius), max(high, p[axis]+piece.radius)
				}
			}
			d.near(box.Min[axis], low, 1e-12, "Min")
			d.near(box.Max[axis], high, 1e-12, "Max")
		}
	})
}
