package store

import "github.com/carom/carom/internal/base/slots"

// In a large world entries, bodies and shapes lie all over memory, and a step
// would be mostly waiting for them. So a loop over pairs asks the processor for
// them early: a few turns ahead for each pointer on the way. A load in Go would
// not do, as the loop would wait for it. Without this a step is 28% slower.
//
// Invariant of this file: the assembly checks no index, so every slot that it is
// given is one of the store's. It does check for a removed body.

// Stride is how many pairs one call prefetches for.
const Stride = 4

// fitInCache is the most bodies for which prefetching gains nothing.
const fitInCache = 2048

// Large reports whether the store holds so many bodies that prefetching pays.
func (s *Store) Large() bool { return canPrefetch && len(s.entries) > fitInCache }

// PrefetchPairs prepares for testing the pairs that come a few turns after the first.
func (s *Store) PrefetchPairs(pairs []slots.Pair) {
	if len(pairs) < 5*Stride {
		return
	}
	var shapes *[Stride]slots.Pair
	if s.shapeTypes.large {
		shapes = (*[Stride]slots.Pair)(pairs[Stride:])
	}
	prefetch(&s.entries[0], (*[Stride]slots.Pair)(pairs[4*Stride:]), (*[Stride]slots.Pair)(pairs[2*Stride:]), shapes)
}

// PrefetchStamps prepares for checking that bodies are intact: it asks for the
// entries of the later pairs, and the bodies of the sooner ones.
func (s *Store) PrefetchStamps(later, sooner *[Stride]slots.Pair) {
	prefetch(&s.entries[0], later, sooner, nil)
}
