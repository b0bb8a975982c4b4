// Package broad finds overlapping boxes.
//
// An Index is a few packed trees, none of which is ever updated. Boxes that
// changed go into a new tree, and their old entries are left behind, dead.
// Trees of like size merge, so there are only about log n of them. What does
// not move thus sinks into an old tree and costs nothing, and what moves is
// sorted afresh, at a cost that does not depend on how far it went.
package broad

import (
	"slices"

	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/grow"
	"github.com/carom/carom/internal/team"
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

// An Index holds boxes by ID. The zero Index is empty.
type Index struct {
	// Wants gives the groups that each group pairs with. It must be symmetric.
	Wants [Groups]uint64

	nodes  []node
	free   []uint32 // unused nodes
	home   []uint8  // the name of the tree that holds each ID's live entry, or 0
	trees  []*tree  // in use
	named  [maxTrees]tree
	newest *tree // from the last Renew, if it had any item
	build  builder
}

// maxTrees is never reached: each tree is over twice the size of all smaller ones together.
const maxTrees = 32

type tree struct {
	name       uint8
	nodes      []uint32 // the leaves, then each level above, and last the root
	size, live int
	box        geom.Rect
}

func (x *Index) root(t *tree) *node { return &x.nodes[t.nodes[len(t.nodes)-1]] }

// Reserve makes room for IDs below n.
func (x *Index) Reserve(n int) { x.home = grow.To(x.home, max(n, len(x.home))) }

// Drop takes an ID out, if it is in.
func (x *Index) Drop(id uint32) {
	x.named[x.home[id]%maxTrees].live--
	x.home[id] = 0
}

// Update puts items in, replacing any with the same IDs. It uses up the batch.
func (x *Index) Update(b *Batch) {
	x.dropAll(b.IDs)
	x.absorb(b)
	x.plant(b, nil)
}

// Settle takes out the IDs that are about to be renewed, and merges the trees
// that this leaves small. It works in scratch.
func (x *Index) Settle(ids []uint32, scratch *Batch) {
	x.dropAll(ids)
	scratch.Resize(0)
	x.absorb(scratch)
	x.plant(scratch, nil)
}

// Renew puts in settled items, as those that [Walker.Pairs] finds pairs for.
func (x *Index) Renew(b *Batch, workers *team.Team) { x.newest = x.plant(b, workers) }

func (x *Index) dropAll(ids []uint32) {
	for _, id := range ids {
		x.Drop(id)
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
			if x.home[id] == t.name {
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
	name := uint8(1)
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
