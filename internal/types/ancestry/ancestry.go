// Package ancestry works out what a Go type is, from what it embeds and
// implements, and where each ancestor lies in its memory.
package ancestry

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
)

// Base strips one unnamed pointer, since T and *T are one type to Carom.
func Base(t reflect.Type) reflect.Type {
	if isPointer(t) {
		return t.Elem()
	}
	return t
}

func isPointer(t reflect.Type) bool { return t.Kind() == reflect.Pointer && t.Name() == "" }

// declarations is an immutable record of what embedding cannot say, with the
// answers worked out from it. A new declaration replaces the whole record.
type declarations struct {
	fields  map[reflect.Type][]int // indexes of named fields that hold a parent
	roots   map[reflect.Type]bool
	lineage sync.Map // reflect.Type to map[reflect.Type]path
	views   sync.Map // [2]reflect.Type to *View
}

var (
	declaring sync.Mutex
	declared  atomic.Pointer[declarations]
	version   atomic.Uint64
)

func init() { declared.Store(&declarations{}) }

// Version grows whenever a declaration changes how types relate.
func Version() uint64 { return version.Load() }

// Parents returns the fields of t that hold a parent, in field order.
func Parents(t reflect.Type) []reflect.StructField { return declared.Load().parents(t) }

func (d *declarations) parents(t reflect.Type) []reflect.StructField {
	if t.Kind() != reflect.Struct {
		return nil
	}
	var fields []reflect.StructField
	for i := range t.NumField() {
		if f := t.Field(i); embedsStruct(f) || slices.Contains(d.fields[t], i) {
			fields = append(fields, f)
		}
	}
	return fields
}

func embedsStruct(f reflect.StructField) bool {
	return f.Anonymous && Base(f.Type).Kind() == reflect.Struct
}

// IsA reports whether t is base, descends from it or implements it.
func IsA(t, base reflect.Type) bool {
	switch {
	case t == base:
		return true
	case base.Kind() != reflect.Interface:
		_, ok := declared.Load().ancestors(t)[base]
		return ok
	case t.Kind() == reflect.Interface:
		return t.Implements(base)
	}
	return reflect.PointerTo(t).Implements(base)
}

// IsRoot reports whether t was declared a root.
func IsRoot(t reflect.Type) bool { return declared.Load().roots[t] }

// AtLeast reports whether x is at least as specific as y.
func AtLeast(x, y reflect.Type) bool {
	top := reflect.TypeFor[any]()
	if x != top && y != top && IsRoot(x) != IsRoot(y) {
		return IsRoot(y)
	}
	return IsA(x, y)
}

// EmbedsTwice reports whether t reaches base by more than one path, at any depths.
func EmbedsTwice(t, base reflect.Type) bool {
	for ancestor := range declared.Load().ancestors(t) {
		ways := 0
		for _, f := range Parents(ancestor) {
			if f.Anonymous && IsA(Base(f.Type), base) {
				ways++
			}
		}
		if ways > 1 {
			return true
		}
	}
	return false
}
