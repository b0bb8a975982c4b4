package collide

import (
	"reflect"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/rules"
)

// A Scope holds rules: [Global], a *[World], or either of them narrowed by [For].
type Scope interface{ rules() rules.Scope }

// Global holds the rules of every world. A world's own rule wins for the same pair.
var Global Scope = plainScope{rules.Global()}

// A plainScope is a Scope that is not a world.
type plainScope struct{ scope rules.Scope }

func (s plainScope) rules() rules.Scope { return s.scope }

func (w *World) rules() rules.Scope {
	w.checkMade()
	return w.book.Scope()
}

// For narrows the parameters of the rules that are made in it, to types that
// are chosen at run time, such as those from [meta.Define]. Such a rule belongs
// to s, applies to an a and a b, and is as specific as they are. A nil a or b
// leaves that parameter as Go declares it, or as an outer For has it.
//
// The types may come from data, so a mistake in them never panics. Two rules
// for one pair are an ambiguity if either was made under For. A rule with a
// type that does not fit its parameter never runs. [World.Check] and
// [World.Step] report both.
func For(s Scope, a, b *meta.Type) Scope { return plainScope{s.rules().For(a, b)} }

// OnBegin runs fn once each time an A and a B meet, unless a more specific
// rule applies. With [Global] it fills the same table as [dispatch.Register].
//
// A and B are pointers or interfaces. Like every rule, it holds from the next
// handler call, and panics if the scope has one for the pair already.
func OnBegin[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return (*dispatch.Registration)(s.rules().Add(rules.Begin, handlerOf(fn)))
}

// OnTouch runs fn in each Step in which an A and a B touch, after any begin. If
// fn moves them out of one face of a shape of several parts, and another face still
// has depth, it runs again for that one, up to four times in the Step.
func OnTouch[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return (*dispatch.Registration)(s.rules().Add(rules.Touch, handlerOf(fn)))
}

// OnEnd runs fn once when an A and a B part, whatever parts them. Its Contact
// carries the last manifold.
func OnEnd[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return (*dispatch.Registration)(s.rules().Add(rules.End, handlerOf(fn)))
}

func handlerOf[A, B any](fn func(A, B, *Contact)) *routing.Handler {
	checkParameters[A, B]()
	return routing.Must(routing.WithContext(fn))
}

func checkParameters[A, B any]() {
	rules.CheckTypeArgument(reflect.TypeFor[A]())
	rules.CheckTypeArgument(reflect.TypeFor[B]())
}

// Ignore is a begin, touch and end rule that does nothing, and so stops the
// fallback to less specific rules. A pair that resolves to it in all three is
// not observed, nor tested.
func Ignore[A, B any](s Scope) *dispatch.Registration {
	checkParameters[A, B]()
	newHandler := func() *routing.Handler { return routing.Must(routing.Ignoring[A, B]()) }
	return (*dispatch.Registration)(s.rules().AddToAll(newHandler))
}

// Observe runs fn when an A and a B meet, before the begin handler. Observers
// do not compete: all that fit run, global ones first, then as registered. One
// runs for each way round that it fits, but once if A and B are one type.
func Observe[A, B any](s Scope, fn func(A, B, *Contact)) *dispatch.Registration {
	return (*dispatch.Registration)(s.rules().Observe(handlerOf(fn)))
}
