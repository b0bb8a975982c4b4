package geom

import (
	"math"
	"math/bits"
)

// Rot is a rotation. The zero Rot is not one.
type Rot struct{ Cos, Sin float64 }

// Identity is the rotation by 0.
var Identity = Rot{Cos: 1}

// NewRot returns the rotation by a finite angle, with the same bits on every target.
func NewRot(angle float64) Rot {
	if angle == 0 {
		return Rot{Cos: 1}
	}
	return sincos(angle)
}

// Apply returns v rotated.
func (r Rot) Apply(v Vec) Vec {
	return Vec{float64(r.Cos*v.X) - float64(r.Sin*v.Y), float64(r.Sin*v.X) + float64(r.Cos*v.Y)}
}

// Undo returns v rotated the other way.
func (r Rot) Undo(v Vec) Vec {
	return Vec{float64(r.Cos*v.X) + float64(r.Sin*v.Y), float64(r.Cos*v.Y) - float64(r.Sin*v.X)}
}

// Mul returns the rotation by the sum of both angles.
func (r Rot) Mul(s Rot) Rot {
	v := r.Apply(Vec{s.Cos, s.Sin})
	return Rot{v.X, v.Y}
}

// Inverse returns the rotation that undoes r.
func (r Rot) Inverse() Rot { return Rot{r.Cos, -r.Sin} }

// Span returns the half sizes of the box around a rotated box of half sizes h.
func (r Rot) Span(h Vec) Vec {
	c, s := math.Abs(r.Cos), math.Abs(r.Sin)
	return Vec{float64(c*h.X) + float64(s*h.Y), float64(s*h.X) + float64(c*h.Y)}
}

// A quarter turn in three parts. The first two have 33 bits, so their products
// with a count below 2^20 are exact.
const (
	quarter1 = 0x1921fb544p-32
	quarter2 = 0x85a308d3p-65
	quarter3 = math.Pi/2 - quarter1 - quarter2
)

var quarters = [4]Rot{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func sincos(angle float64) Rot {
	var count uint64
	var x float64
	if math.Abs(angle) < 1e6 {
		const round = 0x1.8p52 // adding it leaves the nearest integer in the low bits
		k := float64(angle*(2/math.Pi)) + round
		count, k = math.Float64bits(k), k-round
		x = angle - float64(k*quarter1) - float64(k*quarter2) - float64(k*quarter3)
	} else {
		count, x = reduceLarge(angle)
	}

	// Taylor series, whose remainders are below 2^-58 within an eighth of a
	// turn. Terms go in pairs to keep the chain of dependent operations short.
	z := float64(x * x)
	z2 := float64(z * z)
	z4 := float64(z2 * z2)
	sin := line(
		line(line(-1.0/6, 1.0/120, z), line(-1.0/5040, 1.0/362880, z), z2),
		line(line(-1.0/39916800, 1.0/6227020800, z), line(-1.0/1307674368000, 1.0/355687428096000, z), z2), z4)
	cos := line(
		line(line(-1.0/2, 1.0/24, z), line(-1.0/720, 1.0/40320, z), z2),
		line(line(-1.0/3628800, 1.0/479001600, z), line(-1.0/87178291200, 1.0/20922789888000, z), z2), z4)
	return quarters[count&3].Mul(Rot{line(1, cos, z), line(x, sin, float64(x*z))})
}

func line(a, b, x float64) float64 { return a + float64(b*x) }

// turnsPerRadian is the binary expansion of 1/2π, after one word of whole part.
var turnsPerRadian = [...]uint64{
	0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410,
	0x7f9458eaf7aef158, 0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf,
	0xba208d7d4baed121, 0x3a671c09ad17df90, 0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e,
	0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d, 0xd3d18fd9a797fa8b,
	0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742,
}

// reduceLarge splits an angle into quarter turns and a rest. Bits of 1/2π above
// a window give whole turns and those below it nothing, so 128 are enough.
func reduceLarge(angle float64) (count uint64, rest float64) {
	b := math.Float64bits(angle)
	mantissa := b&(1<<52-1) | 1<<52
	start := uint(b>>52&0x7ff) - (1075 - 64)
	w, shift := turnsPerRadian[start/64:], start%64
	high, low := w[0]<<shift|w[1]>>(64-shift), w[1]<<shift|w[2]>>(64-shift)
	carry, _ := bits.Mul64(mantissa, low)
	turn := mantissa*high + carry // in units of 2^-64 turns
	if angle < 0 {
		turn = -turn
	}
	count = (turn + 1<<61) >> 62
	return count, float64(float64(int64(turn-count<<62)) * (2 * math.Pi / (1 << 64)))
}
