package shapes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// quarterTurned returns the hull of some grid points twice: by a pose's angle,
// which rounds, and with the points themselves turned, which is exact.
func quarterTurned(rng *rand.Rand) (rounded, exact shapes.Shape, pose shapes.Pose) {
	number := func() float64 { return float64(rng.IntN(7) - 3) }
	turns, radius := rng.IntN(4), float64(rng.IntN(2))
	var points, turned []vec
	for range 2 + rng.IntN(2)*rng.IntN(6) {
		p := vec{number(), number()}
		points = append(points, p)
		for range turns {
			p = vec{-p[1], p[0]}
		}
		turned = append(turned, p)
	}
	pose = shapes.Pose{Pos: vec{number(), number()}, Angle: float64(turns) * math.Pi / 2}
	return must(shapes.NewHull(points, radius)), must(shapes.NewHull(turned, radius)), pose
}

func signedDistance(a shapes.Shape, pa shapes.Pose, b shapes.Shape, pb shapes.Pose) float64 {
	m, _ := shapes.Contact(a, pa, b, pb)
	d, _, _ := shapes.Distance(a, pa, b, pb)
	return d - m.Depth
}

// A quarter turn leaves faces parallel and ends level, but only to within rounding.
func TestQuarterTurnsAgreeWithExactOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(90, 270))
	for range 200_000 {
		a, exactA, pa := quarterTurned(rng)
		b, exactB, pb := quarterTurned(rng)
		got, want := signedDistance(a, pa, b, pb), signedDistance(exactA, at(pa.Pos.Elem()), exactB, at(pb.Pos.Elem()))
		if math.Abs(got-want) > 1e-9 {
			t.Fatalf("%v at %v and %v at %v are %v apart, want %v", a, pa, b, pb, got, want)
		}
	}
	hull := must(shapes.NewHull([]vec{{-3, 1}, {-1, 3}, {-3, 0}, {-1, -3}, {2, 0}}, 0))
	assert.InDelta(t, -2, signedDistance(hull, at(3, 1), shapes.Segment{A: vec{0, -1}, B: vec{0, 1}}, shapes.Pose{Pos: vec{2, 2}, Angle: math.Pi}), 1e-9)
	assert.InDelta(t, 4, signedDistance(
		shapes.Capsule{A: vec{2, -3}, B: vec{0, -3}, Radius: 1}, shapes.Pose{Pos: vec{2, 0}, Angle: math.Pi / 2},
		shapes.Capsule{A: vec{-3, -3}, B: vec{-3, 0}, Radius: 2}, at(1, 0)), 1e-9)
}

var elbow = must(shapes.NewPolygon([]vec{{0, 0}, {4, 0}, {4, -2}, {-2, -2}, {-2, 4}, {0, 4}}))

func TestRayFromAHitHitsAgain(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, s := range []shapes.Shape{shapes.Circle{Radius: 2}, shapes.Capsule{A: vec{-1, -1}, B: vec{1, 0}, Radius: 2}, shapes.Box{W: 3, H: 3}, elbow} {
		for range 3000 {
			pose := shapes.Pose{Pos: vec{rng.Float64(), rng.Float64()}, Angle: 7 * rng.Float64()}
			from := shapes.Pose{Angle: 7 * rng.Float64()}.Apply(vec{9, 0})
			delta := pose.Apply(vec{-1, -1}).Sub(from)
			hit, ok := shapes.Ray(s, pose, from, delta)
			require.True(t, ok)
			again, ok := shapes.Ray(s, pose, hit.Point, delta)
			require.True(t, ok && again.Fraction < 1e-9, "%T at %v from %v", s, pose, from)
		}
	}
}

func TestRayThatEndsOnTheSurfaceHits(t *testing.T) {
	hit, ok := shapes.Ray(shapes.Capsule{A: vec{4, -1}, B: vec{1, -4}, Radius: 2}, shapes.Pose{}, vec{-2, 2}, vec{1, -6})
	assert.True(t, ok)
	assert.InDelta(t, 1, hit.Fraction, 1e-9)
}

func TestPointInAnInnerCornerCannotEnterTheSolid(t *testing.T) {
	for delta, want := range map[vec]bool{{1, -1}: true, {-1, 1}: true, {-1, -1}: true, {3, -9}: true, {1, 0}: false, {1, 1}: false} {
		_, ok := shapes.Cast(shapes.Circle{}, shapes.Pose{}, delta, elbow, shapes.Pose{})
		assert.Equal(t, want, ok, "%v", delta)
	}
}

func TestTurnedCompoundHasNoCrack(t *testing.T) {
	tile := shapes.Box{W: 2, H: 2}
	pair := must(shapes.NewCompound(shapes.Part{Shape: tile, Pose: at(-1, 0)}, shapes.Part{Shape: tile, Pose: at(1, 0)}))
	for i := range 2000 {
		pose := shapes.Pose{Pos: vec{3, 7}, Angle: float64(i) / 100}
		onSeam := pose.Apply(vec{0, 0.5})
		require.True(t, shapes.Contains(pair, pose, onSeam))
		require.False(t, shapes.Contains(pair, pose, pose.Apply(vec{0, 1 + 1e-9})))
		require.InDelta(t, -0.5, signedDistance(pair, pose, shapes.Circle{}, shapes.Pose{Pos: onSeam}), 1e-9)
	}
}
