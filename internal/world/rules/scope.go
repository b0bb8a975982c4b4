package rules

import (
	"cmp"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/routing"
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

// tables has the handlers of each phase, and then the observers.
type tables [Phases + 1]*routing.Table

const observers = Phases

// global is what every world's own tables extend.
var global = tables{
	Begin:     (*routing.Table)(dispatch.Default()),
	Touch:     routing.NewTable(nil, routing.Unordered),
	End:       routing.NewTable(nil, routing.Unordered),
	observers: routing.NewTable(nil, routing.Observing),
}

// A Scope adds rules to one world, or to all. Any goroutine may use it.
type Scope struct {
	tables   *tables
	narrowed bool
	a, b     *meta.Type // what it narrows the parameters to, where they are not nil
}

// Global returns the scope whose rules hold in every world.
func Global() Scope { return Scope{tables: &global} }

// For returns a scope that narrows the parameters of its rules. A nil type
// leaves its parameter as s has it.
func (s Scope) For(a, b *meta.Type) Scope {
	return Scope{tables: s.tables, narrowed: true, a: cmp.Or(a, s.a), b: cmp.Or(b, s.b)}
}

// Add makes h a handler of one phase. It panics as [routing.Table.Add] does.
func (s Scope) Add(phase Phase, h *routing.Handler) *routing.Registration {
	if s.narrowed {
		h.Narrow(s.a, s.b)
	}
	return s.tables[phase].Add(h)
}

// Observe makes h an observer.
func (s Scope) Observe(h *routing.Handler) *routing.Registration { return s.Add(observers, h) }

// AddToAll adds a new handler to every phase, or to none if one panics.
func (s Scope) AddToAll(newHandler func() *routing.Handler) *routing.Registration {
	var parts [Phases]*routing.Registration
	whole := routing.NewRegistration(func() {
		for _, part := range parts {
			part.Remove()
		}
	})
	defer func() {
		if parts[Phases-1] == nil { // A conflict panicked part of the way through.
			whole.Remove()
		}
	}()
	for phase := range Phases {
		parts[phase] = s.Add(phase, newHandler())
	}
	return whole
}
