package rules

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/revision"
)

// A Phase is a moment in the life of a contact.
type Phase int

// The phases, and how many there are.
const (
	Begin Phase = iota
	Touch
	End
	Phases
)

var phaseNames = [Phases]string{"begin", "touch", "end"}

// A Scope holds the rules of one world, or of all. Any goroutine may change it.
type Scope struct {
	tables [Phases]*dispatch.Table

	mu        sync.Mutex
	observers []*observer
	changes   atomic.Uint64 // to the observers
}

// Global is the scope that every world's own extends.
var Global = &Scope{tables: [Phases]*dispatch.Table{dispatch.Default(), dispatch.NewTable(), dispatch.NewTable()}}

// Table returns the handlers of a phase.
func (s *Scope) Table(phase Phase) *dispatch.Table { return s.tables[phase] }

// An observer is a handler alone in a table, so that it has no rivals.
type observer struct {
	table   *dispatch.Table
	a, b    *meta.Type
	removed atomic.Bool
}

// Observe adds the observer that is the one handler in table, and takes an a and a b.
func (s *Scope) Observe(table *dispatch.Table, a, b *meta.Type) (remove func()) {
	o := &observer{table: table, a: a, b: b}
	s.edit(func(list []*observer) []*observer { return append(list, o) })
	return func() {
		o.removed.Store(true)
		s.edit(func(list []*observer) []*observer {
			return slices.DeleteFunc(list, func(other *observer) bool { return other == o })
		})
	}
}

func (s *Scope) edit(change func([]*observer) []*observer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observers = change(s.observers)
	revision.Note(&s.changes)
}

func (s *Scope) appendObservers(list []*observer) []*observer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append(list, s.observers...)
}
