package convex

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

// randomSmall returns a polygon of least to small vertices. On a grid, faces tie and zeros come up.
func randomSmall(rng *rand.Rand, least int, draw func() float64) *Poly {
	for {
		if buf := new(Buffer); rng.IntN(6) == 0 {
			buf.SetBox(math.Abs(draw()), math.Abs(draw()))
			if len(buf.V) >= least {
				return &buf.Poly
			}
		}
		points := make([]vec, 2+rng.IntN(30))
		for i := range points {
			points[i] = vec{X: draw(), Y: draw()}
		}
		if p := Hull(points, 0); len(p.V) >= least && len(p.V) <= small {
			return &p
		}
	}
}

func bitsOf(numbers ...float64) (bits []uint64) {
	for _, x := range numbers {
		bits = append(bits, math.Float64bits(x))
	}
	return bits
}

func TestKernelsGiveTheBitsOfTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	onGrid := func() float64 { return float64(rng.IntN(5) - 2) }
	quarters := []geom.Rot{{Cos: 1}, {Sin: 1}, {Cos: -1}, geom.Identity.Inverse()}
	for i := range 20_000 {
		draw, rot := onGrid, quarters[rng.IntN(4)]
		if i%2 == 0 {
			draw, rot = rng.NormFloat64, geom.NewRot(7*rng.Float64())
		}
		p, other, off := randomSmall(rng, 3, draw), randomSmall(rng, 2, draw), vec{X: draw(), Y: draw()}

		fast, plain := turnedBox(p, rot), turnedBoxGo(p, rot)
		require.Equal(t, bitsOf(plain.Min.X, plain.Min.Y, plain.Max.X, plain.Max.Y), bitsOf(fast.Min.X, fast.Min.Y, fast.Max.X, fast.Max.Y))

		face, sep := smallFace(p, other, rot, off)
		wantFace, wantSep := smallFaceGo(p, other, rot, off)
		require.Equal(t, wantFace, face)
		require.Equal(t, bitsOf(wantSep), bitsOf(sep))

		face, sep = faceToward(p, off)
		wantFace, wantSep = faceTowardGo(p, off)
		require.Equal(t, wantFace, face)
		require.Equal(t, bitsOf(wantSep), bitsOf(sep))
	}
}
