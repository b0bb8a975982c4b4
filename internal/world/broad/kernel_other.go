//go:build !amd64 || purego

package broad

import "github.com/carom/carom/internal/geometry/geom"

func overlapBox(n *node, r *geom.Rect) uint64 { return overlapBoxGo(n, r) }

func overlapProbes(nodes []node, boxes []geom.Rect, block []probe, hits *[(probeBlock + 1) * width]hit) int {
	return overlapProbesGo(nodes, boxes, block, hits)
}

func sweep(n *node, s *slab, lanes *arrivals) (first, second arrival) { return sweepGo(n, s, lanes) }

func distances(n *node, p *geom.Vec, lanes *arrivals) (first, second arrival) {
	return distancesGo(n, p, lanes)
}

func earliest(lanes *arrivals) (first, second arrival) { return earliestGo(lanes) }

func addSmall(r *rows, boxes []geom.Rect, items []uint32, flags uint64) int {
	return addSmallGo(r, boxes, items, flags)
}

func scan(boxes, keys *window, lap uint64) (hits, more uint64) { return scanGo(boxes, keys, lap) }
