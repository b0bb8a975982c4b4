package store

import "github.com/carom/carom/internal/types/ancestry"

// Restore puts the store and its bodies back as they were when it saved a
// snapshot, none of whose bodies may be in another store.
//
// The dirty lists only grow: they take in the bodies that were dirty then, for
// the sake of their contacts, and those that differ, for the sake of the index.
func (s *Store) Restore(from *Snapshot) {
	s.soilPaths()
	// All leave before any returns, because two may have the same address.
	for slot := range s.entries {
		s.evict(uint32(slot), from)
	}
	s.slots.Restore(&from.slots)
	for slot := range s.entries {
		s.restoreEntry(uint32(slot), from)
	}
	for i := range from.others {
		if other := &from.others[i]; !s.Elsewhere(&other.saved) {
			*other.at = other.saved
		}
	}

	s.adds, s.shapeTypes.custom, s.audited = from.adds, from.custom, from.audited
	s.removals, s.members = append(s.removals[:0], from.removals...), append(s.members[:0], from.members...)
	s.suspects = s.suspects[:0]
	s.journal.copyFrom(&from.journal)
	for i := range s.paths {
		s.pathOf[s.paths[i].slot] = uint32(i)
	}
	s.soilPaths()

	s.emptyBuckets()
	s.roster.copyFrom(&from.roster)
	for i, kind := range s.order {
		s.byKind[kind].copyFrom(&from.buckets[i])
		s.byKind[kind].listed = true
		s.live += from.buckets[i].live
	}
}

func (s *Store) soilPaths() {
	for i := range s.paths {
		s.Soil(s.paths[i].slot)
	}
}

func (s *Store) emptyBuckets() {
	for _, kind := range s.order {
		s.byKind[kind].copyFrom(&bucket{})
		s.byKind[kind].listed = false
	}
	s.live = 0
}

// noEntry is what a snapshot has for the slots that were made after it.
var noEntry Entry

func (from *Snapshot) entry(slot uint32) *Entry {
	if int(slot) >= len(from.entries) {
		return &noEntry
	}
	return &from.entries[slot]
}

// evict takes out of a slot what the snapshot does not have there. An object that leaves this way gets no end.
func (s *Store) evict(slot uint32, from *Snapshot) {
	e, saved := &s.entries[slot], from.entry(slot)
	if e.data == nil {
		return
	}
	sameTenant := e.data == saved.data && s.slots.SameTenant(&from.slots, slot)
	if e.body != nil && (!sameTenant || saved.body == nil) {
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
			s.Pool(s.Object(slot)).Free(s.Object(slot), e.added)
		}
		e.data = nil
	}
}

// restoreEntry gives a slot back what the snapshot has there.
func (s *Store) restoreEntry(slot uint32, from *Snapshot) {
	e, saved := &s.entries[slot], from.entry(slot)
	was := *e
	*e = *saved
	e.lists, e.tick = was.lists, was.tick
	if saved.Changed() {
		s.Soil(slot)
	}
	if was.data == nil && e.flags&isSpawned != 0 {
		s.Pool(s.Object(slot)).Reclaim(s.Object(slot))
	}
	if e.body == nil {
		return
	}
	if was.body == nil && e.flags&isSpawned == 0 {
		s.addresses.add(slot, s.entries)
	}
	// Two timelines can reach the same stamp, so it is the contents that are compared.
	body := &from.bodies[slot]
	if !was.Holds(s, slot) || !e.body.sameProxy(body) {
		s.Soil(slot)
	}
	*e.body = *body
}

// sameProxy reports whether the index would hold two bodies with no path in the same way.
func (b *Body) sameProxy(other *Body) bool {
	return b.at.Pos == other.at.Pos && b.at.Angle == other.at.Angle && b.flags == other.flags && b.filter == other.filter &&
		ancestry.WordsOf(b.at.Shape) == ancestry.WordsOf(other.at.Shape)
}
