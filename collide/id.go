package collide

import "reflect"

// An ID is the number of an object's Add: 1 for a world's first, and so on.
// Peers that make the same calls have the same IDs, so an ID, unlike a
// [Handle], can be sent and stored. 0 is no object's.
type ID uint64

// IDOf returns the ID of o's last Add, which it keeps after removal. It is 0
// for nil, and for an object that has never been added.
func IDOf(o Object) ID {
	b := BodyOf(o)
	if b == nil || b.Object() == nil {
		return 0
	}
	return ID(b.state.ID())
}

// Find returns the object in the world that has an ID. It reports false if
// there is none, or if that is not a T, which is a pointer or an interface.
func Find[T any](w *World, id ID) (object T, ok bool) {
	w.checkMade()
	s, selected := &w.store, w.book.Select(reflect.TypeFor[T]())
	for _, kind := range s.Kinds() {
		if !selected.Has(kind) {
			continue
		}
		slot, found := s.Find(kind, uint64(id))
		if !found {
			continue
		}
		if s.Intact(slot) == nil {
			s.Suspect(slot)
			break
		}
		return as[T](w, selected, slot)
	}
	return object, false
}
