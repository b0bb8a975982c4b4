package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// BoxPoint is the fast path of Distance, with the same bits, for a box of half
// sizes half and a point in its coordinates. It is not sure of a point on the surface.
func BoxPoint(half, point vec) (distance float64, sure bool) {
	gap := point.Abs().Sub(half)
	farther, nearer := geom.Max(gap.X, gap.Y), geom.Min(gap.X, gap.Y)
	slack := float64((half.X+half.Y)*geom.Rounding) + geom.Tiny
	if math.Abs(farther) <= slack || geom.Min(half.X, half.Y) < geom.Tiny {
		return 0, false
	}
	if nearer > 0 {
		return gap.Len(), true
	}
	return geom.Max(farther, 0), true
}
