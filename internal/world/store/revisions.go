package store

import (
	"sync"

	"github.com/carom/carom/internal/base/grow"
)

// Revisions let a snapshot or a checksum skip what has not changed, so that a
// level at rest costs next to nothing.
//
// A slot's revision is the reading of a clock when it last changed. The clock
// moves on whenever revisions are compared, and a restore never turns it back.
// So a revision, unlike a stamp, names one content in all timelines.
//
// Setters pay nothing: a slot that is on a dirty list gets its revision when that
// list is drained. Any other change to an entry, a body or a member calls revise.
type revisions struct {
	clock     uint64
	revised   []uint64 // by slot; nil until something compares them
	differing []uint32 // scratch for changedSince

	// Queries on other goroutines may move slots between the dirty lists while a checksum reads them.
	listsMu sync.Mutex
}

// revise notes a change to slots. One that is too new to have a revision gets it later.
func (r *revisions) revise(slots ...uint32) {
	if r.revised == nil {
		return
	}
	for _, slot := range slots {
		if int(slot) < len(r.revised) {
			r.revised[slot] = r.clock
		}
	}
}

// changedSince returns the slots whose revisions are not among the given ones,
// from the lowest. The result holds until the next call.
func (s *Store) changedSince(known []uint64) []uint32 {
	s.PlaceAll()
	s.listsMu.Lock()
	for len(s.revised) < len(s.entries) {
		s.revised = grow.Append(s.revised, s.clock)
	}
	s.revise(s.dirty...)
	s.revise(s.indexed...)
	s.clock++
	s.listsMu.Unlock()

	const block = 128
	differing := grow.To(s.differing, len(s.revised))[:0]
	for start := 0; start < len(s.revised); start += block {
		// Most of a level has not changed, and whole arrays compare ten times as fast.
		if start+block <= len(known) && *(*[block]uint64)(known[start:]) == *(*[block]uint64)(s.revised[start:]) {
			continue
		}
		for i, revision := range s.revised[start:min(start+block, len(s.revised))] {
			if slot := start + i; slot >= len(known) || known[slot] != revision {
				differing = append(differing, uint32(slot))
			}
		}
	}
	s.differing = differing
	return differing
}

// extend returns list with at least n elements, of which the new ones are zero.
func extend[T any](list []T, n int) []T {
	old := len(list)
	list = grow.To(list, max(old, n))
	clear(list[old:])
	return list
}
