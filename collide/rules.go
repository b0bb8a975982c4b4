package collide

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/revision"
	"github.com/carom/carom/internal/types/undo"
)

// A Scope holds rules: [Global], or a *[World].
type Scope interface{ rules() *ruleSet }

// Global holds the rules of every world. A world's own rule wins for the same pair.
var Global Scope = global

var global = &ruleSet{tables: [phases]*dispatch.Table{dispatch.Default(), dispatch.NewTable(), dispatch.NewTable()}}

const (
	begin = iota
	touch
	end
	phases
)

var phaseNames = [phases]string{"begin", "touch", "end"}

type ruleSet struct {
	tables [phases]*dispatch.Table

	mu        sync.Mutex
	observers []*observer
	changes   atomic.Uint64 // to the observers
}

func (s *ruleSet) rules() *ruleSet { return s }

func (w *World) rules() *ruleSet {
	w.checkMade()
	return &w.own
}

// OnBegin runs fn once each time an A and a B meet, unless a more specific
// rule applies. With [Global] it fills the same table as [dispatch.Register].
//
// A and B are pointers or interfaces. Like every rule, it holds from the next
// handler call, and panics if the scope has one for the pair already.
func OnBegin[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return register(s.rules().tables[begin], fn)
}

// OnTouch runs fn in each Step in which an A and a B touch, after any begin.
func OnTouch[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return register(s.rules().tables[touch], fn)
}

// OnEnd runs fn once when an A and a B part, whatever parts them. Its Contact
// carries the last manifold.
func OnEnd[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return register(s.rules().tables[end], fn)
}

func register[A, B any](t *dispatch.Table, fn func(A, B, *Contact)) *dispatch.Registration {
	checkTypeArgument(reflect.TypeFor[A]())
	checkTypeArgument(reflect.TypeFor[B]())
	return dispatch.RegisterWith(t, fn)
}

// Ignore is a begin, touch and end rule that does nothing, and so stops the
// fallback to less specific rules. A pair that resolves to it in all three is
// not observed, nor tested.
func Ignore[A, B any](s Scope) *dispatch.Registration {
	checkTypeArgument(reflect.TypeFor[A]())
	checkTypeArgument(reflect.TypeFor[B]())
	var parts [phases]*dispatch.Registration
	whole := registration(func() {
		for _, part := range parts {
			part.Remove()
		}
	})
	defer func() {
		if parts[phases-1] == nil { // a conflict panicked part of the way through
			whole.Remove()
		}
	}()
	for phase, table := range s.rules().tables {
		parts[phase] = dispatch.IgnoreIn[A, B](table)
	}
	return whole
}

// registration makes a rule of what one Remove takes back.
func registration(remove func()) *dispatch.Registration {
	return (*dispatch.Registration)(undo.New(remove))
}

// An observer is a handler alone in a table, so that it has no rivals.
type observer struct {
	table   *dispatch.Table
	a, b    *meta.Type
	removed atomic.Bool
}

// Observe runs fn when an A and a B meet, before the begin handler. Observers
// do not compete: all that fit run, global ones first, then as registered. One
// runs for each way round that it fits, but once if A and B are one type.
func Observe[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	o := &observer{table: dispatch.NewTable(), a: meta.For[A](), b: meta.For[B]()}
	register(o.table, fn)
	set := s.rules()
	set.edit(func(list []*observer) []*observer { return append(list, o) })
	return registration(func() {
		o.removed.Store(true)
		set.edit(func(list []*observer) []*observer {
			return slices.DeleteFunc(list, func(other *observer) bool { return other == o })
		})
	})
}

func (s *ruleSet) edit(change func([]*observer) []*observer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.observers = change(s.observers)
	revision.Note(&s.changes)
}

func (s *ruleSet) appendObservers(list []*observer) []*observer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append(list, s.observers...)
}

// rulesVersion grows whenever a pair may resolve differently in this world.
func (w *World) rulesVersion() uint64 {
	t := &w.own.tables
	return t[begin].Version() + t[touch].Version() + t[end].Version() + w.own.changes.Load() + global.changes.Load()
}
