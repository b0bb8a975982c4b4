package debugdraw_test

import (
	"image/color"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/shapes"
)

var block = shapes.Box{W: 2, H: 1}

// rubble returns a grid of blocks, gaps and other tiles, one of which reaches past its cell.
func rubble(cols, rows int) *shapes.Grid {
	random := rand.New(rand.NewPCG(1, 2))
	tiles := []shapes.Shape{nil, nil, block, block, block, block, block, shapes.Box{W: 1, H: 1}, shapes.Segment{B: vec{3, 0}}}
	return must(shapes.NewGrid(cols, rows, block.W, block.H, func(int, int) shapes.Shape { return tiles[random.IntN(len(tiles))] }))
}

func solid(cols, rows int) *shapes.Grid {
	return must(shapes.NewGrid(cols, rows, block.W, block.H, func(int, int) shapes.Shape { return block }))
}

func worldOf(t testing.TB, s shapes.Shape, at shapes.Pose, opts ...collide.Option) *collide.World {
	w, crate := collide.NewWorld(opts...), &Crate{}
	crate.SetAngle(at.Angle)
	require.NoError(t, w.Add(crate, s, at.Pos))
	return w
}

func drawView(w *collide.World, view shapes.AABB) (s sketch) {
	debugdraw.DrawView(&s, w, view)
	return s
}

// dots cuts the lines into pieces a quarter long, and counts the middles that lie within a view.
func (s sketch) dots(view shapes.AABB) map[[2]int]int {
	dots := map[[2]int]int{}
	for _, l := range s {
		pieces := math.Round(4 * l.b.Sub(l.a).Len())
		for i := 0.5; i < pieces; i++ {
			dot := l.a.Add(l.b.Sub(l.a).Mul(i / pieces))
			if view.Min[0] < dot[0] && dot[0] < view.Max[0] && view.Min[1] < dot[1] && dot[1] < view.Max[1] {
				dots[[2]int{int(math.Round(dot[0] * 64)), int(math.Round(dot[1] * 64))}]++
			}
		}
	}
	return dots
}

func TestGridLooksLikeACompoundOfItsTiles(t *testing.T) {
	grid := rubble(70, 40)
	var parts []shapes.Part
	for cell, tile := range grid.Tiles() {
		parts = append(parts, shapes.Part{Shape: tile, Pose: shapes.Pose{Pos: vec{float64(2*cell.X + 1), float64(cell.Y) + 0.5}}})
	}
	at, all := shapes.Pose{Pos: vec{7, -3}, Angle: 0.6}, shapes.AABB{Min: vec{-200, -200}, Max: vec{200, 200}}
	want := draw(worldOf(t, must(shapes.NewCompound(parts...)), at))
	assert.Equal(t, want.dots(all), draw(worldOf(t, grid, at)).dots(all))
}

func TestEmptyGridDrawsNothing(t *testing.T) {
	w := worldOf(t, must(shapes.NewGrid(40_000, 40_000, 1, 1, nil)), shapes.Pose{})
	assert.Empty(t, draw(w))
	assert.Empty(t, parseSVG(t, w).Picture.Paths)
}

func TestGridShowsItsSurfaceAndNotItsTiles(t *testing.T) {
	w := worldOf(t, solid(300, 200), shapes.Pose{})
	assert.Len(t, draw(w), 4)
	assert.Empty(t, drawView(w, shapes.AABB{Min: vec{100, 100}, Max: vec{120, 110}}), "a view inside the rock")
}

func TestPointOnALevelIsSizedByItsCells(t *testing.T) {
	w := worldOf(t, solid(300, 1), shapes.Pose{})
	require.NoError(t, w.Add(&Ball{}, shapes.Circle{}, vec{5, -5}))
	lines := draw(w)
	assert.Less(t, lines[len(lines)-2:].length(), block.W)
}

func TestViewShowsWhatDrawShowsThere(t *testing.T) {
	for name, w := range map[string]*collide.World{
		"plane":  worldOf(t, rubble(40, 40), shapes.Pose{Pos: vec{7, -3}}),
		"turned": worldOf(t, rubble(40, 40), shapes.Pose{Pos: vec{30, -9}, Angle: 0.6}),
		"torus":  worldOf(t, rubble(40, 40), shapes.Pose{Pos: vec{50, 30}}, collide.Wrap(84, 40)),
	} {
		random := rand.New(rand.NewPCG(3, 4))
		for range 30 {
			require.NoError(t, w.Add(&Ball{}, shapes.Box{W: 3, H: 3}, vec{84 * random.Float64(), 40 * random.Float64()}))
		}
		whole := draw(w)
		corners := []vec{{44, 23}} // on the torus, it shows all four corners of the grid
		for range 20 {
			corners = append(corners, vec{74 * random.Float64(), 30 * random.Float64()})
		}
		for _, corner := range corners {
			view := shapes.AABB{Min: corner, Max: corner.Add(vec{10, 10})}
			shown := drawView(w, view)
			require.Equal(t, whole.dots(view), shown.dots(view), "%s: %v", name, view)
			require.Less(t, shown.length(), whole.length()/2, "%s: %v", name, view)
		}
	}
}

func TestViewOfAGridInACompound(t *testing.T) {
	far := shapes.Part{Shape: block, Pose: shapes.Pose{Pos: vec{-100, 0}}}
	w := worldOf(t, must(shapes.NewCompound(shapes.Part{Shape: rubble(100, 100)}, far)), shapes.Pose{})
	assert.Len(t, drawView(w, shapes.AABB{Min: vec{-110, -5}, Max: vec{-90, 5}}), 4)
	whole := draw(w)
	for _, view := range []shapes.AABB{{Min: vec{50, 50}, Max: vec{60, 60}}, {Min: vec{-110, -5}, Max: vec{10, 5}}} {
		shown := drawView(w, view)
		assert.Equal(t, whole.dots(view), shown.dots(view))
		assert.Less(t, shown.length(), whole.length()/50)
	}
}

type nowhere struct{}

func (nowhere) Line(_, _ vec, _ color.RGBA) {}

func BenchmarkGridOfAMillionCells(b *testing.B) {
	for name, grid := range map[string]*shapes.Grid{"solid": solid(1000, 1000), "rubble": rubble(1000, 1000)} {
		w := worldOf(b, grid, shapes.Pose{})
		for how, draw := range map[string]func(){
			"whole": func() { debugdraw.Draw(nowhere{}, w) },
			"view":  func() { debugdraw.DrawView(nowhere{}, w, shapes.AABB{Min: vec{500, 500}, Max: vec{620, 545}}) },
			"SVG":   func() { require.NoError(b, debugdraw.WriteSVG(io.Discard, w)) },
		} {
			b.Run(name+"/"+how, func(b *testing.B) {
				for b.Loop() {
					draw()
				}
			})
		}
	}
}
