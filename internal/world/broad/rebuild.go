package broad

import (
	"math"

	"github.com/carom/carom/internal/base/parallel"
)

// A game mostly moves the same bodies in the same order at every step, and not
// far. The order that one step has sorted them in then serves the next few too,
// which saves up to a tenth of a step. Any order gives a correct tree. A stale
// one gives larger leaves, and that tells when to sort again.

const (
	// An order is used until the leaves are this much larger than they were after its sort.
	worn = 1.08
	// A tree whose leaves are this much larger takes longer to search than to build again.
	useless = 1.4
	// After a useless order, so many trees are sorted afresh before an old order is tried again.
	pause = 32
)

// A keptOrder is the order of the items of the newest tree.
type keptOrder struct {
	order  []uint32
	fresh  float64 // the size of the leaves just after the sort
	usable bool
	wait   int // how many trees are still to be sorted, after a useless order
}

// rebuild is build for the tree that each step makes anew.
func (x *Index) rebuild(t *tree, b *Batch, workers *parallel.Workers) {
	k := &x.kept
	if k.usable && len(k.order) == len(b.IDs) {
		x.pack(t, b, k.order, workers)
		size := x.leafSize(t)
		if size <= useless*k.fresh {
			k.usable = size <= worn*k.fresh
			return
		}
		k.wait = pause
	}
	k.order, x.builder.order = x.builder.order, k.order // the sort borrows its memory
	x.build(t, b, workers)
	k.order, x.builder.order = x.builder.order, k.order
	k.wait = max(0, k.wait-1)
	k.fresh, k.usable = x.leafSize(t), k.wait == 0
}

// leafSize returns the typical size of the leaves of t, from a sample of them. It
// is about their geometric mean, which a few huge ones do not rule.
func (x *Index) leafSize(t *tree) float64 {
	const sample = 128
	leaves := t.nodes[:parents(t.size)]
	// The bits of a float are roughly its logarithm.
	var sum, count uint64
	for i := 0; i < len(leaves); i += 1 + len(leaves)/sample {
		sum += uint64(math.Float32bits(x.nodes[leaves[i]].size))
		count++
	}
	return float64(math.Float32frombits(uint32(sum / count)))
}
