package broad

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// An arrival is when a query reaches a lane of a node. It is the bits of a float
// that is not negative, which order as the float does, with the lane in place of
// the last three. So the least of a node's arrivals also says which lane is next.
type arrival uint64

type arrivals [width]arrival

const never arrival = 0x7ff << 52 // infinity

func arrivalAt(time float64, lane int) arrival {
	return arrival(math.Float64bits(math.Abs(time))&^(width-1) | uint64(lane))
}

func (a arrival) lane() int { return int(a % width) }

// A slab is a moving box, prepared for tests against nodes. The assembly
// kernel relies on its layout.
type slab struct {
	lead, trail geom.Vec // the corners that arrive first and leave last
	inverse     geom.Vec // of the motion
	limit       float64  // the latest time of interest
	// Byte offsets into a node of the planes that are reached first. The
	// other plane of each axis lies at the offset xor 128.
	nearX, nearY uint64
}

// aim prepares for box to move by delta. It chooses corners by index and not by
// a branch, since the direction of the next ray cannot be predicted.
func (s *slab) aim(box geom.Rect, delta geom.Vec, limit float64) {
	s.inverse, s.limit = geom.Vec{X: invert(delta.X), Y: invert(delta.Y)}, limit
	backX, backY := math.Float64bits(s.inverse.X)>>63, math.Float64bits(s.inverse.Y)>>63
	xs, ys := [2]float64{box.Max.X, box.Min.X}, [2]float64{box.Max.Y, box.Min.Y}
	s.lead, s.trail = geom.Vec{X: xs[backX], Y: ys[backY]}, geom.Vec{X: xs[1-backX], Y: ys[1-backY]}
	s.nearX, s.nearY = 128*backX, 64+128*backY
}

// invert keeps the result finite, so that no product with it is NaN.
func invert(d float64) float64 {
	if math.Abs(d) < 1e-200 {
		return 1e200
	}
	return 1 / d
}
