package dispatch

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/callsite"
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/types/undo"
)

// A handler is one registered function and what the rule needs to know of it.
type handler struct {
	params [2]reflect.Type // as declared
	types  [2]*meta.Type
	depth  int // of its table among those that extend each other
	place  callsite.Place

	context reflect.Type // nil if it takes none
	callers
}

func (h *handler) pair() string {
	return fmt.Sprintf("(%s, %s)", typeName(h.params[0]), typeName(h.params[1]))
}

func (h *handler) String() string {
	if h.ignores() {
		return fmt.Sprintf("%s, ignored at %v", h.pair(), h.place)
	}
	return fmt.Sprintf("%s at %v", h.pair(), h.place)
}

func (h *handler) ignores() bool { return h.general == nil }

func (h *handler) samePair(g *handler) bool {
	return h.types == g.types || h.types == [2]*meta.Type{g.types[1], g.types[0]}
}

func typeName(t reflect.Type) string {
	if t == reflect.TypeFor[any]() {
		return "any"
	}
	return t.String()
}

// A Registration is a handler's place in a table.
type Registration undo.Once

// Remove takes the handler out, from the next call on. Repeating it is harmless.
func (r *Registration) Remove() { (*undo.Once)(r).Do() }

// Register adds a handler to the default table. See [RegisterIn].
func Register[A, B any](fn func(A, B)) *Registration { return RegisterIn(&defaultTable, fn) }

// RegisterIn adds a handler to t. A and B may be pointers, values or
// interfaces. It panics if fn is nil or t has a handler for the pair already,
// in either order.
func RegisterIn[A, B any](t *Table, fn func(A, B)) *Registration {
	h := newHandler[A, B](fn == nil)
	h.callers = plainCallers(fn)
	return t.add(h)
}

// RegisterWith is [RegisterIn] for a handler that also takes a context, which
// [Table.CallWith] supplies.
func RegisterWith[A, B, C any](t *Table, fn func(A, B, *C)) *Registration {
	h := newHandler[A, B](fn == nil)
	h.context = reflect.TypeFor[*C]()
	h.callers = contextCallers(fn)
	return t.add(h)
}

// IgnoreIn adds a handler that does nothing, which stops the fallback to less
// specific ones. [Route.Ignored] tells it from other handlers.
func IgnoreIn[A, B any](t *Table) *Registration { return t.add(newHandler[A, B](false)) }

func newHandler[A, B any](isNil bool) *handler {
	h := &handler{
		params: [2]reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()},
		types:  [2]*meta.Type{meta.For[A](), meta.For[B]()},
		place:  callsite.Caller(),
	}
	if isNil {
		panic(fmt.Sprintf("dispatch: nil handler for %v", h))
	}
	for _, p := range h.params {
		if base := ancestry.Base(p); base != p && base.Kind() == reflect.Interface {
			panic(fmt.Sprintf("dispatch: handler %v takes a pointer to an interface; take %s itself", h, typeName(base)))
		}
	}
	return h
}

func (t *Table) add(h *handler) *Registration {
	h.depth = t.depth()
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.handlers, h.samePair); i >= 0 {
		panic(fmt.Sprintf("dispatch: %v conflicts with %v; a table holds one handler for a pair, in either order", h, t.handlers[i]))
	}
	t.handlers = append(t.handlers, h)
	revision.Note(&t.changes)
	return (*Registration)(undo.New(func() { t.remove(h) }))
}

func (t *Table) remove(h *handler) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.handlers = slices.DeleteFunc(t.handlers, func(g *handler) bool { return g == h })
	revision.Note(&t.changes)
}
