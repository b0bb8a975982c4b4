package bench_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	terrain struct{ collide.Body }
	pacer   struct {
		collide.Body
		speed float64
	}
)

// A cave is a level of storeys with crates on them, and 1,000 characters that pace between those.
type cave struct {
	*collide.World
	pacers []*pacer
	floors int
}

// newCave builds a level of tiles that are 1 wide, as one Grid or as separate bodies.
func newCave(b *testing.B, cols, rows int, asGrid bool, hero shapes.Shape, speed float64) *cave {
	c, rng := &cave{World: collide.NewWorld()}, rand.New(rand.NewPCG(1, 2))
	var block shapes.Shape = shapes.Box{W: 1, H: 1}
	tile := func(x, y int) shapes.Shape {
		if y%25 < 2 || x == 0 || x == cols-1 || y%25 == 2 && (x*7+y)%23 == 0 {
			return block
		}
		return nil
	}
	if asGrid {
		grid, err := shapes.NewGrid(cols, rows, 1, 1, tile)
		require.NoError(b, err)
		require.NoError(b, c.Add(&terrain{}, grid, mgl64.Vec2{}))
	}
	for i := 0; !asGrid && i < cols*rows; i++ {
		if x, y := i%cols, i/cols; tile(x, y) != nil {
			require.NoError(b, c.Add(&terrain{}, block, mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}))
		}
	}
	for range 1000 {
		p := &pacer{speed: speed}
		require.NoError(b, c.Add(p, hero, mgl64.Vec2{10 + rng.Float64()*float64(cols-20), float64(25*rng.IntN(rows/25) + 14)}))
		collide.Slide[*terrain](c.World, p, mgl64.Vec2{0, -20})
		c.pacers = append(c.pacers, p)
	}
	require.NoError(b, c.Step())
	return c
}

func (c *cave) frame() {
	up := collide.Up(mgl64.Vec2{0, 1})
	c.floors = 0
	for _, p := range c.pacers {
		result := collide.Slide[*terrain](c.World, p, mgl64.Vec2{p.speed, -0.1}, up)
		if result.Wall {
			p.speed = -p.speed
		}
		if result.Floor {
			c.floors++
		}
	}
}

// BenchmarkSlideOnGrid walks over the same tiles as a Grid and as bodies. Beside
// the usual sizes it has ten times the level, the hero and the speed.
func BenchmarkSlideOnGrid(b *testing.B) {
	capsule := shapes.Capsule{A: mgl64.Vec2{0, -0.4}, B: mgl64.Vec2{0, 0.4}, Radius: 0.4}
	for _, c := range []struct {
		name  string
		cols  int
		hero  shapes.Shape
		speed float64
	}{
		{"usual", 1000, shapes.Box{W: 0.8, H: 1.6}, 0.1},
		{"usual", 1000, capsule, 0.1},
		{"long level", 10_000, shapes.Box{W: 0.8, H: 1.6}, 0.1},
		{"large hero", 1000, shapes.Box{W: 8, H: 16}, 0.1},
		{"fast hero", 1000, shapes.Box{W: 0.8, H: 1.6}, 1},
	} {
		b.Run(fmt.Sprintf("%s/%T", c.name, c.hero), func(b *testing.B) {
			grid, bodies := newCave(b, c.cols, 1000, true, c.hero, c.speed), newCave(b, c.cols, 1000, false, c.hero, c.speed)
			times := alternate(b, grid.frame, bodies.frame)
			require.Greater(b, grid.floors, 900)
			require.Equal(b, grid.floors, bodies.floors)
			b.ReportMetric(times[0]/1000, "ns/grid")
			b.ReportMetric(times[1]/1000, "ns/bodies")
			b.ReportMetric(times[1]/times[0], "bodies/grid")
		})
	}
}

// BenchmarkSlideOut starts in the solid: a little way into the floor, crushed against
// it, and buried beyond all help. The hero is 1 tile wide, or 10.
func BenchmarkSlideOut(b *testing.B) {
	grid, err := shapes.NewGrid(1000, 1000, 1, 1, func(_, y int) shapes.Shape {
		if y < 900 || y >= 930 {
			return shapes.Box{W: 1, H: 1}
		}
		return nil
	})
	require.NoError(b, err)
	for _, size := range []float64{1, 10} {
		for _, c := range []struct {
			name        string
			feet, press float64
			stuck       bool
		}{{"sunk", 900 - size/4, 2000, false}, {"crushed", 900, 900 + size, true}, {"buried", 500, 2000, true}} {
			b.Run(fmt.Sprint(c.name, "/", size), func(b *testing.B) {
				w, p := collide.NewWorld(), &pacer{}
				require.NoError(b, w.Add(&terrain{}, grid, mgl64.Vec2{}))
				require.NoError(b, w.Add(&terrain{}, shapes.Box{W: 100, H: 40}, mgl64.Vec2{500, c.press + 20}))
				require.NoError(b, w.Add(p, shapes.Box{W: size, H: 1.5 * size}, mgl64.Vec2{}))
				for b.Loop() {
					p.SetPos(mgl64.Vec2{500.1, c.feet + 0.75*size})
					if collide.Slide[*terrain](w, p, mgl64.Vec2{0.1, -0.1}, collide.Up(mgl64.Vec2{0, 1})).Stuck != c.stuck {
						b.Fatal("Stuck is wrong")
					}
				}
			})
		}
	}
}
