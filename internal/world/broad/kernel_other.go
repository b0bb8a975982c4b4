//go:build !amd64 || purego

package broad

import "github.com/carom/carom/internal/geometry/geom"

func overlapBox(n *node, r *geom.Rect) uint64 { return overlapBoxGo(n, r) }

func overlapNodes(a, b *node) uint64 { return overlapNodesGo(a, b) }

func overlapWithin(n *node) uint64 { return overlapWithinGo(n) }

func overlapProbes(nodes []node, block []probe, hits *[(probeBlock + 1) * width]hit) int {
	return overlapProbesGo(nodes, block, hits)
}

func gather(leaf *node, items, later *[width]uint32, b *Batch, wants *[Groups]uint64) {
	gatherGo(leaf, items, later, b, wants)
}

func locate(g *grid, boxes []geom.Rect, items, cells []uint32) { locateGo(g, boxes, items, cells) }

func enclose(parent *node, nodes []node, children []uint32) { encloseGo(parent, nodes, children) }

func nearBlock(o *occupancy, boxes []geom.Rect, groups []uint8, deferrable uint64) uint64 {
	return nearGo(o, boxes, groups, deferrable)
}

func bounds(n *node, r *geom.Rect) { boundsGo(n, r) }

func sweep(n *node, s *slab, lanes *arrivals) (first, second arrival) { return sweepGo(n, s, lanes) }

func distances(n *node, p *geom.Vec, lanes *arrivals) (first, second arrival) {
	return distancesGo(n, p, lanes)
}

func earliest(lanes *arrivals) (first, second arrival) { return earliestGo(lanes) }
