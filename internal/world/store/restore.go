package store

import "github.com/carom/carom/internal/types/ancestry"

// Restore puts the store and its bodies back as they were when it saved a
// snapshot. If one of the saved bodies is in another store, it returns that one
// and changes nothing.
//
// The dirty lists only grow: they take in the bodies that were dirty then, for
// the sake of their contacts, and those that differ, for the sake of the index.
func (s *Store) Restore(from *Snapshot) (elsewhere *Body) {
	s.reviseOverwritten()
	changed := s.changedSince(from.revised)
	replaced := s.replaced(from, changed)
	if b := s.findElsewhere(from, replaced); b != nil {
		return b
	}
	// All leave before any returns, because two may have the same address.
	for _, slot := range replaced {
		s.evict(slot, from.slot(slot))
	}
	for _, slot := range replaced {
		s.readmit(slot, from.slot(slot))
	}
	s.restoreSlots(from, changed)
	for i := range from.others {
		if other := &from.others[i]; !s.Elsewhere(&other.saved) {
			*other.at = other.saved
		}
	}
	for kind := range s.byKind {
		s.byKind[kind].copyFrom(from.bucket(kind))
	}

	s.adds, s.live, s.shapeTypes.custom, s.audited = from.adds, from.live, from.custom, from.audited
	s.suspects, s.anyFault = s.suspects[:0], from.anyFault
	s.copyRemovals(&from.removals)
	s.copyRoster(&from.roster)
	s.copyJournal(&from.journal)
	for i := range s.paths {
		s.pathOf[s.paths[i].slot] = uint32(i)
	}
	return nil
}

// reviseOverwritten finds the one change that no code of ours is told about.
func (s *Store) reviseOverwritten() {
	for slot := range s.entries {
		if e := &s.entries[slot]; e.body != nil && !e.Holds(s, uint32(slot)) {
			s.revise(uint32(slot))
		}
	}
}

// replaced returns those of the changed slots where more has happened than to a body that stayed.
func (s *Store) replaced(from *Snapshot, changed []uint32) []uint32 {
	list := s.scratch[:0]
	for _, slot := range changed {
		if saved := from.slot(slot); !s.entries[slot].Holds(s, slot) || s.slots.Tenancy(slot) != saved.tenancy {
			list = append(list, slot)
		}
	}
	s.scratch = list
	return list
}

func (s *Store) findElsewhere(from *Snapshot, replaced []uint32) *Body {
	for _, slot := range replaced {
		if b := from.slot(slot).entry.body; b != nil && s.Elsewhere(b) {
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

// What a snapshot has for the slots and kinds that came after it.
var (
	noSlot   savedSlot
	noBucket bucket
)

func (from *Snapshot) slot(slot uint32) *savedSlot {
	if int(slot) >= len(from.slots) {
		return &noSlot
	}
	return &from.slots[slot]
}

func (from *Snapshot) bucket(kind int) *bucket {
	if kind >= len(from.buckets) {
		return &noBucket
	}
	return &from.buckets[kind]
}

// evict takes out of a slot what the snapshot does not have there. An object that leaves this way gets no end.
func (s *Store) evict(slot uint32, saved *savedSlot) {
	e := &s.entries[slot]
	stays := e.data == saved.entry.data && s.slots.SameTenant(slot, saved.tenancy) && saved.entry.body != nil
	if e.body == nil || stays {
		return
	}
	if e.flags&isSpawned == 0 {
		s.addresses.remove(slot, s.entries)
	}
	if b := e.body; b.store == s {
		b.store, b.note = nil, nil
		b.flags = b.flags&^(inFamily|hasFault) | wasRemoved
	}
	e.body = nil
}

// readmit gives a slot back the object that the snapshot has there, if any.
func (s *Store) readmit(slot uint32, saved *savedSlot) {
	e := &s.entries[slot]
	hadBody := e.body != nil
	e.restore(&saved.entry)
	s.slots.Restore(slot, saved.tenancy)
	s.MarkDirty(slot)
	if !hadBody && e.body != nil && e.flags&isSpawned == 0 {
		s.addresses.add(slot, s.entries)
	}
}

// restoreSlots writes back the contents of slots that hold the right objects.
func (s *Store) restoreSlots(from *Snapshot, changed []uint32) {
	for _, slot := range changed {
		e, saved := &s.entries[slot], from.slot(slot)
		if b := e.body; b != nil {
			// Two timelines can reach the same stamp, so it is the contents that are compared.
			if !b.sameProxy(&saved.body) || saved.entry.Changed() || (e.flags|saved.entry.flags)&hasPath != 0 {
				s.MarkDirty(slot)
			}
			e.restore(&saved.entry)
			*b = saved.body
		}
		if int(slot) < len(from.revised) {
			s.revised[slot] = from.revised[slot]
		}
		if int(slot) < len(from.members) {
			s.members[slot] = from.members[slot]
		} else if int(slot) < len(s.members) {
			s.members[slot] = member{}
		}
	}
}

// restore copies all of an entry but what belongs with the dirty lists.
func (e *Entry) restore(saved *Entry) {
	lists, tick := e.lists, e.tick
	*e = *saved
	e.lists, e.tick = lists, tick
}

// sameProxy reports whether the index would hold two bodies with no path in the same way.
func (b *Body) sameProxy(other *Body) bool {
	return b.at.Pos == other.at.Pos && b.at.Angle == other.at.Angle && b.flags == other.flags && b.filter == other.filter &&
		ancestry.WordsOf(b.at.Shape) == ancestry.WordsOf(other.at.Shape)
}
