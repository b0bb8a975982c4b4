// Package broad is the broad phase: it finds the boxes that overlap.
//
// An Index is a few packed trees, none of which is ever updated. Boxes that
// changed go into a new tree, and their old entries are left behind, dead.
// Trees of like size merge, so there are only about log n of them. What does
// not move thus sinks into an old tree and costs nothing, and what moves is
// sorted afresh, at a cost that does not depend on how far it went.
//
// Any number of goroutines may query an Index, or search it for pairs, while
// none changes it.
package broad

import (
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

// Remove puts the last item in the place of the i'th.
func (b *Batch) Remove(i int) {
	last := len(b.IDs) - 1
	b.IDs[i], b.Boxes[i], b.Groups[i] = b.IDs[last], b.Boxes[last], b.Groups[last]
	b.IDs, b.Boxes, b.Groups = b.IDs[:last], b.Boxes[:last], b.Groups[:last]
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

	nodes  []node
	free   []uint32 // the nodes that no tree uses
	home   []uint8  // by ID, the name of the tree that holds its live entry, or 0
	trees  []*tree  // those in use, apart from the deferred one
	named  [maxTrees]tree
	newest *tree // from the last Renew, if it had any item
	builds uint64

	renewed  Batch // the items of the last Renew
	merged   Batch // scratch: the items of any other new tree
	builder  builder
	kept     keptOrder
	deferred deferred
}

// maxTrees is never reached: each tree is over twice the size of all smaller ones together.
const maxTrees = 32

// A tree is a list of nodes. Its name is its place in Index.named.
type tree struct {
	name       uint8
	nodes      []uint32 // the leaves, then each level above, and last the root
	size, live int      // how many items it was built with, and how many are not dead
	box        geom.Rect
}

func (t *tree) root() uint32 { return t.nodes[len(t.nodes)-1] }

// isLive reports whether an item has not been dropped or put elsewhere since its leaf was made.
func (x *Index) isLive(leaf *node, lane int) bool { return x.home[leaf.child[lane]] == leaf.tree }

// Builds returns a number that grows whenever the trees are rearranged.
func (x *Index) Builds() uint64 { return x.builds }

// Reserve makes room for IDs below n.
func (x *Index) Reserve(n int) { x.home = grow.To(x.home, max(n, len(x.home))) }

// Drop takes an ID out, if it is in.
func (x *Index) Drop(id uint32) {
	x.named[x.home[id]%maxTrees].live--
	x.home[id] = 0
}

// dropAll is Drop for many IDs. It keeps several sets of counts, so that one
// increment need not wait for the last.
func (x *Index) dropAll(ids []uint32) {
	var dropped [4][maxTrees]int32
	home := x.home
	drop := func(set int, id uint32) {
		dropped[set][home[id]%maxTrees]++
		home[id] = 0
	}
	for ; len(ids) >= 4; ids = ids[4:] {
		drop(0, ids[0])
		drop(1, ids[1])
		drop(2, ids[2])
		drop(3, ids[3])
	}
	for _, id := range ids {
		drop(0, id)
	}
	for name := range x.named {
		x.named[name].live -= int(dropped[0][name] + dropped[1][name] + dropped[2][name] + dropped[3][name])
	}
}

// Update gives the IDs new boxes for queries to find, or takes out those that have none.
func (x *Index) Update(ids []uint32, item func(id uint32) (box geom.Rect, group uint8, ok bool)) {
	x.dropAll(ids)
	x.merged.Resize(0)
	for _, id := range ids {
		if box, group, ok := item(id); ok {
			x.merged.add(id, box, group)
		}
	}
	x.merge(&x.merged, nil)
}

// Settle takes out the IDs that are about to be renewed, and merges the trees
// that this leaves small. It returns the batch to list their new boxes in.
func (x *Index) Settle(ids []uint32) *Batch {
	x.dropAll(ids)
	x.recallDeferred()
	// What has come to rest since the last Renew gets a tree of its own. The dead
	// entries of large bodies that move on would otherwise bloat its nodes for good.
	stale := x.newest
	if stale != nil && stale.live == stale.size {
		stale = nil
	}
	x.merge(&x.renewed, stale)
	x.renewed.Resize(0)
	return &x.renewed
}

// Renew puts in the batch that Settle returned, as the items that
// [Walker.Pairs] finds pairs for. The batch must not change until the next Settle.
func (x *Index) Renew(workers *parallel.Workers) {
	b := x.deferSome()
	x.newest = x.addTree(b.IDs)
	if x.newest != nil {
		x.rebuild(x.newest, b, workers)
	}
}

// merge builds one tree of the items of b, and those of the trees that are
// half dead, too small beside the others to stay apart, or the stale one.
func (x *Index) merge(b *Batch, stale *tree) {
	x.builds++
	slices.SortFunc(x.trees, func(s, t *tree) int { return s.live - t.live })
	last, smaller := -1, len(b.IDs)
	for i, t := range x.trees {
		if t.live <= 2*smaller || 2*t.live < t.size || t == stale {
			last = i
		}
		smaller += t.live
	}
	for _, t := range x.trees[:last+1] {
		x.dissolve(t, b)
	}
	x.trees = slices.Delete(x.trees, 0, last+1)
	if t := x.addTree(b.IDs); t != nil {
		x.build(t, b, nil)
	}
}

// dissolve frees a tree and adds its live items to b.
func (x *Index) dissolve(t *tree, b *Batch) {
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
	x.release(t)
}

// addTree makes a new tree, still to be built, the home of some IDs. It returns nil if there are none.
func (x *Index) addTree(ids []uint32) *tree {
	if len(ids) == 0 {
		return nil
	}
	name := uint8(deferredName + 1)
	for len(x.named[name].nodes) > 0 {
		name++
	}
	t := x.allocate(name, ids)
	x.trees = append(x.trees, t)
	return t
}

// allocate makes the tree of that name the home of some IDs, and gives it
// enough nodes for them, which are still to be filled.
func (x *Index) allocate(name uint8, ids []uint32) *tree {
	count := 0
	for level := len(ids); count == 0 || level > 1; count += level {
		level = parents(level)
	}
	if lack := count - len(x.free); lack > 0 {
		x.nodes = grow.To(x.nodes, len(x.nodes)+lack)
		for i := len(x.nodes) - lack; i < len(x.nodes); i++ {
			x.free = append(x.free, uint32(i))
		}
	}
	t, rest := &x.named[name], len(x.free)-count
	*t = tree{name: name, nodes: append(t.nodes, x.free[rest:]...), size: len(ids), live: len(ids)}
	x.free = x.free[:rest]
	home := x.home
	for _, id := range ids {
		home[id] = name
	}
	return t
}

// release is the reverse of allocate, for a tree that is no item's home any more.
func (x *Index) release(t *tree) {
	x.free = append(x.free, t.nodes...)
	t.nodes, t.live = t.nodes[:0], 0
}

// parents returns how many nodes it takes to hold so many children.
func parents(children int) int { return (children + width - 1) / width }
