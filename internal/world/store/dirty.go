package store

import (
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/base/grow"
)

// dirt lists the slots whose bodies have changed, come or gone since the last
// Step. A slot is on each list at most once, so nothing piles up in a game that
// never steps.
type dirt struct {
	dirty   []uint32    // changed since the index last saw them
	indexed []uint32    // changed, and since put in the index for a query
	stale   atomic.Bool // whether dirty has any slot, for concurrent queries to ask
	tick    uint16      // counts steps, and is never 0 during one

	suspectsMu sync.Mutex
	suspects   []uint32 // seem to be overwritten
}

// listFlags say which lists of dirt a slot is on. They outlive a removal, as its places there do.
type listFlags uint8

const (
	isDirty listFlags = 1 << iota
	isIndexed
)

// MarkDirty has the index, and the next Step, look at a slot again.
func (s *Store) MarkDirty(slot uint32) {
	e := &s.entries[slot]
	if e.form = Unknown; e.lists&isDirty == 0 {
		if len(s.dirty) == 0 {
			s.stale.Store(true)
		}
		e.lists |= isDirty
		s.dirty = grow.Append(s.dirty, slot)
	}
}

// MarkAllDirty has the next Step look at every body, whatever state a panic has left the lists in.
func (s *Store) MarkAllDirty() {
	for _, slot := range s.dirty {
		s.entries[slot].lists |= isDirty
	}
	for _, kind := range s.order {
		s.MarkKindDirty(kind)
	}
}

// Stale reports whether a body has changed since the index last saw it.
func (s *Store) Stale() bool { return s.stale.Load() }

// Dirty returns the slots that have changed since the index last saw them.
func (s *Store) Dirty() []uint32 { return s.dirty }

// Changes returns how many bodies the next Step has to look at, at most.
func (s *Store) Changes() int { return len(s.dirty) + len(s.indexed) }

// Changed reports whether the body has changed since the last Step looked at it.
func (e *Entry) Changed() bool { return e.lists != 0 }

// EitherChanged is Changed for two bodies.
func EitherChanged(a, b *Entry) bool { return a.lists|b.lists != 0 }

// NoteIndexed empties the dirty list, once a query has put its bodies in the index.
func (s *Store) NoteIndexed() {
	s.listsMu.Lock()
	defer s.listsMu.Unlock()
	for _, slot := range s.dirty {
		e := &s.entries[slot]
		if e.lists&isIndexed == 0 {
			s.indexed = grow.Append(s.indexed, slot)
		}
		e.lists = isIndexed
	}
	s.emptyDirty()
}

func (s *Store) emptyDirty() {
	s.dirty = s.dirty[:0]
	s.stale.Store(false)
}

// BeginExamination returns the slots that have changed since the last Step. The
// caller gives each to Examine, and then calls EndExamination.
func (s *Store) BeginExamination() []uint32 {
	s.tick++
	if s.tick == 0 {
		s.tick = 1
		for i := range s.entries {
			s.entries[i].tick = 0
		}
	}
	for _, slot := range s.indexed {
		s.entries[slot].lists &^= isIndexed
		s.MarkDirty(slot)
	}
	s.indexed = s.indexed[:0]
	s.audit()
	s.revise(s.dirty...)
	return s.dirty
}

// Examine notes that this Step has looked at a slot, and returns its entry.
// Goroutines may examine different slots at once.
func (s *Store) Examine(slot uint32) *Entry {
	e := &s.entries[slot]
	e.tick, e.lists = s.tick, 0
	e.flags |= isStepped
	return e
}

// EndExamination empties the dirty list.
func (s *Store) EndExamination() { s.emptyDirty() }

// Examined reports whether the current or last Step looked at a slot.
func (s *Store) Examined(slot uint32) bool { return s.entries[slot].tick == s.tick }

// Plain reports whether b is enabled, not swept, and has no fault to report.
func (b *Body) Plain() bool { return b.flags&(isDisabled|hasFault|isSwept) == 0 }

// Faulty reports whether b has a setter's error to report.
func (b *Body) Faulty() bool { return b.flags&hasFault != 0 }
