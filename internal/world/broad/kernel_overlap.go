package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// These are the box tests in plain Go. The assembly file beside this has their AVX2 twins.

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// overlapBoxGo sets bit j if r overlaps lane j.
func overlapBoxGo(n *node, r *geom.Rect) (mask uint64) {
	minX, minY, maxX, maxY := r.Min.X, r.Min.Y, r.Max.X, r.Max.Y
	for j := width - 1; j >= 0; j-- {
		mask = mask<<1 | bit(n.minX[j] <= maxX)&bit(n.minY[j] <= maxY)&bit(minX <= n.maxX[j])&bit(minY <= n.maxY[j])
	}
	return mask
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
func overlapWithinGo(n *node) (mask uint64) {
	for i := range width - 1 {
		box := n.box(i)
		mask |= overlapBoxGo(n, &box) >> (i + 1) << (width*i + i + 1)
	}
	return mask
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
	lowest := func(v *[width]float64) float64 { return min(min(v[0], v[1], v[2], v[3]), min(v[4], v[5], v[6], v[7])) }
	highest := func(v *[width]float64) float64 {
		return -min(min(-v[0], -v[1], -v[2], -v[3]), min(-v[4], -v[5], -v[6], -v[7]))
	}
	r.Min = geom.Vec{X: lowest(&n.minX), Y: lowest(&n.minY)}
	r.Max = geom.Vec{X: highest(&n.maxX), Y: highest(&n.maxY)}
}
