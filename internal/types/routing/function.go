package routing

import (
	"errors"
	"fmt"

	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/revision"
)

// ErrNoHandler is wrapped by the error of a [Function] for a pair that no handler applies to.
var ErrNoHandler = errors.New("no handler")

// A Function is a table whose handlers return an R. The zero Function is unordered, empty and ready.
//
// The plain callers in its table have a result that their type does not show. So the
// table and its routes stay private, and only [Function.Call] runs them.
type Function[R any] struct{ table Table }

// SetMode says how to match handlers, before there are any.
func (f *Function[R]) SetMode(mode Mode) { f.table.mode = mode }

// A resultCaller is the general caller of a handler that returns an R.
type resultCaller[R any] = func(va, vb *ancestry.View, a, b any) (result R, param int, err error)

// AddTo registers fn. It panics as [Must] and [Table.Add] do.
func AddTo[A, B, R any](f *Function[R], fn func(A, B) R) *Registration {
	h := newHandler[A, B]()
	h.callers = resultCallers(fn)
	return f.table.Add(Must(h, h.validate(fn == nil)))
}

// Check returns the ambiguities, as [Book.Check] does.
func (f *Function[R]) Check() []error { return f.table.Book().Check(nil) }

// Call returns the result of the most specific handler for a and b.
func (f *Function[R]) Call(a, b any) (R, error) {
	if plain, first, second := f.table.plainCall(a, b); plain != nil {
		return withResult[R](plain)(first, second), nil
	}
	return f.callSlow(a, b)
}

// plainCall returns the handler and its arguments for a pair that has been called before
// and has a handler of two pointers, or else nil. It is apart from [Function.Call]
// because the compiler inlines little into generic code that another package instantiates.
func (t *Table) plainCall(a, b any) (plain func(a, b word), first, second word) {
	typeA, dataA := ancestry.Split(a)
	typeB, dataB := ancestry.Split(b)
	c := t.cache.Load()
	if c == nil || dataA == nil || dataB == nil {
		return nil, nil, nil
	}
	if c.checked.Load() != revision.Now() {
		return nil, nil, nil
	}
	s := c.home(typeA, typeB)
	if s.a.Load() != typeA || s.b != typeB {
		i := c.find(typeA, typeB)
		if i < 0 {
			return nil, nil, nil
		}
		s = &c.slots[i]
	}
	first, second = s.Arguments(dataA, dataB)
	return s.plain, first, second
}

func (f *Function[R]) callSlow(a, b any) (none R, err error) {
	r := f.table.Lookup(a, b)
	wa, wb := ancestry.WordsOf(a), ancestry.WordsOf(b)
	va, okA := r.sides[0].view(wa)
	vb, okB := r.sides[1].view(wb)
	switch {
	case !okA || !okB:
		return none, r.badObjects(a, b)
	case r.err != nil:
		return none, r.err
	case r.handler == nil:
		return none, unhandled{r}
	case r.usable && wa.Type == r.sides[0].pointer && wb.Type == r.sides[1].pointer:
		return withResult[R](r.handler.plain)(r.shortcut.Arguments(wa.Data, wb.Data)), nil
	case r.Swapped():
		a, b, va, vb = b, a, vb, va
	}
	result, i, err := r.handler.returning.(resultCaller[R])(va, vb, a, b)
	if err != nil {
		return none, r.handler.cannotTake(i, a, b, err)
	}
	return result, nil
}

// unhandled is the error for a route with no handler. It is one pointer, so a game that
// falls back on a default for most pairs allocates nothing.
type unhandled struct{ route *Route }

func (e unhandled) Error() string {
	return fmt.Sprintf("dispatch: %v for %s; register one for the pair, or for (any, any) as a default", ErrNoHandler, e.route.pair())
}

func (unhandled) Unwrap() error { return ErrNoHandler }
