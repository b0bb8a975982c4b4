package broad

import (
	"math/bits"
	"sync/atomic"

	"github.com/carom/carom/internal/geom"
)

// A Pair is the IDs of two items whose boxes overlap, in no order.
type Pair struct{ A, B uint32 }

// A Sink takes pairs a batch at a time, so that memory does not grow with
// their number. It may write over the batch, and returns false to stop the search.
type Sink interface{ Take([]Pair) bool }

// batchSize pairs are handed over at once: few enough that their nodes and
// bodies stay in the processor's cache.
const batchSize = 512

// MaxBatch is the most pairs that a Sink is given at once.
const MaxBatch = batchSize + width*width

// A Walker searches for pairs. Several may share one search.
type Walker struct {
	x       *Index
	other   uint8 // the name of the tree that the newest is walked against
	sink    Sink
	stopped bool

	// Walkers that share a search all walk the top of the trees, numbering
	// the subtrees that they come to, and draw tickets for which to enter.
	tickets      *atomic.Int32
	seen, ticket int32

	n     int
	pairs [MaxBatch]Pair
}

// Pairs reports once each pair of overlapping items whose groups want each
// other, and of which at least one came with the last [Index.Renew]. Walkers
// given the same tickets, starting at zero, divide the pairs between them; a
// lone walker takes nil.
func (w *Walker) Pairs(x *Index, tickets *atomic.Int32, sink Sink) {
	if x.newest == nil {
		return
	}
	w.x, w.sink, w.stopped, w.n = x, sink, false, 0
	w.tickets, w.seen, w.ticket = tickets, 0, -1
	root := x.root(x.newest)
	for _, t := range x.trees {
		if w.other = t.name; t == x.newest {
			w.within(root)
		} else if t.box.Overlaps(x.newest.box) {
			w.between(root, x.root(t))
		}
	}
	w.flush()
}

// claim reports whether the next subtree is this walker's.
func (w *Walker) claim() bool {
	const perTicket = 16
	turn := w.seen / perTicket
	if w.seen++; turn > w.ticket {
		w.ticket = w.tickets.Add(1) - 1
	}
	return turn == w.ticket
}

// share runs a subtree's search alone, if it falls to this walker.
func (w *Walker) share(search func()) {
	if tickets := w.tickets; w.claim() {
		w.tickets = nil
		search()
		w.tickets = tickets
	}
}

// within finds the pairs below one node of the newest tree.
func (w *Walker) within(n *node) {
	if n.wants&n.has == 0 || w.stopped {
		return
	}
	if w.tickets != nil && n.level <= 1 {
		w.share(func() { w.within(n) })
		return
	}
	const above = 0x0080C0E0F0F8FCFE // bit 8i+j for i < j
	mask := overlapNodes(n, n) & above
	if n.level == 0 {
		w.emit(n, n, mask)
		return
	}
	for _, child := range n.child[:n.count] {
		w.within(&w.x.nodes[child])
	}
	w.descend(n, n, mask)
}

func (w *Walker) descend(a, b *node, mask uint64) {
	nodes := w.x.nodes
	for ; mask != 0; mask &= mask - 1 {
		k := bits.TrailingZeros64(mask)
		w.between(&nodes[a.child[k/width%width]], &nodes[b.child[k%width]])
	}
}

// between finds the pairs of an item below a, in the newest tree, and one below b.
func (w *Walker) between(a, b *node) {
	// Opening both nodes at once pays only while they are of like size.
	const like = 3
	switch {
	case a.wants&b.has == 0 || w.stopped:
	case w.tickets != nil && a.level <= 1:
		w.share(func() { w.between(a, b) })
	case a.level|b.level == 0:
		w.emit(a, b, overlapNodes(a, b))
	case a.level > 0 && b.level > 0 && a.size <= like*b.size && b.size <= like*a.size:
		w.descend(a, b, overlapNodes(a, b))
	case a.size > b.size:
		w.openFirst(a, b)
	default:
		w.openSecond(a, b)
	}
}

func lanesOver(n, other *node) uint64 {
	var box geom.Rect
	bounds(other, &box)
	return overlapBox(n, &box)
}

func (w *Walker) openFirst(a, b *node) {
	for mask := lanesOver(a, b); mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask); a.level > 0 {
			w.between(&w.x.nodes[a.child[lane]], b)
		} else {
			w.single(a, lane, b, w.other)
		}
	}
}

func (w *Walker) openSecond(a, b *node) {
	for mask := lanesOver(b, a); mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask); b.level > 0 {
			w.between(a, &w.x.nodes[b.child[lane]])
		} else if w.x.home[b.child[lane]] == w.other && (w.tickets == nil || w.claim()) {
			w.single(b, lane, a, w.x.newest.name)
		}
	}
}

// single finds the pairs of one item and the items below n, in the named tree.
func (w *Walker) single(leaf *node, lane int, n *node, name uint8) {
	box, id := leaf.box(lane), leaf.child[lane]
	w.x.overlap(n, name, &box, w.x.Wants[leaf.group[lane]%Groups], func(other uint32) {
		w.pairs[w.n] = Pair{id, other}
		if w.n++; w.n >= batchSize {
			w.flush()
		}
	})
}

// emit keeps the wanted, live pairs of two leaves, without a branch for each.
func (w *Walker) emit(a, b *node, mask uint64) {
	n, wants, home := w.n, &w.x.Wants, w.x.home
	for ; mask != 0; mask &= mask - 1 {
		k := uint(bits.TrailingZeros64(mask))
		i, j := k/width%width, k%width
		w.pairs[n] = Pair{a.child[i], b.child[j]}
		n += int(wants[a.group[i]%Groups] >> (b.group[j] % Groups) & bit(home[b.child[j]] == w.other))
	}
	if w.n = n; n >= batchSize {
		w.flush()
	}
}

func (w *Walker) flush() {
	w.stopped = w.stopped || !w.sink.Take(w.pairs[:w.n])
	w.n = 0
}
