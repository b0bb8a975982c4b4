// Package order sorts by a list of float keys in about linear time.
package order

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/grow"
)

// An Item is something to sort, with the key that is being compared.
type Item struct {
	Key float64
	ID  uint32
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
)

// Sort orders items by their keys from level up to levels. Each item comes
// with its key of that first level.
func (s *Sorter) Sort(items []Item, keys Keys, level, levels int) {
	s.keys, s.levels = keys, levels
	s.sort(items, level)
}

func (s *Sorter) sort(items []Item, level int) {
	s.spread(items, 0)
	if level++; level == s.levels {
		return
	}
	for len(items) > 1 {
		n := 1
		for n < len(items) && items[n].Key == items[0].Key {
			n++
		}
		if ties := items[:n]; n > 1 {
			for i := range ties {
				ties[i].Key = s.keys.Key(ties[i].ID, level)
			}
			s.sort(ties, level)
		}
		items = items[n:]
	}
}

// spread sorts by Key: into as many even buckets as there are items, then within each.
func (s *Sorter) spread(items []Item, depth int) {
	if len(items) <= few {
		insert(items)
		return
	}
	low, high := extremes(items)
	if low == high {
		return
	}
	if depth == maxDepth || high-low < 1e-200 {
		slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(a.Key, b.Key) })
		return
	}
	scale := float64(len(items)-1) / (high - low)
	if crowded := s.distribute(items, low, scale); crowded {
		for rest := items; len(rest) > few; {
			n := 1
			for n < len(rest) && bucket(rest[n], low, scale) == bucket(rest[0], low, scale) {
				n++
			}
			if n > few {
				s.spread(rest[:n], depth+1)
			}
			rest = rest[n:]
		}
	}
	insert(items)
}

func bucket(item Item, low, scale float64) int { return int((item.Key - low) * scale) }

// distribute orders items by bucket, and reports whether any holds more than a few.
func (s *Sorter) distribute(items []Item, low, scale float64) (crowded bool) {
	s.spare, s.counts = grow.To(s.spare, len(items)), grow.To(s.counts, len(items))
	spare, counts, sum := s.spare, s.counts, uint32(0)
	copy(spare, items)
	clear(counts)
	for _, item := range spare {
		counts[bucket(item, low, scale)]++
	}
	for i, n := range counts {
		crowded = crowded || n > few
		counts[i], sum = sum, sum+n
	}
	for _, item := range spare {
		next := &counts[bucket(item, low, scale)]
		items[*next] = item
		*next++
	}
	return crowded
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
