package games

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

var skipTouching = collide.SkipTouching()

func TestSkipTouchingLeavesOutTheFloorThatASlideEndsOn(t *testing.T) {
	for _, k := range []float64{0.01, 0.7, 1000} {
		for _, compound := range []bool{false, true} {
			w := level(t, compound, part(box(4*k, k), 300*k, -k/2), part(box(4*k, k), 304*k, -k/2))
			hero := add(w, &Hero{}, box(k, k), 301.7*k, 2.3*k)
			require.True(t, collide.Slide[*Wall](w, hero, V{0.1 * k, -3 * k}, up).Floor)
			assert.True(t, collide.Any[*Wall](w, hero.Shape(), hero.Pose()))
			assert.False(t, collide.Any[*Wall](w, hero.Shape(), hero.Pose(), skipTouching))
			sunk := shapes.Pose{Pos: hero.Pos().Sub(V{0, 1e-8 * k})}
			assert.True(t, collide.Any[*Wall](w, hero.Shape(), sunk, skipTouching))
		}
	}
}

func TestSkipTouchingLeavesOutTheTouchAndNotTheObject(t *testing.T) {
	w := level(t, true, part(box(20, 2), 0, -1), part(box(2, 8), 9, 4))
	ray := func(origin, delta V) (float64, V) {
		_, hit, ok := collide.Ray[*Wall](w, origin, delta, skipTouching)
		if !ok {
			return -1, V{}
		}
		return hit.Fraction, hit.Normal
	}
	for _, c := range []struct {
		name          string
		origin, delta V
		fraction      float64
		normal        V
	}{
		{"leaves", V{0, 0}, V{-4, 4}, -1, V{}},
		{"leaves, and hits farther on", V{0, 0}, V{16, 4}, 0.5, V{-1, 0}},
		{"runs along, and hits farther on", V{0, 0}, V{16, 0}, 0.5, V{-1, 0}},
		{"heads in", V{0, 0}, V{1, -1}, 0, V{0, 1}},
		{"starts inside", V{0, -1}, V{3, 0}, 0, V{-1, 0}},
		{"grazes a corner", V{-11, -1}, V{2, 2}, -1, V{}},
		{"stands still", V{0, 0}, V{}, -1, V{}},
	} {
		fraction, normal := ray(c.origin, c.delta)
		assert.InDelta(t, c.fraction, fraction, 1e-12, c.name)
		assert.Equal(t, c.normal, normal, c.name)
	}

	assert.Empty(t, slices.Collect(collide.At[*Wall](w, V{0, 0}, skipTouching)))
	assert.Len(t, slices.Collect(collide.At[*Wall](w, V{0, -1}, skipTouching)), 1)
	_, _, onIt := collide.Nearest[*Wall](w, V{0, 0}, 1, skipTouching)
	_, _, inIt := collide.Nearest[*Wall](w, V{0, -1}, 1, skipTouching)
	assert.Equal(t, []bool{false, true}, []bool{onIt, inIt})
}

// mirrorRooms returns worlds whose walls stand round a square, from -k to k about
// a pose: as lines and as solids, apart and as one shape.
func mirrorRooms(k float64, pose shapes.Pose) map[string]*collide.World {
	corners := []V{{-k, -k}, {k, -k}, {k, k}, {-k, k}, {-k, -k}}
	var lines, slabs []shapes.Part
	for i, a := range corners[:4] {
		b := corners[i+1]
		lines = append(lines, shapes.Part{Shape: shapes.Segment{A: a, B: b}})
		slabs = append(slabs, shapes.Part{Shape: hull(a, b, b.Mul(2), a.Mul(2))})
	}
	rooms := map[string]*collide.World{}
	for name, parts := range map[string][]shapes.Part{
		"segments": lines,
		"chain":    {{Shape: must(shapes.NewChain(corners))}},
		"hulls":    slabs,
		"compound": {{Shape: must(shapes.NewCompound(slabs...))}},
	} {
		rooms[name] = collide.NewWorld()
		for _, p := range parts {
			put(rooms[name], &Wall{}, p.Shape, pose.Pos).SetAngle(pose.Angle)
		}
	}
	return rooms
}

// A ray that is reflected from each hit's point follows the folded straight line, into corners too.
func TestLaserStaysInARoomOfMirrors(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	fold := func(x float64) float64 { return math.Abs(math.Mod(math.Abs(x-1), 4)-2) - 1 }
	for trial := range 90 {
		k := []float64{0.01, 1, 1000}[trial%3]
		pose := shapes.Pose{Pos: V{50 * k * rng.Float64(), 0}, Angle: float64(trial%2) * rng.Float64()}
		way := V{rng.Float64(), rng.Float64()}.Mul(60)
		if trial%5 == 0 {
			way = V{40.5, 40.5}
		}
		for name, w := range mirrorRooms(k, pose) {
			from, delta := pose.Pos, pose.Apply(way.Mul(k)).Sub(pose.Pos)
			for range 200 {
				_, hit, ok := collide.Ray[*Wall](w, from, delta, skipTouching)
				if !ok {
					break
				}
				from, delta = hit.Point, reflect(delta, hit.Normal).Mul(1-hit.Fraction)
			}
			want := pose.Apply(V{fold(way.X()), fold(way.Y())}.Mul(k))
			assert.Less(t, from.Add(delta).Sub(want).Len(), eps*k, "trial %d, %s", trial, name)
		}
	}
}

// The point of a hit is only as exact as the ray is long, and may lie on either side of the mirror.
func TestLongRayLeavesTheMirrorThatItHit(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, mirror := range []shapes.Shape{shapes.Segment{A: V{0, -1}, B: V{0, 1}}, box(0.2, 2), shapes.Circle{Radius: 1}} {
		w := collide.NewWorld()
		add(w, &Wall{}, mirror, 0.1, 0).SetAngle(0.3)
		for range 200 {
			from := V{-1e4, 1e4 * (rng.Float64() - 0.5)}
			delta := V{0, rng.Float64() - 0.5}.Sub(from).Mul(2)
			_, hit, ok := collide.Ray[*Wall](w, from, delta)
			require.True(t, ok)
			_, _, again := collide.Ray[*Wall](w, hit.Point, reflect(delta, hit.Normal), skipTouching)
			require.False(t, again, "%T", mirror)
		}
	}
}
