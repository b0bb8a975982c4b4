package convex

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

// numbers draws from -2 to 2. On a grid, edges often meet.
func numbers(rng *rand.Rand, onGrid bool) func() float64 {
	if onGrid {
		return func() float64 { return float64(rng.IntN(9)-4) / 2 }
	}
	return func() float64 { return 4*rng.Float64() - 2 }
}

func TestBoxCapsuleAgreesWithTheGeneralContact(t *testing.T) {
	rng, touches := rand.New(rand.NewPCG(8, 8)), 0
	for i := range 60000 {
		number := numbers(rng, i%2 == 0)
		half, p, q := vec{X: 2 + number(), Y: 2 + number()}.Scale(0.5), vec{X: number(), Y: number()}, vec{X: number(), Y: number()}
		radius, pos, rot := (2+number())/4, vec{X: 3, Y: -7}, geom.NewRot(number()*float64(i%2))
		var fast, slow geom.Manifold
		touching, sure := BoxCapsule(half, pos, rot, p, q, radius, false, &fast)
		if !sure {
			continue
		}
		var box, capsule Buffer
		box.SetBox(2*half.X, 2*half.Y)
		capsule.SetCapsule(p, q, radius)
		a, b := Body{&box.Poly, pos, rot}, Body{&capsule.Poly, pos, rot}
		require.Equal(t, Contact(&a, &b, &slow), touching, "%v %v %v %v", half, p, q, radius)
		if !touching {
			continue
		}
		touches++
		// Between equally fast paths out either will do, so the normal is judged by its depth.
		require.InDelta(t, slow.Depth, fast.Depth, 1e-12, "%v %v %v %v", half, p, q, radius)
		require.InDelta(t, fast.Depth, a.Beyond(pos, fast.Normal)+b.Beyond(pos, fast.Normal.Neg()), 1e-12)
		if fast.Normal.Sub(slow.Normal).Len() < 1e-9 {
			require.Equal(t, slow.Count, fast.Count, "%v %v %v %v", half, p, q, radius)
			require.Less(t, fast.Points[0].Add(fast.Points[1]).Sub(slow.Points[0]).Sub(slow.Points[1]).Len(), 1e-9, "%v %v %v %v", half, p, q, radius)
		}
	}
	require.Greater(t, touches, 20000)
}

// Measure takes the general way, with no shortcut for a disc.
func TestDiscsAgreeWithTheGeneralGap(t *testing.T) {
	rng, touches := rand.New(rand.NewPCG(9, 9)), 0
	for i := range 40000 {
		number := numbers(rng, i%2 == 0)
		poly, radius := randomSmall(rng, 2, number), (2+number())/4
		if i%4 < 2 {
			*poly = Hull(poly.V[:2], (2+number())/4)
		}
		var circle Buffer
		circle.SetCircle(radius)
		a := Body{poly, vec{X: 3, Y: -7}, geom.NewRot(number() * float64(i%2))}
		b := Body{&circle.Poly, a.Pos.Add(vec{X: number(), Y: number()}), geom.Identity}
		var m geom.Manifold
		touching, sure := nearPoint(&a, &b, 0, false, &m)
		if !sure {
			continue
		}
		gap := Measure(&a, &b)
		require.Equal(t, gap.Sep <= 0, touching)
		if !touching {
			continue
		}
		touches++
		require.InDelta(t, -gap.Sep, m.Depth, 1e-12)
		require.InDelta(t, m.Depth, a.Beyond(a.Pos, m.Normal)+b.Beyond(a.Pos, m.Normal.Neg()), 1e-12)
		require.InDelta(t, m.Depth/2, a.Beyond(m.Points[0], m.Normal), 1e-12)
	}
	require.Greater(t, touches, 10000)
}

// A hull of a box's corners has none of the shortcuts that a box has.
func TestBoxesGiveWhatTheirCornersDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for i := range 20000 {
		number := numbers(rng, i%2 == 0)
		var fast, plain [2]Body
		for k := range fast {
			var box Buffer
			box.SetBox(3+number(), 3+number())
			corners := box.Poly
			corners.N = slices.Clone(corners.N)
			pos, rot := vec{X: number(), Y: number()}, geom.NewRot(number()*float64(i%2))
			fast[k], plain[k] = Body{&box.Poly, pos, rot}, Body{&corners, pos, rot}
		}
		if i%3 > 0 {
			fast[1].Poly = randomSmall(rng, 1, number)
			plain[1].Poly = fast[1].Poly
		}
		var got, want geom.Manifold
		require.Equal(t, Contact(&plain[0], &plain[1], &want), Contact(&fast[0], &fast[1], &got))
		require.Equal(t, want, got)
	}
}
