package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A tolerance holds the small lengths of a scene. They follow the size of its
// coordinates, so that a level works the same at any scale and distance.
type tolerance struct {
	// skin is how deep the body may be in a solid and still only touch it. That
	// lets it cross seams, and enter a gap that just fits.
	skin float64
	// least is a move that is too small to see, and far more than rounding.
	least float64
}

// These are multiples of the skin.
const (
	// touchingGap is how far from a solid the body may be and still touch it.
	touchingGap = 2
	// bodyThickness is added to each side of a body that has no width, which
	// could otherwise go down a seam while it only touches the solids beside it.
	// The body keeps it while the skin grows, until it is down to leastThickness.
	bodyThickness, leastThickness = 128, 8
	// dotThickness does the same for a point that probes the solids. It is
	// less, so that such a point in a body of no width is clear of what the body touches.
	dotThickness = 2
	leastMove    = 1024
)

const (
	// footing is the share of its height by which a body's feet may be off a
	// floor that it is said to stand on. Far from the origin it grows, up to maxFooting.
	footing, maxFooting = 1e-5, 0.01
	// float32Rounding is how far a trip through float32 can take a body into a
	// floor, as a share of its coordinates: half a unit in the last place for each of the two.
	float32Rounding = 0x1p-23
	// angleRounding is the angle by which two directions that are meant to be the same may differ.
	angleRounding = 0x1p-48
	// flatAngle is the angle within which two faces lie flat against each other.
	flatAngle = 0x1p-20
)

// toleranceFor returns the tolerance for a body of the given size, among
// coordinates up to the given magnitude.
func toleranceFor(magnitude, size float64) tolerance {
	// A power of two stays the same from one frame to the next.
	const exponent = 0x7ff << 52
	skin := float64(math.Float64frombits(math.Float64bits(max(magnitude, geom.Tiny))&exponent) * (geom.Rounding / 2))
	least := float64(leastMove * skin)
	if size > least {
		least = max(min(least, size/64), 4*bodyThickness*skin)
	}
	return tolerance{skin, least}
}
