package broad

import (
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// build packs the items into t, from the leaves up. Neighbours on a Hilbert curve share a node.
func (c *curve) build(t *tree, b *Batch) {
	c.sort(b.Boxes)
	count := parents(len(b.IDs))
	total := count
	for level := count; level > 1; total += level {
		level = parents(level)
	}
	t.nodes, t.size, t.survey.done = grow.To(t.nodes, total), len(b.IDs), false
	for i := range count {
		t.nodes[i].gather(b, c.order[i*width:min((i+1)*width, t.size)], t.name)
	}
	for first, next := 0, count; next < total; next++ {
		children := t.nodes[first:min(first+width, count)]
		t.nodes[next].enclose(children, uint32(first))
		if first += len(children); first == count { // the next level is complete
			count = next + 1
		}
	}
	t.box = t.root().around()
}

// gather makes n a leaf of the named tree, with some items of a batch.
func (n *node) gather(b *Batch, items []uint32, name uint8) {
	ids, has := b.IDs, uint64(0)
	boxes, groups := b.Boxes[:len(ids)], b.Groups[:len(ids)]
	for lane, i := range items {
		n.setBox(lane, boxes[i])
		n.child[lane%width], n.group[lane%width] = ids[i], groups[i]
		has |= 1 << (groups[i] % Groups)
	}
	n.has, n.level, n.tree = has, 0, name
	n.seal(len(items))
}

// enclose makes n the parent of finished nodes, whose indexes start at first.
func (n *node) enclose(children []node, first uint32) {
	n.has, n.level = 0, children[0].level+1
	for lane := range children {
		n.setBox(lane, children[lane].around())
		n.child[lane], n.has = first+uint32(lane), n.has|children[lane].has
	}
	n.seal(len(children))
}

// around returns the box around all lanes.
func (n *node) around() geom.Rect {
	return geom.Rect{Min: geom.Vec{X: lowest(&n.minX), Y: lowest(&n.minY)}, Max: geom.Vec{X: highest(&n.maxX), Y: highest(&n.maxY)}}
}

func lowest(v *[width]float64) float64 {
	return geom.Min(geom.Min(geom.Min(v[0], v[1]), geom.Min(v[2], v[3])), geom.Min(geom.Min(v[4], v[5]), geom.Min(v[6], v[7])))
}

func highest(v *[width]float64) float64 {
	return -geom.Min(geom.Min(geom.Min(-v[0], -v[1]), geom.Min(-v[2], -v[3])), geom.Min(geom.Min(-v[4], -v[5]), geom.Min(-v[6], -v[7])))
}
