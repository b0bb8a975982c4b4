package dispatch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/call"
)

// A Route is how one ordered pair of types resolved, ready to be called many
// times. It keeps its handler when the table changes: see [Table.Version].
type Route struct {
	shortcut call.Shortcut
	usable   bool // whether the offsets in shortcut reach both parameters
	sides    [2]side
	handler  *handler // nil if there is none to run
	err      error

	table   *Table
	version uint64
	passed  []*handler // the handlers that come before this one, for Next
	next    atomic.Pointer[Route]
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

func (t *Table) newRoute(a, b *meta.Type, passed []*handler) *Route {
	book := t.current().book
	r := &Route{table: t, version: book.version, passed: passed, sides: [2]side{newSide(a), newSide(b)}}
	candidates := slices.DeleteFunc(book.applicable(a, b), func(h *handler) bool {
		// What beats the last handler was registered after the call began.
		return slices.Contains(passed, h) || len(passed) > 0 && h.beats(passed[len(passed)-1])
	})
	winner, rivals := choose(candidates)
	if winner != nil {
		r.bind(winner)
	} else if len(rivals) > 0 {
		r.err = r.ambiguity(rivals)
	}
	return r
}

// bind prepares the conversion of each argument to h's parameter.
func (r *Route) bind(h *handler) {
	r.handler = h
	r.shortcut.Swapped = !h.fits(r.sides[0].typ, r.sides[1].typ)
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

// Found reports whether the pair has a handler to run.
func (r *Route) Found() bool { return r.handler != nil }

// Ignored reports whether the handler comes from [IgnoreIn].
func (r *Route) Ignored() bool { return r.handler != nil && r.handler.ignores() }

// Swapped reports whether the handler takes the pair's second object first.
func (r *Route) Swapped() bool { return r.shortcut.Swapped }

// Err returns why the pair cannot be called, such as an ambiguity. Having no
// handler is not an error.
func (r *Route) Err() error { return r.err }

// Next returns the route to the next most specific handler: the one that would
// run if this one, and those before it, were not there.
func (r *Route) Next() *Route {
	if r.handler == nil {
		return r
	}
	next := r.next.Load()
	if next == nil || next.version != r.table.Version() {
		next = r.table.newRoute(r.sides[0].typ, r.sides[1].typ, append(slices.Clip(r.passed), r.handler))
		r.next.Store(next)
	}
	return next
}

// pair names the route's types as a handler would take them.
func (r *Route) pair() string {
	return fmt.Sprintf("(%s, %s)", paramName(r.sides[0].typ), paramName(r.sides[1].typ))
}

func paramName(t *meta.Type) string {
	if t.GoType().Kind() == reflect.Struct {
		return "*" + t.Name()
	}
	return typeName(t.GoType())
}

func (r *Route) ambiguity(rivals []*handler) error {
	lines := make([]string, len(rivals))
	for i, h := range rivals {
		lines[i] = "\t" + h.String() + "\n"
	}
	slices.Sort(lines) // so that the message does not depend on the order of registration
	cure := fmt.Sprintf("register %s to settle it", r.pair())
	own := &handler{types: [2]*meta.Type{r.sides[0].typ, r.sides[1].typ}}
	if slices.ContainsFunc(rivals, own.samePair) {
		cure = "their types are each as specific as the other, so remove one"
	}
	if len(r.passed) > 0 {
		cure = fmt.Sprintf("after %v; register a pair more specific than these, or do not ask for the next", r.passed[len(r.passed)-1])
	}
	return fmt.Errorf("dispatch: %s is %w between\n%s%s", r.pair(), ErrAmbiguous, strings.Join(lines, ""), cure)
}

func (r *Route) tie(h *handler, t *meta.Type, param reflect.Type) error {
	return fmt.Errorf("dispatch: %s is %w: handler %v needs a %s, which %v embeds twice at one depth\nregister %s to settle it",
		r.pair(), ErrAmbiguous, h, typeName(param), t, r.pair())
}
