package dispatch

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/call"
	"github.com/carom/carom/internal/types/revision"
)

// Invariant of this file: a handler is called through a signature of plain
// pointers only when all its parameters are pointers, and only after the type
// words of the arguments have matched those that the offsets were made for.

// A word is one half of an interface value.
type word = ancestry.Word

// callers are the ways to call one handler.
type callers struct {
	// general converts both arguments, and so serves every kind of parameter.
	// On failure it returns the parameter that could not be filled.
	general     func(va, vb *ancestry.View, a, b, ctx word) (param int, err error)
	plain       func(a, b word)      // the handler itself, if it takes no context
	withContext func(a, b, ctx word) // the handler itself, if it does
	contextType word
}

func plainCallers[A, B any](fn func(A, B)) callers {
	c := contextCallers(func(a A, b B, _ *struct{}) { fn(a, b) })
	return callers{general: c.general, plain: *(*func(a, b word))(unsafe.Pointer(&fn))}
}

func contextCallers[A, B, C any](fn func(A, B, *C)) callers {
	general := func(va, vb *ancestry.View, pa, pb, ctx word) (int, error) {
		a, err := ancestry.As[A](va, pa)
		if err != nil {
			return 0, err
		}
		b, err := ancestry.As[B](vb, pb)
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

func (r *Route) findShortcut() {
	a, okA := r.sides[0].ofPointer.Offset()
	b, okB := r.sides[1].ofPointer.Offset()
	r.shortcut.OffsetA, r.shortcut.OffsetB = uint16(a), uint16(b)
	r.usable = okA && okB && a == uintptr(r.shortcut.OffsetA) && b == uintptr(r.shortcut.OffsetB)
}

func init() {
	call.Unwrap = func(route, ctx any) (call.Shortcut, func(a, b, ctx word)) {
		if r := route.(*Route); r.usable && r.handler.contextType == ancestry.WordsOf(ctx).Type {
			return r.shortcut, r.handler.withContext
		}
		return call.Shortcut{}, nil
	}
}

// Call runs the most specific handler for a and b, with the arguments in the
// handler's order. With no handler it returns false and nil.
func (t *Table) Call(a, b any) (handled bool, err error) {
	wa, wb := ancestry.WordsOf(a), ancestry.WordsOf(b)
	if c := t.cache.Load(); c != nil && c.checked.Load() == revision.Now() && wa.Data != nil && wb.Data != nil {
		if s, _ := c.find(wa.Type, wb.Type); s != nil && s.plain != nil {
			s.plain(s.Arguments(wa.Data, wb.Data))
			return true, nil
		}
	}
	return t.CallWith(a, b, nil)
}

// Call runs the route's handler on a and b, which must be of the route's types
// and in its order. ctx is the context, or nil.
func (r *Route) Call(a, b, ctx any) (handled bool, err error) {
	wa, wb, wc := ancestry.WordsOf(a), ancestry.WordsOf(b), ancestry.WordsOf(ctx)
	if r.usable && wa.Type == r.sides[0].pointer && wb.Type == r.sides[1].pointer && wa.Data != nil && wb.Data != nil {
		first, second := r.shortcut.Arguments(wa.Data, wb.Data)
		if h := r.handler; h.plain != nil {
			h.plain(first, second)
			return true, nil
		} else if wc.Type == h.contextType && wc.Data != nil {
			h.withContext(first, second, wc.Data)
			return true, nil
		}
	}
	return r.convertAndCall(a, b, ctx)
}

func (r *Route) convertAndCall(a, b, ctx any) (handled bool, err error) {
	wa, wb, wc := ancestry.WordsOf(a), ancestry.WordsOf(b), ancestry.WordsOf(ctx)
	va, okA := r.sides[0].view(wa)
	vb, okB := r.sides[1].view(wb)
	h := r.handler
	switch {
	case !okA || !okB:
		return false, r.badObjects(a, b)
	case h == nil || h.ignores():
		return h != nil, r.err
	case h.context == nil:
		wc.Data = nil
	case wc.Type != h.contextType || wc.Data == nil:
		return false, fmt.Errorf("dispatch: handler %v needs a context of type %v, and the call has %s", h, h.context, describe(ctx))
	}
	if r.Swapped() {
		a, b, va, vb, wa, wb = b, a, vb, va, wb, wa
	}
	if i, err := h.general(va, vb, wa.Data, wb.Data, wc.Data); err != nil {
		return false, fmt.Errorf("dispatch: handler %v cannot take %T as %s: %w", h, [2]any{a, b}[i], typeName(h.params[i]), err)
	}
	return true, nil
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
	case r.table == nil:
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
