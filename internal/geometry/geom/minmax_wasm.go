package geom

import "math"

// Min gives the bits of the built-in min, with no call and no branch. The
// built-in's calls took a fifth of a step of hulls under Node.
func Min(a, b float64) float64 {
	x, y := math.Float64bits(a), math.Float64bits(b)
	if a < b {
		y = x
	}
	if b < a {
		x = y
	}
	// If neither is less, this picks the negative of two zeros, and keeps a NaN.
	return math.Float64frombits(x | y)
}

// Max is to max what [Min] is to min.
func Max(a, b float64) float64 { return -Min(-a, -b) }
