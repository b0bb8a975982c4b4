package composite_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/surface"
	"github.com/carom/carom/shapes"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var block = shapes.Box{W: 2, H: 2}

// tiles are for cells of 2 by 2. The last three reach past theirs.
var tiles = []shapes.Shape{
	nil, nil, nil, block, block, block, block, block, block,
	shapes.Box{W: 2, H: 1},
	must(shapes.NewHull([]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}}, 0)),
	must(shapes.NewPolygon([]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}})),
	shapes.Box{W: 6, H: 2},
	shapes.Box{W: 1, H: 9},
	must(shapes.NewHull([]mgl64.Vec2{{-3, 0}, {0, -3}, {3, 0}, {0, 3}}, 0)),
}

func instanceOf(s shapes.Shape) *composite.Instance {
	placed := narrow.Placed{Shape: s, Rot: geom.Identity}
	return new(placed.Instance(must(narrow.Compile(s, new(narrow.Slot)))))
}

var everything = geom.Rect{}.Grow(1000)

// kept returns the surface that a shape gives to queries.
func kept(s shapes.Shape, box geom.Rect) []surface.Piece {
	return new(composite.Scratch).AppendSurface(nil, instanceOf(s), box, geom.Vec{})
}

type polygons struct{ *composite.Instance }

func (p polygons) Encloses(point geom.Vec) bool { return composite.Encloses(p.Instance, point) }

// fromScratch builds the surface of all the pieces of a shape at once, which the tests of package surface vouch for.
func fromScratch(s shapes.Shape) []surface.Piece {
	p := instanceOf(s)
	pieces := composite.AppendPieces(nil, p, everything, geom.Vec{})
	return new(surface.Builder).Append(nil, surface.Solids{Pieces: pieces, Polygons: polygons{p}}, len(pieces), everything)
}

// requireWithin requires that each edge that reaches into a box is part of another surface there, however
// that is cut into edges, and has the same corners.
func requireWithin(t *rapid.T, edges, other []surface.Piece, box geom.Rect) {
	for i := range edges {
		e := &edges[i].Edge
		for _, share := range []float64{0, 0.137, 0.519, 0.883, 1} {
			p, end := e.From.AddScaled(e.To.Sub(e.From), share), int(share)
			isCorner := share == float64(end) && !e.GoesOn(end)
			found := !box.Holds(p)
			for k := 0; k < len(other) && !found; k++ {
				o := &other[k].Edge
				found = geom.SameDirection(o.Normal, e.Normal) && o.Near(p, 1e-9) &&
					(!isCorner || o.End(end).Sub(p).Len() < 1e-9 && o.Joints[end] == e.Joints[end] && geom.SameDirection(o.Next[end], e.Next[end]))
			}
			if !found {
				t.Fatalf("only one of the surfaces has %+v at %v", *e, p)
			}
		}
	}
}

func requireRightSurface(t *rapid.T, s shapes.Shape, boxes ...geom.Rect) {
	want := fromScratch(s)
	for _, box := range boxes {
		got := kept(s, box)
		requireWithin(t, got, want, box)
		requireWithin(t, want, got, box)
	}
}

// patch returns a grid that has tiles only in the 8 by 8 cells from a column and row on, and a way to pick one of those cells.
func patch(r *rand.Rand, first, kinds int) (grid *shapes.Grid, pick func() (x, y int)) {
	return must(shapes.NewGrid(first+8, first+8, 2, 2, func(x, y int) shapes.Shape {
		if min(x, y) < first {
			return nil
		}
		return tiles[r.IntN(kinds)]
	})), func() (x, y int) { return first + r.IntN(8), first + r.IntN(8) }
}

func TestGridKeepsTheRightSurfaceThroughEdits(t *testing.T) {
	proptest.Check(t, 60, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		// Four chunks meet at cell 16, and four branches of the tree at cell 64.
		grid, pick := patch(r, []int{12, 60}[r.IntN(2)], 4+r.IntN(len(tiles)-3))
		for range 6 {
			x, y := pick()
			small := geom.Around(geom.Vec{X: float64(2 * x), Y: float64(2 * y)}).Grow(3 * r.Float64())
			requireRightSurface(t, grid, small, everything)
			old, before := grid, kept(grid, everything)
			grid = must(grid.With(x, y, tiles[r.IntN(len(tiles))]))
			kept(grid, everything)
			require.True(t, slices.Equal(before, kept(old, everything)), "the edit has changed the old grid")
		}
	})
}

func compoundOf(grid *shapes.Grid) *shapes.Compound {
	parts := []shapes.Part{{Shape: block}} // in case the grid is empty
	for cell, tile := range grid.Tiles() {
		parts = append(parts, shapes.Part{Shape: tile, Pose: shapes.Pose{Pos: mgl64.Vec2{float64(2 * cell.X), float64(2 * cell.Y)}}})
	}
	return must(shapes.NewCompound(parts...))
}

func TestCompoundKeepsTheRightSurface(t *testing.T) {
	proptest.Check(t, 40, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		grid, _ := patch(r, 0, len(tiles))
		requireRightSurface(t, compoundOf(grid), geom.Around(geom.Vec{X: 8, Y: 8}).Grow(4*r.Float64()), everything)
	})
}

func TestFirstUseFromSeveralGoroutines(t *testing.T) {
	build := func() []shapes.Shape {
		grid, _ := patch(rand.New(rand.NewPCG(1, 2)), 12, len(tiles))
		return []shapes.Shape{grid, compoundOf(grid), must(shapes.NewChain([]mgl64.Vec2{{0, 0}, {1, 0}, {2, 1}}))}
	}
	shared := build()
	for i, twin := range build() {
		var group sync.WaitGroup
		want := kept(twin, everything)
		for range 8 {
			group.Go(func() { assert.True(t, slices.Equal(want, kept(shared[i], everything)), "%T", twin) })
		}
		group.Wait()
	}
}

func TestCaveWithItsSurfaceTakesUnderSixteenBytesACell(t *testing.T) {
	const side = 256
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before, solid := live(), 0.0
	cave := must(shapes.NewGrid(side, side, 2, 2, func(col, row int) shapes.Shape {
		// The blobs are about eight cells across.
		if x, y := float64(col), float64(row); math.Sin(0.4*x+math.Sin(0.23*y))+math.Sin(0.37*y+2*math.Sin(0.17*x)) < 0.22 {
			return nil
		}
		solid++
		return block
	}))
	edges := len(kept(cave, everything))
	each := (live() - before) / (side * side)
	t.Logf("%d edges, %.1f bytes a cell", edges, each)
	assert.InDelta(t, 0.4, solid/(side*side), 0.02)
	assert.Less(t, each, 16.0)
	runtime.KeepAlive(cave)
}
