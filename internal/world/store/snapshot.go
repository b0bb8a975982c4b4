package store

import "github.com/carom/carom/internal/base/slots"

// A Snapshot is a copy of a store and of its bodies. It shares no memory with
// the store. Saving the same store into it again copies only what has changed.
type Snapshot struct {
	store   uint64 // its ID
	revised []uint64
	slots   []savedSlot
	members []member
	buckets []bucket // by kind
	others  []otherBody

	adds     uint64
	removals removals
	journal  journal
	roster   roster
	live     int
	custom   int
	audited  uint32
	anyFault bool
}

type savedSlot struct {
	entry   Entry
	tenancy slots.Tenancy
	body    Body // if the entry has one
}

// An otherBody is a Body that was not in the store, but is part of a saved object.
type otherBody struct {
	at    *Body
	saved Body
}

// Saved reports whether s is the store that last saved into a snapshot.
func (s *Store) Saved(snapshot *Snapshot) bool { return snapshot.store == s.id }

// Save copies the store. If it comes upon an object that has been overwritten, it drops it, as a Step would.
func (s *Store) Save(into *Snapshot) {
	if !s.Saved(into) {
		*into = Snapshot{store: s.id}
	}
	for !s.saveSlots(into) {
		for slot := range uint32(len(s.entries)) {
			s.DropIfOverwritten(slot)
		}
	}
	into.buckets = extend(into.buckets, len(s.byKind))
	for kind := range s.byKind {
		into.buckets[kind].copyFrom(&s.byKind[kind])
	}
	clear(into.others)
	into.others = into.others[:0]

	into.adds, into.live, into.custom, into.audited = s.adds, s.live, s.shapeTypes.custom, s.audited
	into.anyFault = s.anyFault
	into.removals.copyRemovals(&s.removals)
	into.journal.copyJournal(&s.journal)
	into.roster.copyRoster(&s.roster)
}

// saveSlots reports false if it comes upon a body that is overwritten.
func (s *Store) saveSlots(into *Snapshot) bool {
	changed := s.changedSince(into.revised)
	into.revised, into.slots = extend(into.revised, len(s.entries)), extend(into.slots, len(s.entries))
	into.members = extend(into.members, len(s.members))
	for _, slot := range changed {
		e, saved := &s.entries[slot], &into.slots[slot]
		switch {
		case e.body == nil:
			saved.body = Body{}
		case e.Holds(s, slot):
			saved.body = *e.body
		default:
			return false
		}
		saved.entry, saved.tenancy, into.revised[slot] = *e, s.slots.Tenancy(slot), s.revised[slot]
		if int(slot) < len(s.members) {
			into.members[slot] = s.members[slot]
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

// copyJournal copies all of a journal but pathOf, which follows from the paths.
func (j *journal) copyJournal(other *journal) {
	j.paths, j.histories = append(j.paths[:0], other.paths...), append(j.histories[:0], other.histories...)
	j.epoch, j.moved, j.base, j.frame = other.epoch, other.moved, other.base, other.frame
}

// copyFrom copies the objects of a bucket, unless it has them.
func (b *bucket) copyFrom(other *bucket) {
	if b.revision != other.revision {
		b.refs, b.ids = append(b.refs[:0], other.refs...), append(b.ids[:0], other.ids...)
		b.live, b.listed, b.revision = other.live, other.listed, other.revision
	}
}
