package collide

import (
	"fmt"
	"iter"
	"reflect"

	"github.com/carom/carom/internal/types/ancestry"
)

// All yields every object that is a T, a pointer or an interface. It goes
// through types in the order of their first add, and each type's objects from
// the oldest. It skips objects that are added or removed during the loop.
func All[T any](w *World) iter.Seq[T] {
	// Small enough to inline, so that a loop over it allocates nothing.
	checkSelectable[T]()
	return func(yield func(T) bool) { list(w, yield) }
}

func checkSelectable[T any]() { checkTypeArgument(reflect.TypeFor[T]()) }

func list[T any](w *World, yield func(T) bool) {
	selected, newest := w.selection(reflect.TypeFor[T]()), w.adds
	w.listing++
	defer w.endListing()
	for _, k := range selected.kinds {
		for _, ref := range k.bucket {
			if !w.slots.Live(ref) || w.entries[ref.Index].added > newest {
				continue
			}
			if w.intact(ref.Index) == nil {
				w.loosen(ref.Index) // it is overwritten, which the next Step will report
			} else if object, ok := as[T](w, selected, ref.Index); ok && !yield(object) {
				return
			}
		}
	}
}

// endListing does the compacting that removals had to leave while loops were under way.
func (w *World) endListing() {
	if w.listing--; w.listing == 0 && w.compactionOwed {
		w.compactionOwed = false
		for _, k := range w.buckets {
			w.compact(k)
		}
	}
}

// A selection is the kinds that are one type, and how to convert each.
type selection struct {
	target reflect.Type
	kinds  []*kind
	views  []*ancestry.View // by kind index; nil for the others
	groups uint64

	buckets int    // how many the world had at the last update
	version uint64 // of ancestry, likewise
}

func (w *World) selection(t reflect.Type) *selection {
	if w.selected == nil || w.selected.target != t { // queries come in runs
		w.selected = w.findSelection(t)
	}
	w.selected.update(w)
	return w.selected
}

func (w *World) findSelection(t reflect.Type) *selection {
	s := w.selections[t]
	if s == nil {
		w.checkMade()
		checkTypeArgument(t)
		s = &selection{target: t}
		w.selections[t] = s
	}
	return s
}

func (s *selection) update(w *World) {
	version := ancestry.Version()
	if s.buckets == len(w.buckets) && s.version == version {
		return
	}
	*s = selection{target: s.target, views: make([]*ancestry.View, len(w.kinds)), buckets: len(w.buckets), version: version}
	for _, k := range w.buckets {
		if view := ancestry.ViewOf(k.goType, s.target); view.Err() == nil {
			s.kinds, s.views[k.index] = append(s.kinds, k), view
			s.groups |= 1 << k.group
		}
	}
}

func (s *selection) has(e *entry) bool { return s.views[e.kind] != nil }

// as converts a selected object. It fails only on a nil embedded parent.
func as[T any](w *World, s *selection, slot uint32) (T, bool) {
	e := &w.entries[slot]
	object, err := ancestry.As[T](s.views[e.kind], e.data)
	return object, err == nil
}

// checkTypeArgument panics on a type that would hand out copies of objects.
func checkTypeArgument(t reflect.Type) {
	switch {
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Interface:
		panic(fmt.Sprintf("collide: the type argument %v is a pointer to an interface; use %v", t, t.Elem()))
	case t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface:
		panic(fmt.Sprintf("collide: the type argument %v is a value, which would copy each object; use the pointer *%v", t, t))
	}
}
