package collide

import (
	"errors"
	"fmt"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/base/radix"
	"github.com/carom/carom/internal/world/contacts"
)

// step is the working state of [World.Step].
type step struct {
	number uint64 // how many have started
	tick   uint16 // the same, short enough for an entry, and never 0
	detection

	ends     []radix.Item
	anySwept bool // whether a contact has a Fraction below 1, or has passed
	sorter   radix.Sorter
	stats    Stats
}

// Step finds what touches and runs the rules:
//
//  1. the ends of pairs that have parted since the last Step;
//  2. for each contact, observers and begin if it is new, then touch;
//  3. the ends of pairs that a handler removed, or that passed through each other.
//
// Contacts run by time of impact, then deepest first, then by when the older
// and the newer object were added. Every begin gets exactly one end.
//
// Step does all its work even when it returns an error: that of an ambiguous
// rule, a setter, or an overwritten object. The exceptions are
// [ErrTooManyContacts] and a call inside a handler, which run nothing.
func (w *World) Step() error {
	if w.checkMade(); w.invalid != nil {
		return w.invalid
	}
	if w.depth > 0 {
		return errors.New("collide: Step was called inside a handler")
	}
	m, finished := w.enterMeeting(), false
	m.report = &w.faults
	defer func() {
		if w.leaveMeeting(); !finished {
			w.salvage()
		}
	}()
	w.count()
	w.updateMatrix()
	w.reportAmbiguities()
	if !w.detect() || !w.triage() {
		w.faults.add(fmt.Errorf("collide: %w: more than %d; spread the bodies out, ignore the pair of types, or raise MaxContacts",
			ErrTooManyContacts, w.maxContacts))
		return w.faults.take()
	}
	w.runHandlers(m)
	w.endFrame(func(r removal) bool { return r.step < w.step.number })
	finished = true
	return w.faults.take()
}

func (w *World) count() {
	w.step.number++
	if w.step.tick++; w.step.tick == 0 {
		w.step.tick = 1
		for i := range w.entries {
			w.entries[i].tick = 0
		}
	}
}

func (w *World) runHandlers(m *meeting) {
	removals := len(w.removals)
	w.runEnds(m)
	w.runContacts(m)
	w.endPaths() // after a panic they stay, so that the next Step finds the impacts that have not run
	for again := w.step.anySwept; again || len(w.removals) > removals; again = false {
		removals = len(w.removals)
		w.findLateEnds()
		w.runEnds(m)
	}
}

// salvage follows a Step that was broken off. It keeps only the contacts that
// are owed an end, and has the next Step look at everything.
func (w *World) salvage() {
	w.faults.forget(dispatch.ErrAmbiguous) // the next Step finds those that still hold
	w.ledger = w.ledger.Salvage()
	w.step = step{number: w.step.number, tick: w.step.tick, stats: w.step.stats}
	for _, slot := range w.loose { // a game's shape may have panicked while their flags were being cleared
		w.entries[slot].flags |= isLoose
	}
	for _, k := range w.buckets {
		w.loosenAll(k)
	}
}

// triage sorts the awake contacts that detection has not come upon into those
// that end, run or sleep. It reports whether those that remain are within the limit.
func (w *World) triage() bool {
	s, l, first := &w.step, w.ledger, w.step.workers[0]
	s.ends = s.ends[:0]
	for id := range first.writer.Missed() {
		switch c := l.At(id); {
		case w.hasParted(c):
			s.ends = append(s.ends, radix.Item{ID: id})
		case c.State == contacts.New || w.need(c.KindA, c.KindB) == needTouches:
			first.list(id, c)
		default:
			l.Sleep(id)
		}
	}
	s.anySwept = first.anySwept // as it is now: measuring again for a handler may set the worker's
	s.stats.Contacts = l.Len() - len(s.ends)
	return s.stats.Contacts <= w.maxContacts
}

// hasParted judges a contact that the broad phase did not find, either because
// it is over or because neither body has changed.
func (w *World) hasParted(c *contacts.Contact) bool {
	a, b := &w.entries[c.A], &w.entries[c.B]
	return a.body == nil || b.body == nil || a.tick == w.step.tick || b.tick == w.step.tick
}

// findLateEnds lists the contacts that are over by the end of the step.
func (w *World) findLateEnds() {
	w.step.ends = w.step.ends[:0]
	for id := range w.ledger.Awake() {
		if w.isOver(w.ledger.At(id)) {
			w.step.ends = append(w.step.ends, radix.Item{ID: id})
		}
	}
}

func (w *World) isOver(c *contacts.Contact) bool {
	if w.entries[c.A].body == nil || w.entries[c.B].body == nil {
		return true
	}
	if !c.Passed {
		return false
	}
	a, b := w.intact(c.A), w.intact(c.B)
	if a == nil || b == nil {
		return true
	}
	_, touching := w.queries.tester.Contact(&a.at, &b.at) // a handler may have brought them together again
	c.Passed = !touching
	return c.Passed
}
