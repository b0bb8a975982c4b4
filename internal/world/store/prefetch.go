package store

import "runtime"

// fitInCache is the most bodies for which fetching early gains nothing.
const fitInCache = 2048

// Large reports whether the store holds so many bodies that fetching them early pays.
func (s *Store) Large() bool { return len(s.entries) > fitInCache }

// LoadStamps is LoadPoses for only what it takes to check that the bodies are intact.
func (s *Store) LoadStamps(list []uint32) {
	entries, sum := s.entries, uint16(0)
	for _, slot := range list {
		if b := entries[slot].body; b != nil {
			sum += b.stamp
		}
	}
	runtime.KeepAlive(sum)
}

// LoadPoses brings into the cache the bodies of some slots, as far as their poses. In a
// large world they lie all over memory, and a long loop would wait for each in turn.
// The waits of these short ones overlap.
func (s *Store) LoadPoses(list []uint32) {
	entries, sum := s.entries, 0.0
	for _, slot := range list {
		if b := entries[slot].body; b != nil {
			sum += float64(b.stamp) + b.at.Angle
		}
	}
	runtime.KeepAlive(sum) // or the compiler may drop the loads
}
