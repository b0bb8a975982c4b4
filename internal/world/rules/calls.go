package rules

import (
	"cmp"
	"iter"
	"slices"
)

// callCounts counts the calls of each pair of kinds since the last Step started.
//
// A pair counts in its slot until another pair takes that, and its tally then
// joins a list. So few kinds cost one addition a call, and many kinds cost a
// write in sequence, where a table of all their pairs would miss the cache.
type callCounts struct {
	slots     [256]tally
	displaced []tally
	merged    int // the length of that list when it was last merged
}

type tally struct {
	kinds pairKey
	calls int
}

// ResetCalls starts the counts of a Step.
func (b *Book) ResetCalls() {
	c := &b.calls
	clear(c.slots[:])
	c.displaced, c.merged = c.displaced[:0], 0
}

// CountCall counts one call of a handler or an observer for two kinds.
func (b *Book) CountCall(first, second uint16) {
	c, kinds := &b.calls, keyOf(first, second)
	t := &c.slots[kinds.slot()]
	if t.kinds != kinds {
		if t.calls > 0 {
			c.displaced = append(c.displaced, *t)
		}
		*t = tally{kinds: kinds}
	}
	t.calls++
}

// TrimCalls keeps the memory of the counts in proportion to the pairs that have
// met. It is for calls outside a Step, which a game may make for ever.
func (b *Book) TrimCalls() {
	const slack = 4096
	if c := &b.calls; len(c.displaced) > 2*c.merged+slack {
		c.displaced = merge(c.displaced)
		c.merged = len(c.displaced)
	}
}

// merge adds up the tallies of each pair, in place, and leaves them in order.
func merge(tallies []tally) []tally {
	slices.SortFunc(tallies, func(s, t tally) int { return cmp.Compare(s.kinds, t.kinds) })
	sums := tallies[:0]
	for _, t := range tallies {
		if last := len(sums) - 1; last >= 0 && sums[last].kinds == t.kinds {
			sums[last].calls += t.calls
		} else {
			sums = append(sums, t)
		}
	}
	return sums
}

// Calls yields each pair of the given kinds that has had a call since the last
// Step started, with the count of both its orders. The pairs, and the two kinds
// of each, come in the order of the list. Kinds outside it are left out.
func (b *Book) Calls(order []uint16) iter.Seq2[[2]*Kind, int] {
	ranks := make([]uint16, len(b.kinds)) // from 1
	for i, kind := range order {
		ranks[kind] = uint16(i + 1)
	}
	var ranked []tally
	for _, tallies := range [][]tally{b.calls.slots[:], b.calls.displaced} {
		for _, t := range tallies {
			if first, second := t.kinds.split(); t.calls > 0 && ranks[first] > 0 && ranks[second] > 0 {
				x, y := ranks[first]-1, ranks[second]-1
				ranked = append(ranked, tally{keyOf(min(x, y), max(x, y)), t.calls})
			}
		}
	}
	ranked = merge(ranked)
	return func(yield func([2]*Kind, int) bool) {
		for _, t := range ranked {
			x, y := t.kinds.split()
			if !yield([2]*Kind{b.kinds[order[x]], b.kinds[order[y]]}, t.calls) {
				return
			}
		}
	}
}
