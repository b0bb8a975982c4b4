package broad

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

const width = 8

// A node holds eight boxes side by side, for vector instructions. The
// assembly kernels rely on the four arrays coming first, in this order.
type node struct {
	minX, minY, maxX, maxY [width]float64

	child [width]uint32 // item IDs in a leaf, node indexes above
	group [width]uint8  // in a leaf
	has   uint64        // the groups below
	level uint8         // 0 for a leaf
	count uint8
	tree  uint8    // its name, in a leaf
	_     [13]byte // up to five cache lines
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
