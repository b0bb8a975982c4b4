package store

import (
	"slices"

	"github.com/carom/carom/internal/base/slots"
)

// A Snapshot is a copy of a store and of its bodies. It shares no memory with
// the store, and one that is saved into again reuses its own.
type Snapshot struct {
	entries []Entry
	bodies  []Body // by slot, for the entries that have one
	others  []otherBody
	slots   slots.Snapshot

	adds     uint64
	removals []removal
	members  []member
	journal  journal
	roster   roster
	buckets  []bucket // in the order of the roster
	custom   int
	audited  uint32
}

// An otherBody is a Body that was not in the store, but is part of a saved object.
type otherBody struct {
	at    *Body
	saved Body
}

// copyInto returns a copy of from in the memory of old, and lets go of what else that pointed to.
func copyInto[T any](old, from []T) []T {
	clear(old[min(len(from), len(old)):])
	return append(old[:0], from...)
}

// Save copies the store. It first drops the objects that have been overwritten, as a Step would.
func (s *Store) Save(into *Snapshot) {
	clear(into.bodies[min(len(s.entries), len(into.bodies)):])
	into.bodies = slices.Grow(into.bodies[:0], len(s.entries))[:len(s.entries)]
	for !s.saveBodies(into.bodies) {
		for slot := range uint32(len(s.entries)) {
			s.DropIfOverwritten(slot)
		}
	}
	into.entries, into.others = copyInto(into.entries, s.entries), copyInto(into.others, nil)
	s.slots.Save(&into.slots)

	into.adds, into.custom, into.audited = s.adds, s.shapeTypes.custom, s.audited
	into.removals, into.members = append(into.removals[:0], s.removals...), append(into.members[:0], s.members...)
	into.journal.copyFrom(&s.journal)
	into.roster.copyFrom(&s.roster)
	into.buckets = slices.Grow(into.buckets[:0], len(s.order))[:len(s.order)]
	for i, kind := range s.order {
		into.buckets[i].copyFrom(&s.byKind[kind])
	}
}

// saveBodies reports false if it comes upon a body that is overwritten.
func (s *Store) saveBodies(into []Body) bool {
	for slot := range s.entries {
		switch e := &s.entries[slot]; {
		case e.body == nil:
			into[slot] = Body{}
		case e.Holds(s, uint32(slot)):
			into[slot] = *e.body
		default:
			return false
		}
	}
	return true
}

// SaveOther adds to a snapshot of s a Body that is part of a saved object, unless it has that already.
func (s *Store) SaveOther(into *Snapshot, b *Body) {
	if b.store != s || int(b.slot) >= len(s.entries) || s.entries[b.slot].body != b {
		into.others = append(into.others, otherBody{b, *b})
	}
}

// Elsewhere reports whether b is in another store.
func (s *Store) Elsewhere(b *Body) bool { return b.store != nil && b.store != s }

// FindElsewhere returns a body of a snapshot that is in another store, or nil if there is none.
func (s *Store) FindElsewhere(from *Snapshot) *Body {
	for slot := range from.entries {
		if b := from.entries[slot].body; b != nil && s.Elsewhere(b) {
			return b
		}
	}
	for i := range from.others {
		if b := from.others[i].at; s.Elsewhere(b) {
			return b
		}
	}
	return nil
}

// copyFrom copies all of a journal but pathOf, which follows from the paths.
func (j *journal) copyFrom(other *journal) {
	j.paths, j.histories = append(j.paths[:0], other.paths...), append(j.histories[:0], other.histories...)
	j.epoch, j.moved, j.base, j.frame = other.epoch, other.moved, other.base, other.frame
}

// copyFrom copies the objects of a bucket.
func (b *bucket) copyFrom(other *bucket) {
	b.refs, b.ids, b.live = append(b.refs[:0], other.refs...), append(b.ids[:0], other.ids...), other.live
}
