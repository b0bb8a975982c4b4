package space

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// OutOfReach reports whether two valid shapes are built in, fit in the space at
// any angle, and have bounding circles that are apart by far more than rounding.
func (t Torus) OutOfReach(a, b *narrow.Placed) bool {
	radiusA, radiusB := narrow.Radius(a.Shape), narrow.Radius(b.Shape)
	gap := b.Pos.Sub(a.Pos)
	if t.Wraps() {
		if 2*radiusA > t.Size.X || 2*radiusA > t.Size.Y || 2*radiusB > t.Size.X || 2*radiusB > t.Size.Y {
			return false
		}
		gap = geom.Vec{X: gapAround(gap.X, t.Size.X), Y: gapAround(gap.Y, t.Size.Y)}
	}
	const margin = 0x1p-30
	size := radiusA + radiusB + math.Abs(a.Pos.X) + math.Abs(a.Pos.Y) + math.Abs(b.Pos.X) + math.Abs(b.Pos.Y) + t.Size.X + t.Size.Y
	reach := radiusA + radiusB + float64(size*margin) + Slack(0)
	return gap.Dot(gap) > float64(reach*reach)
}

// gapAround returns the shorter way round for two coordinates that differ by d,
// and 0 if they are more than a lap apart.
func gapAround(d, size float64) float64 {
	d = math.Abs(d)
	return max(0, min(d, size-d))
}
