package convex

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

func TestCastDiscAgreesWithTheGeneralCast(t *testing.T) {
	rng, hits, misses := rand.New(rand.NewPCG(10, 10)), 0, 0
	for i := range 100_000 {
		number := numbers(rng, i%2 == 0)
		var circle, other Buffer
		circle.SetCircle((2 + number()) / 4)
		other.SetCircle((2 + number()) / 4)
		solid := &other.Poly
		if rng.IntN(4) > 0 {
			solid = randomSmall(rng, 3, number)
		}
		b := Body{solid, vec{X: 3, Y: -7}, geom.NewRot(number() * float64(i%2))}
		a := Body{&circle.Poly, b.Pos.AddScaled(vec{X: number(), Y: number()}, 2), geom.Identity}
		if rng.IntN(2) == 0 {
			a, b = b, a
		}
		delta := vec{X: number(), Y: number()}.Scale(3)
		if delta == (vec{}) {
			continue
		}
		var fast, slow geom.Hit
		hit, sure := castDisc(&a, delta, &b, Tolerance(&a, &b), &fast)
		if !sure {
			continue
		}
		if hit != castSlow(&a, delta, &b, Tolerance(&a, &b), &slow) {
			t.Fatalf("case %d: the fast path says %v: %+v, %+v", i, hit, fast, slow)
		}
		if !hit {
			misses++
			continue
		}
		hits++
		off := fast.Normal.Sub(slow.Normal).Len() + fast.Other.Sub(slow.Other).Len() + fast.Point.Sub(slow.Point).Len()
		if off+delta.Scale(fast.Fraction-slow.Fraction).Len() > 1e-11 || fast.Corner != slow.Corner || slow.Inside {
			t.Fatalf("case %d: got %+v, want %+v", i, fast, slow)
		}
	}
	require.Greater(t, hits, 5000)
	require.Greater(t, misses, 5000)
}
