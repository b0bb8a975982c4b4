package broad

import (
	"math/bits"
	"sync/atomic"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Pair is the IDs of two items whose boxes overlap, in no order.
type Pair = slots.Pair

// A Sink receives the pairs of a search.
type Sink interface {
	// Take is given them a batch at a time, so that memory does not grow with
	// their number. It returns false to stop the search.
	Take([]Pair) bool
	// Strip returns a strip that holds an item, if it knows of a narrow one. The
	// search may then leave out the pairs whose other box is clear of it. It
	// asks only about items whose boxes cover many others.
	Strip(id uint32, box geom.Rect) (Strip, bool)
}

// batchSize pairs are handed over at once: few enough that their nodes and
// bodies stay in the processor's cache.
const batchSize = 384

// MaxBatch is the most pairs that a Sink is given at once.
const MaxBatch = batchSize + probeBlock*width

// A Walker searches for pairs. Several may share one search.
type Walker struct {
	x       *Index
	sink    Sink
	stopped bool

	// Walkers that share a search all walk the top of the trees, numbering
	// the subtrees that they come to, and draw tickets for which to enter.
	tickets      *atomic.Int32
	seen, ticket int32

	// The probes that wait to be tested, and the block that is being tested.
	leafToLeaf   probes // a leaf's box, in its parent, against a leaf of the newest tree
	itemToBranch probes // a live item against a node above the leaves
	itemToLeaf   probes // a live item against a leaf
	block        [probeBlock]probe
	hits         [(probeBlock + 1) * width]hit

	strips [16]knownStrip // the latest answers of the sink, by the last bits of the ID

	// The batch that the sink gets next is pairs[:n].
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
	w.start(x, tickets, sink)
	for _, t := range x.trees {
		if t == x.newest {
			w.within(t.root())
		} else if t.box.Overlaps(x.newest.box) {
			w.between(x.newest.root(), t.root())
		}
	}
	w.work(1)
	w.flush()
}

func (w *Walker) start(x *Index, tickets *atomic.Int32, sink Sink) {
	w.x, w.sink, w.stopped, w.n = x, sink, false, 0
	w.tickets, w.seen, w.ticket = tickets, 0, -1
	w.leafToLeaf, w.itemToBranch, w.itemToLeaf = w.leafToLeaf[:0], w.itemToBranch[:0], w.itemToLeaf[:0]
	clear(w.strips[:])
}

// claim reports whether the next subtree is this walker's.
func (w *Walker) claim() bool {
	const perTicket = 16
	turn := w.seen / perTicket
	w.seen++
	if turn > w.ticket {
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
func (w *Walker) within(index uint32) {
	n := &w.x.nodes[index]
	switch {
	case n.wants&n.has == 0 || w.stopped:
	case w.tickets != nil && n.level <= 1:
		w.share(func() { w.within(index) })
	case n.level == 0:
		w.withinLeaf(n)
	default:
		for _, child := range n.child[:n.count] {
			w.within(child)
		}
		w.descend(index, index, overlapWithin(n))
	}
}

// withinLeaf finds the pairs in one leaf. It writes each, and counts only those
// that are wanted, which spares a branch that could not be predicted.
func (w *Walker) withinLeaf(leaf *node) {
	mask := overlapWithin(leaf)
	n, wants := w.n, &w.x.Wants
	for ; mask != 0; mask &= mask - 1 {
		k := uint(bits.TrailingZeros64(mask))
		i, j := k/width%width, k%width
		w.pairs[n] = Pair{A: leaf.child[i], B: leaf.child[j]}
		n += int(wants[leaf.group[i]%Groups] >> (leaf.group[j] % Groups) & 1)
	}
	w.gathered(n)
}

// descend goes on with the pairs of children that the mask of two nodes has.
func (w *Walker) descend(first, second uint32, mask uint64) {
	a, b := &w.x.nodes[first], &w.x.nodes[second]
	if a.level > 1 || b.level > 1 {
		for ; mask != 0; mask &= mask - 1 {
			k := uint(bits.TrailingZeros64(mask))
			w.between(a.child[k/width%width], b.child[k%width])
		}
		return
	}
	// A leaf that overlaps all eight leaves of the other node has some large
	// item. That one is tested against the node as a whole, so that it may follow its strip.
	for rows := fullRows(mask); rows != 0; rows &= rows - 1 {
		i := bits.TrailingZeros64(rows) / width
		mask &^= firstRow << (width * i)
		w.openFirst(a.child[i], second)
	}
	for columns := fullColumns(mask); columns != 0; columns &= columns - 1 {
		j := bits.TrailingZeros64(columns)
		mask &^= firstColumn << j
		w.openSecond(first, b.child[j])
	}
	out, n := w.leafToLeaf.room(width * width)
	for ; mask != 0; mask, n = mask&(mask-1), n+1 {
		k := uint(bits.TrailingZeros64(mask))
		out[n] = probe{laneOf(second, int(k%width)), a.child[k/width%width]}
	}
	w.leafToLeaf = out[:n]
	if n >= probeBlock {
		w.work(probeBlock)
	}
}

// The mask of two nodes is a square of bits: a row for each lane of the first,
// and a column for each lane of the second.
const (
	firstRow    uint64 = 0xff
	firstColumn uint64 = 0x0101010101010101
)

// fullRows keeps the first bit of each row that has all its bits set.
func fullRows(mask uint64) uint64 {
	mask &= mask >> 4
	mask &= mask >> 2
	return mask & (mask >> 1) & firstColumn
}

// fullColumns keeps the first bit of each column that has all its bits set.
func fullColumns(mask uint64) uint64 {
	mask &= mask >> 32
	mask &= mask >> 16
	return mask & (mask >> 8) & firstRow
}

// between finds the pairs of an item below first, in the newest tree, and one below second.
func (w *Walker) between(first, second uint32) {
	// Opening both nodes at once pays only while they are of like size.
	const like = 3
	switch a, b := &w.x.nodes[first], &w.x.nodes[second]; {
	case a.wants&b.has == 0 || w.stopped:
	case w.tickets != nil && a.level <= 1:
		w.share(func() { w.between(first, second) })
	case a.level > 0 && b.level > 0 && a.size <= like*b.size && b.size <= like*a.size:
		w.descend(first, second, overlapNodes(a, b))
	case a.size > b.size || a.level == 0 && b.size <= like*a.size: // a leaf opens early, since probes are cheaper than this walk
		w.openFirst(first, second)
	default:
		w.openSecond(first, second)
	}
}

// lanesOver returns the lanes of n that overlap the box around other.
func lanesOver(n, other *node) uint64 {
	var box geom.Rect
	bounds(other, &box)
	return overlapBox(n, &box)
}

// openFirst is between, for each lane of first that overlaps second.
func (w *Walker) openFirst(first, second uint32) {
	a, b := &w.x.nodes[first], &w.x.nodes[second]
	for mask := lanesOver(a, b); mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask) % width; a.level > 0 {
			w.between(a.child[lane], second)
		} else {
			w.queue(probe{laneOf(first, lane), second}, b)
		}
	}
}

// openSecond is between, for each lane of second that overlaps first.
func (w *Walker) openSecond(first, second uint32) {
	a, b := &w.x.nodes[first], &w.x.nodes[second]
	for mask := lanesOver(b, a); mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask) % width; b.level > 0 {
			w.between(first, b.child[lane])
		} else if w.x.isLive(b, lane) && (w.tickets == nil || w.claim()) {
			w.queue(probe{laneOf(second, lane), first}, a)
		}
	}
}

// queue asks for the pairs of a live item and those below a node.
func (w *Walker) queue(p probe, target *node) {
	stack := &w.itemToBranch
	if target.level == 0 {
		stack = &w.itemToLeaf
	}
	*stack = append(*stack, p)
	if len(*stack) >= probeBlock {
		w.work(probeBlock)
	}
}

// gathered notes that the batch now has n pairs.
func (w *Walker) gathered(n int) {
	w.n = n
	if n >= batchSize {
		w.flush()
	}
}

func (w *Walker) flush() {
	w.stopped = w.stopped || !w.sink.Take(w.pairs[:w.n])
	w.n = 0
}
