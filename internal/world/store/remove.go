package store

// A removal is a slot that must outlive its object, for the sake of the ends
// that it is owed or of its pooled memory.
type removal struct {
	slot uint32
	due  bool // a Step has started since, and runs its ends
}

// Remove takes a body that is in s out of it, with all its children.
func (s *Store) Remove(b *Body) { s.leaveWithChildren(b.slot) }

func (s *Store) leaveWithChildren(slot uint32) {
	// Each turn takes out a body that has no child left, so any depth takes no stack.
	for at := slot; ; {
		m := s.member(at)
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
	if s.member(slot).parent != none {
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
	s.Soil(slot)
	s.part(e.kind)
	if e.flags&(isStepped|isSpawned) == 0 {
		s.recycle(slot)
	} else {
		s.removals = append(s.removals, removal{slot: slot})
	}
}

func (s *Store) recycle(slot uint32) {
	e := &s.entries[slot]
	if e.flags&isSpawned != 0 {
		object := s.Object(slot)
		s.Pool(object).Free(object, e.added)
	}
	*e = Entry{flags: e.flags & hasPath, lists: e.lists}
	s.slots.Recycle(slot)
	s.revise(slot)
}

// Removals returns how many removed objects still hold their slots.
func (s *Store) Removals() int { return len(s.removals) }

// Removal returns the slot of one of those, counting from the earliest.
func (s *Store) Removal(i int) uint32 { return s.removals[i].slot }

// BeginStep notes that the objects removed so far get their ends in this Step.
func (s *Store) BeginStep() {
	for i := range s.removals {
		s.removals[i].due = true
	}
}

// EndStep frees the slots, and the pooled memory, of the objects that were removed before BeginStep.
func (s *Store) EndStep() { s.free(func(r removal) bool { return r.due }) }

// EndFrame is EndStep for a game that does not step. It frees every removed
// object that has no contact to end, and has movers take all motion so far as seen.
// findContacts says which of the given slots have a contact.
func (s *Store) EndFrame(findContacts func(slots []uint32, has func(slot uint32))) {
	s.frame = s.mark()
	s.scratch = s.scratch[:0]
	for _, r := range s.removals {
		if e := &s.entries[r.slot]; e.flags&isStepped != 0 {
			e.flags &^= isStepped
			s.scratch = append(s.scratch, r.slot)
		}
	}
	if len(s.scratch) > 0 {
		findContacts(s.scratch, s.noteStepped)
	}
	s.free(func(r removal) bool { return s.entries[r.slot].flags&isStepped == 0 })
}

func (s *Store) noteStepped(slot uint32) { s.entries[slot].flags |= isStepped }

func (s *Store) free(due func(removal) bool) {
	waiting := s.removals[:0]
	for _, r := range s.removals {
		if due(r) {
			s.recycle(r.slot)
		} else {
			waiting = append(waiting, r)
		}
	}
	s.removals = waiting
}
