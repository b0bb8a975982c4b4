package meta

import (
	"fmt"
	"reflect"

	"github.com/carom/carom/internal/types/ancestry"
)

// An Option of [Register] declares what embedding cannot say.
type Option struct{ apply func(*Type) }

// Root ranks the type below every type but any, so that a handler on it is a
// catch-all. [Derived] does not list a root.
func Root() Option {
	return Option{func(t *Type) { ancestry.DeclareRoot(t.goType) }}
}

// Constructor makes [Type.New] call fn. A later Constructor replaces an earlier one.
func Constructor[T any](fn func() *T) Option {
	return Option{func(t *Type) {
		if fn == nil {
			panic(fmt.Sprintf("meta: the constructor of %v is nil", t))
		}
		if made := reflect.TypeFor[T](); made != t.goType {
			panic(fmt.Sprintf("meta: the constructor of %v returns *%v; it must return *%v", t, made, t))
		}
		construct := func() any { return fn() }
		t.construct.Store(&construct)
	}}
}

// ParentField makes the struct in the named field a parent, as if it were
// embedded. The field may be a pointer, and need not be exported.
func ParentField(name string) Option {
	return Option{func(t *Type) {
		if t.goType.Kind() != reflect.Struct {
			panic(fmt.Sprintf("meta: %v is not a struct, so it has no parent field %q", t, name))
		}
		f, ok := t.goType.FieldByName(name)
		if !ok || len(f.Index) != 1 {
			panic(fmt.Sprintf("meta: %v has no field %q of its own to be its parent", t, name))
		}
		if ancestry.Base(f.Type).Kind() != reflect.Struct {
			panic(fmt.Sprintf("meta: field %s of %v is a %v; a parent must be a struct or a pointer to one", name, t, f.Type))
		}
		ancestry.DeclareParent(t.goType, f.Index[0])
	}}
}

// Register lists T for [Derived] and [ByName]. Repeating it is harmless. It
// panics on an option that does not fit T.
func Register[T any](opts ...Option) *Type {
	t := For[T]()
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(t)
		}
	}
	registry.Lock()
	defer registry.Unlock()
	registry.add(t)
	return t
}

// Derived returns the defined and registered concrete types that are a Base,
// less Base itself and roots, sorted by name.
func Derived[Base any]() []*Type {
	base := For[Base]()
	var types []*Type
	for _, t := range registry.byName() {
		isRoot := !t.isDefined() && ancestry.IsRoot(t.goType)
		if t != base && t.goType.Kind() != reflect.Interface && !isRoot && t.IsA(base) {
			types = append(types, t)
		}
	}
	return types
}
