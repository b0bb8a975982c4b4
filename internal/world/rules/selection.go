package rules

import (
	"fmt"
	"reflect"

	"github.com/carom/carom/internal/types/ancestry"
)

// A Selection is the kinds that are one type, and how to convert each. It never changes.
type Selection struct {
	target  reflect.Type
	views   []*ancestry.View // by kind; nil for those that are not selected
	groups  uint64
	version uint64 // of ancestry
}

// Select returns the kinds that are a t. Any number of goroutines may call it,
// while none changes the world. It panics as CheckTypeArgument does.
func (b *Book) Select(t reflect.Type) *Selection {
	if known, ok := b.selections.Load(t); ok && b.StillSelects(known.(*Selection), t) {
		return known.(*Selection)
	}
	CheckTypeArgument(t)
	s := &Selection{target: t, version: ancestry.Version(), views: make([]*ancestry.View, len(b.kinds))}
	for _, k := range b.kinds {
		if view := ancestry.ViewOf(k.GoType, t); view.Err() == nil {
			s.views[k.Index] = view
			s.groups |= 1 << b.Group(k.Index)
		}
	}
	b.selections.Store(t, s)
	return s
}

// StillSelects reports whether s, which came from this book, is what Select would return for t.
func (b *Book) StillSelects(s *Selection, t reflect.Type) bool {
	return s.target == t && len(s.views) == len(b.kinds) && s.version == ancestry.Version()
}

// Has reports whether a kind is selected.
func (s *Selection) Has(kind uint16) bool { return int(kind) < len(s.views) && s.views[kind] != nil }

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
