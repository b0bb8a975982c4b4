package dispatch

import (
	"errors"

	"github.com/carom/carom/internal/types/routing"
)

// ErrNoHandler is wrapped by the error of [Func.Call] for a pair that no handler applies to.
var ErrNoHandler = routing.ErrNoHandler

// A Func is a table whose handlers return a value, such as the damage of a weapon to
// an armour, or the friction of two materials. It chooses its handler as a [Table]
// does. The zero Func is empty and ready.
type Func[R any] struct{ inner routing.Function[R] }

// NewFunc returns an empty Func. It takes [Ordered], and panics on [Extends].
func NewFunc[R any](opts ...Option) *Func[R] {
	s := settingsOf(opts)
	if s.extends {
		panic("dispatch: a Func cannot extend a Table, whose handlers return nothing; leave Extends out")
	}
	f := new(Func[R])
	f.inner.SetMode(s.mode)
	return f
}

// RegisterFunc adds a handler to f. It takes the same parameters, and panics for
// the same mistakes, as [RegisterIn].
func RegisterFunc[A, B, R any](f *Func[R], fn func(A, B) R) *Registration {
	return (*Registration)(routing.AddTo(&f.inner, fn))
}

// Call returns the result of the most specific handler for a and b. With no handler,
// the error wraps [ErrNoHandler]. The other errors are those of [Table.Call], and
// the result that comes with an error is zero.
func (f *Func[R]) Call(a, b any) (R, error) { return f.inner.Call(a, b) }

// Check returns every ambiguity, as [Table.Check] does. A pair with no handler is not one.
func (f *Func[R]) Check() error { return errors.Join(f.inner.Check()...) }
