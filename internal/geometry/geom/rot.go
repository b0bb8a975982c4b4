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

// An angle is split into ticks, of which a turn has 256, and a small rest.
const (
	tickBits = 8
	tick     = 2 * math.Pi / (1 << tickBits)

	// A tick in three parts. The first two have 33 bits, so their products with
	// a count below 2^20 are exact.
	tick1 = 0x1921fb544p-38
	tick2 = 0x85a308d3p-71
	tick3 = tick - tick1 - tick2
)

func sincos(angle float64) Rot {
	const round = 0x1.8p52 // adding it leaves the nearest integer in the low bits
	k := float64(angle*(1/tick)) + round
	count, k := math.Float64bits(k), k-round
	x := angle - float64(k*tick1) - float64(k*tick2) - float64(k*tick3)
	if math.Abs(k) >= 1<<20 {
		count, x = reduceLarge(angle)
	}

	// Taylor series, whose remainders are below 2^-65 within half a tick. The 1
	// of the cosine is added last, so that it rounds once.
	z := float64(x * x)
	sin := line(x, line(-1.0/6, line(1.0/120, -1.0/5040, z), z), float64(x*z))
	cos := float64(z * line(-1.0/2, line(1.0/24, -1.0/720, z), z))
	base := ticks[count%(1<<tickBits)]
	turned := base.Mul(Rot{cos, sin})
	return Rot{base.Cos + turned.Cos, base.Sin + turned.Sin}
}

// ticks has the rotation by each count of ticks.
var ticks = func() (table [1 << tickBits]Rot) {
	const quarter = len(table) / 4
	for i := range table {
		if i < quarter {
			table[i] = Rot{sines[quarter-i], sines[i]}
		} else {
			table[i] = Rot{0 - table[i-quarter].Sin, table[i-quarter].Cos}
		}
	}
	return table
}()

// sines has the sine of each tick of a quarter turn, correctly rounded.
var sines = [...]float64{
	0, 0.024541228522912288, 0.049067674327418015, 0.07356456359966743, 0.0980171403295606,
	0.1224106751992162, 0.14673047445536175, 0.17096188876030122, 0.19509032201612828, 0.2191012401568698,
	0.2429801799032639, 0.26671275747489837, 0.2902846772544624, 0.31368174039889146, 0.33688985339222005,
	0.35989503653498817, 0.3826834323650898, 0.40524131400498986, 0.4275550934302821, 0.4496113296546066,
	0.47139673682599764, 0.49289819222978404, 0.5141027441932218, 0.5349976198870973, 0.5555702330196022,
	0.5758081914178453, 0.5956993044924334, 0.6152315905806268, 0.6343932841636455, 0.6531728429537768,
	0.6715589548470184, 0.6895405447370669, 0.7071067811865476, 0.7242470829514669, 0.7409511253549591,
	0.7572088465064846, 0.773010453362737, 0.7883464276266062, 0.8032075314806449, 0.8175848131515837,
	0.8314696123025452, 0.8448535652497071, 0.8577286100002721, 0.8700869911087115, 0.881921264348355,
	0.8932243011955153, 0.9039892931234433, 0.9142097557035307, 0.9238795325112867, 0.9329927988347388,
	0.9415440651830208, 0.9495281805930367, 0.9569403357322088, 0.9637760657954398, 0.970031253194544,
	0.9757021300385286, 0.9807852804032304, 0.9852776423889412, 0.989176509964781, 0.99247953459871,
	0.9951847266721969, 0.9972904566786902, 0.9987954562051724, 0.9996988186962042, 1,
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

// reduceLarge splits an angle into ticks and a rest. Bits of 1/2π above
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
	const shiftToTicks = 64 - tickBits
	count = (turn + 1<<(shiftToTicks-1)) >> shiftToTicks
	return count, float64(float64(int64(turn-count<<shiftToTicks)) * (2 * math.Pi / (1 << 64)))
}
