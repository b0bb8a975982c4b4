// Package routing chooses the handler for a pair of types, and calls it.
// Package dispatch is its public face, and a world keeps its rules in its tables.
//
// resolve.go is the rule. A [Table] holds the handlers, a [Book] is those
// handlers at one moment, and a [Route] is the answer for one pair of types.
package routing

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/revision"
)

// ErrAmbiguous is wrapped by errors about a pair with no most specific handler.
var ErrAmbiguous = errors.New("ambiguous")

// A Mode is how a table matches its handlers with a pair.
type Mode uint8

const (
	// Unordered tables run the most specific handler that fits in either order.
	Unordered Mode = iota
	// Ordered tables run the most specific handler that fits in the caller's order.
	Ordered
	// Observing tables hold handlers that do not compete: see [Book.Observers].
	Observing
)

// A Table holds handlers. The zero Table is unordered, empty and ready.
type Table struct {
	cache   atomic.Pointer[cache]
	changes atomic.Uint64
	parent  *Table
	mode    Mode

	mu       sync.Mutex
	handlers []*Handler // in order of registration
	byPair   map[[2]*meta.Type][]*Handler
}

// NewTable returns an empty table that extends parent, which may be nil.
func NewTable(parent *Table, mode Mode) *Table { return &Table{parent: parent, mode: mode} }

// Mode returns how the table matches handlers.
func (t *Table) Mode() Mode { return t.mode }

// Version grows whenever a pair may resolve differently.
func (t *Table) Version() uint64 {
	v := ancestry.Version()
	for ; t != nil; t = t.parent {
		v += t.changes.Load()
	}
	return v
}

// visible returns the handlers of t and of the tables that it extends, the farthest table's first.
func (t *Table) visible() []*Handler {
	if t == nil {
		return nil
	}
	inherited := t.parent.visible()
	t.mu.Lock()
	defer t.mu.Unlock()
	return append(inherited, t.handlers...)
}

// depth returns how many tables t extends.
func (t *Table) depth() int {
	if t.parent == nil {
		return 0
	}
	return 1 + t.parent.depth()
}

// Add registers h, which belongs to no table yet. It panics if both h and
// another handler for the same pair were written for their Go types.
//
// A narrowed handler may come from data, which must not crash a program. So it
// is always taken: beside another for the same pair it makes an ambiguity, and
// if its types do not fit its parameters it never runs. [Book.Faults] reports both.
func (t *Table) Add(h *Handler) *Registration {
	registration, err := t.add(h, func(g *Handler) bool { return !h.narrowed && !g.narrowed && t.mode != Observing })
	if err != nil {
		panic(err.Error())
	}
	return registration
}

// AddChecked registers h, unless its types do not fit its parameters or the table has a handler for the pair.
func (t *Table) AddChecked(h *Handler) (*Registration, error) {
	if err := h.misfit(); err != nil {
		return nil, err
	}
	return t.add(h, func(*Handler) bool { return true })
}

// add registers h, unless another handler for the same pair conflicts with it.
func (t *Table) add(h *Handler, conflicts func(*Handler) bool) (*Registration, error) {
	h.depth, h.ordered, h.observes = t.depth(), t.mode == Ordered, t.mode == Observing
	key := h.key()
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.byPair[key], conflicts); i >= 0 {
		limit := "a table holds one handler for a pair, in either order"
		if h.ordered {
			limit = "a table holds one handler for a pair"
		}
		return nil, fmt.Errorf("dispatch: %v conflicts with %v; %s", h, t.byPair[key][i], limit)
	}
	if t.byPair == nil {
		t.byPair = map[[2]*meta.Type][]*Handler{}
	}
	t.handlers = append(t.handlers, h)
	t.byPair[key] = append(t.byPair[key], h)
	revision.Note(&t.changes)
	return NewRegistration(func() { t.remove(h) }), nil
}

func (t *Table) remove(h *Handler) {
	t.mu.Lock()
	defer t.mu.Unlock()
	h.removed.Store(true)
	isIt, key := func(g *Handler) bool { return g == h }, h.key()
	t.handlers = slices.DeleteFunc(t.handlers, isIt)
	t.byPair[key] = slices.DeleteFunc(t.byPair[key], isIt)
	revision.Note(&t.changes)
}

// A Registration takes one or more handlers out of their tables, the first time that it is asked to.
type Registration struct {
	once   sync.Once
	remove func()
}

// NewRegistration returns a Registration that calls remove.
func NewRegistration(remove func()) *Registration { return &Registration{remove: remove} }

// Remove does nothing for a nil or zero Registration.
func (r *Registration) Remove() {
	if r != nil && r.remove != nil {
		r.once.Do(r.remove)
	}
}
