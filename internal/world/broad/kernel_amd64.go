//go:build !purego

package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/base/simd"
	"github.com/carom/carom/internal/geometry/geom"
)

// Each kernel jumps to its Go twin when this is false.
var useAVX2 = simd.Usable() //nolint:unused // read by the assembly

//go:noescape
func overlapBox(n *node, r *geom.Rect) uint64

//go:noescape
func overlapNodes(a, b *node) uint64

//go:noescape
func overlapWithin(n *node) uint64

//go:noescape
func overlapProbes(nodes []node, block []probe, hits *[(probeBlock + 1) * width]hit) int

//go:noescape
func gather(leaf *node, items, later *[width]uint32, b *Batch, wants *[Groups]uint64)

//go:noescape
func locate(on *grid, boxes []geom.Rect, items, cells []uint32)

//go:noescape
func enclose(parent *node, nodes []node, children []uint32)

//go:noescape
func nearBlock(o *occupancy, boxes []geom.Rect, groups []uint8, deferrable uint64) uint64

var sizeLimit float64 = hugeSize //nolint:unused // read by the assembly

// lanesOf lists the set bits of each mask.
var lanesOf = func() (table [1 << width][width]uint8) { //nolint:unused // read by the assembly
	for mask := range table {
		for i, rest := 0, uint(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			table[mask][i] = uint8(bits.TrailingZeros(rest))
		}
	}
	return table
}()

//go:noescape
func bounds(n *node, r *geom.Rect)

//go:noescape
func sweep(n *node, s *slab, lanes *arrivals) (first, second arrival)

//go:noescape
func distances(n *node, p *geom.Vec, lanes *arrivals) (first, second arrival)

//go:noescape
func earliest(lanes *arrivals) (first, second arrival)
