package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// These are the box tests in plain Go. The assembly file beside this has their
// AVX2 twins. They take no branch on a comparison, which could not be
// predicted, and their loops over lanes are written out, since every jump is
// dear in WebAssembly.

// bit turns a comparison into a number. The compiler makes no branch of it.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// overlapBoxGo sets bit j if r overlaps lane j.
func overlapBoxGo(n *node, r *geom.Rect) uint64 {
	minX, minY, maxX, maxY := r.Min.X, r.Min.Y, r.Max.X, r.Max.Y
	lane := func(j int) uint64 {
		return (bit(n.minX[j] <= maxX) & bit(n.minY[j] <= maxY) & bit(minX <= n.maxX[j]) & bit(minY <= n.maxY[j])) << j
	}
	return lane(0) | lane(1) | lane(2) | lane(3) | lane(4) | lane(5) | lane(6) | lane(7)
}

// overlapNodesGo sets bit 8i+j if lane i of a overlaps lane j of b.
func overlapNodesGo(a, b *node) (mask uint64) {
	var around geom.Rect
	boundsGo(b, &around)
	for near := overlapBoxGo(a, &around); near != 0; near &= near - 1 {
		i := bits.TrailingZeros64(near)
		box := a.box(i)
		mask |= overlapBoxGo(b, &box) << (width * i)
	}
	return mask
}

// overlapWithinGo sets bit 8i+j if lane i overlaps a later lane j.
func overlapWithinGo(n *node) uint64 {
	pair := func(i, j int) uint64 {
		return (bit(n.minX[j] <= n.maxX[i]) & bit(n.minY[j] <= n.maxY[i]) & bit(n.minX[i] <= n.maxX[j]) & bit(n.minY[i] <= n.maxY[j])) << (width*i + j)
	}
	return pair(0, 1) | pair(0, 2) | pair(0, 3) | pair(0, 4) | pair(0, 5) | pair(0, 6) | pair(0, 7) |
		pair(1, 2) | pair(1, 3) | pair(1, 4) | pair(1, 5) | pair(1, 6) | pair(1, 7) |
		pair(2, 3) | pair(2, 4) | pair(2, 5) | pair(2, 6) | pair(2, 7) |
		pair(3, 4) | pair(3, 5) | pair(3, 6) | pair(3, 7) |
		pair(4, 5) | pair(4, 6) | pair(4, 7) |
		pair(5, 6) | pair(5, 7) |
		pair(6, 7)
}

// overlapProbesGo lists the lanes that each probe overlaps, and returns how
// many. It may write a node's width past them.
func overlapProbesGo(nodes []node, block []probe, hits *[(probeBlock + 1) * width]hit) (count int) {
	for i, p := range block {
		box := nodes[p.lane/width].box(int(p.lane % width))
		for mask := overlapBoxGo(&nodes[p.target], &box); mask != 0; mask &= mask - 1 {
			hits[count] = hit(i*width + bits.TrailingZeros64(mask))
			count++
		}
	}
	return count
}

// boundsGo writes the box around all lanes.
func boundsGo(n *node, r *geom.Rect) {
	r.Min = geom.Vec{X: lowest(&n.minX), Y: lowest(&n.minY)}
	r.Max = geom.Vec{X: highest(&n.maxX), Y: highest(&n.maxY)}
}

func lowest(v *[width]float64) float64 {
	return geom.Min(geom.Min(geom.Min(v[0], v[1]), geom.Min(v[2], v[3])), geom.Min(geom.Min(v[4], v[5]), geom.Min(v[6], v[7])))
}

func highest(v *[width]float64) float64 {
	return -geom.Min(geom.Min(geom.Min(-v[0], -v[1]), geom.Min(-v[2], -v[3])), geom.Min(geom.Min(-v[4], -v[5]), geom.Min(-v[6], -v[7])))
}
