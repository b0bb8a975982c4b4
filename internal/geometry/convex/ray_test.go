package convex

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

func TestBoxRayAgreesWithTheGeneralRay(t *testing.T) {
	rng, hits := rand.New(rand.NewPCG(7, 7)), 0
	for i := range 60000 {
		number := numbers(rng, i%2 == 0)
		half, pos, rot := vec{X: 2 + number(), Y: 2 + number()}.Scale(0.25), vec{X: 3, Y: -7}, geom.NewRot(number()*float64(i%2))
		origin, delta := pos.Add(vec{X: number(), Y: number()}), vec{X: number(), Y: number()}.Scale(2)
		var fast, slow geom.Hit
		hit, sure := BoxRay(half, pos, rot, origin, delta, geom.Tolerance(origin, 0, pos, half.X+half.Y), &fast)
		if !sure {
			continue
		}
		var box Buffer
		box.SetBox(2*half.X, 2*half.Y)
		require.Equal(t, Ray(&Body{&box.Poly, pos, rot}, origin, delta, 0, &slow), hit, "%v %v %v", half, origin, delta)
		if hit {
			hits++
			require.Equal(t, slow, fast)
		}
	}
	require.Greater(t, hits, 3000)
}
