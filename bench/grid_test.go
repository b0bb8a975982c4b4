package bench_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// BenchmarkGrid builds and edits a grid of 1,000 by 1,000 cells, and finds the
// way out for a circle that is buried 90 cells deep in a full one.
func BenchmarkGrid(b *testing.B) {
	const side = 1000
	slope, err := shapes.NewHull([]mgl64.Vec2{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}}, 0)
	require.NoError(b, err)
	palette := []shapes.Shape{shapes.Box{W: 1, H: 1}, nil, slope, shapes.Box{W: 1, H: 0.25}}
	rng, kinds := rand.New(rand.NewPCG(1, 2)), make([]uint8, side*side)
	for i := range kinds {
		kinds[i] = uint8(rng.IntN(len(palette)))
	}
	mixed := func(x, y int) shapes.Shape { return palette[kinds[y*side+x]] }
	full := func(_, _ int) shapes.Shape { return palette[0] }
	build := func(b *testing.B, tile func(x, y int) shapes.Shape) *shapes.Grid {
		grid, err := shapes.NewGrid(side, side, 1, 1, tile)
		require.NoError(b, err)
		return grid
	}
	for _, c := range []struct {
		name string
		tile func(x, y int) shapes.Shape
	}{{"mixed", mixed}, {"full", full}} {
		b.Run("build/"+c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				build(b, c.tile)
			}
		})
		b.Run("with/"+c.name, func(b *testing.B) {
			b.ReportAllocs()
			grid := build(b, c.tile)
			for b.Loop() {
				if _, err := grid.With(rng.IntN(side), rng.IntN(side), palette[rng.IntN(len(palette))]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	b.Run("buried", func(b *testing.B) {
		var ground, digger shapes.Shape = build(b, full), shapes.Circle{Radius: 6}
		for b.Loop() {
			shapes.Contact(ground, shapes.Pose{}, digger, shapes.Pose{Pos: mgl64.Vec2{500.3, 90.4}})
		}
	})
}
