package bench_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A search runs one query from a spot of a level, and returns how much it found.
type search func(w *collide.World, spot scene.Ray) int

// timeSearch runs a search from 1,000 spots of a level with so many tiles.
func timeSearch(b *testing.B, tiles int, find search) {
	s := scene.Level(tiles)
	timeSpots(b, warmGame(b, s, 1).World, scene.Rays(s, 1000), find)
}

func timeSpots(b *testing.B, w *collide.World, spots []scene.Ray, find search) {
	require.Positive(b, searchAll(w, spots, find))
	b.ReportAllocs()
	var found, next int
	for b.Loop() {
		found += find(w, spots[next])
		next = (next + 1) % len(spots)
	}
	b.ReportMetric(float64(found)/float64(b.N), "found/op")
}

func searchAll(w *collide.World, spots []scene.Ray, find search) (found int) {
	for _, spot := range spots {
		found += find(w, spot)
	}
	return found
}

func count(found bool) int {
	if found {
		return 1
	}
	return 0
}

func firstOnRay(w *collide.World, spot scene.Ray) int {
	_, _, ok := collide.Ray[*drive.Target](w, spot.Origin, spot.Delta)
	return count(ok)
}

// A length is that of a ray.
type length float64

func (l length) allOnRay(w *collide.World, spot scene.Ray) (n int) {
	for range collide.RayAll[*drive.Target](w, spot.Origin, mgl64.Vec2(spot.Delta).Mul(float64(l)/50)) {
		n++
	}
	return n
}

// A probe is the shape that a search looks with.
type probe struct{ shapes.Shape }

func (p probe) cast(w *collide.World, spot scene.Ray) int {
	_, _, ok := collide.Cast[*drive.Target](w, p.Shape, shapes.Pose{Pos: spot.Origin}, spot.Delta)
	return count(ok)
}

func (p probe) overlap(w *collide.World, spot scene.Ray) (n int) {
	for range collide.Overlap[*drive.Target](w, p.Shape, shapes.Pose{Pos: spot.Origin}) {
		n++
	}
	return n
}

// atPoint looks a little way along the ray, since its origin is never in a tile.
func atPoint(w *collide.World, spot scene.Ray) (n int) {
	for range collide.At[*drive.Target](w, mgl64.Vec2(spot.Origin).Add(mgl64.Vec2(spot.Delta).Mul(0.05))) {
		n++
	}
	return n
}

func nearest(w *collide.World, spot scene.Ray) int {
	_, _, ok := collide.Nearest[*drive.Target](w, spot.Origin, math.Inf(1))
	return count(ok)
}

// BenchmarkQuery times each query in level, and then at ten times its size:
// among ten times the tiles, or with ten times the results.
func BenchmarkQuery(b *testing.B) {
	for _, c := range []struct {
		name          string
		usual, larger search
	}{
		{"Ray", firstOnRay, nil},
		{"RayAll", length(10).allOnRay, length(100).allOnRay},
		{"Cast", probe{shapes.Circle{Radius: 0.2}}.cast, nil},
		{"Overlap", probe{shapes.Circle{Radius: 3}}.overlap, probe{shapes.Circle{Radius: 10.7}}.overlap},
		{"OverlapBox", probe{shapes.Box{W: 5.4, H: 5.4}}.overlap, nil},
		{"At", atPoint, nil},
		{"Nearest", nearest, nil},
	} {
		b.Run(c.name+"/level", func(b *testing.B) { timeSearch(b, 100_000, c.usual) })
		b.Run(c.name+"/tenth-of-tiles", func(b *testing.B) { timeSearch(b, 10_000, c.usual) })
		if c.larger != nil {
			b.Run(c.name+"/tenfold-results", func(b *testing.B) { timeSearch(b, 100_000, c.larger) })
		}
	}
}

// BenchmarkAtInCompound asks for points deep inside one solid square of boxes.
func BenchmarkAtInCompound(b *testing.B) {
	for _, side := range []int{100, 316} {
		b.Run(fmt.Sprint(side*side), func(b *testing.B) {
			var parts []shapes.Part
			for i := range side * side {
				centre := mgl64.Vec2{float64(i%side - side/2), float64(i/side - side/2)}
				parts = append(parts, shapes.Part{Shape: shapes.Box{W: 1, H: 1}, Pose: shapes.Pose{Pos: centre}})
			}
			solid, err := shapes.NewCompound(parts...)
			require.NoError(b, err)
			w := collide.NewWorld()
			require.NoError(b, w.Add(&drive.Target{}, solid, mgl64.Vec2{}))
			var spots []scene.Ray
			for i := range 16 {
				spots = append(spots, scene.Ray{Origin: scene.Vec{0.37 * float64(i), 0.61 * float64(i)}})
			}
			timeSpots(b, w, spots, atPoint)
		})
	}
}
