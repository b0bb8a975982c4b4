package outline_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/outline"
)

// ring closes the path through pairs of coordinates.
func ring(coordinates ...float64) (points []geom.Vec) {
	for pair := range slices.Chunk(coordinates, 2) {
		points = append(points, geom.Vec{X: pair[0], Y: pair[1]})
	}
	return append(points, points[0])
}

// winding adds up the angles under which a point sees the edges.
func winding(edges []outline.Edge, p geom.Vec) int {
	var sum float64
	for _, e := range edges {
		a, b := e.From.Sub(p), e.To.Sub(p)
		sum += math.Atan2(a.Cross(b), a.Dot(b))
	}
	return int(math.Round(sum / (2 * math.Pi)))
}

func backed(edges []outline.Edge) []outline.Edge {
	return slices.DeleteFunc(slices.Clone(edges), func(e outline.Edge) bool { return !e.Backed })
}

// On a small lattice most rings touch themselves, overlap or double back.
func TestBoundaryMatchesWindingNumbers(t *testing.T) {
	proptest.Check(t, 2000, func(t *rapid.T) {
		var coordinates []float64
		for range 2 * rapid.IntRange(1, 8).Draw(t, "points") {
			coordinates = append(coordinates, float64(rapid.IntRange(0, 3).Draw(t, "coordinate")))
		}
		points := ring(coordinates...)
		path := outline.Path(points)

		// Every region lies beside some edge, and no edge meets another at these odd places.
		var samples []geom.Vec
		low, high, crosses := 0, 0, false
		for _, e := range path {
			d := e.To.Sub(e.From)
			for i := range 24 {
				on := e.From.AddScaled(d, (float64(i)+0.377)/24)
				for _, p := range []geom.Vec{on.AddScaled(d.Left(), 1e-6), on.AddScaled(d.Right(), 1e-6)} {
					w := winding(path, p)
					samples, low, high = append(samples, p), min(low, w), max(high, w)
				}
			}
			for _, f := range path {
				g := f.To.Sub(f.From)
				crosses = crosses || d.Cross(f.From.Sub(e.From))*d.Cross(f.To.Sub(e.From)) < 0 && g.Cross(e.From.Sub(f.From))*g.Cross(e.To.Sub(f.From)) < 0
			}
		}
		edges, err := outline.Boundary(points)
		if err != nil {
			require.True(t, crosses || high-low > 1, "a sound ring is refused: %v", err)
			return
		}
		require.LessOrEqual(t, high-low, 1)
		for _, p := range samples {
			require.Equal(t, winding(path, p)*(low+high), winding(backed(edges), p))
		}
		for _, e := range edges {
			d, from := e.To.Sub(e.From), points[e.Index]
			require.Zero(t, math.Abs(d.Cross(from.Sub(e.From)))+math.Abs(d.Cross(points[e.Index+1].Sub(e.From))), "it lies on its edge of the ring")
			on := e.From.AddScaled(d, 0.377)
			require.Equal(t, e.Backed, winding(path, on.AddScaled(d.Left(), 1e-6)) != 0)
			require.Zero(t, winding(path, on.AddScaled(d.Right(), 1e-6)))
		}
	})
}

// keyhole is a square with a hole, a slit from (0, 3) to (2, 3), and a whisker from (6, 6) to (8, 8).
var keyhole = ring(0, 0, 6, 0, 6, 6, 8, 8, 6, 6, 0, 6, 0, 3, 2, 3, 2, 4, 4, 4, 4, 2, 2, 2, 2, 3, 0, 3)

func TestASlitIsLeftOutAndAWhiskerKept(t *testing.T) {
	edges, err := outline.Boundary(keyhole)
	require.NoError(t, err)
	var indices []int32
	for _, e := range backed(edges) {
		indices = append(indices, e.Index)
	}
	assert.Equal(t, []int32{0, 1, 4, 5, 7, 8, 9, 10, 11, 13}, indices)
	assert.Len(t, edges, len(indices)+1)
}

func TestACrossingIsNamed(t *testing.T) {
	_, err := outline.Boundary(ring(0, 0, 4, 2, 4, 0, 0, 2))
	assert.EqualError(t, err, "the outline crosses itself at (2, 1), where the edges from points 0 and 2 meet")
	_, err = outline.Boundary(ring(0, 0, 2, 1, 4, 2, 4, 0, 2, 1, 0, 2))
	assert.EqualError(t, err, "the outline crosses itself at (2, 1)")
}

func turned(points []geom.Vec, angle float64) (result []geom.Vec) {
	for _, p := range points {
		result = append(result, geom.NewRot(angle).Affine().Apply(p))
	}
	return result
}

func TestWeldingMendsRoundingAndNoMore(t *testing.T) {
	touching := ring(0, 0, 7, 0, 7, 5, 3, 0, 0, 5) // a tip rests on the far edge
	mended := 0
	for angle := 0.1; angle < 6; angle += 0.1 {
		points := turned(touching, angle)
		if _, err := outline.Boundary(points); err != nil {
			mended++
		}
		edges, ok := outline.Welded(points)
		require.True(t, ok)
		var area float64
		for _, e := range edges {
			area += e.From.Cross(e.To) / 2
		}
		assert.InDelta(t, 17.5, area, 1e-9)

		_, ok = outline.Welded(turned(ring(0, 0, 7, 0, 7, 5, 3, -1e-6, 0, 5), angle))
		assert.False(t, ok)
	}
	assert.Positive(t, mended)
}

func TestFlatAndConvexAllowForRounding(t *testing.T) {
	for angle := 0.0; angle < 6; angle += 0.1 {
		a, b, flat := outline.Flat(turned(ring(3, 1, 0, 1, 7, 1), angle))
		assert.True(t, flat)
		assert.InDelta(t, 7, a.Sub(b).Len(), 1e-9)
		_, _, flat = outline.Flat(turned(ring(3, 1+1e-9, 0, 1, 7, 1), angle))
		assert.False(t, flat)

		for dent, want := range map[float64]bool{0: true, 1e-9: false} {
			points := turned(ring(0, 0, 3, dent, 7, 0, 7, 5), angle)
			edges, err := outline.Boundary(points)
			require.NoError(t, err)
			assert.Equal(t, want, outline.IsConvex(edges, new(convex.Hull(points, 0))))
		}
	}
}
