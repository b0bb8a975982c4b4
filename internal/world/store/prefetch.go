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

// LoadPoses brings into the cache the bodies of some slots, as far as their poses.
func (s *Store) LoadPoses(list []uint32) {
	entries, sum := s.entries, 0.0
	for _, slot := range list {
		sum += float64(entries[slot].kind)
	}
	for _, slot := range list {
		if b := entries[slot].body; b != nil {
			sum += float64(b.stamp) + b.at.Angle
		}
	}
	runtime.KeepAlive(sum)
}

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

// LoadPaths is LoadStamps for the paths of the bodies that have one.
func (s *Store) LoadPaths(pairs []slots.Pair) {
	pathOf, paths, sum := s.pathOf, s.paths, uint32(0)
	load := func(slot uint32) {
		// A slot with no path has the number of an old one, which does no harm.
		if int(slot) < len(pathOf) && int(pathOf[slot]) < len(paths) {
			sum += paths[pathOf[slot]].slot + uint32(paths[pathOf[slot]].epoch)
		}
	}
	for _, p := range pairs {
		load(p.A)
		load(p.B)
	}
	runtime.KeepAlive(sum)
}
