package broad

import "github.com/carom/carom/internal/base/parallel"

// A builder is the state of building one tree.
type builder struct {
	curve
	batch *Batch
	tree  *tree
	items []uint32 // indexes into the batch, in the order of the leaves
}

// build packs the items into the nodes of t. Neighbours on a Hilbert curve share a node.
func (x *Index) build(t *tree, b *Batch, workers *parallel.Workers) {
	x.builder.sort(b.Boxes, workers)
	x.pack(t, b, x.builder.order, workers)
}

// pack fills the nodes of t, from the leaves up, with the items in the given order.
func (x *Index) pack(t *tree, b *Batch, order []uint32, workers *parallel.Workers) {
	n := len(order)
	x.builder.batch, x.builder.tree, x.builder.items = b, t, order
	// A task's items fill whole nodes on the two lowest levels.
	parallel.Do(workers, parallel.Tasks(n), x, (*Index).fillBottom)

	level, count := t.nodes[parents(n):], parents(parents(n))
	for len(level) > count {
		x.fillLevel(level[count:], level[:count])
		level, count = level[count:], parents(count)
	}
	var above node
	enclose(&above, x.nodes, t.nodes[len(t.nodes)-1:])
	t.box = above.box(0)
}

// fillBottom fills the leaves of one task, and their parents.
func (x *Index) fillBottom(task int) {
	t, order := x.builder.tree, x.builder.items
	lo, hi := parallel.Span(task, len(order))
	for at := lo; at < hi; at += width {
		x.fillLeaf(&x.nodes[t.nodes[at/width]], order[at:])
	}
	if leaves := parents(len(order)); leaves > 1 {
		x.fillLevel(t.nodes[leaves+lo/(width*width):], t.nodes[lo/width:parents(hi)])
	}
}

// lookAhead is how many leaves ahead of its work a kernel prefetches.
const lookAhead = 4

// fillLeaf fills a leaf with the first of the items, which are indexes into the batch.
func (x *Index) fillLeaf(leaf *node, items []uint32) {
	if len(items) >= (lookAhead+1)*width {
		gather(leaf, (*[width]uint32)(items), (*[width]uint32)(items[lookAhead*width:]), x.builder.batch, &x.Wants)
	} else {
		gatherSome(leaf, items[:min(width, len(items))], x.builder.batch, &x.Wants)
	}
	leaf.level, leaf.tree = 0, x.builder.tree.name
	leaf.seal(min(width, len(items)))
}

// fillLevel fills as many of the nodes in level as it takes to hold children.
func (x *Index) fillLevel(level, children []uint32) {
	for i := range parents(len(children)) {
		parent, own := &x.nodes[level[i]], children[i*width:min(len(children), (i+1)*width)]
		enclose(parent, x.nodes, own)
		parent.level = x.nodes[own[0]].level + 1
		parent.seal(len(own))
	}
}
