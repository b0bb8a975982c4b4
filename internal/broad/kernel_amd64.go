//go:build !purego

package broad

import (
	"golang.org/x/sys/cpu"

	"github.com/carom/carom/internal/geom"
)

// Each kernel jumps to its Go twin when this is false.
var useAVX2 = cpu.X86.HasAVX2 //nolint:unused // read by the assembly

//go:noescape
func overlapBox(n *node, r *geom.Rect) uint64

//go:noescape
func overlapNodes(a, b *node) uint64

//go:noescape
func bounds(n *node, r *geom.Rect)

//go:noescape
func sweep(n *node, s *slab, when *[width]float64) uint64
