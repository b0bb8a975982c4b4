package routing

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
)

// A Route is how one ordered pair of types resolved, ready to be called many times.
type Route struct {
	shortcut Shortcut
	usable   bool // whether the offsets in shortcut reach both parameters
	sides    [2]side
	handler  *Handler // nil if there is none to run
	err      error

	book   *Book      // nil in a route that is only an error
	passed []*Handler // the handlers that come before this one, for Next
	next   atomic.Pointer[Route]
}

// A side is one of the caller's two arguments, which may come as a *T or a T.
type side struct {
	typ                *meta.Type
	pointer, value     word
	ofPointer, ofValue *ancestry.View // to the handler's parameter
}

func newSide(t *meta.Type) side {
	return side{
		typ:     t,
		pointer: ancestry.TypeWord(reflect.PointerTo(t.GoType())),
		value:   ancestry.TypeWord(t.GoType()),
	}
}

func (book *Book) emptyRoute(a, b *meta.Type) *Route {
	return &Route{book: book, sides: [2]side{newSide(a), newSide(b)}}
}

// bind prepares the conversion of each argument to h's parameter.
func (r *Route) bind(h *Handler, swapped bool) {
	r.handler, r.shortcut.Swapped = h, swapped
	if h.ignores() {
		return
	}
	for i := range r.sides {
		s, param := &r.sides[i], r.param(i)
		s.ofPointer = ancestry.ViewOf(reflect.PointerTo(s.typ.GoType()), param)
		if s.value != nil {
			s.ofValue = ancestry.ViewOf(s.typ.GoType(), param)
		}
		if s.ofPointer.Err() == ancestry.ErrTied { //nolint:errorlint // never wrapped
			r.handler, r.err = nil, r.tie(h, s.typ, param)
			return
		}
	}
	r.findShortcut()
}

// param returns the type of the parameter that takes the caller's argument i.
func (r *Route) param(i int) reflect.Type {
	if r.shortcut.Swapped {
		i = 1 - i
	}
	return r.handler.params[i]
}

// Handler returns the handler that the pair resolved to, or nil.
func (r *Route) Handler() *Handler { return r.handler }

// Found reports whether the pair has a handler to run.
func (r *Route) Found() bool { return r.handler != nil }

// Ignored reports whether the handler is one that does nothing.
func (r *Route) Ignored() bool { return r.handler != nil && r.handler.ignores() }

// Runs reports whether the pair has a handler that does something.
func (r *Route) Runs() bool { return r.handler != nil && !r.handler.ignores() }

// RunsSame reports whether two routes run the same handler, or both run none.
func (r *Route) RunsSame(other *Route) bool {
	return r.handler == other.handler || !r.Runs() && !other.Runs()
}

// Removed reports whether the handler has left its table since the route was made.
func (r *Route) Removed() bool { return r.handler != nil && r.handler.removed.Load() }

// Swapped reports whether the handler takes the pair's second object first.
func (r *Route) Swapped() bool { return r.shortcut.Swapped }

// Err returns why the pair cannot be called, such as an ambiguity.
func (r *Route) Err() error { return r.err }

// Next returns the route to the next most specific handler, by the table as it is now.
func (r *Route) Next() *Route {
	if r.handler == nil {
		return r
	}
	return r.nextIn(r.book.table.Book())
}

// nextIn returns the next route by the given book, and remembers it.
func (r *Route) nextIn(book *Book) *Route {
	next := r.next.Load()
	if next == nil || next.book != book {
		next = book.routeAfter(r.sides[0].typ, r.sides[1].typ, append(slices.Clip(r.passed), r.handler))
		r.next.Store(next)
	}
	return next
}

// NextFor is [Route.Next] for a route that has a handler, and that stands in
// for a and b because they are of the same classes as its own types.
func (r *Route) NextFor(a, b *meta.Type) *Route {
	book := r.book.table.Book()
	if a == r.sides[0].typ && b == r.sides[1].typ {
		return r.nextIn(book)
	}
	if book != r.book { // The new handlers may tell the types apart.
		return book.routeAfter(a, b, append(slices.Clip(r.passed), r.handler))
	}
	if next := r.nextIn(book); next.err == nil {
		return next
	}
	// An error must name the types that met, so follow their own route as far.
	own := book.Resolve(a, b)
	for range len(r.passed) + 1 {
		own = own.nextIn(book)
	}
	return own
}
