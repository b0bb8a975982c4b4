// Package dispatch calls the most specific handler for the types of two objects.
//
// A handler applies if each object is its parameter type, in either order. The
// one that runs is at least as specific as every other on both sides. A type
// is more specific than what it embeds or implements. When no handler is, none
// runs and the error wraps [ErrAmbiguous]. Types from [meta.Define] follow the
// same rule, through [RegisterFor]. The handlers of a [Func] return a value.
//
// Everything here is safe for concurrent use, from handlers too. After a
// pair's first call, calls take no lock and allocate nothing.
package dispatch

import (
	"errors"

	"github.com/carom/carom/internal/types/routing"
)

// ErrAmbiguous is wrapped by errors about a pair with no most specific handler.
var ErrAmbiguous = routing.ErrAmbiguous

// A Table maps pairs of types to handlers. The zero Table is empty and ready.
type Table routing.Table

func (t *Table) inner() *routing.Table { return (*routing.Table)(t) }

// An Option configures a [Table] or a [Func].
type Option struct{ apply func(*settings) }

type settings struct {
	parent  *Table
	extends bool
	mode    routing.Mode
}

func settingsOf(opts []Option) (s settings) {
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&s)
		}
	}
	return s
}

// Extends makes a table choose among its own handlers and parent's together,
// present and future. For the same pair of types, its own wins. The table is
// [Ordered] if parent is.
func Extends(parent *Table) Option {
	return Option{func(s *settings) { s.parent, s.extends = parent, true }}
}

// Ordered makes (A, B) and (B, A) two pairs, as for an attacker and a defender.
// A handler applies only in its own order, so arguments never swap.
func Ordered() Option {
	return Option{func(s *settings) { s.mode = routing.Ordered }}
}

var defaultTable Table

// Default returns the table that [Register] and [Call] use.
func Default() *Table { return &defaultTable }

// NewTable returns an empty table. It panics if an [Ordered] table is to extend one that is not.
func NewTable(opts ...Option) *Table {
	s := settingsOf(opts)
	if s.parent != nil {
		inherited := s.parent.inner().Mode()
		if s.mode == routing.Ordered && inherited != routing.Ordered {
			panic("dispatch: an Ordered table cannot extend an unordered one; make the parent Ordered too")
		}
		s.mode = inherited
	}
	return (*Table)(routing.NewTable(s.parent.inner(), s.mode))
}

// Call runs the handler for a and b in the default table.
func Call(a, b any) (handled bool, err error) { return (*routing.Table)(&defaultTable).Call(a, b) }

// Call runs the most specific handler for a and b, with the arguments in the
// handler's order. With no handler it returns false and nil.
func (t *Table) Call(a, b any) (handled bool, err error) { return (*routing.Table)(t).Call(a, b) }

// CallWith is [Table.Call] with a context, a pointer, for handlers from
// [RegisterWith]. Other handlers run without it.
func (t *Table) CallWith(a, b, ctx any) (handled bool, err error) {
	return (*routing.Table)(t).CallWith(a, b, ctx)
}

// Version grows whenever a pair may resolve differently. Whoever keeps a
// [Route] resolves it again when the version has changed.
func (t *Table) Version() uint64 { return t.inner().Version() }

// Check returns every ambiguity among the registered and defined types and the
// types that handlers name, joined in one error. It reports each set of rival
// handlers once, for its first pair by name. Call it in a test or at start-up.
func (t *Table) Check() error { return errors.Join(t.inner().Book().Check(nil)...) }
