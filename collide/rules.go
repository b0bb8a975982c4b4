package collide

import (
	"reflect"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/undo"
	"github.com/carom/carom/internal/world/rules"
)

// A Scope holds rules: [Global], or a *[World].
type Scope interface{ rules() *rules.Scope }

// Global holds the rules of every world. A world's own rule wins for the same pair.
var Global Scope = globalScope{}

type globalScope struct{}

func (globalScope) rules() *rules.Scope { return rules.Global }

func (w *World) rules() *rules.Scope {
	w.checkMade()
	return w.book.Scope()
}

// OnBegin runs fn once each time an A and a B meet, unless a more specific
// rule applies. With [Global] it fills the same table as [dispatch.Register].
//
// A and B are pointers or interfaces. Like every rule, it holds from the next
// handler call, and panics if the scope has one for the pair already.
func OnBegin[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return register(s.rules().Table(rules.Begin), fn)
}

// OnTouch runs fn in each Step in which an A and a B touch, after any begin.
func OnTouch[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return register(s.rules().Table(rules.Touch), fn)
}

// OnEnd runs fn once when an A and a B part, whatever parts them. Its Contact
// carries the last manifold.
func OnEnd[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return register(s.rules().Table(rules.End), fn)
}

func register[A, B any](t *dispatch.Table, fn func(A, B, *Contact)) *dispatch.Registration {
	rules.CheckTypeArgument(reflect.TypeFor[A]())
	rules.CheckTypeArgument(reflect.TypeFor[B]())
	return dispatch.RegisterWith(t, fn)
}

// Ignore is a begin, touch and end rule that does nothing, and so stops the
// fallback to less specific rules. A pair that resolves to it in all three is
// not observed, nor tested.
func Ignore[A, B any](s Scope) *dispatch.Registration {
	rules.CheckTypeArgument(reflect.TypeFor[A]())
	rules.CheckTypeArgument(reflect.TypeFor[B]())
	var parts [rules.Phases]*dispatch.Registration
	whole := registration(func() {
		for _, part := range parts {
			part.Remove()
		}
	})
	defer func() {
		if parts[rules.Phases-1] == nil { // a conflict panicked part of the way through
			whole.Remove()
		}
	}()
	for phase := range rules.Phases {
		parts[phase] = dispatch.IgnoreIn[A, B](s.rules().Table(phase))
	}
	return whole
}

// registration makes a rule of what one Remove takes back.
func registration(remove func()) *dispatch.Registration {
	return (*dispatch.Registration)(undo.New(remove))
}

// Observe runs fn when an A and a B meet, before the begin handler. Observers
// do not compete: all that fit run, global ones first, then as registered. One
// runs for each way round that it fits, but once if A and B are one type.
func Observe[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	table := dispatch.NewTable()
	register(table, fn)
	return registration(s.rules().Observe(table, meta.For[A](), meta.For[B]()))
}
