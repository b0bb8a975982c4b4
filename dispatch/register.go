package dispatch

import (
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/routing"
)

// A Registration is a handler's place in a table.
type Registration routing.Registration

// Remove takes the handler out, from the next call on. Repeating it is harmless.
func (r *Registration) Remove() { (*routing.Registration)(r).Remove() }

// Register adds a handler to the default table. See [RegisterIn].
func Register[A, B any](fn func(A, B)) *Registration { return RegisterIn(&defaultTable, fn) }

// RegisterIn adds a handler to t. A and B may be pointers, values or
// interfaces. It panics if fn is nil or t has a handler for the pair already,
// in either order unless t is [Ordered].
func RegisterIn[A, B any](t *Table, fn func(A, B)) *Registration {
	return t.add(routing.Must(routing.Plain(fn)))
}

// RegisterWith is [RegisterIn] for a handler that also takes a context, which
// [Table.CallWith] supplies.
func RegisterWith[A, B, C any](t *Table, fn func(A, B, *C)) *Registration {
	return t.add(routing.Must(routing.WithContext(fn)))
}

// IgnoreIn adds a handler that does nothing, which stops the fallback to less
// specific ones. [Route.Ignored] tells it from other handlers.
func IgnoreIn[A, B any](t *Table) *Registration {
	return t.add(routing.Must(routing.Ignoring[A, B]()))
}

func (t *Table) add(h *routing.Handler) *Registration { return (*Registration)(t.inner().Add(h)) }

// RegisterFor adds a handler for types that are chosen at run time, such as
// those from [meta.Define]. It applies to an a and a b, and is as specific as
// they are. A nil a or b leaves that parameter as Go declares it.
//
// Since the types may come from data, it returns an error where [RegisterIn]
// would panic, and also if a is not an A or b is not a B. For the same reason,
// a later RegisterIn for the same pair makes an ambiguity and does not panic.
func RegisterFor[A, B any](t *Table, a, b *meta.Type, fn func(A, B)) (*Registration, error) {
	h, err := routing.Plain(fn)
	if err != nil {
		return nil, err
	}
	h.Narrow(a, b)
	registration, err := t.inner().AddChecked(h)
	return (*Registration)(registration), err
}
