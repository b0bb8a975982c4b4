// Package radix sorts by a list of float keys in about linear time.
package radix

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/carom/carom/internal/base/grow"
)

// An Item is something to sort, with the key that is being compared.
type Item struct {
	Key  float64
	ID   uint32
	rank uint32 // the key, rounded to two digits
}

// Keys gives the finite keys of an item, from the most significant at level 0.
type Keys interface {
	Key(id uint32, level int) float64
}

// A Sorter keeps its buffers between sorts. The zero Sorter is ready.
type Sorter struct {
	spare  []Item
	counts []uint32
	keys   Keys
	levels int
}

const (
	few      = 24 // up to here, insertion is quickest
	maxDepth = 4  // keys that four rounds cannot spread are left to a comparison sort
	maxDigit = 11 // bits; a pass over more buckets would not stay in the cache
)

// Sort orders items by their keys from level up to levels. Each item comes
// with its key of that first level.
func (s *Sorter) Sort(items []Item, keys Keys, level, levels int) {
	s.keys, s.levels = keys, levels
	s.sort(items, level, 0)
}

// sort ranks the keys far more finely than there are items, sorts by rank, and
// then sorts again the few that share one.
func (s *Sorter) sort(items []Item, level, depth int) {
	if len(items) <= few {
		insert(items)
		s.breakTies(items, level+1)
		return
	}
	low, high := extremes(items)
	if depth == maxDepth || high-low < 1e-200 {
		slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(a.Key, b.Key) })
		s.breakTies(items, level+1)
		return
	}
	s.sortByRank(items, low, high)
	for i := nextRepeat(items, 1); i < len(items); i = nextRepeat(items, i) {
		start := i - 1
		for i < len(items) && items[i].rank == items[start].rank {
			i++
		}
		s.sort(items[start:i], level, depth+1)
		i++ // the ranks before it have been written over
	}
}

// nextRepeat returns the first index from i on whose rank is that of the item before.
func nextRepeat(items []Item, i int) int {
	for i < len(items) && items[i].rank != items[i-1].rank {
		i++
	}
	return i
}

// breakTies sorts each run of equal keys by the keys of the given level.
func (s *Sorter) breakTies(items []Item, level int) {
	for level < s.levels && len(items) > 1 {
		n := 1
		for n < len(items) && items[n].Key == items[0].Key {
			n++
		}
		if ties := items[:n]; n > 1 {
			for i := range ties {
				ties[i].Key = s.keys.Key(ties[i].ID, level)
			}
			s.sort(ties, level, 0)
		}
		items = items[n:]
	}
}

// sortByRank is a radix sort of two digits, which takes no branch on the keys.
func (s *Sorter) sortByRank(items []Item, low, high float64) {
	digit := uint(min(maxDigit, bits.Len(uint(len(items)))/2+3))
	s.spare, s.counts = grow.To(s.spare, len(items)), grow.To(s.counts, 2<<digit)
	clear(s.counts)
	minor, major := s.counts[:1<<digit], s.counts[1<<digit:]
	rank(items, low, float64(int(1)<<(2*digit)-1)/(high-low), digit, minor, major)
	scatter(s.spare, items, minor, 0)
	scatter(items, s.spare, major, digit)
}

func rank(items []Item, low, scale float64, digit uint, minor, major []uint32) {
	for i := range items {
		r := int((items[i].Key - low) * scale)
		items[i].rank = uint32(r)
		minor[r&(len(minor)-1)]++
		major[r>>(digit&31)]++
	}
}

// scatter copies items in the order of one digit, given how many have each value of it.
func scatter(to, from []Item, counts []uint32, shift uint) {
	sum := uint32(0)
	for i, n := range counts {
		counts[i], sum = sum, sum+n
	}
	for i := range from {
		next := &counts[int(from[i].rank>>(shift&31))&(len(counts)-1)]
		at := *next
		*next = at + 1
		to[at] = from[i]
	}
}

func extremes(items []Item) (low, high float64) {
	low, high = items[0].Key, items[0].Key
	for _, item := range items {
		if item.Key < low {
			low = item.Key
		}
		if item.Key > high {
			high = item.Key
		}
	}
	return low, high
}

func insert(items []Item) {
	for i := 1; i < len(items); i++ {
		item, j := items[i], i
		for ; j > 0 && items[j-1].Key > item.Key; j-- {
			items[j] = items[j-1]
		}
		items[j] = item
	}
}
