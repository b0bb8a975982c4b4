package broad

import (
	"math/bits"
	"slices"

	"github.com/carom/carom/internal/geom"
)

// These are the box tests in plain Go. kernel_amd64.s holds their AVX2 twins.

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

// gatherGo fills the lanes of a leaf, and its groups, with items of a batch. Its
// twin also fetches the boxes of some later items.
func gatherGo(leaf *node, items, _ *[width]uint32, b *Batch, wants *[Groups]uint64) {
	gatherSome(leaf, items[:], b, wants)
}

func gatherSome(leaf *node, items []uint32, b *Batch, wants *[Groups]uint64) {
	leaf.has, leaf.wants = 0, 0
	for lane, i := range items {
		group := b.Groups[i] % Groups
		leaf.setBox(lane, b.Boxes[i])
		leaf.child[lane], leaf.group[lane] = b.IDs[i], group
		leaf.has |= 1 << group
		leaf.wants |= wants[group]
	}
}

// encloseGo fills lanes of a parent, and its groups, with one or more finished nodes, and notes their sizes.
func encloseGo(parent *node, nodes []node, children []uint32) {
	parent.has, parent.wants = 0, 0
	for lane, index := range children {
		var box geom.Rect
		child := &nodes[index]
		boundsGo(child, &box)
		child.size = float32(min((box.Max.X-box.Min.X)+(box.Max.Y-box.Min.Y), hugeSize))
		parent.setBox(lane, box)
		parent.child[lane], parent.has, parent.wants = index, parent.has|child.has, parent.wants|child.wants
	}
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

// sweepGo writes when the moving box reaches each lane, if in time, and takes the earliest.
func sweepGo(n *node, s *slab, lanes *arrivals) (first, second arrival) {
	nearX, farX, nearY, farY := &n.minX, &n.maxX, &n.minY, &n.maxY
	if s.inverse.X < 0 {
		nearX, farX = farX, nearX
	}
	if s.inverse.Y < 0 {
		nearY, farY = farY, nearY
	}
	for j := range width {
		enter := max((nearX[j]-s.lead.X)*s.inverse.X, (nearY[j]-s.lead.Y)*s.inverse.Y, 0)
		leave := min((farX[j]-s.trail.X)*s.inverse.X, (farY[j]-s.trail.Y)*s.inverse.Y, s.limit)
		lanes[j] = never ^ (never^arrivalAt(enter, j))&-arrival(bit(enter <= leave))
	}
	return earliestGo(lanes)
}

// earliestGo takes the earliest arrival out, and also says which will come next.
func earliestGo(lanes *arrivals) (first, second arrival) {
	first = slices.Min(lanes[:])
	lanes[first.lane()] = never
	return first, slices.Min(lanes[:])
}
