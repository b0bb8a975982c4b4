package store

import (
	"runtime"

	"github.com/carom/carom/internal/base/slots"
)

// In a large world entries, bodies and shapes lie all over memory, and a step
// would be mostly waiting for them, one at a time. So a loop over pairs fetches
// them early, several at once. Without this a step is a quarter slower.

// fitInCache is the most bodies for which fetching early gains nothing.
const fitInCache = 2048

// Large reports whether the store holds so many bodies that fetching them early pays.
func (s *Store) Large() bool { return len(s.entries) > fitInCache }

// LoadStamps brings into the cache what it takes to check that the bodies of some
// pairs are intact.
func (s *Store) LoadStamps(pairs []slots.Pair) {
	entries, sum := s.entries, uint16(0)
	for _, p := range pairs {
		if a, b := entries[p.A].body, entries[p.B].body; a != nil && b != nil {
			sum += a.stamp + b.stamp
		}
	}
	runtime.KeepAlive(sum) // or the compiler may drop the loads
}
