// Package broad finds overlapping boxes.
//
// An Index is a few packed trees, none of which is ever updated. Boxes that
// changed go into a new tree, and their old entries are left behind, dead.
// Trees of like size merge, so there are only about log n of them. What does
// not move thus sinks into an old tree and costs nothing, and what moves is
// sorted afresh, at a cost that does not depend on how far it went.
package broad

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/base/parallel"
	"github.com/carom/carom/internal/geometry/geom"
)

// Groups is how many groups of items an Index tells apart.
const Groups = 64

// A Batch lists items: a small dense ID, a box and a group each.
type Batch struct {
	IDs    []uint32
	Boxes  []geom.Rect
	Groups []uint8
}

// Resize sets the number of items.
func (b *Batch) Resize(n int) {
	b.IDs, b.Boxes, b.Groups = grow.To(b.IDs, n), grow.To(b.Boxes, n), grow.To(b.Groups, n)
}

func (b *Batch) add(id uint32, box geom.Rect, group uint8) {
	b.IDs, b.Boxes, b.Groups = grow.Append(b.IDs, id), grow.Append(b.Boxes, box), grow.Append(b.Groups, group)
}

// An Index holds boxes by ID. The zero Index is empty.
type Index struct {
	// Wants gives the groups that each group pairs with. It must be symmetric.
	Wants [Groups]uint64
	// Used is how many groups there are.
	Used int
	// NoShelf keeps the index ready for queries after Renew, without an Update.
	NoShelf bool

	nodes  []node
	free   []uint32 // unused nodes
	home   []uint8  // the name of the tree that holds each ID's live entry, or 0
	trees  []*tree  // in use
	named  [maxTrees]tree
	newest *tree // from the last Renew, if it had any item
	build  builder
	batch  Batch
	sieve  sieve
}

// maxTrees is never reached: each tree is over twice the size of all smaller ones together.
const maxTrees = 32

type tree struct {
	name       uint8
	nodes      []uint32 // the leaves, then each level above, and last the root
	size, live int
	box        geom.Rect
}

func (t *tree) root() uint32 { return t.nodes[len(t.nodes)-1] }

// isLive reports whether an item has not been dropped or put elsewhere since its leaf was made.
func (x *Index) isLive(leaf *node, lane int) bool { return x.home[leaf.child[lane]] == leaf.tree }

// Reserve makes room for IDs below n.
func (x *Index) Reserve(n int) { x.home = grow.To(x.home, max(n, len(x.home))) }

// Drop takes an ID out, if it is in.
func (x *Index) Drop(id uint32) {
	x.named[x.home[id]%maxTrees].live--
	x.home[id] = 0
}

// Update gives the IDs new boxes, or takes out those that have none, and
// readies the index for queries.
func (x *Index) Update(ids []uint32, item func(id uint32) (box geom.Rect, group uint8, ok bool)) {
	x.dropAll(ids)
	x.unshelve()
	for _, id := range ids {
		if box, group, ok := item(id); ok {
			x.batch.add(id, box, group)
		}
	}
	x.absorb(&x.batch)
	x.plant(&x.batch, nil)
}

// Settle takes out the IDs that are about to be renewed, and merges the trees
// that this leaves small. It returns the batch to list their new boxes in.
func (x *Index) Settle(ids []uint32) *Batch {
	x.dropAll(ids)
	x.Update(nil, nil)
	x.batch.Resize(0)
	return &x.batch
}

// Renew puts in the batch, as the items that [Walker.Pairs] finds pairs for.
func (x *Index) Renew(workers *parallel.Team) { x.newest = x.plant(x.shelve(), workers) }

var oneInByte = [8]uint64{1, 1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 40, 1 << 48, 1 << 56}

func (x *Index) dropAll(ids []uint32) {
	// A count in memory would make each ID wait for the last. So the first
	// eight names, which are nearly all there are, count in the bytes of a word.
	home := x.home
	for some := range slices.Chunk(ids, math.MaxUint8) {
		var counts uint64
		for _, id := range some {
			if name := home[id]; name < 8 {
				counts += oneInByte[name]
			} else {
				x.named[name%maxTrees].live--
			}
			home[id] = 0
		}
		for name := range 8 {
			x.named[name].live -= int(uint8(counts >> (8 * name)))
		}
	}
}

// absorb moves into b the items of the trees that are half dead, or too small
// beside the others to stay apart.
func (x *Index) absorb(b *Batch) {
	slices.SortFunc(x.trees, func(s, t *tree) int { return s.live - t.live })
	last, smaller := -1, len(b.IDs)
	for i, t := range x.trees {
		if t.live <= 2*smaller || 2*t.live < t.size {
			last = i
		}
		smaller += t.live
	}
	for _, t := range x.trees[:last+1] {
		x.fell(t, b)
	}
	x.trees = slices.Delete(x.trees, 0, last+1)
}

// fell frees a tree and adds its live items to b.
func (x *Index) fell(t *tree, b *Batch) {
	at := len(b.IDs)
	b.Resize(at + t.live)
	for i := 0; at < len(b.IDs); i++ {
		leaf := &x.nodes[t.nodes[i]]
		for lane, id := range leaf.child[:leaf.count] {
			if x.isLive(leaf, lane) {
				b.IDs[at], b.Boxes[at], b.Groups[at] = id, leaf.box(lane), leaf.group[lane]
				at++
			}
		}
	}
	x.free = append(x.free, t.nodes...)
	t.nodes = t.nodes[:0]
}

// newTree returns an unused tree with nodes for n items.
func (x *Index) newTree(n int) *tree {
	name := uint8(shelf + 1)
	for len(x.named[name].nodes) > 0 {
		name++
	}
	count := 0
	for level := n; count == 0 || level > 1; count += level {
		level = parents(level)
	}
	if lack := count - len(x.free); lack > 0 {
		x.nodes = grow.To(x.nodes, len(x.nodes)+lack)
		for i := len(x.nodes) - lack; i < len(x.nodes); i++ {
			x.free = append(x.free, uint32(i))
		}
	}
	t, rest := &x.named[name], len(x.free)-count
	*t = tree{name: name, nodes: append(t.nodes, x.free[rest:]...), size: n, live: n}
	x.free = x.free[:rest]
	x.trees = append(x.trees, t)
	return t
}

func parents(children int) int { return (children + width - 1) / width }
