package collide

import (
	"iter"
	"reflect"

	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/world/rules"
)

// All yields every object that is a T, a pointer or an interface. It goes
// through types in the order of their first add, and each type's objects from
// the oldest. It skips objects that are added or removed during the loop.
func All[T any](w *World) iter.Seq[T] {
	// Small enough to inline, so that a loop over it allocates nothing.
	checkSelectable[T]()
	return func(yield func(T) bool) { list(w, yield) }
}

func checkSelectable[T any]() { rules.CheckTypeArgument(reflect.TypeFor[T]()) }

func list[T any](w *World, yield func(T) bool) {
	w.checkMade()
	s, selected := &w.store, w.book.Select(reflect.TypeFor[T]())
	newest := s.Adds()
	s.BeginLoop()
	defer s.EndLoop()
	for _, kind := range s.Kinds() {
		if !selected.Has(kind) {
			continue
		}
		for _, ref := range s.Bucket(kind) {
			if !s.Live(ref) || s.Entry(ref.Index).Added() > newest {
				continue
			}
			if s.Intact(ref.Index) == nil {
				s.Suspect(ref.Index)
			} else if object, ok := as[T](w, selected, ref.Index); ok && !yield(object) {
				return
			}
		}
	}
}

// as converts a selected object. It fails only on a nil embedded parent.
func as[T any](w *World, selected *rules.Selection, slot uint32) (T, bool) {
	e := w.store.Entry(slot)
	object, err := ancestry.As[T](selected.View(e.Kind()), e.Data())
	return object, err == nil
}
