package broad

import (
	"math"

	"github.com/carom/carom/internal/geom"
)

const width = 8

// A node holds eight boxes side by side, for vector instructions. The
// assembly kernels rely on the four arrays coming first, in this order.
type node struct {
	minX, minY, maxX, maxY [width]float64

	child [width]uint32 // item IDs in a leaf, node indexes above
	group [width]uint8  // in a leaf
	has   uint64        // the groups below
	wants uint64        // the groups that those pair with; valid in the newest tree only
	size  float32       // width plus height
	level uint8         // 0 for a leaf
	count uint8
}

func (n *node) box(lane int) geom.Rect {
	lane &= width - 1
	return geom.Rect{Min: geom.Vec{X: n.minX[lane], Y: n.minY[lane]}, Max: geom.Vec{X: n.maxX[lane], Y: n.maxY[lane]}}
}

func (n *node) setBox(lane int, r geom.Rect) {
	lane &= width - 1
	n.minX[lane], n.minY[lane], n.maxX[lane], n.maxY[lane] = r.Min.X, r.Min.Y, r.Max.X, r.Max.Y
}

// seal marks the lanes from count on as unused, with a box that overlaps nothing.
func (n *node) seal(count int) {
	n.count = uint8(count)
	for lane := count; lane < width; lane++ {
		n.setBox(lane, nothing)
	}
}

var nothing = geom.Rect{Min: geom.Vec{X: math.Inf(1), Y: math.Inf(1)}, Max: geom.Vec{X: math.Inf(-1), Y: math.Inf(-1)}}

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

func newSlab(box geom.Rect, delta geom.Vec, limit float64) slab {
	s := slab{lead: box.Max, trail: box.Min, limit: limit, nearY: 64}
	s.inverse = geom.Vec{X: invert(delta.X), Y: invert(delta.Y)}
	if s.inverse.X < 0 {
		s.lead.X, s.trail.X, s.nearX = s.trail.X, s.lead.X, s.nearX^128
	}
	if s.inverse.Y < 0 {
		s.lead.Y, s.trail.Y, s.nearY = s.trail.Y, s.lead.Y, s.nearY^128
	}
	return s
}

// invert keeps the result finite, so that no product with it is NaN.
func invert(d float64) float64 {
	if math.Abs(d) < 1e-200 {
		return 1e200
	}
	return 1 / d
}
