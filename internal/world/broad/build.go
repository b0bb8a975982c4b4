package broad

import "github.com/carom/carom/internal/base/parallel"

// A builder is the state of planting one tree.
type builder struct {
	curve
	batch *Batch
	tree  *tree
}

// plant packs the items into a new tree, neighbours on a Hilbert curve
// sharing a node. It returns nil if there are none.
func (x *Index) plant(b *Batch, workers *parallel.Team) *tree {
	n := len(b.IDs)
	if n == 0 {
		return nil
	}
	t := x.newTree(n)
	x.build.batch, x.build.tree = b, t
	x.build.sort(b.Boxes, workers)
	x.house(b.IDs, t.name)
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
	return t
}

func (x *Index) house(ids []uint32, name uint8) {
	home := x.home
	for _, id := range ids {
		home[id] = name
	}
}

func (x *Index) fillBottom(task int) {
	t, order := x.build.tree, x.build.order
	lo, hi := parallel.Span(task, len(order))
	for at := lo; at < hi; at += width {
		x.fillLeaf(&x.nodes[t.nodes[at/width]], order[at:])
	}
	if leaves := parents(len(order)); leaves > 1 {
		x.fillLevel(t.nodes[leaves+lo/(width*width):], t.nodes[lo/width:parents(hi)])
	}
}

// lookAhead is how many leaves early their memory is asked for.
const lookAhead = 4

// fillLeaf takes the first items.
func (x *Index) fillLeaf(leaf *node, items []uint32) {
	if len(items) >= (lookAhead+1)*width {
		gather(leaf, (*[width]uint32)(items), (*[width]uint32)(items[lookAhead*width:]), x.build.batch, &x.Wants)
	} else {
		gatherSome(leaf, items[:min(width, len(items))], x.build.batch, &x.Wants)
	}
	leaf.level, leaf.tree = 0, x.build.tree.name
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
