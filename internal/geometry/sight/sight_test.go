package sight

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// firstCrossing returns how far a ray from the origin goes to the nearest of some lines.
func firstCrossing(lines [][2]vec, dir vec) float64 {
	nearest := math.Inf(1)
	for _, l := range lines {
		along := l[1].Sub(l[0])
		if far, share := l[0].Cross(along)/dir.Cross(along), l[0].Cross(dir)/dir.Cross(along); far > 0 && share >= 0 && share <= 1 {
			nearest = min(nearest, far)
		}
	}
	return nearest
}

// The sticks cross each other, and are enough to need several fans.
func TestFieldKeepsTheNearestOfManySticks(t *testing.T) {
	const reach = 100
	var f Field
	mostFans, hidden := 0, 0
	proptest.Check(t, 40, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "sticks"), 1))
		point := func(size float64) vec { return vec{X: r.Float64() - 0.5, Y: r.Float64() - 0.5}.Scale(size) }
		f.Open(vec{}, reach, 7*r.Float64(), 0)
		sticks, length := make([][2]vec, r.IntN(600)), 2+20*r.Float64()
		for i := range sticks {
			from := point(2 * reach)
			to := from.Add(point(length))
			if sticks[i] = [2]vec{from, to}; f.Hides(geom.Between(from, to)) {
				hidden++
				continue
			}
			f.Add([]surface.Piece{{Edge: surface.Edge{From: from, To: to, Line: true}}, {Edge: surface.Edge{From: to, To: from, Line: true}}}, 1e-12)
		}
		points, sides := f.Polygon(), [][2]vec(nil)
		for i, p := range points {
			sides = append(sides, [2]vec{p, points[(i+1)%len(points)]})
		}
		for range 300 {
			dir := point(1).Unit()
			if want, got := firstCrossing(sticks, dir), firstCrossing(sides, dir); want < reach {
				require.InDelta(t, want, got, 1e-6)
			} else {
				require.InEpsilon(t, reach, got, 0.005)
			}
		}
		mostFans = max(mostFans, len(f.fans))
	})
	require.Greater(t, mostFans, 1)
	require.Positive(t, hidden)
}
