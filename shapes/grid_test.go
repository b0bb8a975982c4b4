package shapes_test

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// twins are a grid and the compound of the same tiles.
type twins struct {
	grid, compound shapes.Shape
	cells          []int // the grid's part number for each of the compound's
	size           vec
}

// twins draws a grid of up to three chunks each way, with tiles of every kind, and edits it.
func (d *draw) twins() twins {
	cols, rows := 1+d.IntN([]int{4, 40}[d.IntN(2)]), 1+d.IntN([]int{4, 40}[d.IntN(2)])
	cell := vec{2 + d.size(), 2 + d.size()}
	full := shapes.Box{W: cell[0], H: cell[1]}
	palette := []shapes.Shape{full, nil, full, nil, d.local(0).shape, nil, d.local(0).shape}[:2+d.IntN(6)]
	tiles := make([]shapes.Shape, cols*rows)
	for i := range tiles {
		tiles[i] = palette[d.IntN(len(palette))]
	}
	grid := must(shapes.NewGrid(cols, rows, cell[0], cell[1], func(x, y int) shapes.Shape { return tiles[y*cols+x] }))
	for _, tile := range []shapes.Shape{nil, d.local(0).shape, nil, full} {
		i := d.IntN(len(tiles))
		tiles[i], grid = tile, must(grid.With(i%cols, i/cols, tile))
	}
	w := twins{grid: grid, size: vec{float64(cols) * cell[0], float64(rows) * cell[1]}}
	var parts []shapes.Part
	for i, tile := range tiles {
		if tile != nil {
			w.cells = append(w.cells, i)
			parts = append(parts, shapes.Part{Shape: tile, Pose: at((float64(i%cols)+0.5)*cell[0], (float64(i/cols)+0.5)*cell[1])})
		}
	}
	w.compound = must(shapes.NewCompound(parts...))
	return w
}

// nest makes each twin part 1 of a compound.
func (w *twins) nest(d *draw) {
	far, pose := shapes.Part{Shape: shapes.Circle{Radius: 1}, Pose: at(-900, 0)}, d.pose(3)
	w.grid = must(shapes.NewCompound(far, shapes.Part{Shape: w.grid, Pose: pose}))
	w.compound = must(shapes.NewCompound(far, shapes.Part{Shape: w.compound, Pose: pose}))
	w.cells = []int{0, 1}
}

// forAllTwins runs a property for several places around each pair of twins.
func forAllTwins(t *testing.T, property func(d *draw, w twins, pose, place shapes.Pose)) {
	forAll(t, 150, func(d *draw) {
		w, pose := d.twins(), d.pose(20)
		if !d.grid && d.IntN(2) == 0 { // within one part, a tie may go to any tile
			w.nest(d)
		}
		for range 8 {
			inside := vec{math.Round(w.size[0] * d.Float64()), math.Round(w.size[1] * d.Float64())}
			place := d.pose(4)
			place.Pos = place.Pos.Add(pose.Apply(inside))
			property(d, w, pose, place)
		}
	})
}

func (w *twins) checkHits(d *draw, cast func(shapes.Shape) (shapes.Hit, bool)) {
	d.Helper()
	got, hit := cast(w.grid)
	want, wantHit := cast(w.compound)
	same := got.Normal.Sub(want.Normal).Len() < 1e-6 && got.Point.Sub(want.Point).Len() < 1e-6 && (!hit || got.Part == w.cells[want.Part])
	// On the lattice, a shape that starts inside can be equally deep in several faces. The next test compares depths.
	tie := d.grid && want.Fraction == 0
	d.check(hit == wantHit && math.Abs(got.Fraction-want.Fraction) < tol && (same || tie), "the grid gives %+v, %v, and the compound %+v, %v", got, hit, want, wantHit)
}

func TestGridIsHitAsItsCompound(t *testing.T) {
	forAllTwins(t, func(d *draw, w twins, pose, place shapes.Pose) {
		other, delta := d.local(0).shape, d.vec(60)
		w.checkHits(d, func(s shapes.Shape) (shapes.Hit, bool) { return shapes.Ray(s, pose, place.Pos, delta) })
		w.checkHits(d, func(s shapes.Shape) (shapes.Hit, bool) { return shapes.Cast(other, place, delta, s, pose) })
		place.Pos = place.Pos.Sub(delta)
		w.checkHits(d, func(s shapes.Shape) (shapes.Hit, bool) { return shapes.Ray(s, pose, place.Pos, delta) })
		w.checkHits(d, func(s shapes.Shape) (shapes.Hit, bool) { return shapes.Cast(other, place, delta, s, pose) })
		got, hit := shapes.Cast(w.grid, pose, delta.Mul(-1), other, place)
		want, wantHit := shapes.Cast(w.compound, pose, delta.Mul(-1), other, place)
		d.check(hit == wantHit && math.Abs(got.Fraction-want.Fraction) < tol, "a moving grid gives %+v, and the compound %+v", got, want)
	})
}

func TestGridTouchesAsItsCompound(t *testing.T) {
	forAllTwins(t, func(d *draw, w twins, pose, place shapes.Pose) {
		other := d.local(0).shape
		if d.IntN(8) == 0 {
			other = must(shapes.NewGrid(2, 2, 1, 1, func(x, y int) shapes.Shape { return []shapes.Shape{shapes.Box{W: 1, H: 1}, nil}[x*y] }))
		}
		got, touching := shapes.Contact(w.grid, pose, other, place)
		want, wantTouching := shapes.Contact(w.compound, pose, other, place)
		same := math.Abs(got.Depth-want.Depth) < 1e-6 && got.Normal.Sub(want.Normal).Len() < 1e-6 && got.PartB == want.PartB
		d.check(touching == wantTouching && same && (!touching || got.PartA == w.cells[want.PartA]), "with a %T the grid gives %+v, and the compound %+v", other, got, want)

		dist, onGrid, _ := shapes.Distance(w.grid, pose, other, place)
		wantDist, onCompound, _ := shapes.Distance(w.compound, pose, other, place)
		d.near(dist, wantDist, tol, "distance")
		d.check(dist == 0 || onGrid.Sub(onCompound).Len() < 1e-6, "the closest point is %v, want %v", onGrid, onCompound)
		d.check(shapes.Contains(w.grid, pose, place.Pos) == shapes.Contains(w.compound, pose, place.Pos), "Contains of %v", place.Pos)

		box, wantBox := w.grid.Bounds(pose), w.compound.Bounds(pose)
		d.near(box.Min.Sub(wantBox.Min).Len()+box.Max.Sub(wantBox.Max).Len(), 0, tol, "the error of the bounds")
	})
}

func TestTouchingYieldsTheTouchedCells(t *testing.T) {
	forAllTwins(t, func(d *draw, w twins, pose, place shapes.Pose) {
		grid, ok := w.grid.(*shapes.Grid)
		if !ok || d.grid && d.IntN(2) == 0 {
			return
		}
		other, want := d.local(0).shape, map[shapes.Cell]bool{}
		width, height := grid.CellSize()
		for c, tile := range grid.Tiles() {
			centre := pose.Apply(vec{(float64(c.X) + 0.5) * width, (float64(c.Y) + 0.5) * height})
			if _, touching := shapes.Contact(tile, shapes.Pose{Pos: centre, Angle: pose.Angle}, other, place); touching {
				want[c] = true
			}
		}
		for c, tile := range grid.Touching(pose, other, place) {
			d.check(want[c] && tile == grid.At(c.X, c.Y), "%v is not touched, or comes twice", c)
			delete(want, c)
		}
		d.check(len(want) == 0, "%v are left out", want)
	})
}

var unitTile shapes.Shape = shapes.Box{W: 1, H: 1}

func fullGrid(cols, rows int) *shapes.Grid {
	return must(shapes.NewGrid(cols, rows, 1, 1, func(int, int) shapes.Shape { return unitTile }))
}

func TestShapeBuriedInAGridGetsTheShortWayOut(t *testing.T) {
	ground, pose := must(fullGrid(500, 500).With(250, 250, nil)), shapes.Pose{Pos: vec{3, 7}, Angle: 0.3}
	for _, s := range []shapes.Shape{ground, must(shapes.NewCompound(shapes.Part{Shape: ground}))} {
		for _, radius := range []float64{0, 0.25, 6} {
			m, _ := shapes.Contact(s, pose, shapes.Circle{Radius: radius}, shapes.Pose{Pos: pose.Apply(vec{300.3, 410.4})})
			assert.InDelta(t, 89.6+radius, m.Depth, tol)
			assert.InDelta(t, 0, m.Normal.Sub(shapes.Pose{Angle: 0.3}.Apply(vec{0, 1})).Len(), tol)
		}
		m, _ := shapes.Contact(s, pose, shapes.Circle{Radius: 0.25}, shapes.Pose{Pos: pose.Apply(vec{250.5, 280})})
		assert.InDelta(t, 29.25, m.Depth, tol, "into a hole that it fits")
	}
}

func TestWithLeavesTheOldGridAlone(t *testing.T) {
	old, ball := fullGrid(40, 3), shapes.Circle{Radius: 3}
	edited := must(must(old.With(39, 2, ball)).With(0, 0, nil))
	assert.Equal(t, []shapes.Shape{unitTile, unitTile}, []shapes.Shape{old.At(0, 0), old.At(39, 2)})
	assert.Equal(t, []shapes.Shape{nil, ball}, []shapes.Shape{edited.At(0, 0), edited.At(39, 2)})
	assert.Equal(t, shapes.AABB{Max: vec{40, 3}}, old.Bounds(shapes.Pose{}))
	assert.Equal(t, shapes.AABB{Min: vec{0, -0.5}, Max: vec{42.5, 5.5}}, edited.Bounds(shapes.Pose{}))
	assert.Len(t, maps.Collect(edited.Tiles()), 119)

	undone := must(must(edited.With(0, 0, unitTile)).With(39, 2, unitTile))
	assert.Equal(t, old.Bounds(shapes.Pose{}), undone.Bounds(shapes.Pose{}))
	assert.Equal(t, narrow.Digest(old), narrow.Digest(undone))
}

func TestEmptyGridTouchesNothing(t *testing.T) {
	pose := shapes.Pose{Pos: vec{3, 4}, Angle: 1}
	for _, empty := range []*shapes.Grid{must(shapes.NewGrid(3, 3, 1, 1, nil)), must(fullGrid(1, 1).With(0, 0, nil))} {
		require.NoError(t, shapes.Validate(empty))
		assert.Equal(t, shapes.AABB{Min: pose.Pos, Max: pose.Pos}, empty.Bounds(pose))
		for _, s := range []shapes.Shape{empty, must(shapes.NewCompound(shapes.Part{Shape: empty}))} {
			for _, other := range append(oneOfEach(), empty, Ellipse{2, 1}) {
				_, touching := shapes.Contact(s, pose, other, pose)
				_, hit := shapes.Cast(other, pose, vec{1, 1}, s, pose)
				d, _, _ := shapes.Distance(other, pose, s, pose)
				assert.Equal(t, []any{false, false, math.Inf(1)}, []any{touching, hit, d}, "%T", other)
			}
			_, hit := shapes.Ray(s, pose, pose.Pos, vec{1, 1})
			assert.False(t, hit || shapes.Contains(s, pose, pose.Pos))
		}
	}
}

func TestBadGridsAreErrors(t *testing.T) {
	grid := fullGrid(2, 2)
	failure := func(_ *shapes.Grid, err error) error { return err }
	only := func(s shapes.Shape) func(int, int) shapes.Shape { return func(int, int) shapes.Shape { return s } }
	for want, err := range map[string]error{
		"at least one column":                failure(shapes.NewGrid(0, 3, 1, 1, nil)),
		"more than the limit":                failure(shapes.NewGrid(1<<16, 1<<15+1, 1, 1, nil)),
		"cell width is NaN":                  failure(shapes.NewGrid(1, 1, math.NaN(), 1, nil)),
		"cell height is 0":                   failure(shapes.NewGrid(1, 1, 1, 0, nil)),
		"reach beyond":                       failure(shapes.NewGrid(9, 1, 1e60, 1, nil)),
		"cell (0, 0): bad shapes.Circle":     failure(shapes.NewGrid(1, 1, 1, 1, only(shapes.Circle{Radius: -1}))),
		"nil *shapes.Hull":                   failure(shapes.NewGrid(1, 1, 1, 1, only((*shapes.Hull)(nil)))),
		"cell (0, 0): a tile cannot be":      failure(shapes.NewGrid(1, 1, 1, 1, only(grid))),
		"cell (1, 1): a tile cannot be":      failure(grid.With(1, 1, must(shapes.NewCompound(shapes.Part{Shape: grid})))),
		"(2, 0) is outside the grid of 2 by": failure(grid.With(2, 0, nil)),
		"(0, -1) is outside":                 failure(grid.With(0, -1, nil)),
		"make it with NewGrid":               shapes.Validate(new(shapes.Grid)),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Nil(t, grid.At(-1, 0))
	assert.Nil(t, grid.At(0, 2))
}

func TestLargestGridNamesItsLastCell(t *testing.T) {
	const cols, rows = 1 << 16, 1 << 15
	grid := must(must(shapes.NewGrid(cols, rows, 1, 1, nil)).With(cols-1, rows-1, unitTile))
	hit, ok := shapes.Ray(grid, shapes.Pose{}, vec{}, vec{cols, rows})
	require.True(t, ok)
	assert.Equal(t, math.MaxInt32, hit.Part)
}

func TestGridOfMoreKindsThanItsPaletteHolds(t *testing.T) {
	const cols = 260
	tile := func(x, y int) shapes.Shape { return shapes.Circle{Radius: 1 / float64(3+y*cols+x)} }
	grid := must(shapes.NewGrid(cols, cols, 1, 1, tile))
	for c, s := range grid.Tiles() {
		if s != tile(c.X, c.Y) {
			t.Fatalf("%v holds %v", c, s)
		}
	}
	assert.True(t, shapes.Contains(grid, shapes.Pose{}, vec{cols - 0.5, cols - 0.5}))
}

func TestGridTakesUnderThreeBytesACell(t *testing.T) {
	allocated := func(f func()) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		f()
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	var grid *shapes.Grid
	assert.Less(t, allocated(func() { grid = fullGrid(1000, 1000) }), uint64(3_000_000))
	assert.Less(t, allocated(func() { must(grid.With(500, 500, nil)) }), uint64(4096))
}

// A sandbox game builds with a tile that NewGrid did not see.
func TestPaintedCellsShareTheirTile(t *testing.T) {
	const side = 128
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, grid := live(), must(shapes.NewGrid(side, side, 16, 16, nil))
	for i := range side * side {
		grid = must(grid.With(i%side, i/side, shapes.Box{W: 16, H: 16}))
	}
	assert.Less(t, (live()-before)/(side*side), 8.0, "bytes for each cell")
	runtime.KeepAlive(grid)
}

func TestGridQueriesDoNotAllocate(t *testing.T) {
	all := slices.Concat(oneOfEach(), []shapes.Shape{must(fullGrid(3, 3).With(1, 1, oneOfEach()[5]))})
	// The count is of the whole process. An average leaves out what the runtime allocates now and then.
	assert.Zero(t, testing.AllocsPerRun(4, func() { digest(all) }))
}
