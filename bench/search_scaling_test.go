package bench_test

import (
	"fmt"
	"math"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// BenchmarkNearestAll reads the first few of all the tiles of level.
func BenchmarkNearestAll(b *testing.B) {
	for _, read := range []int{1, 10, 100, 1000} {
		b.Run(fmt.Sprint(read), func(b *testing.B) {
			timeSearch(b, 100_000, func(w *collide.World, spot scene.Ray) (n int) {
				for range collide.NearestAll[*drive.Target](w, spot.Origin, math.Inf(1)) {
					n++
					if n == read {
						break
					}
				}
				return n
			})
		})
	}
}

// BenchmarkAny has probes that touch about 1, 16 and 13,000 tiles of level.
func BenchmarkAny(b *testing.B) {
	for _, radius := range []float64{0.4, 3, 100} {
		b.Run(fmt.Sprint(radius), func(b *testing.B) {
			var shape shapes.Shape = shapes.Circle{Radius: radius}
			timeSearch(b, 100_000, func(w *collide.World, spot scene.Ray) int {
				return count(collide.Any[*drive.Target](w, shape, shapes.Pose{Pos: spot.Origin}))
			})
		})
	}
}

// BenchmarkRayOnGrid casts the same rays at the same tiles, as bodies and as one
// grid. The scene is level, widened to 1,000 by 1,000 cells. There a ray goes about
// two cells; with a twentieth of the tiles, about thirty.
func BenchmarkRayOnGrid(b *testing.B) {
	for _, every := range []int{1, 20} {
		b.Run(fmt.Sprint("one-tile-in-", every), func(b *testing.B) {
			s := scene.Level(400_000)
			var tile shapes.Shape = shapes.Box{W: 1, H: 1}
			bodies, whole, filled := collide.NewWorld(), collide.NewWorld(), map[[2]int]shapes.Shape{}
			for i := s.Moving(); i < len(s.Bodies); i += every {
				at := s.Bodies[i].Pos
				filled[[2]int{int(at[0]), int(at[1])}] = tile
				require.NoError(b, bodies.Add(&drive.Target{}, tile, at))
			}
			grid, err := shapes.NewGrid(int(s.Side), int(s.Side), 1, 1, func(x, y int) shapes.Shape { return filled[[2]int{x, y}] })
			require.NoError(b, err)
			require.NoError(b, whole.Add(&drive.Target{}, grid, mgl64.Vec2{}))
			rays := scene.Rays(s, 1000)
			require.Equal(b, searchAll(bodies, rays, firstOnRay), searchAll(whole, rays, firstOnRay))
			times := alternate(b, func() { searchAll(bodies, rays, firstOnRay) }, func() { searchAll(whole, rays, firstOnRay) })
			b.ReportMetric(times[1]/float64(len(rays)), "ns/ray")
			b.ReportMetric(times[0]/times[1], "bodies/grid")
		})
	}
}

// BenchmarkTwoGoroutines shares out the same queries of level between two goroutines.
func BenchmarkTwoGoroutines(b *testing.B) {
	s := scene.Named("level")
	w, spots := warmGame(b, s, 1).World, scene.Rays(s, 10_000)
	around := probe{shapes.Circle{Radius: 1}}.overlap
	mix := func(w *collide.World, spot scene.Ray) int {
		return firstOnRay(w, spot) + nearest(w, spot) + around(w, spot)
	}
	times := alternate(b, func() { searchAll(w, spots, mix) }, func() {
		var both sync.WaitGroup
		both.Go(func() { searchAll(w, spots[:len(spots)/2], mix) })
		both.Go(func() { searchAll(w, spots[len(spots)/2:], mix) })
		both.Wait()
	})
	b.ReportMetric(times[0]/times[1], "one/two")
}
