package collide

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
)

// This file keeps begins and ends paired when the rules change while two objects touch.

// restartMeetings runs the old end of each meeting that has to restart. The
// search then finds the pair as a new one, which gets its begin.
func (m *meeting) restartMeetings() {
	w := m.world
	if !w.book.Unsettled() {
		return
	}
	restarts := w.book.Restarts(w.owedEnds)
	w.book.Settle(restarts)
	slices.SortFunc(restarts, w.compareAges)
	for _, p := range slices.Compact(restarts) {
		w.store.MarkDirty(p.A)
		w.store.MarkDirty(p.B)
		if w.book.Pair(p.KindA, p.KindB).Observers != nil {
			w.observed[w.idsOf(p)] = true
		}
		if id := w.contacts.Find(p.A, p.B); id != contacts.None {
			w.contacts.Wake(p.A)
			m.runEnd(id)
		}
		m.endEarly(p)
		w.book.ForgetBegin(p)
	}
}

// announce runs the observers of a new contact, unless they have seen it before its restart.
func (m *meeting) announce(p contacts.Pair) {
	if w := m.world; len(w.observed) > 0 && w.observed[w.idsOf(p)] {
		delete(w.observed, w.idsOf(p))
		return
	}
	m.observe()
}

// end runs the end handler that belongs to the begin of a meeting.
func (m *meeting) end(p contacts.Pair) {
	m.kinds = [2]uint16{p.KindA, p.KindB}
	if book := &m.world.book; book.Unsettled() {
		if old, restarts := book.EndOf(p); restarts {
			if old.Runs() && !old.Removed() {
				m.route = old
				m.call(old)
				m.route = nil
			}
			return
		}
	}
	m.run(rules.End)
}

// checkNoRestart checks that the world can be saved. A state has no rules, so it could not say which end is owed.
func (w *World) checkNoRestart(call string) error {
	if len(w.observed) == 0 && w.book.Restarts(w.owedEnds) == nil {
		return nil
	}
	return fmt.Errorf("collide: %s was called after the rules of a touching pair had changed, "+
		"and before its meeting had restarted; call Step first, or change the rules after saving", call)
}

func (w *World) idsOf(p contacts.Pair) [2]uint64 {
	return [2]uint64{w.store.Entry(p.A).Added(), w.store.Entry(p.B).Added()}
}

// compareAges orders pairs as their ends run.
func (w *World) compareAges(p, q contacts.Pair) int {
	a, b := w.idsOf(p), w.idsOf(q)
	return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]))
}
