package routing

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/carom/carom/dispatch/meta"
)

// String explains the route: which handler runs and where it was registered,
// then those it overrides; or why none runs.
func (r *Route) String() string {
	switch {
	case r.err != nil:
		return r.err.Error()
	case r.book == nil:
		return "no route"
	case r.handler == nil:
		return r.pair() + " has no handler"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s resolves to %v", r.pair(), r.handler)
	if r.book.table.mode == Observing {
		return text.String()
	}
	next := r.Next()
	for ; next.handler != nil; next = next.Next() {
		fmt.Fprintf(&text, "\n\twhich overrides %v", next.handler)
	}
	if next.err != nil {
		text.WriteString("\n\twhich overrides handlers that are ambiguous without it")
	}
	return text.String()
}

// pair names the route's types as a handler would take them.
func (r *Route) pair() string {
	return fmt.Sprintf("(%s, %s)", paramName(r.sides[0].typ), paramName(r.sides[1].typ))
}

// An ambiguity is the error of a route that has handlers, but none that can run.
type ambiguity struct {
	route  *Route
	rivals []*Handler // in the book's order

	// If there is one handler, it needs a parent that a type embeds twice.
	twiceIn *meta.Type
	parent  reflect.Type
}

func (r *Route) ambiguity(rivals []*Handler) error { return &ambiguity{route: r, rivals: rivals} }

func (r *Route) tie(h *Handler, t *meta.Type, parent reflect.Type) error {
	return &ambiguity{route: r, rivals: []*Handler{h}, twiceIn: t, parent: parent}
}

func (e *ambiguity) Unwrap() error { return ErrAmbiguous }

// Is makes the errors of one cause count as one, whichever pairs of types they name.
func (e *ambiguity) Is(target error) bool {
	other, ok := target.(*ambiguity)
	return ok && slices.Equal(e.rivals, other.rivals) && e.tiedGoType() == other.tiedGoType()
}

// tiedGoType returns the Go type that embeds a parent twice, or nil.
func (e *ambiguity) tiedGoType() reflect.Type {
	if e.twiceIn == nil {
		return nil
	}
	return e.twiceIn.GoType()
}

func (e *ambiguity) Error() string {
	r := e.route
	if e.twiceIn != nil {
		return fmt.Sprintf("dispatch: %s is ambiguous: handler %v needs a %s, which %v embeds twice at one depth\nregister %s to settle it",
			r.pair(), e.rivals[0], typeName(e.parent), e.twiceIn, r.pair())
	}
	lines := make([]string, len(e.rivals))
	for i, h := range e.rivals {
		lines[i] = "\t" + h.String() + "\n"
	}
	slices.Sort(lines) // so that the message does not depend on the order of registration
	return fmt.Sprintf("dispatch: %s is ambiguous between\n%s%s", r.pair(), strings.Join(lines, ""), e.cure())
}

func (e *ambiguity) cure() string {
	r, first := e.route, e.rivals[0]
	if len(r.passed) > 0 {
		return fmt.Sprintf("after %v; register a pair more specific than these, or do not ask for the next", r.passed[len(r.passed)-1])
	}
	own := pairKey(r.sides[0].typ, r.sides[1].typ, first.ordered)
	oneIsForThePair := slices.ContainsFunc(e.rivals, func(h *Handler) bool { return h.key() == own })
	allAreForOnePair := !slices.ContainsFunc(e.rivals, func(h *Handler) bool { return !h.samePair(first) })
	if oneIsForThePair || allAreForOnePair {
		return "their types are each as specific as the other, so remove one"
	}
	return fmt.Sprintf("register %s to settle it", r.pair())
}

// A rivalry is the cause of an ambiguity, which many pairs of types may share.
type rivalry struct {
	handlers string       // their addresses
	twiceIn  reflect.Type // the Go type that embeds a parent twice, if that is the cause
}

// rivalry returns the cause of an ambiguous route's error.
func (r *Route) rivalry() (cause rivalry) {
	e := r.err.(*ambiguity) //nolint:errorlint // never wrapped
	for _, h := range e.rivals {
		cause.handlers += fmt.Sprintf("%p", h)
	}
	cause.twiceIn = e.tiedGoType()
	return cause
}
