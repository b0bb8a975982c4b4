// Package dispatch calls the most specific handler for the types of two objects.
//
// A handler applies if each object is its parameter type, in either order. The
// one that runs is at least as specific as every other on both sides. A type
// is more specific than what it embeds or implements. When no handler is, none
// runs and the error wraps [ErrAmbiguous].
//
// Everything here is safe for concurrent use, from handlers too. After a
// pair's first call, calls take no lock and allocate nothing.
package dispatch

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/internal/types/ancestry"
)

// ErrAmbiguous is wrapped by errors about a pair with no most specific handler.
var ErrAmbiguous = errors.New("ambiguous")

// A Table maps pairs of types to handlers. The zero Table is empty and ready.
type Table struct {
	cache   atomic.Pointer[cache]
	changes atomic.Uint64
	parent  *Table

	mu       sync.Mutex
	handlers []*handler // in order of registration
}

// An Option configures a [Table].
type Option struct{ apply func(*Table) }

// Extends makes a table choose among its own handlers and parent's together,
// present and future. For the same pair of types, its own wins.
func Extends(parent *Table) Option {
	return Option{func(t *Table) { t.parent = parent }}
}

var defaultTable Table

// Default returns the table that [Register] and [Call] use.
func Default() *Table { return &defaultTable }

// NewTable returns an empty table.
func NewTable(opts ...Option) *Table {
	t := &Table{}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(t)
		}
	}
	return t
}

// Call runs the handler for a and b in the default table.
func Call(a, b any) (handled bool, err error) { return defaultTable.Call(a, b) }

// CallWith is [Table.Call] with a context, a pointer, for handlers from
// [RegisterWith]. Other handlers run without it.
func (t *Table) CallWith(a, b, ctx any) (handled bool, err error) {
	return t.Lookup(a, b).Call(a, b, ctx)
}

// Version grows whenever a pair may resolve differently. Whoever keeps a
// [Route] resolves it again when the version has changed.
func (t *Table) Version() uint64 {
	v := ancestry.Version()
	for ; t != nil; t = t.parent {
		v += t.changes.Load()
	}
	return v
}

// visible returns the handlers of t and of the tables it extends, t's first.
func (t *Table) visible() []*handler {
	var all []*handler
	for ; t != nil; t = t.parent {
		t.mu.Lock()
		all = append(all, t.handlers...)
		t.mu.Unlock()
	}
	return all
}

// depth returns how many tables t extends.
func (t *Table) depth() int {
	if t.parent == nil {
		return 0
	}
	return 1 + t.parent.depth()
}
