package collide

import (
	"errors"

	"github.com/carom/carom/internal/world/store"
)

// Has reports whether o is in the world. In an end handler, that tells a removal from a parting.
func (w *World) Has(o Object) bool {
	w.checkMade()
	return w.holds(stateOf(o))
}

// holds reports whether b, which may be nil, is in the world. One that has been
// overwritten is not, and the next Step says so.
func (w *World) holds(b *store.Body) bool {
	if b == nil {
		return false
	}
	b.CheckOriginal()
	return w.store.Holds(b)
}

// Remove takes o out of the world, with all that are attached below it, and
// reports false if it was not in it. From then on o gets only the ends of its
// contacts: in this Step if a handler removed it, and otherwise in the next.
func (w *World) Remove(o Object) bool {
	if !w.Has(o) {
		return false
	}
	w.store.Remove(&o.body().state)
	// The game may never step again. Waiting for more removals than meetings spreads the cost of the search.
	if w.meetings.depth == 0 && w.store.Removals() > 2*(w.kept+w.contacts.Len()+len(w.early)) {
		w.release(w.keepOwed)
	}
	return true
}

// EndFrame is for a game that never calls Step. It ends the frame for [Slide], lets
// go of removed objects and of the meetings that [World.Collide] has opened, and
// returns the errors of setters, slides and queries, as Step would. It is an error
// inside a handler.
func (w *World) EndFrame() error {
	w.checkMade()
	if w.meetings.depth > 0 {
		return errors.New("collide: EndFrame was called inside a handler")
	}
	w.store.EndFrame()
	w.dropEarly()
	w.release(w.keepOwed)
	w.endRecordedFrame()
	return w.faults.Take()
}

// release lets go of the removed objects but for those that keep asks for.
func (w *World) release(keep func(removed []uint32)) {
	w.store.Release(keep)
	w.kept = w.store.Removals()
}

// keepOwed keeps the slots of the removed objects that are owed an end.
func (w *World) keepOwed(removed []uint32) {
	w.contacts.Partners(removed, w.store.Keep)
	w.keepEarly(removed)
}

// keepEarly is keepOwed for only the early meetings.
func (w *World) keepEarly([]uint32) {
	for p := range w.early {
		w.store.Keep(p.A)
		w.store.Keep(p.B)
	}
}

func (w *World) endRecordedFrame() {
	if w.recorder != nil {
		w.recorder.EndFrame(w.store.ID())
	}
}
