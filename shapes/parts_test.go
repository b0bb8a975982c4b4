package shapes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

var (
	ell     = []vec{{0, 0}, {8, 0}, {8, 3}, {3, 3}, {3, 8}, {0, 8}}
	keyhole = []vec{{0, 0}, {10, 0}, {10, 5}, {6, 5}, {6, 4}, {4, 4}, {4, 6}, {6, 6}, {6, 5}, {8, 5}, {10, 5}, {10, 10}, {0, 10}}
)

func TestNormalsComeFromTheSurface(t *testing.T) {
	line := must(shapes.NewChain([]vec{{0, 0}, {4, 0}, {8, 0}}))
	corner, ring := must(shapes.NewPolygon(ell)), must(shapes.NewPolygon(keyhole))
	tiles := must(shapes.NewCompound(
		shapes.Part{Shape: shapes.Box{W: 4, H: 6}, Pose: at(2, -3)},
		shapes.Part{Shape: shapes.Box{W: 4, H: 6}, Pose: at(6, -3)}))
	small := must(shapes.NewPolygon([]vec{{0, 0}, {1, 0}, {1, 1}, {0.5, 0.25}, {0, 1}}))
	const either = -1
	up, down, right := vec{0, 1}, vec{0, -1}, vec{1, 0}
	for name, c := range map[string]struct {
		a, b   shapes.Shape
		at     shapes.Pose
		normal vec
		depth  float64
		part   int
	}{
		"circle near a joint":       {line, shapes.Circle{Radius: 1}, at(3.75, 0.875), up, 0.125, 0},
		"circle under a chain":      {line, shapes.Circle{Radius: 1}, at(4.25, -0.875), down, 0.125, 1},
		"narrow box deep on joint":  {line, shapes.Box{W: 0.25, H: 2}, at(4.0625, 0.25), up, 0.75, either},
		"box with its side on seam": {tiles, shapes.Box{W: 1, H: 1}, at(4.5, 0.5), up, 0, 1},
		"box deep in a seam":        {tiles, shapes.Box{W: 0.5, H: 0.5}, at(4.125, -1), up, 1.25, either},
		"point deep in a seam":      {tiles, shapes.Circle{}, at(4, -1), up, 1, either},
		"box in a corner":           {corner, shapes.Box{W: 1, H: 1}, at(3.25, 3.375), right, 0.25, 3},
		"circle in a corner":        {corner, shapes.Circle{Radius: 1}, at(3.875, 3.75), up, 0.25, 2},
		"circle wholly inside":      {corner, shapes.Circle{Radius: 0.25}, at(6, 2), up, 1.25, 2},
		"box wholly inside":         {corner, shapes.Box{W: 0.5, H: 0.5}, at(1, 1.25), vec{-1, 0}, 1.25, 5},
		"polygon wholly inside":     {corner, small, at(5, 0.5), down, 1.5, 0},
		"circle on a slit":          {ring, shapes.Circle{Radius: 0.25}, at(9, 5.125), right, 1.25, 10},
		"box on a slit":             {ring, shapes.Box{W: 0.5, H: 0.5}, at(9, 5.125), right, 1.25, either},
		"circle in a keyhole":       {ring, shapes.Circle{Radius: 0.5}, at(5, 4.25), up, 0.25, 4},
	} {
		t.Run(name, func(t *testing.T) {
			m, touching := shapes.Contact(c.a, shapes.Pose{}, c.b, c.at)
			require.True(t, touching)
			assert.Equal(t, c.normal, m.Normal)
			assert.InDelta(t, c.depth, m.Depth, 1e-12)
			if c.part != either {
				assert.Equal(t, c.part, m.PartA)
			}
		})
	}
	assert.False(t, shapes.Contains(ring, shapes.Pose{}, vec{5, 5}), "the hole")
	assert.True(t, shapes.Contains(ring, shapes.Pose{}, vec{7, 5}), "the slit")
}

func TestFacesMeetAtTwoPoints(t *testing.T) {
	floor, flat := shapes.Box{W: 10, H: 2}, []vec{{-1, -0.5}, {1, -0.5}, {0, 0}, {1, 1}, {-1, 1}}
	for _, s := range []shapes.Shape{
		shapes.Box{W: 2, H: 1},
		shapes.Capsule{A: vec{-1, 0}, B: vec{1, 0}, Radius: 0.5},
		must(shapes.NewHull(flat, 0)),
		must(shapes.NewPolygon(flat)),
		disguised{shapes.Box{W: 2, H: 1}},
	} {
		m, _ := shapes.Contact(floor, at(0, -1), s, at(4.5, 0.375))
		require.Equal(t, 2, m.Count, "%T", s)
		assert.InDelta(t, 3.5, min(m.Points[0][0], m.Points[1][0]), 1e-12, "%T", s)
		assert.InDelta(t, 5, max(m.Points[0][0], m.Points[1][0]), 1e-12, "%T", s)
		assert.InDelta(t, -0.0625, m.Points[1][1], 1e-12, "%T", s)
	}
	for _, s := range []shapes.Shape{shapes.Box{W: 1, H: 1}, Ellipse{0.7, 0.7}} {
		m, _ := shapes.Contact(floor, at(0, -1), s, shapes.Pose{Pos: vec{0, 0.6}, Angle: 0.7})
		assert.Equal(t, 1, m.Count, "%T", s)
	}
}

func TestResultsNameTheirPart(t *testing.T) {
	inner := must(shapes.NewCompound(shapes.Part{Shape: shapes.Circle{Radius: 1}}, shapes.Part{Shape: shapes.Circle{Radius: 1}, Pose: at(0, 5)}))
	for want, s := range []shapes.Shape{
		1: must(shapes.NewCompound(shapes.Part{Shape: inner, Pose: at(9, 0)}, shapes.Part{Shape: inner, Pose: at(0, -6)})),
		2: must(shapes.NewChain([]vec{{-9, 0}, {-1, 0}, {-1, 0}, {1, 0}, {9, 0}})),
		3: must(shapes.NewPolygon([]vec{{-9, 0}, {0, -9}, {9, 0}, {1, 0}, {-1, 0}})),
		4: must(shapes.NewPolygon([]vec{{9, 0}, {9, -9}, {0, -1}, {-9, -9}, {-9, 0}})),
	} {
		if s == nil {
			continue
		}
		m, _ := shapes.Contact(shapes.Box{W: 1, H: 1}, at(0, 0.4), s, shapes.Pose{})
		assert.Equal(t, [2]int{0, want}, [2]int{m.PartA, m.PartB}, "Contact with %T", s)
		h, _ := shapes.Ray(s, shapes.Pose{}, vec{0, 3}, vec{0, -4})
		assert.Equal(t, want, h.Part, "Ray at %T", s)
		h, _ = shapes.Cast(shapes.Circle{Radius: 0.5}, at(0, 3), vec{0, -4}, s, shapes.Pose{})
		assert.Equal(t, want, h.Part, "Cast at %T", s)
	}
}

// cutUp returns a convex shape made of many parts, as a model of the whole.
func (d *draw) cutUp() model {
	if !d.grid && d.IntN(2) == 0 {
		ring := regular(65+d.IntN(30), 3)
		return convexModel(must(shapes.NewPolygon(ring)), 0, ring...)
	}
	var tiles []shapes.Part
	for i := range 6 {
		tiles = append(tiles, shapes.Part{Shape: shapes.Box{W: 2, H: 2}, Pose: at(float64(i%3*2-2), float64(i/3*2-1))})
	}
	m := boxModel(6, 4)
	m.shape = must(shapes.NewCompound(tiles...))
	return m
}

func TestPartsActAsTheirUnion(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		a, b := d.put(d.cutUp(), d.pose(1)), d.put(d.builtinConvex(), d.pose(4))
		sep := separation(a, b)
		m, touching := contactOf(a, b)
		d.checkTouch(touching, sep)
		if !touching {
			return
		}
		d.near(separation(a, b.moved(m.Normal.Mul(m.Depth))), 0, 1e-7, "separation after moving out")
		d.near(separation(a, b.moved(m.Normal.Mul(m.Depth+1))), 1, 1e-7, "separation after moving on")
		detour := 1.09 // a compound is searched in directions 45° apart
		if _, ok := a.shape.(*shapes.Polygon); ok {
			detour = 1
		}
		d.check(m.Depth >= -sep-tol && m.Depth <= -sep*detour+tol, "depth is %v, and the least is %v", m.Depth, -sep)
	})
}

func TestPushingOutFreesRocks(t *testing.T) {
	forAll(t, 1500, func(d *draw) {
		a, b := d.put(polygonModel(d.rock()), d.pose(1)), d.put(polygonModel(d.rock()), d.pose(3))
		if d.IntN(2) == 0 {
			b = d.put(d.builtinConvex(), d.pose(3))
		}
		for range 200 {
			m, touching := contactOf(a, b)
			if !touching || m.Depth < 1e-3 {
				d.check(separation(a, b) > -0.02, "the depth is %v at %v, but they overlap by %v", m.Depth, b.pose, separation(a, b))
				return
			}
			b = b.moved(m.Normal.Mul(m.Depth))
		}
		d.check(false, "still in overlap at %v", b.pose)
	})
}

func TestTangledOutlinesGetAWayOut(t *testing.T) {
	star, pose := must(shapes.NewPolygon(hardOutlines[0].ring(600))), shapes.Pose{Pos: vec{0.3, 0.4}, Angle: 0.001}
	for range 20 {
		m, touching := shapes.Contact(star, shapes.Pose{}, star, pose)
		if !touching {
			assert.Greater(t, pose.Pos.Len(), 100.0)
			return
		}
		pose.Pos = pose.Pos.Add(m.Normal.Mul(m.Depth + 1))
	}
	t.Fatal("still tangled at", pose)
}

// polyomino returns the outline of columns of unit cells, and the cells.
func (d *draw) polyomino(offset vec) (model, []vec) {
	var tops, bottoms, cells []vec
	for x := range 2 + d.IntN(3) {
		left, low, high := float64(x), -d.IntN(3), 1+d.IntN(2)
		bottoms = append(bottoms, vec{left, float64(low)}, vec{left + 1, float64(low)})
		tops = append(tops, vec{left, float64(high)}, vec{left + 1, float64(high)})
		for y := low; y < high; y++ {
			cells = append(cells, vec{left, float64(y)}.Add(offset))
		}
	}
	slices.Reverse(tops)
	return d.put(polygonModel(append(bottoms, tops...)), shapes.Pose{Pos: offset}), cells
}

// Outlines on a grid can overlap by whole cells while no two edges cross.
func TestPolyominoesOverlapWhenTheyShareACell(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		d.grid = true
		a, cellsA := d.polyomino(vec{})
		b, cellsB := d.polyomino(d.vec(3))
		overlap := func(shift vec) bool {
			return slices.ContainsFunc(cellsA, func(c vec) bool { return slices.Contains(cellsB, c.Add(shift)) })
		}
		m, _ := contactOf(a, b)
		d.check(m.Depth > 0.1 == overlap(vec{}) && (m.Depth > 0.1 || m.Depth < 1e-12), "depth is %v", m.Depth)
		for _, step := range []vec{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			h, hit := castOf(a, step.Mul(0.5), b)
			d.check(hit == (overlap(vec{}) || overlap(step)), "the cast by %v gives %+v, %v", step, h, hit)
			d.check(!hit || overlap(vec{}) || h.Normal == step.Mul(-1), "the cast by %v gives %+v", step, h)
		}
	})
}

func TestPointsMeetWallsButNotLedges(t *testing.T) {
	steps := []vec{{-4, 1}, {-2, 1}, {-2, 0}, {0, 0}, {2, 0}, {2, -1}, {4, -1}}
	solid := must(shapes.NewPolygon(append(slices.Clone(steps), vec{4, -3}, vec{-4, -3})))
	tiles := must(shapes.NewCompound(
		shapes.Part{Shape: shapes.Box{W: 6, H: 2}, Pose: at(-1, -1)},
		shapes.Part{Shape: shapes.Box{W: 2, H: 1}, Pose: at(-3, 0.5)}))
	for _, ground := range []shapes.Shape{solid, tiles, must(shapes.NewChain(steps))} {
		point, fall := at(1, 1), vec{0, -2}
		h, _ := shapes.Cast(shapes.Circle{}, point, fall, ground, shapes.Pose{})
		point.Pos = point.Pos.Add(fall.Mul(h.Fraction))
		h, hit := shapes.Cast(shapes.Circle{}, point, vec{-6, 0}, ground, shapes.Pose{})
		require.True(t, hit, "%T", ground)
		assert.InDelta(t, 0.5, h.Fraction, 1e-12, "%T", ground)
		assert.Equal(t, vec{1, 0}, h.Normal, "%T", ground)
		_, hit = shapes.Cast(shapes.Circle{}, point, vec{6, 0}, ground, shapes.Pose{})
		assert.False(t, hit, "%T", ground)
	}
}

func TestJointsOfChainsStopPoints(t *testing.T) {
	roof := must(shapes.NewChain([]vec{{-1, 0}, {0, 1}, {1, 0}}))
	h, hit := shapes.Cast(roof, shapes.Pose{}, vec{0, 4}, shapes.Circle{}, at(0, 3))
	require.True(t, hit, "a roof that rises into a point")
	assert.InDelta(t, 0.5, h.Fraction, 1e-12)
	assert.Negative(t, h.Normal[1])
	_, hit = shapes.Cast(shapes.Circle{}, at(-2, 1), vec{4, 0}, roof, shapes.Pose{})
	assert.False(t, hit, "a point that only brushes the ridge")
}

// counted is a custom box that counts how often a query looks at it.
type counted struct {
	disguised
	looks *int
}

func (c counted) Support(dir vec) vec { *c.looks++; return c.disguised.Support(dir) }

func TestQueriesLookOnlyAtNearbyParts(t *testing.T) {
	looks := func(n int) int {
		wave, tiles := make([]vec, n), make([]shapes.Part, n)
		for i := range wave {
			x := float64(i - n/2)
			wave[i] = vec{x, math.Sin(x) / 4}
			tiles[i] = shapes.Part{Shape: shapes.Box{W: 1, H: 1}, Pose: at(float64(i*37%n-n/2), -0.5)}
		}
		count := 0
		probe := counted{disguised{shapes.Box{W: 1, H: 1}}, &count}
		for _, s := range []shapes.Shape{
			must(shapes.NewChain(wave)),
			must(shapes.NewPolygon(append(wave, vec{0, -1e4}))),
			must(shapes.NewCompound(tiles...)),
		} {
			_, touching := shapes.Contact(s, shapes.Pose{}, probe, at(0.25, 0.45))
			d, _, _ := shapes.Distance(s, shapes.Pose{}, probe, at(0.25, 2))
			_, hit := shapes.Cast(probe, at(0.25, 2), vec{1, -3}, s, shapes.Pose{})
			require.True(t, touching && hit && d > 1)
		}
		return count
	}
	assert.Less(t, looks(10_000), 2*looks(100))
}

func TestFastPathOfSmallOutlinesChangesNoResult(t *testing.T) {
	forAll(t, 3000, func(d *draw) {
		var fast, plain [2]shapes.Shape
		for i := range fast {
			ring := d.rock()
			fast[i], plain[i] = must(shapes.NewPolygon(ring)), shapes.WithoutFastPath(must(shapes.NewPolygon(ring)))
		}
		pa, pb := d.pose(1), d.pose(4)
		far := d.vec(1).Mul([]float64{0, 1e6}[d.IntN(2)])
		pa.Pos, pb.Pos = pa.Pos.Add(far), pb.Pos.Add(far)
		got, touching := shapes.Contact(fast[0], pa, fast[1], pb)
		want, wantTouching := shapes.Contact(plain[0], pa, plain[1], pb)
		d.check(got == want && touching == wantTouching, "the contact is %+v, want %+v", got, want)
		d.check(narrow.Touches(new(narrow.Scratch), placed(fast[0], pa), placed(fast[1], pb)) == touching, "Touches is not %v", touching)
	})
}
