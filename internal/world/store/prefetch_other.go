//go:build !amd64 || purego

package store

import (
	"runtime"

	"github.com/carom/carom/internal/base/slots"
)

// Stride is how many pairs one call of PrefetchPairs is for.
const Stride = 64

// PrefetchPairs prepares for testing pairs. It is called on every Stride'th turn
// with those that are left. Go has no hint to the processor, so it loads the
// next bodies in a short loop, where the waits overlap.
func (s *Store) PrefetchPairs(pairs []slots.Pair) {
	entries, sum := s.entries, 0.0
	for _, p := range pairs[:min(Stride, len(pairs))] {
		if a, b := entries[p.A].body, entries[p.B].body; a != nil && b != nil {
			sum += float64(a.stamp+b.stamp) + (a.at.Pos.Y + b.at.Pos.Y)
		}
	}
	runtime.KeepAlive(sum)
}
