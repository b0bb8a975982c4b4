package geom

import "math"

// Rounding is the share of a coordinate's size that may be put down to rounding.
const Rounding = 0x1p-44

// Tolerance returns the distance that may be due to rounding between two shapes,
// each given by its position and the size of its own coordinates.
func Tolerance(a Vec, reachA float64, b Vec, reachB float64) float64 {
	// Magnitudes order as their bits do, and integers compare faster.
	size := func(x float64) uint64 { return math.Float64bits(x) << 1 }
	most := max(size(a.X), size(a.Y), size(reachA), size(b.X), size(b.Y), size(reachB), size(Tiny))
	return float64(math.Float64frombits(most>>1) * Rounding)
}

// Tolerances are the small lengths of a query. They follow the size of its
// coordinates, so that a level works the same at any scale and distance.
type Tolerances struct {
	// Crack is how far a computed point may be from where it was meant to be. Two
	// solids that are placed to abut may be this far apart.
	Crack float64
	// Skin is how deep two shapes may overlap and still only touch. That lets one
	// slide along the other, and enter a gap that just fits.
	Skin float64
	// Margin is how far apart two things may be and still count as at one place.
	Margin float64
	// Least is a move that is too small to see, and far more than rounding.
	Least float64
}

// TolerancesOf returns the lengths that go with a skin, which is mostly a [Tolerance].
func TolerancesOf(skin float64) Tolerances {
	return Tolerances{Crack: float64(skin / 16), Skin: skin, Margin: float64(4 * skin), Least: float64(1024 * skin)}
}

// These are sines of small angles.
const (
	// Parallel is the angle within which two faces have one direction.
	Parallel = 0x1p-30
	// Glancing is the angle within which a motion or a face may be meant to run along a face.
	Glancing = 0x1p-20
)

// SameDirection reports whether two unit vectors are [Parallel], and point the same way.
func SameDirection(a, b Vec) bool {
	return math.Abs(a.X-b.X) <= Parallel && math.Abs(a.Y-b.Y) <= Parallel
}
