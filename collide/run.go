package collide

import (
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/detect"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/store"
)

// This file runs the handlers of a Step's contacts.

// runHandlers runs the three rounds of handlers that [World.Step] describes.
func (m *meeting) runHandlers() {
	s, d := &m.world.store, &m.world.detector
	removals := s.Removals()
	m.runEnds(d.Ends())
	m.runContacts(d.Due())
	s.EndPaths() // after a panic they stay, so that the next Step finds the impacts that have not run
	// An end handler may remove more objects, whose ends then run too.
	for again := d.MayHavePassed(); again || s.Removals() > removals; again = false {
		ends := d.LateEnds(removals)
		removals = s.Removals()
		m.runEnds(ends)
	}
}

func (m *meeting) runEnds(ends []radix.Item) {
	w, anyHandler := m.world, false
	for _, item := range ends {
		c := w.contacts.At(item.ID)
		anyHandler = anyHandler || w.book.Pair(c.KindA, c.KindB).Runs[rules.End]
	}
	// Order matters only if an end handler runs. If none does, no game code runs
	// here, so no rule can appear half way through, and the sort can be skipped.
	if !anyHandler {
		for _, item := range ends {
			w.contacts.Close(item.ID)
		}
		return
	}
	w.detector.SortByAge(ends)
	for _, item := range ends {
		m.runEnd(item.ID)
	}
}

func (m *meeting) runEnd(id uint32) {
	w := m.world
	c := w.contacts.At(id)
	owed := c.State == contacts.Begun
	w.contacts.Close(id) // first, so that it is not ended again after a panic
	if owed {
		w.store.DropIfOverwritten(c.A, c.B)
		m.id, m.record, m.kinds, m.swept = id, c, [2]uint16{c.KindA, c.KindB}, false
		m.run(rules.End)
	}
}

func (m *meeting) runContacts(due []radix.Item) {
	var ahead detect.Prefetcher
	large := m.world.store.Large()
	for i, item := range due {
		if large && i%store.Stride == 0 {
			ahead.Prefetch(&m.world.detector, due[i:], i)
		}
		m.runContact(item.ID)
	}
}

func (m *meeting) runContact(id uint32) {
	w := m.world
	s, c := &w.store, w.contacts.At(id)
	pair := w.book.Pair(c.KindA, c.KindB)
	m.id, m.record, m.kinds, m.swept = id, c, [2]uint16{c.KindA, c.KindB}, false
	a, b := s.Entry(c.A), s.Entry(c.B)
	// Most contacts are undisturbed, and need their touch handler and no more.
	if c.State >= pair.DirectFrom && store.Resting(a, b) && a.Holds(s, c.A) && b.Holds(s, c.B) {
		c.State, m.route = contacts.Begun, pair.Routes[rules.Touch]
		first, second := pair.Direct.Arguments(a.Data(), b.Data())
		pair.Direct.Run(first, second, (*rules.Context)(ancestry.Word(m.present(pair.Direct.Swapped))))
		return
	}
	if !m.prepare(a.Changed() || b.Changed()) {
		if c.State == contacts.New {
			w.contacts.Close(id)
		}
		return
	}
	if c.State == contacts.New {
		m.observe()
		c.State = contacts.Begun // only now: after a panic in an observer, they meet again
		m.run(rules.Begin)
		if !m.prepare(m.disturbed()) {
			return
		}
	}
	m.run(rules.Touch)
}

// prepare reports whether a contact still holds, after what handlers have
// done. One that they have moved apart does not run, but ends no earlier than
// the next step.
func (m *meeting) prepare(moved bool) bool {
	s, c := &m.world.store, m.record
	a, b := s.Intact(c.A), s.Intact(c.B)
	if a == nil || b == nil {
		s.DropIfOverwritten(c.A, c.B)
		return false
	}
	if moved && !m.world.detector.MeasureAgain(m.id) {
		return false
	}
	m.noteBodies(a, b)
	m.swept = a.Swept() || b.Swept()
	if m.swept {
		s.Path(a, &m.paths[0])
		s.Path(b, &m.paths[1])
	}
	return true
}
