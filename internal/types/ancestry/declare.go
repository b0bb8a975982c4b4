package ancestry

import (
	"maps"
	"reflect"
	"slices"

	"github.com/carom/carom/internal/types/revision"
)

// InWorld reports whether a world holds an object, and so relies on its type.
// Package collide replaces it while it initialises.
var InWorld = func(any) bool { return false }

// DeclareRoot ranks t below every type but any.
func DeclareRoot(t reflect.Type) {
	if !IsRoot(t) {
		declare(func(d *declarations) { d.roots[t] = true })
	}
}

// DeclareParent makes the struct in field i of t a parent of t.
func DeclareParent(t reflect.Type, i int) {
	if !embedsStruct(t.Field(i)) && !slices.Contains(declared.Load().fields[t], i) {
		declare(func(d *declarations) { d.fields[t] = append(slices.Clone(d.fields[t]), i) })
	}
}

func declare(change func(*declarations)) {
	declaring.Lock()
	defer declaring.Unlock()
	old := declared.Load()
	next := &declarations{fields: map[reflect.Type][]int{}, roots: map[reflect.Type]bool{}}
	maps.Copy(next.fields, old.fields)
	maps.Copy(next.roots, old.roots)
	change(next)
	declared.Store(next)
	revision.Note(&version) // last, so that whoever sees the new version sees the change
}
