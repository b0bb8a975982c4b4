package geom

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// bigPi is π to 1400 bits, by Machin's formula.
func bigPi() *big.Float {
	arccot := func(n int64) *big.Int {
		sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), 1400)
		term.Quo(term, big.NewInt(n))
		for k := int64(1); term.Sign() != 0; k += 2 {
			sum.Add(sum, new(big.Int).Quo(term, big.NewInt(k)))
			term.Quo(term, big.NewInt(-n*n))
		}
		return sum
	}
	quarter := new(big.Int).Sub(new(big.Int).Lsh(arccot(5), 2), arccot(239))
	return new(big.Float).SetMantExp(new(big.Float).SetInt(quarter), 2-1400)
}

func TestNewRotIsAccurateForAnyAngle(t *testing.T) {
	turn := new(big.Float).SetMantExp(bigPi(), 1)
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 20_000 {
		angle := math.Ldexp(2*rng.Float64()-1, rng.IntN([]int{6, 24, 1024}[i%3]))
		x := new(big.Float).SetPrec(1400).SetFloat64(angle)
		turns, _ := new(big.Float).Quo(x, turn).Int(nil)
		x.Sub(x, new(big.Float).Mul(turn, new(big.Float).SetInt(turns)))
		high, _ := x.Float64()
		low, _ := x.Sub(x, big.NewFloat(high)).Float64()
		sin, cos := math.Sincos(high)
		r := NewRot(angle)
		require.InDelta(t, sin+low*cos, r.Sin, 4e-16, "sin %v", angle)
		require.InDelta(t, cos-low*sin, r.Cos, 4e-16, "cos %v", angle)
	}
	assert.Equal(t, Identity, NewRot(0))
	assert.Equal(t, Rot{1, 1e-200}, NewRot(1e-200))
}

func TestUnitOfAnyLength(t *testing.T) {
	for _, scale := range []float64{5e-324, 1e-200, 1, 1e200, 1e307} {
		u := Vec{3 * scale, -4 * scale}.Unit()
		assert.InDelta(t, 0, u.Sub(Vec{0.6, -0.8}).Len(), 3e-16, "scale %g", scale)
	}
	assert.Zero(t, Vec{}.Unit())
}

func TestOrientIsExact(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	diff := func(x, y float64) *big.Rat {
		return new(big.Rat).Sub(new(big.Rat).SetFloat64(x), new(big.Rat).SetFloat64(y))
	}
	for range 5000 {
		scale := math.Pow(10, float64(rng.IntN(140)-85))
		start, dir := Vec{float64(rng.IntN(9)), float64(rng.IntN(9))}, Vec{float64(rng.IntN(9)), float64(rng.IntN(9))}
		onLine := func() Vec { return start.AddScaled(dir, float64(rng.IntN(50))/10).Scale(scale) }
		a, b, c := onLine(), onLine(), onLine()
		left, right := new(big.Rat).Mul(diff(b.X, a.X), diff(c.Y, a.Y)), new(big.Rat).Mul(diff(b.Y, a.Y), diff(c.X, a.X))
		require.Equal(t, left.Cmp(right), Orient(a, b, c), "%v %v %v", a, b, c)
	}
}
