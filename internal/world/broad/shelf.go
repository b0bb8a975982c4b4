package broad

import (
	"encoding/binary"
	"math/bits"
)

// Bullets and debris are many, do not pair with each other, and are mostly far
// from the few things that they do pair with. Sorting them into a tree would
// be most of a step. So Renew first sieves them through a coarse map of their
// partners, and leaves those that are clear of all on a shelf: in the batch,
// unsorted. They go into a tree only if a query needs it, or they come to rest.

// shelf is the name of the batch, as the home of the items left in it.
const shelf = 1

const (
	manyItems = 256 // fewer are quick to sort anyway
	outnumber = 8   // how many times more than their partners they must be
)

// HasShelved reports whether queries need an [Index.Update] first.
func (x *Index) HasShelved() bool { return x.named[shelf].live > 0 }

// unshelve leaves in the batch only what is still on the shelf.
func (x *Index) unshelve() {
	b, kept := &x.batch, 0
	for i := 0; kept < x.named[shelf].live; i++ {
		if x.home[b.IDs[i]] == shelf {
			b.IDs[kept], b.Boxes[kept], b.Groups[kept] = b.IDs[i], b.Boxes[i], b.Groups[i]
			kept++
		}
	}
	b.Resize(kept)
	x.named[shelf].live = 0
}

// shelve returns the part of the batch that needs a tree.
func (x *Index) shelve() *Batch {
	b := &x.batch
	if len(b.IDs) < manyItems || x.NoShelf {
		return b
	}
	loners, partners, count := x.findLoners()
	if count < max(manyItems, len(b.IDs)/2) || !x.mapPartners(partners, count) {
		return b
	}
	kept := &x.sieve.kept
	kept.Resize(0)
	for lo := 0; lo < len(b.IDs); lo += sieveBlock {
		hi := min(len(b.IDs), lo+sieveBlock)
		caught, at := x.sieve.catch(b.Boxes[lo:hi], b.Groups[lo:hi], loners), len(kept.IDs)
		kept.Resize(at + len(caught))
		for k, i := range caught {
			kept.IDs[at+k], kept.Boxes[at+k], kept.Groups[at+k] = b.IDs[lo+int(i)], b.Boxes[lo+int(i)], b.Groups[lo+int(i)]
		}
	}
	x.house(b.IDs, shelf)
	x.named[shelf].live = len(b.IDs) - len(kept.IDs)
	return kept
}

// findLoners chooses groups of the batch, the largest first, none of which
// wants itself or another, and returns them, the groups they want, and their size.
func (x *Index) findLoners() (loners, partners uint64, count int) {
	var open uint64
	for group, wants := range x.Wants[:x.Used] {
		open |= ^wants & (1 << group)
	}
	if open == 0 {
		return 0, 0, 0
	}
	sizes := x.batch.groupSizes()
	for ; open != 0; open &^= loners | partners {
		largest := bits.TrailingZeros64(open)
		for rest := open; rest != 0; rest &= rest - 1 {
			if group := bits.TrailingZeros64(rest); sizes[group] > sizes[largest] {
				largest = group
			}
		}
		if sizes[largest]*outnumber <= count || sizes[largest] == 0 {
			break // so few would add more partners than they are worth
		}
		loners, partners, count = loners|1<<largest, partners|x.Wants[largest], count+sizes[largest]
	}
	return loners, partners, count
}

func (b *Batch) groupSizes() (sizes [Groups]int) {
	for lo, hi := range b.runs {
		sizes[b.Groups[lo]%Groups] += hi - lo
	}
	return sizes
}

// runs yields the spans of items of one group. Games mostly move a type at a time, so they are long.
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

// mapPartners fills the sieve with the items of the given groups, new and
// old. It reports false if they are not few enough beside count.
func (x *Index) mapPartners(groups uint64, count int) bool {
	s, most := &x.sieve, count/outnumber
	s.partners = s.partners[:0]
	for lo, hi := range x.batch.runs {
		if groups>>(x.batch.Groups[lo]%Groups)&1 == 0 {
			continue
		}
		for _, box := range x.batch.Boxes[lo:hi] {
			if !s.add(box, most) {
				return false
			}
		}
	}
	for _, t := range x.trees {
		if !x.addPartners(&x.nodes[t.root()], groups, most) {
			return false
		}
	}
	return s.draw(count)
}

func (x *Index) addPartners(n *node, groups uint64, most int) bool {
	if n.has&groups == 0 {
		return true
	}
	for lane, child := range n.child[:n.count] {
		if n.level > 0 && !x.addPartners(&x.nodes[child], groups, most) ||
			n.level == 0 && x.holds(n, lane, groups) && !x.sieve.add(n.box(lane), most) {
			return false
		}
	}
	return true
}
