package broad

import "github.com/carom/carom/internal/geometry/geom"

// These are the loops that build a tree, in plain Go. The assembly file beside this has their AVX2 twins.

// locateGo writes the cell of each item's box. Its twin takes a multiple of width.
func locateGo(g *grid, boxes []geom.Rect, items, cells []uint32) {
	origin, scale, shift := g.origin, g.scale, g.shift&31
	for k, i := range items {
		box := &boxes[i]
		p := box.Min.Add(box.Max).Sub(origin).Scale(scale)
		cells[k] = hilbert(onGrid(p.X), onGrid(p.Y)) >> shift
	}
}

// onGrid clamps. Past the range of an int32 the side may be wrong, which costs only speed.
func onGrid(x float64) uint32 { return uint32(min(max(int32(x), 0), 1<<axisBits-1)) }

// gatherGo fills the lanes of a leaf, and its groups, with items of a batch.
func gatherGo(leaf *node, items *[width]uint32, b *Batch) { gatherSome(leaf, items[:], b) }

func gatherSome(leaf *node, items []uint32, b *Batch) {
	leaf.has = 0
	for lane, i := range items {
		group := b.Groups[i] % Groups
		leaf.setBox(lane, b.Boxes[i])
		leaf.child[lane], leaf.group[lane] = b.IDs[i], group
		leaf.has |= 1 << group
	}
}

// encloseGo fills lanes of a parent, and its groups, with one or more finished nodes, whose indexes start at first.
func encloseGo(parent *node, children []node, first uint32) {
	parent.has = 0
	for lane := range children {
		parent.setBox(lane, children[lane].around())
		parent.child[lane], parent.has = first+uint32(lane), parent.has|children[lane].has
	}
}
