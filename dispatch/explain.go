package dispatch

import (
	"cmp"
	"errors"
	"fmt"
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
	case r.table == nil:
		return "no route"
	case r.handler == nil:
		return r.pair() + " has no handler"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s resolves to %v", r.pair(), r.handler)
	next := r.Next()
	for ; next.handler != nil; next = next.Next() {
		fmt.Fprintf(&text, "\n\twhich overrides %v", next.handler)
	}
	if next.err != nil {
		text.WriteString("\n\twhich overrides handlers that are ambiguous without it")
	}
	return text.String()
}

// Check returns every ambiguity among the registered types and the types that
// handlers name, joined in one error. Call it in a test or at start-up.
func (t *Table) Check() error {
	book := t.current().book
	types := meta.Derived[any]()
	for _, h := range book.handlers {
		types = append(types, h.types[:]...)
	}
	slices.SortFunc(types, func(a, b *meta.Type) int {
		return cmp.Or(cmp.Compare(a.Name(), b.Name()), cmp.Compare(a.ID(), b.ID()))
	})
	types = slices.DeleteFunc(slices.Compact(types), func(typ *meta.Type) bool {
		return !slices.ContainsFunc(book.paramsOf(typ), func(bits uint8) bool { return bits != 0 })
	})
	var errs []error
	for i, a := range types {
		for _, b := range types[i:] {
			errs = append(errs, t.newRoute(a, b, nil).err)
		}
	}
	return errors.Join(errs...)
}
