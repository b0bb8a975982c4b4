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
		leaf, items := &t.nodes[i], c.order[i*width:]
		if len(items) >= width {
			gather(leaf, (*[width]uint32)(items), b)
		} else {
			gatherSome(leaf, items, b)
		}
		leaf.level, leaf.tree = 0, t.name
		leaf.seal(min(width, len(items)))
	}
	for first, next := 0, count; next < total; next++ {
		parent, children := &t.nodes[next], t.nodes[first:min(first+width, count)]
		enclose(parent, children, uint32(first))
		parent.level = children[0].level + 1
		parent.seal(len(children))
		if first += len(children); first == count { // the next level is complete
			count = next + 1
		}
	}
	t.box = t.root().around()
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
