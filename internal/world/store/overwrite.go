package store

import (
	"fmt"
	"slices"
)

// A game can assign over a Body at any time, and no code of ours runs when it
// does. So whatever comes upon a body checks it against its entry, Add looks
// for an entry at the same address, and each Step audits a few bodies at rest.

// auditedPerStep keeps the audit to a small, fixed part of a step.
const auditedPerStep = 64

// Suspect has the next Step report a slot whose body is not intact. Concurrent
// queries may call it.
func (s *Store) Suspect(slot uint32) {
	if s.entries[slot].body == nil {
		return
	}
	s.suspectsMu.Lock()
	defer s.suspectsMu.Unlock()
	// One error is enough to tell the game, and the audit finds the rest.
	const most = 1024
	if len(s.suspects) < most && !slices.Contains(s.suspects, slot) {
		s.suspects = append(s.suspects, slot)
	}
}

// audit drops the suspects that are overwritten, and any among the next few slots.
func (s *Store) audit() {
	slices.Sort(s.suspects) // goroutines may have added them in any order
	s.DropIfOverwritten(s.suspects...)
	s.suspects = s.suspects[:0]
	for range min(auditedPerStep, len(s.entries)) {
		s.audited++
		if int(s.audited) >= len(s.entries) {
			s.audited = 0
		}
		s.DropIfOverwritten(s.audited)
	}
}

// DropIfOverwritten removes and reports the objects whose Body the game has assigned over.
func (s *Store) DropIfOverwritten(slots ...uint32) {
	for _, slot := range slots {
		if int(slot) >= len(s.entries) {
			continue
		}
		if e := &s.entries[slot]; e.body != nil && !e.Holds(s, slot) {
			s.leaveWithChildren(slot)
		}
	}
}

// disown reports an overwritten body, and makes it say that it is in no store.
func (s *Store) disown(slot uint32) {
	s.faults.Add(fmt.Errorf("collide: a %T was overwritten while in the world, and has been dropped; "+
		"remove an object before assigning to it", s.Object(slot)))
	b := s.entries[slot].body
	addedSince := b.store != nil && (b.store != s || b.slot != slot) && int(b.slot) < len(b.store.entries) && b.store.entries[b.slot].body == b
	if !addedSince {
		b.store = nil
		b.flags &^= inFamily
	}
}

// dropFormerSelf drops the entry, if there is one, of a body that was zeroed and is being added again.
func (s *Store) dropFormerSelf(b *Body) {
	if slot, ok := s.addresses.find(b, s.entries); ok {
		s.leaveWithChildren(slot)
	}
}
