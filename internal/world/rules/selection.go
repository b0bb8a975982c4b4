package rules

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
)

// A Selection is the kinds that are one type, and how to convert each. It never changes.
type Selection struct {
	views    []*ancestry.View // by kind; nil for those that are not selected
	kinds    []uint16         // those that are
	groups   uint64
	ancestry uint64 // its version
	grouping uint64 // its count of changes
}

// Select returns the kinds that are a t. Any number of goroutines may call it,
// while none changes the world. It panics as CheckTypeArgument does.
func (b *Book) Select(t reflect.Type) *Selection {
	CheckTypeArgument(t)
	return b.selection(t, func(k *Kind) *ancestry.View {
		if view := ancestry.ViewOf(k.GoType, t); view.Err() == nil {
			return view
		}
		return nil
	})
}

// SelectType is Select for a type that may be a defined one. Its views leave objects as they are.
func (b *Book) SelectType(t *meta.Type) *Selection {
	return b.selection(t, func(k *Kind) *ancestry.View {
		if k.Type.IsA(t) {
			return ancestry.ViewOf(k.GoType, k.GoType)
		}
		return nil
	})
}

// selection asks viewOf only about the kinds that it has not been asked about before.
func (b *Book) selection(target any, viewOf func(*Kind) *ancestry.View) *Selection {
	stored, _ := b.selections.Load(target)
	known, _ := stored.(*Selection)
	if known != nil && b.IsCurrent(known) {
		return known
	}
	s := &Selection{ancestry: ancestry.Version(), grouping: b.groups.changes}
	if known != nil && known.ancestry == s.ancestry {
		s.views = slices.Clip(known.views) // Other goroutines may be reading it.
	}
	for _, k := range b.kinds[len(s.views):] {
		s.views = append(s.views, viewOf(k))
	}
	for kind, view := range s.views {
		if view != nil {
			s.kinds, s.groups = append(s.kinds, uint16(kind)), s.groups|1<<b.groups.of[kind]
		}
	}
	b.selections.Store(target, s)
	return s
}

// IsCurrent reports whether s, which came from this book, is what it would select again.
func (b *Book) IsCurrent(s *Selection) bool {
	return s.grouping == b.groups.changes && s.ancestry == ancestry.Version()
}

// Has reports whether a kind is selected.
func (s *Selection) Has(kind uint16) bool { return int(kind) < len(s.views) && s.views[kind] != nil }

// Kinds returns the selected kinds.
func (s *Selection) Kinds() []uint16 { return s.kinds }

// View returns the conversion of the objects of a selected kind.
func (s *Selection) View(kind uint16) *ancestry.View { return s.views[kind] }

// Groups returns the groups of the broad phase that hold the selected kinds.
func (s *Selection) Groups() uint64 { return s.groups }

// CheckTypeArgument panics on a type that would hand out copies of objects.
func CheckTypeArgument(t reflect.Type) {
	switch {
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Interface:
		panic(fmt.Sprintf("collide: the type argument %v is a pointer to an interface; use %v", t, t.Elem()))
	case t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface:
		panic(fmt.Sprintf("collide: the type argument %v is a value, which would copy each object; use the pointer *%v", t, t))
	}
}
