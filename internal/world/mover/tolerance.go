package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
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
)

// tolerancesFor returns the tolerances for a body of the given size, among
// coordinates up to the given magnitude.
func tolerancesFor(magnitude, size float64) geom.Tolerances {
	// A power of two stays the same from one frame to the next.
	const exponent = 0x7ff << 52
	tol := geom.TolerancesOf(float64(math.Float64frombits(math.Float64bits(geom.Max(magnitude, geom.Tiny))&exponent) * (geom.Rounding / 2)))
	if size > tol.Least && size < 64*tol.Least { // a body that is tiny for its place must still be larger than an unseen move
		tol.Least = max(size/64, tol.Least/2)
	}
	return tol
}

// footing returns how far the feet may be off a floor that the body stands on.
// A game that keeps positions in float32 rounds them by more, the farther they are from the origin.
func (m *Mover) footing() float64 {
	height, rounding := m.body.width(m.req.Up), float64(float32Rounding*m.req.Body.Pos.Reach())
	return max(float64(footing*height), min(rounding, float64(maxFooting*height))) + m.scene.Least
}
