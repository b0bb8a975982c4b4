package collide

import (
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/detect"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// This file runs the handlers of a Step's contacts.

// runHandlers runs the three rounds of handlers that [World.Step] describes.
func (m *meeting) runHandlers() {
	s, d := &m.world.store, &m.world.detector
	removals := s.Removals()
	s.BeginHandlers()
	m.runEnds(d.Ends())
	m.runContacts(d.Due())
	for d.SearchLateMoves() {
		m.runEvents(contacts.None)
	}
	s.EndPaths() // after a panic they stay, so that the next Step finds the impacts that have not run
	// An end handler may remove more objects, whose ends then run too.
	for again := d.MayHavePassed(); again || s.Removals() > removals; again = false {
		ends := d.LateEnds(removals)
		removals = s.Removals()
		m.runEnds(ends)
	}
}

func (m *meeting) runEnds(ends []radix.Item) {
	w := m.world
	anyHandler := w.book.Unsettled() // a meeting may be owed the end of earlier rules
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
		m.id, m.record = id, c
		m.end(c.Pair)
	}
}

func (m *meeting) runContacts(due []radix.Item) {
	d := &m.world.detector
	done := 0
	for done < len(due) && !d.Bouncing() {
		if next := m.runTouches(due, done); next > done {
			done = next
			continue
		}
		s, c := &m.world.store, m.world.contacts.At(due[done].ID)
		m.meet(due[done].ID, store.EitherChanged(s.Entry(c.A), s.Entry(c.B)))
		done++
	}
	if d.Bouncing() {
		m.runWithBounces(due[:done], due[done:])
	}
}

// runTouches is the fast path of meet, for a row of contacts of the same two kinds
// that are convex and not swept, and need just their touch handler.
// It starts at a place in the list, and returns that of the first that it has not run.
func (m *meeting) runTouches(due []radix.Item, from int) int {
	w, current := m.world, revision.Mark()
	if w.watchesBegins() {
		return from
	}
	s, first, large := &w.store, w.contacts.At(due[from].ID), w.store.Large()
	kindA, kindB := first.KindA, first.KindB
	pair := w.book.Pair(kindA, kindB)
	m.kinds, m.route, m.swept = [2]uint16{kindA, kindB}, pair.Routes[rules.Touch], false
	for i := from; i < len(due); i++ {
		if large && i%detect.PrefetchStride == 0 {
			w.detector.Prefetch(due[i:])
		}
		id := due[i].ID
		c := w.contacts.At(id)
		a, b := s.Entry(c.A), s.Entry(c.B)
		if c.KindA != kindA || c.KindB != kindB || c.State < pair.DirectFrom || !s.Simple(a, b, c.A, c.B) {
			return i
		}
		if store.EitherChanged(a, b) && !w.detector.RemeasureSimple(id) {
			if c.State == contacts.New {
				w.contacts.Close(id)
			}
			continue
		}
		m.id, m.record, c.State = id, c, contacts.Begun
		x, y := pair.Direct.Arguments(a.Data(), b.Data())
		pair.Direct.Run(x, y, (*rules.Context)(ancestry.Word(m.present(pair.Direct.Swapped))))
		if revision.Now() != current || w.detector.Bouncing() || len(w.early) > 0 {
			return i + 1
		}
	}
	return len(due)
}

// meet runs all the handlers of a contact but its end. disturbed says that a
// handler has changed one of its bodies since they were measured.
func (m *meeting) meet(id uint32, disturbed bool) {
	w, c := m.world, m.world.contacts.At(id)
	m.id, m.record, m.kinds = id, c, [2]uint16{c.KindA, c.KindB}
	if !m.intact() || !m.prepare(disturbed) {
		if c.State == contacts.New {
			w.contacts.Close(id)
		}
		return
	}
	if c.State == contacts.New {
		m.begin(c)
		if !m.intact() || m.noteMoved() && !m.prepare(true) {
			return
		}
	}
	m.touch()
}

// maxFaces is how many faces of one pair a touch handler gets in a step.
const maxFaces = 4

// touch runs the touch handler. One that pushes the pair out of a face of a shape
// with parts runs again for the next face, so that a body settles in a corner.
func (m *meeting) touch() {
	s, a, b := &m.world.store, m.bodies[0], m.bodies[1]
	teleported := func() bool {
		first, second := s.TakeTeleport(m.record.A), s.TakeTeleport(m.record.B)
		return first || second
	}
	for face := 1; ; face++ {
		teleported()
		fromA, fromB := a.At().Pos, b.At().Pos
		m.wentBack = false
		m.run(rules.Touch)
		if !m.noteMoved() || face == maxFaces || m.wentBack || teleported() || !space.HasParts(a.At(), b.At()) || !m.intact() {
			return
		}
		shift := m.tester.Shortest(a.At().Pos.Sub(fromA).Sub(b.At().Pos.Sub(fromB)))
		if !m.world.detector.NextFace(m.id, a, b, shift) {
			return
		}
		m.notePaths(a, b)
	}
}

// noteMoved reports whether the contact's own handlers have changed one of its bodies, and tells the detector.
func (m *meeting) noteMoved() bool {
	disturbed := m.disturbed()
	if disturbed && m.swept {
		m.world.detector.NoteMoved(m.id)
	}
	return disturbed
}

// begin runs the observers and the begin of a new contact, unless Collide has.
func (m *meeting) begin(c *contacts.Contact) {
	w := m.world
	if len(w.early) > 0 {
		if _, begun := w.takeEarly(c.Pair); begun {
			c.State = contacts.Begun
			return
		}
	}
	m.announce(c.Pair)
	c.State = contacts.Begun // only now: after a panic in an observer, they meet again
	w.book.NoteBegin(c.Pair)
	m.run(rules.Begin)
}

// watchesBegins reports whether begin has something to note, even for a pair with no begin handler.
func (w *World) watchesBegins() bool { return len(w.early) > 0 || w.book.Unsettled() }

// intact reports whether both bodies of the contact are still in the world.
func (m *meeting) intact() bool {
	s, c := &m.world.store, m.record
	if s.Intact(c.A) != nil && s.Intact(c.B) != nil {
		return true
	}
	s.DropIfOverwritten(c.A, c.B)
	return false
}

// prepare reports whether a contact still holds, after what handlers have
// done. One that they have moved apart does not run, but ends no earlier than
// the next step.
func (m *meeting) prepare(disturbed bool) bool {
	if disturbed && !m.world.detector.Remeasure(m.id) {
		return false
	}
	s := &m.world.store
	m.notePaths(s.Entry(m.record.A).Body(), s.Entry(m.record.B).Body())
	return true
}

// runWithBounces is runContacts for a step in which a body has bounced, after
// some of its contacts have run. It takes in what the new legs hit, each at its time.
func (m *meeting) runWithBounces(done, due []radix.Item) {
	d := &m.world.detector
	for _, item := range done {
		d.NoteRan(item.ID)
	}
	if len(done) > 0 {
		m.finish(done[len(done)-1].ID)
	}
	for _, item := range due {
		m.runEvents(item.ID)
		if !d.Skip(item.ID) {
			m.meet(item.ID, d.Disturbed(item.ID))
			m.finish(item.ID)
		}
	}
	m.runEvents(contacts.None)
}

// runEvents runs the meetings that bounces lead to, up to a listed contact.
func (m *meeting) runEvents(before uint32) {
	d := &m.world.detector
	var event detect.Event
	for {
		ends, ok := d.NextEvent(before, &event)
		if !ok {
			return
		}
		if ends != contacts.None {
			m.runEnd(ends)
		}
		if id := d.Open(&event); id != contacts.None {
			m.meet(id, false)
			m.finish(id)
			if d.Late() {
				m.world.contacts.At(id).Fraction = 1 // as its handlers saw it
			}
		}
	}
}

// finish comes after the handlers of a contact, and ends it if a body has bounced away.
func (m *meeting) finish(id uint32) {
	d := &m.world.detector
	d.NoteRan(id)
	if d.BouncesOff(id) {
		m.runEnd(id)
	}
}
