package collide

import (
	"errors"
	"fmt"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/world/faults"
)

// ErrTooManyContacts is wrapped by the error of a Step that found more
// contacts than [MaxContacts] allows.
var ErrTooManyContacts = faults.ErrTooManyContacts

// Step finds what touches and runs the rules:
//
//  1. the ends of pairs that have parted since the last Step, after those of
//     pairs that a change of rules has given another begin and another end;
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
	if err := w.usable(); err != nil {
		return err
	}
	if w.meetings.depth > 0 {
		return errors.New("collide: Step was called inside a handler")
	}
	if w.store.HasLastParents() {
		w.release(w.keepOwed) // so that handlers find just the parents that a loaded world would have
	}
	m, finished := w.meetings.enter(w), false
	w.store.Hold()
	m.report = &w.faults
	defer func() {
		w.store.Unhold()
		w.meetings.leave()
		if !finished {
			w.recoverStep()
		}
	}()

	w.book.ResetCalls()
	m.restartMeetings()
	m.adoptEarly()
	w.book.BeginStep(&w.store, &w.faults)
	if !w.detector.Detect() {
		w.faults.Add(fmt.Errorf("collide: %w: more than %d; spread the bodies out, ignore the pair of types, or raise MaxContacts",
			ErrTooManyContacts, w.detector.MaxContacts))
		return w.faults.Take()
	}
	m.runHandlers()
	w.detector.EndLate()
	clear(w.observed)
	w.release(w.keepEarly) // the removed have had the ends of their contacts
	w.endRecordedFrame()

	finished = true
	return w.faults.Take()
}

// recoverStep follows a Step that was broken off, by a panic or at the contact
// limit. It keeps only the contacts that are owed an end, and has the next Step
// look at everything.
func (w *World) recoverStep() {
	w.faults.Forget(dispatch.ErrAmbiguous) // the next Step finds those that still hold
	w.contacts.Recover()
	w.detector.Reset()
	w.store.KeepPaths()
	w.store.MarkAllDirty()
}
