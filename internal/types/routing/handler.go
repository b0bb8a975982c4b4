package routing

import (
	"cmp"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/callsite"
)

// A Handler is one registered function, and what the rule needs to know of it.
type Handler struct {
	params   [2]reflect.Type // as Go declares them
	declared [2]*meta.Type   // the same, as Types
	types    [2]*meta.Type   // what the objects must be: the declared types, unless they are narrowed
	narrowed bool
	place    callsite.Place

	context reflect.Type // nil if it takes none
	callers

	// Its table sets these.
	depth    int // of the table, among those that extend each other
	ordered  bool
	observes bool
	removed  atomic.Bool
}

// Plain returns a handler that calls fn.
func Plain[A, B any](fn func(A, B)) (*Handler, error) {
	h := newHandler[A, B]()
	h.callers = plainCallers(fn)
	return h, h.validate(fn == nil)
}

// WithContext returns a handler that calls fn, and needs a context to do so.
func WithContext[A, B, C any](fn func(A, B, *C)) (*Handler, error) {
	h := newHandler[A, B]()
	h.context = reflect.TypeFor[*C]()
	h.callers = contextCallers(fn)
	return h, h.validate(fn == nil)
}

// Ignoring returns a handler that does nothing.
func Ignoring[A, B any]() (*Handler, error) {
	h := newHandler[A, B]()
	return h, h.validate(false)
}

// Must panics on the error of making a handler, which is a mistake in the program.
func Must(h *Handler, err error) *Handler {
	if err != nil {
		panic(err.Error())
	}
	return h
}

func newHandler[A, B any]() *Handler {
	types := [2]*meta.Type{meta.For[A](), meta.For[B]()}
	return &Handler{
		params:   [2]reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()},
		declared: types,
		types:    types,
		place:    callsite.Caller(),
	}
}

func (h *Handler) validate(isNil bool) error {
	if isNil {
		return fmt.Errorf("dispatch: nil handler for %v", h)
	}
	for _, p := range h.params {
		if base := ancestry.Base(p); base != p && base.Kind() == reflect.Interface {
			return fmt.Errorf("dispatch: handler %v takes a pointer to an interface; take %s itself", h, typeName(base))
		}
	}
	return nil
}

// Narrow makes h apply only to an a and a b, before it joins a table. A nil
// type leaves its parameter as it is.
func (h *Handler) Narrow(a, b *meta.Type) {
	h.types = [2]*meta.Type{cmp.Or(a, h.types[0]), cmp.Or(b, h.types[1])}
	h.narrowed = true
}

// misfit returns an error if h was narrowed to a type that its parameter cannot take.
func (h *Handler) misfit() error {
	for i, t := range h.types {
		if t.GoType() == nil {
			return fmt.Errorf("dispatch: the handler at %v was given a zero meta.Type; get one from package meta", h.place)
		}
		if !t.IsA(h.declared[i]) {
			return fmt.Errorf("dispatch: handler %v can never run: its %s parameter is a %s, and %s is not one",
				h, [2]string{"first", "second"}[i], typeName(h.params[i]), paramName(t))
		}
	}
	return nil
}

// Types returns what the handler's two objects must be.
func (h *Handler) Types() [2]*meta.Type { return h.types }

// ValueParam returns a parameter type through which the handler gets a copy of an object, or nil.
func (h *Handler) ValueParam() reflect.Type {
	for _, p := range h.params {
		if p.Kind() == reflect.Struct && !h.ignores() {
			return p
		}
	}
	return nil
}

func (h *Handler) ignores() bool { return h.general == nil }

// key is equal for the handlers of one pair.
func (h *Handler) key() [2]*meta.Type { return pairKey(h.types[0], h.types[1], h.ordered) }

func pairKey(a, b *meta.Type, ordered bool) [2]*meta.Type {
	if !ordered && b.ID() < a.ID() {
		return [2]*meta.Type{b, a}
	}
	return [2]*meta.Type{a, b}
}

func (h *Handler) samePair(g *Handler) bool { return h.key() == g.key() }

// String gives the handler's pair, and where it was registered.
func (h *Handler) String() string {
	var names [2]string
	for i, t := range h.types {
		names[i] = typeName(h.params[i])
		if t != h.declared[i] {
			names[i] = paramName(t)
		}
	}
	if h.ignores() {
		return fmt.Sprintf("(%s, %s), ignored at %v", names[0], names[1], h.place)
	}
	return fmt.Sprintf("(%s, %s) at %v", names[0], names[1], h.place)
}

// paramName names a type as a handler would take it.
func paramName(t *meta.Type) string {
	switch {
	case IsDefined(t):
		return t.Name()
	case t.GoType().Kind() == reflect.Struct:
		return "*" + t.Name()
	}
	return typeName(t.GoType())
}

func typeName(t reflect.Type) string {
	if t == reflect.TypeFor[any]() {
		return "any"
	}
	return t.String()
}

// IsDefined reports whether t comes from [meta.Define].
func IsDefined(t *meta.Type) bool { return t != plainType(t) }

// plainType returns the Type of t's Go type, which is what a nil pointer to it has.
func plainType(t *meta.Type) *meta.Type {
	return meta.Of(reflect.Zero(reflect.PointerTo(t.GoType())).Interface())
}
