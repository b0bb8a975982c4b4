package routing

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/revision"
)

// Invariant of this file: a handler is called through a signature of plain
// pointers only when all its parameters are pointers, and only on objects of
// the classes that the offsets were made for. Call checks that by their type
// words, and the caller of Run knows it.

// A word is one half of an interface value.
type word = ancestry.Word

// callers are the ways to call one handler.
type callers struct {
	// general converts both arguments, and so serves every kind of parameter.
	// On failure it returns the parameter that could not be filled.
	general     func(va, vb *ancestry.View, a, b any, ctx word) (param int, err error)
	plain       func(a, b word)      // the handler itself, if it takes no context
	withContext func(a, b, ctx word) // the handler itself, if it does
	contextType word
	returning   any // a resultCaller, if the handler has a result
}

func plainCallers[A, B any](fn func(A, B)) callers {
	c := contextCallers(func(a A, b B, _ *struct{}) { fn(a, b) })
	return callers{general: c.general, plain: *(*func(a, b word))(unsafe.Pointer(&fn))}
}

// resultCallers returns callers whose plain may be called only through [withResult].
func resultCallers[A, B, R any](fn func(A, B) R) callers {
	c := plainCallers(func(a A, b B) { fn(a, b) })
	c.plain = *(*func(a, b word))(unsafe.Pointer(&fn))
	c.returning = func(va, vb *ancestry.View, objectA, objectB any) (none R, _ int, _ error) {
		a, err := ancestry.Convert[A](va, objectA)
		if err != nil {
			return none, 0, err
		}
		b, err := ancestry.Convert[B](vb, objectB)
		if err != nil {
			return none, 1, err
		}
		return fn(a, b), 0, nil
	}
	return c
}

func withResult[R any](plain func(a, b word)) func(a, b word) R {
	return *(*func(a, b word) R)(unsafe.Pointer(&plain))
}

func contextCallers[A, B, C any](fn func(A, B, *C)) callers {
	general := func(va, vb *ancestry.View, objectA, objectB any, ctx word) (int, error) {
		a, err := ancestry.Convert[A](va, objectA)
		if err != nil {
			return 0, err
		}
		b, err := ancestry.Convert[B](vb, objectB)
		if err != nil {
			return 1, err
		}
		fn(a, b, (*C)(ctx))
		return 0, nil
	}
	return callers{
		general:     general,
		withContext: *(*func(a, b, ctx word))(unsafe.Pointer(&fn)),
		contextType: ancestry.WordsOf((*C)(nil)).Type,
	}
}

// Call runs the most specific handler for a and b, with no context.
//
// This is the fast path: a pair that has been called before, sits in its home
// slot, and has a handler of two pointers. The tests that load atomically stand
// alone, since the compiler turns a chain of them into more instructions.
func (t *Table) Call(a, b any) (handled bool, err error) {
	typeA, dataA := ancestry.Split(a)
	typeB, dataB := ancestry.Split(b)
	c := t.cache.Load()
	if c == nil || dataA == nil || dataB == nil {
		return t.callSlow(a, b)
	}
	if c.checked.Load() != revision.Now() {
		return t.callSlow(a, b)
	}
	s := c.home(typeA, typeB)
	if s.a.Load() != typeA {
		return t.callSlow(a, b)
	}
	if s.b == typeB {
		s.plain(s.Arguments(dataA, dataB))
		return true, nil
	}
	return t.callSlow(a, b)
}

// callSlow serves every pair, such as one that another has pushed out of its home slot.
func (t *Table) callSlow(a, b any) (handled bool, err error) {
	typeA, dataA := ancestry.Split(a)
	typeB, dataB := ancestry.Split(b)
	c := t.current()
	i := c.find(typeA, typeB)
	if i < 0 || c.found[i] == nil {
		return t.CallWith(a, b, nil)
	}
	if s := &c.slots[i]; s.plain != nil && dataA != nil && dataB != nil {
		s.plain(s.Arguments(dataA, dataB))
		return true, nil
	}
	return c.found[i].Call(a, b, nil)
}

// CallWith runs the most specific handler for a and b. ctx is the context, or nil.
func (t *Table) CallWith(a, b, ctx any) (handled bool, err error) {
	return t.Lookup(a, b).Call(a, b, ctx)
}

// Call runs the route's handler on a and b, after checking that they are of the
// route's Go types. ctx is the context, or nil.
func (r *Route) Call(a, b, ctx any) (handled bool, err error) {
	typeA, dataA := ancestry.Split(a)
	typeB, dataB := ancestry.Split(b)
	if typeA == uintptr(r.sides[0].pointer) && typeB == uintptr(r.sides[1].pointer) && dataA != nil && dataB != nil {
		return r.Run(a, b, ctx)
	}
	va, okA := r.sides[0].view(ancestry.WordsOf(a))
	vb, okB := r.sides[1].view(ancestry.WordsOf(b))
	if !okA || !okB {
		return false, r.badObjects(a, b)
	}
	return r.convertAndCall(va, vb, a, b, ctx)
}

// Run is Call with no check of a and b. They are pointers, not nil, to objects
// whose types are of the same [Class] as the route's, and in its order.
func (r *Route) Run(a, b, ctx any) (handled bool, err error) {
	if r.usable {
		first, second := r.shortcut.Arguments(ancestry.WordsOf(a).Data, ancestry.WordsOf(b).Data)
		h, wc := r.handler, ancestry.WordsOf(ctx)
		if h.plain != nil {
			h.plain(first, second)
			return true, nil
		}
		if wc.Type == h.contextType && wc.Data != nil {
			h.withContext(first, second, wc.Data)
			return true, nil
		}
	}
	return r.convertAndCall(r.sides[0].ofPointer, r.sides[1].ofPointer, a, b, ctx)
}

// convertAndCall serves every kind of parameter, and reports every failure.
func (r *Route) convertAndCall(va, vb *ancestry.View, a, b, ctx any) (handled bool, err error) {
	h, wc := r.handler, ancestry.WordsOf(ctx)
	switch {
	case h == nil || h.ignores():
		return h != nil, r.err
	case h.context == nil:
		wc.Data = nil
	case wc.Type != h.contextType || wc.Data == nil:
		return false, fmt.Errorf("dispatch: handler %v needs a context of type %v, and the call has %s", h, h.context, describe(ctx))
	}
	if r.Swapped() {
		a, b, va, vb = b, a, vb, va
	}
	if i, err := h.general(va, vb, a, b, wc.Data); err != nil {
		return false, h.cannotTake(i, a, b, err)
	}
	return true, nil
}

// cannotTake returns the error for parameter i, given the arguments in the handler's order.
func (h *Handler) cannotTake(i int, a, b any, cause error) error {
	return fmt.Errorf("dispatch: handler %v cannot take %T as %s: %w", h, [2]any{a, b}[i], typeName(h.params[i]), cause)
}

// view reports false for a nil object and for one of another type.
func (s *side) view(w ancestry.Words) (*ancestry.View, bool) {
	if w.Type == s.pointer {
		return s.ofPointer, w.Data != nil
	}
	return s.ofValue, w.Type == s.value && w.Type != nil
}

var errNilObject = errors.New("dispatch: an object is nil")

func (r *Route) badObjects(a, b any) error {
	switch {
	case isNil(a) || isNil(b):
		return fmt.Errorf("%w: called with %s and %s", errNilObject, describe(a), describe(b))
	case r.book == nil:
		return r.err
	}
	return fmt.Errorf("dispatch: the route for %s was called with (%T, %T)", r.pair(), a, b)
}

func isNil(v any) bool {
	return v == nil || reflect.TypeOf(v).Kind() == reflect.Pointer && ancestry.WordsOf(v).Data == nil
}

func describe(v any) string {
	switch {
	case v == nil:
		return "nil"
	case isNil(v):
		return fmt.Sprintf("a nil %T", v)
	}
	return fmt.Sprintf("a %T", v)
}
