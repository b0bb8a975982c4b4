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

// BenchmarkVisible sets a view of 15 tiles in a cave against 300 rays from the same places.
func BenchmarkVisible(b *testing.B) {
	const reach = 15
	var rays [300]mgl64.Vec2
	for i := range rays {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(rays)))
		rays[i] = mgl64.Vec2{cos, sin}.Mul(reach)
	}
	for _, form := range []string{"grid", "bodies"} {
		b.Run(form, func(b *testing.B) {
			c, points := newCavern(b, form == "grid", shapes.Circle{Radius: 0.3}, 0), []mgl64.Vec2(nil)
			require.NoError(b, c.Step())
			eyes := c.actors[:100]
			medians := alternate(b, func() {
				for _, a := range eyes {
					points = collide.Visible[*caveRock](c.World, collide.View{Eye: a.Pos(), Reach: reach}, points[:0])
				}
			}, func() {
				for _, a := range eyes {
					for _, ray := range &rays {
						collide.Ray[*caveRock](c.World, a.Pos(), ray)
					}
				}
			})
			b.ReportMetric(medians[0]/float64(len(eyes)), "ns/view")
			b.ReportMetric(medians[1]/float64(len(eyes)), "ns/300rays")
		})
	}
}

// perItem times a call on inputs of several sizes, for each item in them.
func perItem(b *testing.B, name string, prepare func(b *testing.B, n int) func()) {
	for _, n := range []int{16, 1024, 16384} {
		b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
			call := prepare(b, n)
			call()
			for b.Loop() {
				call()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/item")
		})
	}
}

// BenchmarkVisibleAmongMany has specks that hide few of each other, so the polygon grows with their number.
func BenchmarkVisibleAmongMany(b *testing.B) {
	for name, speck := range map[string]shapes.Shape{"boxes": shapes.Box{W: 1, H: 1}, "discs": shapes.Circle{Radius: 0.5}} {
		perItem(b, name, func(b *testing.B, n int) func() {
			w, rng, points := collide.NewWorld(), rand.New(rand.NewPCG(1, 2)), []mgl64.Vec2(nil)
			for range n {
				require.NoError(b, w.Add(&caveRock{}, speck, mgl64.Vec2{rng.Float64() - 0.5, rng.Float64() - 0.5}.Mul(float64(4*n))))
			}
			return func() { points = collide.Visible[*caveRock](w, collide.View{Reach: float64(4 * n)}, points[:0]) }
		})
	}
}

func BenchmarkOutline(b *testing.B) {
	for name, tile := range map[string]shapes.Shape{"boxes": shapes.Box{W: 1, H: 1}, "discs": shapes.Circle{Radius: 0.6}} {
		for _, form := range []string{"grid", "compound"} {
			perItem(b, form+" of "+name, func(b *testing.B, n int) func() {
				side, rng, parts := int(math.Sqrt(float64(n))), rand.New(rand.NewPCG(1, 2)), []shapes.Part(nil)
				var s shapes.Shape
				s, err := shapes.NewGrid(side, side, 1, 1, func(x, y int) shapes.Shape {
					if rng.IntN(2) == 0 {
						return nil
					}
					parts = append(parts, shapes.Part{Shape: tile, Pose: shapes.Pose{Pos: mgl64.Vec2{float64(x), float64(y)}}})
					return tile
				})
				if form == "compound" {
					s, err = shapes.NewCompound(parts...)
				}
				require.NoError(b, err)
				return func() {
					for points := range shapes.Outline(s, shapes.Pose{}, 0.02) {
						_ = points
					}
				}
			})
		}
	}
}

// BenchmarkContacts lays a plank on a row of tiles, which are one face or a face each.
func BenchmarkContacts(b *testing.B) {
	for name, width := range map[string]float64{"floor": 1, "teeth": 0.5} {
		perItem(b, name, func(b *testing.B, n int) func() {
			row, err := shapes.NewGrid(n, 1, 1, 1, func(int, int) shapes.Shape { return shapes.Box{W: width, H: 1} })
			require.NoError(b, err)
			plank, at := shapes.Shape(shapes.Box{W: float64(n), H: 1}), shapes.Pose{Pos: mgl64.Vec2{float64(n) / 2, 1.4}}
			return func() {
				for m := range shapes.Contacts(row, shapes.Pose{}, plank, at) {
					_ = m
				}
			}
		})
	}
}
