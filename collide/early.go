package collide

import (
	"maps"
	"slices"

	"github.com/carom/carom/collide/internal/wire"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/rules"
)

// An earlyMeeting is one that Collide has begun before a Step found it. It stays
// out of the contacts until the next Step starts, since Collide may run inside one.
type earlyMeeting struct {
	touch  geom.Touch // seen from the older object
	begins int        // each call of Collide runs one, and each is owed an end
}

// openEarly notes that Collide is about to run the begin of two objects in the world.
func (m *meeting) openEarly(p contacts.Pair, flipped bool) {
	w, touch := m.world, geom.Touch{Manifold: m.manifold, Fraction: 1}
	if !w.book.Pair(p.KindA, p.KindB).Runs[rules.End] {
		return
	}
	if flipped {
		touch.Normal, touch.PartA, touch.PartB = touch.Normal.Neg(), touch.PartB, touch.PartA
	}
	w.early[p] = earlyMeeting{touch, min(w.early[p].begins+1, wire.MaxBegins)}
	w.book.NoteBegin(p)
	w.store.Keep(p.A)
	w.store.Keep(p.B)
}

// takeEarly takes one begin off a pair's early meeting, and reports false if it has none.
func (w *World) takeEarly(p contacts.Pair) (geom.Touch, bool) {
	early, ok := w.early[p]
	if early.begins > 1 {
		w.early[p] = earlyMeeting{early.touch, early.begins - 1}
	} else {
		delete(w.early, p)
	}
	return early.touch, ok
}

// adoptEarly makes each early meeting a contact that has begun.
func (m *meeting) adoptEarly() {
	w := m.world
	if len(w.early) == 0 {
		return
	}
	for _, p := range slices.SortedFunc(maps.Keys(w.early), w.compareAges) {
		if w.contacts.Find(p.A, p.B) == contacts.None {
			touch, _ := w.takeEarly(p)
			w.contacts.Store(w.contacts.Reopen(p), &touch)
			w.store.MarkDirty(p.A) // so that the search sees whether they still touch
		}
		m.endEarly(p) // a contact has one end, so any further begins get theirs now
	}
}

// endEarly runs an end for each begin of a pair's early meeting.
func (m *meeting) endEarly(p contacts.Pair) {
	w := m.world
	for range w.early[p].begins {
		touch, _ := w.takeEarly(p)
		m.record, m.objects, m.manifold = nil, [2]any{w.store.Object(p.A), w.store.Object(p.B)}, touch.Manifold
		m.end(p)
	}
}

// dropEarly forgets the early meetings, in a game that never steps.
func (w *World) dropEarly() {
	for p := range w.early {
		w.book.ForgetBegin(p)
	}
	clear(w.early)
}

// owedEnds yields the pairs of the contacts and of the early meetings, in no order.
func (w *World) owedEnds(yield func(contacts.Pair) bool) {
	for p := range w.contacts.Pairs() {
		if !yield(p) {
			return
		}
	}
	maps.Keys(w.early)(yield)
}
