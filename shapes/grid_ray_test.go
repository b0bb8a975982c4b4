package shapes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// A grid whose tiles keep to their cells has a fast path for rays. A compound has none.
func TestRayCrossesAGridAsItsCompound(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 120 * *effort {
		w := []float64{1, 0.01, 0.3, 1000}[rng.IntN(4)]
		h := w * []float64{1, 1, 0.5, 3}[rng.IntN(4)]
		cols, rows, sparsity := 1+rng.IntN(70), 1+rng.IntN(70), 2<<rng.IntN(7)
		kinds := []shapes.Shape{
			shapes.Box{W: w, H: h}, shapes.Box{W: w, H: h}, shapes.Box{W: w / 2, H: h}, shapes.Circle{Radius: min(w, h) / 2},
			must(shapes.NewHull([]mgl64.Vec2{{-w / 2, -h / 2}, {w / 2, -h / 2}, {w / 2, h / 2}}, 0)),
		}
		var parts []shapes.Part
		var cells []int
		grid := must(shapes.NewGrid(cols, rows, w, h, func(x, y int) shapes.Shape {
			if rng.IntN(sparsity) > 0 && x+y > 0 {
				return nil
			}
			return kinds[rng.IntN(len(kinds))]
		}))
		for i := range cols * rows {
			if x, y := i%cols, i/cols; grid.At(x, y) != nil {
				centre := mgl64.Vec2{(float64(x) + 0.5) * w, (float64(y) + 0.5) * h}
				parts, cells = append(parts, shapes.Part{Shape: grid.At(x, y), Pose: shapes.Pose{Pos: centre}}), append(cells, i)
			}
		}
		compound := must(shapes.NewCompound(parts...))
		pose := []shapes.Pose{{}, {Pos: mgl64.Vec2{-77.7 * w, 3 * h}}, {Angle: rng.Float64()}}[rng.IntN(3)]

		// Most points lie on the cells' sides, corners or centres, or a few roundings off them.
		coordinate := func(count int) float64 {
			at := float64(rng.IntN(2*count+13)-6) / 2
			return at + []float64{0, 0, 0, rng.Float64(), math.Ldexp(rng.NormFloat64(), -30-rng.IntN(22))}[rng.IntN(5)]
		}
		for range 300 {
			from := mgl64.Vec2{coordinate(cols), coordinate(rows)}
			to := mgl64.Vec2{coordinate(cols), coordinate(rows)}
			if kind := rng.IntN(4); kind < 2 {
				to = from.Add(mgl64.Vec2{float64(rng.IntN(3) - 1), float64(rng.IntN(3) - 1)}.Mul(coordinate(20)))
			} else if kind == 2 && rng.IntN(4) == 0 {
				to = from.Add(to.Sub(from).Mul(1e4))
			}
			origin := pose.Apply(mgl64.Vec2{from[0] * w, from[1] * h})
			delta := pose.Apply(mgl64.Vec2{to[0] * w, to[1] * h}).Sub(origin)
			want, wanted := shapes.Ray(compound, pose, origin, delta)
			got, found := shapes.Ray(grid, pose, origin, delta)
			if wanted {
				want.Part = cells[want.Part]
			}
			if found != wanted || got != want {
				require.Fail(t, "the hits differ", "cells %v by %v at %v, from %v to %v:\n%v, %+v\n%v, %+v", w, h, pose, from, to, wanted, want, found, got)
			}
		}
	}
}
