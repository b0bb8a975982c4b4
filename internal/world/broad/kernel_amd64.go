//go:build !purego

package broad

import (
	"github.com/carom/carom/internal/base/simd"
	"github.com/carom/carom/internal/geometry/geom"
)

// Each kernel jumps to its Go twin when this is false.
var useAVX2 = simd.Usable() //nolint:unused // read by the assembly

//go:noescape
func overlapBox(n *node, r *geom.Rect) uint64

//go:noescape
func overlapProbes(nodes []node, boxes []geom.Rect, block []probe, hits *[(probeBlock + 1) * width]hit) int

//go:noescape
func sweep(n *node, s *slab, lanes *arrivals) (first, second arrival)

//go:noescape
func distances(n *node, p *geom.Vec, lanes *arrivals) (first, second arrival)

//go:noescape
func earliest(lanes *arrivals) (first, second arrival)

//go:noescape
func addSmall(r *rows, boxes []geom.Rect, items []uint32, flags uint64) int

//go:noescape
func scan(boxes, keys *window, lap uint64) (hits, more uint64)
