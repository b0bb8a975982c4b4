package shapes_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// forAllVisitors runs a property on random levels, with several visitors to each.
func forAllVisitors(t *testing.T, property func(t *rapid.T, l *lattice, v visitor)) {
	proptest.Check(t, 200**effort, func(t *rapid.T) {
		l := drawLevel(t)
		for range rapid.IntRange(1, 16).Draw(t, "visitors") {
			v := l.drawVisitor(t)
			t.Logf("%s of %v, scale %v, at %v: %v", l.form, l.cells, l.scale, l.pose, v)
			if !l.threadsAPinch(v) {
				property(t, l, v)
			}
		}
	})
}

func (l *lattice) contact(s shapes.Shape, at vec) (m shapes.Manifold, touching bool) {
	var out geom.Manifold
	touching = narrow.Contact(new(narrow.Scratch), l.level, placed(s, l.place(at)), &out)
	if touching {
		(*narrow.Manifold)(&m).Set(&out)
	}
	return m, touching
}

type caster func(s *narrow.Scratch, a *narrow.Placed, delta geom.Vec, b *narrow.Placed, out *geom.Hit) bool

func castRay(s *narrow.Scratch, from *narrow.Placed, delta geom.Vec, b *narrow.Placed, out *geom.Hit) bool {
	return narrow.Ray(s, b, from.Pos, delta, out)
}

func (l *lattice) cast(cast caster, s shapes.Shape, at, move vec) (h shapes.Hit, hit bool) {
	var out geom.Hit
	hit = cast(new(narrow.Scratch), placed(s, l.place(at)), geom.From(l.motion(move)), l.level, &out)
	(*narrow.Hit)(&h).Set(&out)
	return h, hit
}

func drawMove(t *rapid.T) vec {
	steps := rapid.Custom(func(t *rapid.T) vec {
		return vec{float64(rapid.IntRange(-3, 3).Draw(t, "x")), float64(rapid.IntRange(-3, 3).Draw(t, "y"))}
	})
	return steps.Filter(func(d vec) bool { return d != vec{} }).Draw(t, "move")
}

func TestDepthIsReal(t *testing.T) {
	forAllVisitors(t, func(t *rapid.T, l *lattice, v visitor) {
		m, touching := l.contact(v.shape, v.at)
		if l.overlaps(v) {
			require.True(t, touching && m.Depth > 1e-3*l.scale, "in overlap, it gives %+v, %v", m, touching)
			return
		}
		require.LessOrEqual(t, m.Depth, 1e-8*l.scale, "%+v", m)
		require.True(t, !touching || l.isSurface(v, l.direction(m.Normal)), "%v is no normal of the surface", l.direction(m.Normal))

		if tip := v.points[0]; v.thin() && tip != (vec{}) && l.enters(v, tip)+l.enters(v, tip.Mul(-1)) == 0 {
			return // a segment that just spans a gap is wedged by any move, and has far to go
		}
		const sink = 1e-4
		move := drawMove(t)
		m, _ = l.contact(v.shape, v.at.Add(move.Normalize().Mul(sink)))
		require.LessOrEqual(t, m.Depth, 20*sink*l.scale, "after a tiny move along %v: %+v", move, m)
	})
}

// Each of these just fits where it was a hair before, so a short way out leads along a face.
func TestDepthInATightSpot(t *testing.T) {
	const hair = 1e-4
	crate := manySided(boxModel(1, 1).pieces[0].points)
	for name, c := range map[string]struct {
		cells   [side][side]int
		outline bool
		shape   shapes.Shape
		at      vec
	}{
		"a segment across a gap":       {[side][side]int{{1, 1, 1}, {}, {}, {0, 1, 6}}, false, shapes.Segment{A: vec{-1, 0}, B: vec{1, 0}}, vec{2 - hair, 2}},
		"a point under a notch":        {[side][side]int{{1, 1}, {1, 2}, {1}, {1}}, false, shapes.Circle{}, vec{1, 1 - hair}},
		"a polygon beside a step":      {[side][side]int{{1, 1}, {1}, {1}, {1}}, true, crate, vec{1.5, 1.5 - hair}},
		"a polygon in a slot":          {[side][side]int{{1, 1}, {1}, {1, 1}, {1}}, true, crate, vec{1.5 + hair, 1.5}},
		"a polygon lifted in the slot": {[side][side]int{{1, 1}, {1}, {1, 1}, {1}}, true, crate, vec{1.5 - hair, 1.5 + hair/2}},
	} {
		l := &lattice{cells: c.cells, scale: 1}
		level := l.compound(l.tile)
		if c.outline {
			level = must(shapes.NewPolygon(l.outline()))
		}
		m, touching := shapes.Contact(level, shapes.Pose{}, c.shape, shapes.Pose{Pos: c.at})
		require.True(t, touching, name)
		require.InDelta(t, hair, m.Depth, hair/2, name)
	}
}

func TestDistanceIsToTheUnion(t *testing.T) {
	forAllVisitors(t, func(t *rapid.T, l *lattice, v visitor) {
		scratch, other := new(narrow.Scratch), placed(v.shape, l.place(v.at))
		d, _, _ := narrow.Distance(scratch, l.level, other)
		require.InDelta(t, max(0, separation(v.model(), l.model)), d/l.scale, 1e-8)
		require.False(t, d > 0 && l.overlaps(v), "in overlap, the distance is %v", d)
		_, touching := l.contact(v.shape, v.at)
		require.Equal(t, touching, narrow.Touches(scratch, l.level, other), "Touches against Contact")
	})
}

func TestCastMeetsTheSurfaceOfTheUnion(t *testing.T) {
	forAllVisitors(t, func(t *rapid.T, l *lattice, v visitor) {
		move := drawMove(t)
		h, hit := l.cast(narrow.Cast, v.shape, v.at, move)
		if l.overlaps(v) {
			require.True(t, hit && h.Fraction == 0, "from an overlap, the cast by %v gives %+v, %v", move, h, hit)
			return
		}
		want := l.enters(v, move)
		if !hit {
			require.Greater(t, want, 1-1e-5, "the cast by %v misses", move)
			return
		}
		if h.Fraction < 1-1e-5 && (!v.thin() || !l.pinched(l.point(h.Point)) || h.Fraction > want) {
			require.InDelta(t, want, h.Fraction, 1e-5, "the cast by %v gives %+v", move, h)
		}
		v.at = v.at.Add(move.Mul(h.Fraction))
		normal := l.direction(h.Normal)
		require.True(t, normal.Dot(move) < -1e-6 && l.isSurface(v, normal), "the cast by %v to %v gives the normal %v", move, v.at, normal)
	})
}

func TestPointLeavesACornerBetweenPolygons(t *testing.T) {
	l := &lattice{cells: [side][side]int{{1, 1}, {1}}, scale: 1}
	level := l.compound(func(x, y int) shapes.Shape { return manySided(tileRings[l.cells[x][y]]) })
	for move, blocked := range map[vec]bool{{3, 1}: false, {0, 1}: false, {1, 0}: false, {-1, 0}: true, {0, -1}: true, {-1, -1}: true} {
		_, hit := shapes.Cast(shapes.Circle{}, at(1, 1), move, level, at(0, 0))
		require.Equal(t, blocked, hit, "by %v", move)
	}
}

// A point or a segment that is a few roundings to one side of a seam is still stopped by the surface.
func TestNeedleBesideASeamMeetsTheSurface(t *testing.T) {
	forAllVisitors(t, func(t *rapid.T, l *lattice, v visitor) {
		move := rapid.SampledFrom([]vec{{0, 3}, {0, -3}, {3, 0}, {-3, 0}, {3, 3}, {-3, -3}, {3, -3}, {-3, 3}}).Draw(t, "move")
		v.shape, v.blob = shapes.Circle{}, blob{points: []vec{{}}}
		if rapid.Bool().Draw(t, "long") {
			v.shape, v.points = shapes.Segment{A: move.Mul(-l.scale / 12)}, []vec{move.Mul(-1.0 / 12), {}}
		}
		want := l.enters(v, move)
		if separation(v.model(), l.model) < tol || want > 0.99 {
			return
		}
		rounding := geom.Rounding * max(side, math.Abs(l.pose.Pos[1])/l.scale)
		aside := vec{-move[1], move[0]}.Normalize().Mul(rounding * float64(rapid.IntRange(-32, 32).Draw(t, "aside")) / 4)
		for name, cast := range map[string]caster{"cast": narrow.Cast, "ray": castRay} {
			h, hit := l.cast(cast, v.shape, v.at.Add(aside), move)
			require.True(t, hit && h.Fraction < want+1e-6, "the %s by %v from %v aside gives %+v, %v; want %v", name, move, aside, h, hit, want)
			landed, normal := v, l.direction(h.Normal)
			landed.at, landed.points = v.at.Add(move.Mul(h.Fraction)), []vec{{}}
			require.True(t, normal.Dot(move) < -0.1 && (h.Fraction < want-1e-6 || l.isSurface(landed, normal)) || name == "ray" && h.Fraction < want-1e-6,
				"the %s by %v from %v aside gives the normal %v at %v", name, move, aside, normal, landed.at)
		}
	})
}

func TestPointAlongASlopeMeetsTheCeilingAtItsEnd(t *testing.T) {
	for i := range 200 {
		l := &lattice{cells: [side][side]int{{6, 1}, {0, 1}}, scale: 0.32, pose: shapes.Pose{Angle: float64(i) * 0.0314}}
		l.level = placed(l.compound(l.tile), l.pose)
		h, hit := l.cast(narrow.Cast, shapes.Circle{}, vec{-1 + 4e-14, -1 - 4e-14}, vec{3, 3})
		require.True(t, hit)
		require.InDelta(t, 0, l.direction(h.Normal).Sub(vec{0, -1}).Len(), 1e-9, "at angle %v", l.pose.Angle)
	}
}

func TestCornerOntoTheTipOfAChainMeetsItsTop(t *testing.T) {
	spike := must(shapes.NewChain([]vec{{0, -3}, {0, 0}, {1, -1}}))
	h, hit := shapes.Cast(manySided(boxModel(1, 2).pieces[0].points), at(0.5, 1), vec{-1, -1}, spike, at(0, 0))
	require.True(t, hit)
	require.Positive(t, h.Normal[1], "%v is the side of the spike that the polygon cannot reach", h.Normal)
}

func TestPointOnASlantedLineTouchesIt(t *testing.T) {
	forAll(t, 1000, func(d *draw) {
		from, to, pose := d.vec(9), d.vec(9).Add(vec{20.1, 20.3}), d.pose(1000)
		point := shapes.Pose{Pos: pose.Apply(from.Add(to.Sub(from).Mul(0.1 + 0.8*d.Float64())))}
		for _, line := range []shapes.Shape{shapes.Segment{A: from, B: to}, shapes.Capsule{A: from, B: to}, must(shapes.NewChain([]vec{from, to, {50, 0}}))} {
			m, touching := shapes.Contact(line, pose, shapes.Circle{}, point)
			d.check(touching && m.Depth >= 0 && m.Depth < tol, "a %T gives %+v, %v", line, m, touching)
		}
	})
}

func TestRayMeetsTheSurfaceOfTheUnion(t *testing.T) {
	forAllVisitors(t, func(t *rapid.T, l *lattice, v visitor) {
		move := drawMove(t)
		v.blob = blob{points: []vec{{}}}
		h, hit := l.cast(castRay, v.shape, v.at, move)
		if l.overlaps(v) {
			require.True(t, hit && h.Fraction == 0, "from inside, the ray by %v gives %+v, %v", move, h, hit)
			return
		}
		want := l.enters(v, move)
		if !hit {
			require.Greater(t, want, 1.0, "the ray by %v misses", move)
			return
		}
		require.LessOrEqual(t, h.Fraction, want+1e-8, "the ray by %v", move)
		v.at = v.at.Add(move.Mul(h.Fraction))
		require.InDelta(t, 0, separation(v.model(), l.model), 1e-8, "the ray by %v ends at %v", move, v.at)
		// A ray that runs along a face may meet it anywhere, as rounding has it.
		if normal := l.direction(h.Normal); h.Fraction > 1e-8 && math.Abs(h.Fraction-want) < 1e-8 {
			require.True(t, l.isSurface(v, normal), "the ray by %v to %v gives the normal %v", move, v.at, normal)
		}
	})
}

// A chain has no inside, so from outside it acts as the polygon that it outlines.
func TestChainActsAsItsPolygon(t *testing.T) {
	proptest.Check(t, 200**effort, func(t *rapid.T) {
		l := drawLattice(t, true)
		chain := must(shapes.NewChain(append(l.outline(), l.outline()[0])))
		for range rapid.IntRange(1, 16).Draw(t, "visitors") {
			v, move := l.drawVisitor(t), drawMove(t)
			if l.overlaps(v) {
				continue
			}
			t.Logf("%v, scale %v, at %v: %v", l.cells, l.scale, l.pose, v)
			m, _ := shapes.Contact(chain, l.pose, v.shape, l.place(v.at))
			require.LessOrEqual(t, m.Depth, 1e-8*l.scale, "%+v", m)
			want := l.enters(v, move)
			if touch, _ := sweep(v.model(), move, l.model); v.thin() && (touch < tol || touch < want-1e-5) {
				continue // on the chain itself it has no side
			}
			h, hit := shapes.Cast(v.shape, l.place(v.at), l.motion(move), chain, l.pose)
			if want < 1-1e-5 || hit && h.Fraction < 1-1e-5 {
				require.True(t, hit, "the cast by %v misses", move)
				require.InDelta(t, want, h.Fraction, 1e-5, "the cast by %v gives %+v", move, h)
				v.at = v.at.Add(move.Mul(h.Fraction))
				require.True(t, l.isSurface(v, l.direction(h.Normal)), "the cast by %v gives the normal %v", move, l.direction(h.Normal))
			}
		}
	})
}

// A visitor is grown by a hair, so that it overlaps whatever it touched. It must
// pass over the seams of that, and still stop where it would have stopped.
func TestOverlappingOnePartHidesNoOther(t *testing.T) {
	forAllVisitors(t, func(t *rapid.T, l *lattice, v visitor) {
		move := drawMove(t)
		if v.thin() || l.overlaps(v) {
			return
		}
		touch, want := sweep(v.model(), move, l.model)
		if touch > tol || want < 0.01 || math.Abs(want-1) < 0.01 {
			return
		}
		grown := must(shapes.NewHull(l.scaled(v.points), (v.radius+1e-7)*l.scale))
		h, hit := l.cast(narrow.CastOnward, grown, v.at, move)
		require.True(t, want > 1 || hit && h.Fraction <= want, "the cast by %v gives %+v, %v; want %v", move, h, hit, want)
		if normal := l.direction(h.Normal); hit && normal.Dot(move) < -0.01 && h.Fraction < want-1e-3 {
			require.False(t, l.isSeam(l.point(h.Point), normal), "the cast by %v snags: %+v", move, h)
		}
	})
}

func TestSunkBoxPassesSeamsAndMeetsARamp(t *testing.T) {
	l := &lattice{scale: 1, cells: [side][side]int{{1}, {1}, {1}, {1, 2}}}
	grid := must(shapes.NewGrid(side, side, 1, 1, l.tile))
	for _, ground := range []shapes.Shape{grid, must(shapes.NewPolygon(l.outline())), must(shapes.NewChain(l.outline()))} {
		l.level = placed(ground, l.pose)
		for _, sunk := range []float64{1e-9, 0.01, 0.2} {
			h, hit := l.cast(narrow.CastOnward, shapes.Box{W: 1, H: 1}, vec{0.75, 1.5 - sunk}, vec{3.5, 0})
			require.True(t, hit, "%T, sunk by %v", ground, sunk)
			assert.InDelta(t, 0.5, h.Fraction, 1e-9, "%T, sunk by %v", ground, sunk)
			assert.InDelta(t, 0, h.Normal.Sub(vec{-1, 1}.Normalize()).Len(), 1e-9, "%T, sunk by %v", ground, sunk)
		}
	}
}

func TestLinesInATurnedSeamAreDeep(t *testing.T) {
	tile, segment := shapes.Box{W: 2, H: 2}, shapes.Segment{A: vec{0, -0.5}, B: vec{0, 0.5}}
	pair := must(shapes.NewCompound(shapes.Part{Shape: tile, Pose: at(-1, 0)}, shapes.Part{Shape: tile, Pose: at(1, 0)}))
	for i := range 1000 {
		pose := shapes.Pose{Pos: vec{3, 7}, Angle: float64(i) * 0.00628}
		for _, s := range []shapes.Shape{segment, disguised{segment}, shapes.Box{H: 1}} {
			m, touching := shapes.Contact(pair, pose, s, pose)
			require.True(t, touching, "%T at angle %v", s, pose.Angle)
			require.InDelta(t, 1.5, m.Depth, 1e-9, "%T at angle %v", s, pose.Angle)
			d, _, _ := shapes.Distance(pair, pose, s, pose)
			require.Zero(t, d, "%T at angle %v", s, pose.Angle)
		}
	}
}

func TestSegmentCrossesAChainAtItsJoint(t *testing.T) {
	line := must(shapes.NewChain([]vec{{-4, 0}, {0, 0}, {4, 0}}))
	for _, s := range []shapes.Shape{
		shapes.Segment{A: vec{0, -1}, B: vec{0, 2}},
		must(shapes.NewChain([]vec{{0, -1}, {0, 0}, {1, 2}})),
	} {
		m, _ := shapes.Contact(line, shapes.Pose{}, s, shapes.Pose{})
		assert.Equal(t, vec{0, 1}, m.Normal, "%T", s)
		assert.InDelta(t, 1, m.Depth, 1e-9, "%T", s)
	}
}

func TestHullContainsItsOwnPoints(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		points := d.points(1+d.IntN(40), 3)
		for i := 2; i < len(points); i += 3 { // these lie on an edge, to within rounding
			points[i] = points[i-1].Add(points[i-2].Sub(points[i-1]).Mul(d.Float64()))
		}
		pose := shapes.Pose{}
		if d.IntN(2) == 0 {
			pose = d.pose(50)
		}
		hull := must(shapes.NewHull(points, 0))
		for _, p := range points {
			d.check(shapes.Contains(hull, pose, pose.Apply(p)), "%v of %v is not in the hull at %v", p, points, pose)
		}
	})
}

// The path lies at the very limit of a graze of one tile, and just as far beyond the end of the next.
func TestPointFindsNoWayBetweenAGrazeAndAJoint(t *testing.T) {
	for i := range 200 {
		l := &lattice{cells: [side][side]int{{1, 7, 1}}, scale: 1, pose: shapes.Pose{Pos: vec{3.1, -7.3}, Angle: float64(i) * 0.0314}}
		l.level = placed(l.compound(l.tile), l.pose)
		_, hit := l.cast(narrow.Cast, shapes.Circle{}, vec{-1, 2 + 7.3*geom.Rounding}, vec{3, 0})
		require.True(t, hit, "at angle %v", l.pose.Angle)
	}
}

func TestSideOfAPolygonMeetsTheWallOfAChain(t *testing.T) {
	for i := range 200 {
		l := &lattice{cells: [side][side]int{{1}, {1, 3}, {1, 3}, {1, 2}}, scale: 0.32, pose: shapes.Pose{Angle: float64(i) * 0.03}}
		ramp := must(shapes.NewChain(append(l.outline(), l.outline()[0])))
		h, hit := shapes.Cast(manySided(l.scaled(tileRings[fullTile])), l.place(vec{0, 1.5}), l.motion(vec{2, 0}), ramp, l.pose)
		require.True(t, hit)
		require.InDelta(t, -1, l.direction(h.Normal)[0], 1e-9, "at angle %v", l.pose.Angle)
	}
}

func TestFaceOnTheSlopeOfAChainMeetsThatSlope(t *testing.T) {
	for i := range 200 {
		scale := 0.32 + float64(i)*0.01
		l := &lattice{scale: scale}
		ramp := must(shapes.NewChain(l.scaled([]vec{{0, 0}, {0, 3}, {1, 2}, {4, 2}, {4, 0}, {0, 0}})))
		diamond := must(shapes.NewHull(l.scaled([]vec{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}), 0))
		h, hit := shapes.Cast(diamond, l.place(vec{1, 3}), vec{-scale, 0}, ramp, l.pose)
		require.True(t, hit)
		require.InDelta(t, math.Sqrt(0.5), h.Normal[1], 1e-9, "at scale %v", scale)
	}
}
