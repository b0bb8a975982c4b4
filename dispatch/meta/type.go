// Package meta gives every Go type a dense ID, a name, a layout and parents,
// and lists registered types so that a program can build them by base or name.
//
// A struct's parents are the structs it embeds, by value or by pointer. It
// also is every interface that its pointer implements. [Define] makes further
// types at run time, such as the monsters of a data file. All functions are
// safe for concurrent use.
package meta

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/wordmap"
)

// ID numbers types densely from 1. It is valid in this process only.
type ID uint32

// Type describes a Go type, or a type from [Define]. There is one per type, so
// pointers to it compare.
type Type struct {
	id          ID
	name        string
	goType      reflect.Type
	construct   atomic.Pointer[func() any]
	*definition // nil in a Go type; a pointer keeps Type comparable
}

// A definition is what [Define] was given.
type definition struct {
	plain   *Type // the Go type
	parents []*Type

	// A type with one parent continues that parent's line. So that IsA need not
	// climb a long line step by step, skip leads 1, 3, 7, 15 or more types up it.
	skip    *Type
	skipped int
}

var known struct {
	byDynamicType wordmap.Map[dynamicType]
	byGoType      sync.Map // reflect.Type to *Type

	sync.RWMutex // guards byID
	byID         []*Type
}

// For returns the Type of T, which needs no registration. T and *T give the same Type.
func For[T any]() *Type { return typeOf(reflect.TypeFor[T]()) }

// Of returns the dynamic Type of v, and nil for nil. If v has a [Tag] that was
// set for v's Go type, that is the defined type which the Tag holds.
func Of(v any) *Type {
	if v == nil {
		return nil
	}
	dynamic := dynamicTypeOf(v)
	if dynamic.tag == nil {
		return dynamic.plain
	}
	// A nil pointer on the way leaves the Tag zero.
	tag, _ := ancestry.As[Tag](dynamic.tag, ancestry.WordsOf(v).Data)
	if tag.defined == nil || tag.defined.plain != dynamic.plain {
		return dynamic.plain
	}
	return tag.defined
}

// A dynamicType is what [Of] needs to know about the values of one Go type, T or *T.
type dynamicType struct {
	plain *Type
	tag   *ancestry.View // to a copy of its Tag; nil if it has none
}

func dynamicTypeOf(v any) *dynamicType {
	word := ancestry.WordsOf(v).Type
	if dynamic := known.byDynamicType.Get(word); dynamic != nil {
		return dynamic
	}
	dynamic := dynamicType{plain: typeOf(reflect.TypeOf(v))}
	if view := ancestry.EmbeddedView(reflect.TypeOf(v), reflect.TypeFor[Tag]()); view.Err() == nil {
		dynamic.tag = view
	}
	return known.byDynamicType.Add(word, dynamic)
}

// ByID returns the Type with the given ID, and nil if there is none.
func ByID(id ID) *Type {
	known.RLock()
	defer known.RUnlock()
	if id == 0 || uint64(id) > uint64(len(known.byID)) {
		return nil
	}
	return known.byID[id-1]
}

func typeOf(goType reflect.Type) *Type {
	goType = ancestry.Base(goType)
	if t, ok := known.byGoType.Load(goType); ok {
		return t.(*Type)
	}
	known.Lock()
	defer known.Unlock()
	t, seen := known.byGoType.LoadOrStore(goType, &Type{id: ID(len(known.byID) + 1), name: goType.String(), goType: goType})
	if !seen {
		known.byID = append(known.byID, t.(*Type))
	}
	return t.(*Type)
}

// ID returns the type's number.
func (t *Type) ID() ID { return t.id }

// Name returns the name as Go prints it, such as "asteroids.Ship", or as it
// was given to [Define]. Two Go types may share one.
func (t *Type) Name() string { return t.name }

// String returns the Name.
func (t *Type) String() string { return t.Name() }

// Size returns the size of a value in bytes.
func (t *Type) Size() uintptr { return t.goType.Size() }

// Align returns the alignment of a value in bytes.
func (t *Type) Align() uintptr { return uintptr(t.goType.Align()) }

// GoType returns the type for use with package reflect. For a defined type it is the T of [Define].
func (t *Type) GoType() reflect.Type { return t.goType }

// Parents returns the embedded and declared parents, in field order. Those of
// a defined type are the ones given to [Define], and then its Go type unless
// one of them already is that type.
func (t *Type) Parents() []*Type {
	if t.isDefined() {
		return t.definedParents()
	}
	var parents []*Type
	for _, f := range ancestry.Parents(t.goType) {
		parents = append(parents, typeOf(f.Type))
	}
	return parents
}

// IsA reports whether t is base, descends from it, or implements it.
func (t *Type) IsA(base *Type) bool {
	switch {
	case t == nil || base == nil:
		return false
	case base.isDefined():
		return t.descendsFrom(base, map[*Type]bool{})
	}
	return ancestry.IsA(t.goType, base.goType)
}

// New returns a new *T, from the type's [Constructor] if it has one. It
// returns nil for an interface. For a defined type, it sets the object's [Tag].
func (t *Type) New() any {
	if t.isDefined() {
		return t.newDefined()
	}
	if construct := t.construct.Load(); construct != nil {
		return (*construct)()
	}
	if t.goType.Kind() == reflect.Interface {
		return nil
	}
	return reflect.New(t.goType).Interface()
}

// Cast returns v as an ancestor or an interface. A pointer or interface result
// shares v's memory. It reports false if v is not a T, is nil, reaches T
// through a nil pointer or by two paths of one depth, or is a value where T
// needs a pointer.
func Cast[T any](v any) (T, bool) {
	if v == nil {
		var zero T
		return zero, false
	}
	view := ancestry.ViewOf(reflect.TypeOf(v), reflect.TypeFor[T]())
	t, err := ancestry.As[T](view, ancestry.WordsOf(v).Data)
	return t, err == nil
}
