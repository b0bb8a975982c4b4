// Package broad is the broad phase: it finds the boxes that overlap.
//
// An Index is a few packed trees, none of which is ever updated. Boxes that
// changed go into a new tree, and their old entries are left behind, dead.
// Trees of like size merge, so there are only about log n of them. What does
// not move thus sinks into an old tree and costs nothing.
//
// What moves gets no tree until a query asks for its group. A [Search] needs
// none: it sorts the moved boxes into rows, and sweeps along each.
//
// Any number of goroutines may query an Index, or share a Search of it, while
// none changes it.
package broad

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

	"github.com/carom/carom/internal/base/grow"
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
	if n > min(cap(b.IDs), cap(b.Boxes), cap(b.Groups)) {
		b.IDs, b.Boxes, b.Groups = grow.To(b.IDs, n), grow.To(b.Boxes, n), grow.To(b.Groups, n)
	}
	b.IDs = b.IDs[:n]
	b.Boxes = b.Boxes[:n]
	b.Groups = b.Groups[:n]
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

// A census is how many items each group has.
type census struct {
	counts  [Groups]int32
	present uint64
}

func (c *census) add(groups []uint8) {
	for lo, hi := range runs(groups) {
		c.counts[groups[lo]%Groups] += int32(hi - lo)
		c.present |= 1 << (groups[lo] % Groups)
	}
}

// runs yields spans of items of one group. Games mostly move one type at a time, so it tries eight items at once.
func runs(groups []uint8) iter.Seq2[int, int] {
	return func(yield func(lo, hi int) bool) {
		for lo, hi := 0, 1; lo < len(groups); lo, hi = hi, hi+1 {
			for eight := uint64(groups[lo]) * 0x0101010101010101; hi+8 <= len(groups) && binary.LittleEndian.Uint64(groups[hi:]) == eight; {
				hi += 8
			}
			if !yield(lo, hi) {
				return
			}
		}
	}
}

// of returns how many items the given groups have together.
func (c *census) of(groups uint64) (n int) {
	for groups &= c.present; groups != 0; groups &= groups - 1 {
		n += int(c.counts[bits.TrailingZeros64(groups)])
	}
	return n
}

// A Source knows the items of an Index.
type Source interface {
	// Group reports false for an ID that does not belong in the index.
	Group(id uint32) (group uint8, ok bool)
	// Proxy returns the box of an ID that has a group.
	Proxy(id uint32) geom.Rect
}

// An Index holds boxes by ID. One that has only a Source is empty.
type Index struct {
	Source Source

	home   []uint8 // by ID, the name of the tree that holds its live entry, or 0
	trees  []*tree // those in use
	named  [names]tree
	moved  moved
	builds uint64

	merged  Batch // scratch: the items of a new tree
	builder curve
}

// The names 1 and 2 are those of the moved items, in turn. The rest never run
// out: each tree is over twice the size of all smaller ones together.
const firstTree, names = 3, 64

// A tree is a list of nodes. Its name is its place in Index.named.
type tree struct {
	name       uint8
	nodes      []node // the leaves, then each level above, and last the root
	size, live int    // how many items it was built with, and how many are not dead
	box        geom.Rect
	survey     survey
}

func (t *tree) root() *node { return &t.nodes[len(t.nodes)-1] }

func (t *tree) leaves() []node { return t.nodes[:parents(t.size)] }

// isLive reports whether an item has not been dropped or put elsewhere since its leaf was made.
func (x *Index) isLive(leaf *node, lane int) bool { return x.home[leaf.child[lane]] == leaf.tree }

// Builds returns a number that grows whenever the trees are rearranged.
func (x *Index) Builds() uint64 { return x.builds }

// Reserve makes room for IDs below n.
func (x *Index) Reserve(n int) { x.home = grow.To(x.home, max(n, len(x.home))) }

// Drop takes an ID out, if it is in.
func (x *Index) Drop(id uint32) { x.rehome(id, 0) }

func (x *Index) rehome(id uint32, name uint8) {
	x.named[x.home[id]%names].live--
	x.named[name%names].live++
	x.home[id] = name
}

// Update has queries find the IDs where the Source now has them.
func (x *Index) Update(ids []uint32) {
	x.adoptLazyTrees()
	x.moved.updated = true
	x.merged.Resize(0)
	for _, id := range ids {
		x.Drop(id)
		if group, ok := x.Source.Group(id); ok && !x.park(id, group) {
			x.merged.add(id, x.Source.Proxy(id), group)
		}
	}
	x.merge()
}

// merge builds one tree of the items in x.merged, and those of the trees that
// are half dead or too small beside the others to stay apart.
func (x *Index) merge() {
	x.builds++
	b := &x.merged
	slices.SortFunc(x.trees, func(s, t *tree) int { return s.live - t.live })
	last, smaller := -1, len(b.IDs)
	for i, t := range x.trees {
		if t.live <= 2*smaller || 2*t.live < t.size {
			last = i
		}
		smaller += t.live
	}
	for _, t := range x.trees[:last+1] {
		if t.live > 0 {
			x.copyLive(t.nodes, t.root(), allGroups, b)
		}
		t.nodes = t.nodes[:0]
	}
	x.trees = slices.Delete(x.trees, 0, last+1)
	if len(b.IDs) == 0 {
		return
	}
	t := x.addTree(len(b.IDs))
	x.builder.build(t, b)
	t.live = len(b.IDs)
	for _, id := range b.IDs {
		x.home[id] = t.name
	}
}

const allGroups = 1<<Groups - 1

// copyLive adds to a batch the live items of some groups below a node.
func (x *Index) copyLive(nodes []node, n *node, groups uint64, b *Batch) {
	if n.has&groups == 0 {
		return
	}
	if n.level > 0 {
		for _, child := range n.child[:n.count] {
			x.copyLive(nodes, &nodes[child], groups, b)
		}
		return
	}
	at := len(b.IDs)
	b.Resize(at + width)
	ids, boxes, of, kept := (*[width]uint32)(b.IDs[at:]), (*[width]geom.Rect)(b.Boxes[at:]), (*[width]uint8)(b.Groups[at:]), uint64(0)
	for lane, id := range n.child[:n.count] {
		ids[kept%width], boxes[kept%width], of[kept%width] = id, n.box(lane), n.group[lane]
		kept += groups >> (n.group[lane] % Groups) & bit(x.home[id] == n.tree)
	}
	b.Resize(at + int(kept))
}

// addTree lists an unused tree. It chooses by size, so that each name keeps about the memory that it needs.
func (x *Index) addTree(size int) *tree {
	name := firstTree + bits.Len(uint(parents(size)))
	for len(x.named[name].nodes) > 0 {
		name++
	}
	t := &x.named[name]
	t.name, t.live = uint8(name), 0
	x.trees = append(x.trees, t)
	return t
}

// parents returns how many nodes it takes to hold so many children.
func parents(children int) int { return (children + width - 1) / width }
