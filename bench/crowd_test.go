package bench_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type chaser struct{ collide.Body }

// A horde is bodies 12 wide that walk toward the origin, at 1.5 a frame.
type horde struct {
	*collide.World
	b *testing.B
}

// newHorde scatters n bodies over the open tiles of a cave, in which a share of the tiles is rock, in blobs.
func newHorde(b *testing.B, n int, shape shapes.Shape, rock float64, asGrid bool) horde {
	const tile = 16
	h, rng := horde{collide.NewWorld(), b}, rand.New(rand.NewPCG(1, 2))
	side := int(1.8 * math.Sqrt(float64(n)))
	solid, corner := make([]bool, side*side), mgl64.Vec2{1, 1}.Mul(-tile*float64(side)/2)
	for count := 0; float64(count) < rock*float64(len(solid)); {
		cx, cy, radius := rng.IntN(side), rng.IntN(side), 2+3*rng.Float64()
		for y := max(cy-5, 0); y < min(cy+6, side); y++ {
			for x := max(cx-5, 0); x < min(cx+6, side); x++ {
				if !solid[y*side+x] && math.Hypot(float64(x-cx), float64(y-cy)) < radius {
					solid[y*side+x], count = true, count+1
				}
			}
		}
	}
	var block shapes.Shape = shapes.Box{W: tile, H: tile}
	middle := func(i int) mgl64.Vec2 {
		return corner.Add(mgl64.Vec2{float64(i%side) + 0.5, float64(i/side) + 0.5}.Mul(tile))
	}
	grid, err := shapes.NewGrid(side, side, tile, tile, func(x, y int) shapes.Shape {
		if !solid[y*side+x] {
			return nil
		}
		if !asGrid {
			require.NoError(b, h.Add(&terrain{}, block, middle(y*side+x)))
		}
		return block
	})
	require.NoError(b, err)
	if asGrid {
		require.NoError(b, h.Add(&terrain{}, grid, corner))
	}
	for _, i := range rng.Perm(len(solid)) {
		if !solid[i] && n > 0 {
			require.NoError(b, h.Add(&chaser{}, shape, middle(i)))
			n--
		}
	}
	return h
}

func chase(c *chaser) mgl64.Vec2 {
	at := c.Pos()
	scale := -1.5 / max(math.Sqrt(at[0]*at[0]+at[1]*at[1]), 1.5)
	return mgl64.Vec2{at[0] * scale, at[1] * scale}
}

func (h horde) step() {
	if err := h.Step(); err != nil {
		h.b.Fatal(err)
	}
}

func (h horde) slideAll() {
	collide.SlideAll[*chaser, *terrain](h.World, chase)
	h.step()
}

func (h horde) slideEach() {
	for c := range collide.All[*chaser](h.World) {
		collide.Slide[*terrain](h.World, c, chase(c))
	}
	h.step()
}

// after plays some frames, and returns the frame.
func after(frames int, frame func()) func() {
	for range frames {
		frame()
	}
	return frame
}

// BenchmarkCrowd compares SlideAll with a Slide for each body and a touch rule that slides each pair apart.
func BenchmarkCrowd(b *testing.B) {
	const n, frames = 5000, 200
	all, pairs := newHorde(b, n, shapes.Circle{Radius: 6}, 0.3, true), newHorde(b, n, shapes.Circle{Radius: 6}, 0.3, true)
	collide.OnTouch(pairs.World, func(first, second *chaser, c *collide.Contact) {
		push := c.Normal.Mul(c.Depth / 2)
		collide.Slide[*terrain](pairs.World, first, push.Mul(-1))
		collide.Slide[*terrain](pairs.World, second, push)
	})
	times := alternate(b, after(frames, all.slideAll), after(frames, pairs.slideEach))
	b.ReportMetric(times[0]/1e6, "ms/SlideAll")
	b.ReportMetric(times[1]/1e6, "ms/pairs")
}

// BenchmarkSlideAll gives the time for each body of a crowd that has pressed together, with its share of Step.
func BenchmarkSlideAll(b *testing.B) {
	circle := shapes.Circle{Radius: 6}
	for _, c := range []struct {
		name   string
		shape  shapes.Shape
		rock   float64
		asGrid bool
	}{
		{"open", circle, 0, true},
		{"grid", circle, 0.3, true},
		{"bodies", circle, 0.3, false},
		{"boxes", shapes.Box{W: 12, H: 12}, 0.3, true},
		{"capsules", shapes.Capsule{A: mgl64.Vec2{0, -2}, B: mgl64.Vec2{0, 2}, Radius: 5}, 0.3, true},
	} {
		for _, n := range []int{500, 5000, 50_000} {
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				frame := after(200, newHorde(b, n, c.shape, c.rock, c.asGrid).slideAll)
				b.ReportAllocs()
				b.ReportMetric(alternate(b, frame)[0]/float64(n), "ns/body")
			})
		}
	}
}

// BenchmarkSlideAllFromOneSpot gives the time for each body in the first ten frames of a pile.
func BenchmarkSlideAllFromOneSpot(b *testing.B) {
	for _, n := range []int{500, 5000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			h := newHorde(b, n, shapes.Circle{Radius: 6}, 0, true)
			times := alternate(b, func() {
				for c := range collide.All[*chaser](h.World) {
					c.SetPos(mgl64.Vec2{})
				}
				after(10, h.slideAll)
			})
			b.ReportMetric(times[0]/float64(10*n), "ns/body")
		})
	}
}

// BenchmarkPush gives the time for each crate of a row that is pushed along a floor.
func BenchmarkPush(b *testing.B) {
	for _, n := range []int{1, 10, 100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			h, p := horde{collide.NewWorld(), b}, &pacer{}
			require.NoError(b, h.Add(&terrain{}, shapes.Box{W: 1e6, H: 2}, mgl64.Vec2{0, -1.5}))
			require.NoError(b, h.Add(p, shapes.Box{W: 1, H: 1}, mgl64.Vec2{}))
			for i := range n {
				require.NoError(b, h.Add(&chaser{}, shapes.Box{W: 1, H: 1}, mgl64.Vec2{float64(i + 1), 0}))
			}
			times := alternate(b, func() {
				if collide.Slide[*terrain](h.World, p, mgl64.Vec2{0.01, -0.1}, collide.Up(mgl64.Vec2{0, 1}), collide.Push[*chaser]()).Wall {
					b.Fatal("the row is blocked")
				}
				h.step()
			})
			b.ReportMetric(times[0]/float64(n), "ns/crate")
		})
	}
}
