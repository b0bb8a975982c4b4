package broad

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/geometry/geom"
)

// Bullets and debris are many, do not pair with each other, and are mostly far
// from the few things that they do pair with. Sorting them into a tree would
// be most of a step. So Renew first looks each up in a coarse grid of their
// partners, and defers those that are clear of all: they stay in the batch,
// unsorted. They get a tree only if a query asks for their group, or if they
// come to rest.

// deferredName names the tree that is home to the deferred items. Renew gives
// it nodes but does not fill them.
const deferredName = 1

const (
	manyItems = 256 // fewer are quick to sort anyway
	outnumber = 8   // deferred items must be this many times as many as their partners
)

// deferred is the state of deferring items.
type deferred struct {
	groups uint64 // those that have deferred items

	// The first query that needs the tree builds it. That writes only to its
	// nodes and the builder, so other queries go on meanwhile.
	building sync.Mutex
	built    atomic.Bool

	occupancy occupancy
	kept      Batch // the part of the batch that is not deferred
}

// deferredTree returns the tree of the deferred items, built.
func (x *Index) deferredTree() *tree {
	d, t := &x.deferred, &x.named[deferredName]
	if d.built.Load() {
		return t
	}
	d.building.Lock()
	defer d.building.Unlock()
	if !d.built.Load() {
		x.build(t, &x.renewed, nil) // the items that were kept have another home, so here they are dead
		d.built.Store(true)
	}
	return t
}

// recallDeferred leaves in the batch only the items that are still deferred,
// and frees their tree.
func (x *Index) recallDeferred() {
	b, t, kept := &x.renewed, &x.named[deferredName], 0
	for i := 0; kept < t.live; i++ {
		if x.home[b.IDs[i]] == deferredName {
			b.IDs[kept], b.Boxes[kept], b.Groups[kept] = b.IDs[i], b.Boxes[i], b.Groups[i]
			kept++
		}
	}
	b.Resize(kept)
	x.release(t)
	x.deferred.groups = 0
}

// deferSome defers what it can of the batch, and returns the rest.
func (x *Index) deferSome() *Batch {
	b, d := &x.renewed, &x.deferred
	if len(b.IDs) < manyItems {
		return b
	}
	groups, partners, count := x.chooseDeferred()
	if count < max(manyItems, len(b.IDs)/2) || !x.mapPartners(partners, count) {
		return b
	}
	kept := &d.kept
	kept.Resize(0)
	for lo := 0; lo < len(b.IDs); lo += occupancyBlock {
		hi := min(len(b.IDs), lo+occupancyBlock)
		near, at := d.occupancy.near(b.Boxes[lo:hi], b.Groups[lo:hi], groups), len(kept.IDs)
		kept.Resize(at + bits.OnesCount64(near))
		for ; near != 0; near, at = near&(near-1), at+1 {
			i := lo + bits.TrailingZeros64(near)
			kept.IDs[at], kept.Boxes[at], kept.Groups[at] = b.IDs[i], b.Boxes[i], b.Groups[i]
		}
	}
	x.allocate(deferredName, b.IDs).live -= len(kept.IDs)
	d.groups = groups
	d.built.Store(false)
	return kept
}

// chooseDeferred chooses groups of the batch, the largest first, so that no two
// of their items pair with each other. It also returns the groups that they do
// pair with, and how many items they have.
func (x *Index) chooseDeferred() (chosen, partners uint64, count int) {
	var open uint64 // the groups that may still be chosen
	for group, wants := range x.Wants[:x.Used] {
		open |= ^wants & (1 << group)
	}
	if open == 0 {
		return 0, 0, 0
	}
	sizes := x.renewed.groupSizes()
	for ; open != 0; open &^= chosen | partners {
		largest := bits.TrailingZeros64(open)
		for rest := open; rest != 0; rest &= rest - 1 {
			if group := bits.TrailingZeros64(rest); sizes[group] > sizes[largest] {
				largest = group
			}
		}
		if sizes[largest]*outnumber <= count || sizes[largest] == 0 {
			break // so few would add more partners than they are worth
		}
		chosen, partners, count = chosen|1<<largest, partners|x.Wants[largest], count+sizes[largest]
	}
	return chosen, partners, count
}

func (b *Batch) groupSizes() (sizes [Groups]int) {
	for lo, hi := range b.runs {
		sizes[b.Groups[lo]%Groups] += hi - lo
	}
	return sizes
}

// runs yields the spans of items of one group. Games mostly move one type at a
// time, so the spans are long, and it compares eight items at once.
func (b *Batch) runs(yield func(lo, hi int) bool) {
	for lo, groups := 0, b.Groups; lo < len(groups); {
		hi, eight := lo+1, uint64(groups[lo])*0x0101010101010101
		for hi+8 <= len(groups) && binary.LittleEndian.Uint64(groups[hi:]) == eight {
			hi += 8
		}
		for hi < len(groups) && groups[hi] == groups[lo] {
			hi++
		}
		if !yield(lo, hi) {
			return
		}
		lo = hi
	}
}

// mapPartners fills the occupancy grid with the items of the given groups, new and
// old. It reports false if they are not few enough beside count.
func (x *Index) mapPartners(groups uint64, count int) bool {
	o, most := &x.deferred.occupancy, count/outnumber
	o.partners = o.partners[:0]
	for lo, hi := range x.renewed.runs {
		if groups>>(x.renewed.Groups[lo]%Groups)&1 == 0 {
			continue
		}
		for _, box := range x.renewed.Boxes[lo:hi] {
			if !o.add(box, most) {
				return false
			}
		}
	}
	for _, t := range x.trees {
		if !x.addPartners(&x.nodes[t.root()], groups, most) {
			return false
		}
	}
	return o.mark(count, x.renewed.usualSize())
}

// usualSize returns a width and a height that most of the boxes are within, from a sample.
func (b *Batch) usualSize() geom.Vec {
	const sample, most = 32, 28
	var widths, heights [sample]float64
	for i := range sample {
		box := b.Boxes[i*(len(b.Boxes)/sample)]
		widths[i], heights[i] = box.Max.X-box.Min.X, box.Max.Y-box.Min.Y
	}
	slices.Sort(widths[:])
	slices.Sort(heights[:])
	return geom.Vec{X: widths[most], Y: heights[most]}
}

// addPartners is mapPartners for the items below one node.
func (x *Index) addPartners(n *node, groups uint64, most int) bool {
	if n.has&groups == 0 {
		return true
	}
	for lane, child := range n.child[:n.count] {
		if n.level > 0 && !x.addPartners(&x.nodes[child], groups, most) ||
			n.level == 0 && x.holds(n, lane, groups) && !x.deferred.occupancy.add(n.box(lane), most) {
			return false
		}
	}
	return true
}
