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
	if b := s.findElsewhere(from, changed); b != nil {
		return b
	}
	// All leave before any returns, because two may have the same address.
	for _, slot := range changed {
		s.evict(slot, from.slot(slot))
	}
	for _, slot := range changed {
		s.restoreSlot(slot, from)
	}
	for i := range from.others {
		if other := &from.others[i]; !s.Elsewhere(&other.saved) {
			*other.at = other.saved
		}
	}
	for kind := range s.byKind {
		s.byKind[kind].copyFrom(from.bucket(kind))
	}

	s.adds, s.live, s.shapeTypes.custom, s.audited = from.adds, from.live, from.custom, from.audited
	s.removals, s.suspects = append(s.removals[:0], from.removals...), s.suspects[:0]
	s.roster.copyFrom(&from.roster)
	s.journal.copyFrom(&from.journal)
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

func (s *Store) findElsewhere(from *Snapshot, changed []uint32) *Body {
	for _, slot := range changed {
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
	if e.data == nil {
		return
	}
	sameTenant := e.data == saved.entry.data && s.slots.SameTenant(slot, saved.tenancy)
	if e.body != nil && (!sameTenant || saved.entry.body == nil) {
		if e.flags&isSpawned == 0 {
			s.addresses.remove(slot, s.entries)
		}
		if b := e.body; b.store == s {
			b.store, b.fault = nil, nil
			b.flags = b.flags&^(inFamily|hasFault) | wasRemoved
		}
		e.body = nil
		s.Soil(slot)
	}
	if !sameTenant {
		if e.flags&isSpawned != 0 {
			object := s.Object(slot)
			s.Pool(object).Free(object, e.added)
		}
		e.data = nil
	}
}

// restoreSlot gives a slot back what the snapshot has there.
func (s *Store) restoreSlot(slot uint32, from *Snapshot) {
	e, saved := &s.entries[slot], from.slot(slot)
	// Two timelines can reach the same stamp, so it is the contents that are compared.
	if saved.entry.Changed() || (e.flags|saved.entry.flags)&hasPath != 0 ||
		saved.entry.body != nil && !(e.Holds(s, slot) && e.body.sameProxy(&saved.body)) {
		s.Soil(slot)
	}
	wasEmpty, hadBody, lists, tick := e.data == nil, e.body != nil, e.lists, e.tick
	*e = saved.entry
	e.lists, e.tick = lists, tick
	s.slots.Restore(slot, saved.tenancy)
	if int(slot) < len(from.revised) {
		s.revised[slot] = from.revised[slot]
	} else {
		s.revise(slot)
	}
	if int(slot) < len(from.members) {
		s.members[slot] = from.members[slot]
	} else if int(slot) < len(s.members) {
		s.members[slot] = member{}
	}

	if wasEmpty && e.flags&isSpawned != 0 {
		object := s.Object(slot)
		s.Pool(object).Reclaim(object)
	}
	if e.body != nil {
		*e.body = saved.body
		if !hadBody && e.flags&isSpawned == 0 {
			s.addresses.add(slot, s.entries)
		}
	}
}

// sameProxy reports whether the index would hold two bodies with no path in the same way.
func (b *Body) sameProxy(other *Body) bool {
	return b.at.Pos == other.at.Pos && b.at.Angle == other.at.Angle && b.flags == other.flags && b.filter == other.filter &&
		ancestry.WordsOf(b.at.Shape) == ancestry.WordsOf(other.at.Shape)
}
