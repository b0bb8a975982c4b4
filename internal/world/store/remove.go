package store

import (
	"iter"
	"slices"

	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/contacts"
)

// removals lists the removed objects that keep their slots, because a handler
// may still be given them, or ask for them as the parent of one that it is given.
type removals struct {
	removed     []uint32          // their slots, from the earliest
	lastParents map[uint32]uint32 // the slot of the parent that each had, if any

	holds    int // how many calls of Hold are under way
	heldFrom int // the length of removed at the outermost

	// Meetings yields the pairs that are owed an end. It only reads.
	Meetings iter.Seq[contacts.Pair]
}

func (r *removals) copyRemovals(other *removals) {
	r.removed = append(r.removed[:0], other.removed...)
	clear(r.lastParents)
	for slot, parent := range other.lastParents {
		r.setLastParent(slot, parent)
	}
}

func (r *removals) setLastParent(slot, parent uint32) {
	if r.lastParents == nil {
		r.lastParents = map[uint32]uint32{}
	}
	r.lastParents[slot] = parent
}

// Remove takes a body that is in s out of it, with all its children.
func (s *Store) Remove(b *Body) { s.leaveWithChildren(b.slot) }

func (s *Store) leaveWithChildren(slot uint32) {
	s.PlaceAll()
	// Each turn takes out a body that has no child left, so any depth takes no stack.
	for at := slot; ; {
		m := *s.member(at)
		if m.child != none {
			at = m.child.slot()
			continue
		}
		s.leave(at)
		if at == slot {
			return
		}
		at = m.parent.slot()
	}
}

func (s *Store) leave(slot uint32) {
	e := &s.entries[slot]
	b := s.Intact(slot)
	parent, attached := s.Parent(slot)
	if attached {
		s.unlink(slot)
	}
	s.endRides(slot)
	if b == nil {
		s.disown(slot)
	} else {
		s.faults.Add(b.TakeFault())
		b.store = nil
		b.flags |= wasRemoved
		b.stamp++
	}
	if e.flags&isSpawned == 0 {
		s.addresses.remove(slot, s.entries)
	}
	e.body = nil
	s.setCustom(slot, false)
	s.slots.Expire(slot)
	s.MarkDirty(slot)
	s.part(e.kind)
	if e.flags&isStepped == 0 && s.holds == 0 {
		s.recycle(slot)
		return
	}
	s.removed = append(s.removed, slot)
	if attached && b != nil {
		s.noteLastParent(b, slot, parent)
	}
}

func (s *Store) noteLastParent(b *Body, slot, parent uint32) {
	b.note = s.leftNote
	s.setLastParent(slot, parent)
	if s.entries[slot].flags&isStepped != 0 {
		s.Keep(parent)
	}
}

// LastParent returns the object that b was attached to when it was removed, for
// as long as a handler is running, or b or a descendant is owed an end. Otherwise it returns nil.
func (b *Body) LastParent() any {
	s := b.left().Value()
	if s == nil {
		return nil
	}
	parent, ok := s.lastParents[b.slot]
	if !ok || s.entries[b.slot].added != b.id || s.entries[b.slot].data != ancestry.WordsOf(b.object).Data {
		return nil
	}
	// A world that has been loaded keeps other slots than the one that wrote it, and must answer the same.
	if s.holds == 0 && !s.Needed()[b.slot] {
		return nil
	}
	return s.Object(parent)
}

// Needed returns the slots of the removed objects that are owed an end, and of their removed ancestors.
func (s *Store) Needed() map[uint32]bool {
	if len(s.removed) == 0 {
		return nil
	}
	needed := map[uint32]bool{}
	for p := range s.Meetings {
		for _, slot := range [...]uint32{p.A, p.B} {
			for more := true; more && s.entries[slot].body == nil && !needed[slot]; {
				needed[slot] = true
				slot, more = s.lastParents[slot]
			}
		}
	}
	return needed
}

// Keep notes that an end may need the object in a slot, and so its ancestors if it has been removed.
func (s *Store) Keep(slot uint32) {
	for more := true; more && s.entries[slot].flags&isStepped == 0; {
		s.entries[slot].flags |= isStepped
		s.revise(slot)
		slot, more = s.lastParents[slot]
	}
}

// Removals returns how many removed objects still hold their slots.
func (s *Store) Removals() int { return len(s.removed) }

// Removal returns the slot of one of those, counting from the earliest.
func (s *Store) Removal(i int) uint32 { return s.removed[i] }

// HasLastParents reports whether one of those was attached.
func (s *Store) HasLastParents() bool { return len(s.lastParents) > 0 }

// Hold has every object that is removed keep its slot until Unhold, while handlers run. Calls nest.
func (s *Store) Hold() {
	s.PlaceAll()
	if s.holds == 0 {
		s.heldFrom = len(s.removed)
	}
	s.holds++
}

// Unhold ends a Hold.
func (s *Store) Unhold() {
	s.holds--
	if s.holds == 0 && s.heldFrom < len(s.removed) {
		s.freeFrom(s.heldFrom)
	}
}

// Release frees the slots of the removed objects that no end needs. keepOwed is
// given all their slots, and calls Keep for each that is owed an end.
func (s *Store) Release(keepOwed func(removed []uint32)) {
	if len(s.removed) == 0 {
		return
	}
	for _, slot := range s.removed {
		s.entries[slot].flags &^= isStepped
	}
	keepOwed(s.removed)
	s.freeFrom(0)
	s.heldFrom = len(s.removed)
}

// freeFrom frees the slots that nothing keeps, from a place in the list on.
func (s *Store) freeFrom(first int) {
	kept := slices.DeleteFunc(s.removed[first:], func(slot uint32) bool {
		if s.entries[slot].flags&isStepped != 0 {
			return false
		}
		delete(s.lastParents, slot)
		s.recycle(slot)
		return true
	})
	s.removed = s.removed[:first+len(kept)]
}

func (s *Store) recycle(slot uint32) {
	e := &s.entries[slot]
	*e = Entry{flags: e.flags & hasPath, lists: e.lists}
	s.slots.Recycle(slot)
	s.revise(slot)
}
