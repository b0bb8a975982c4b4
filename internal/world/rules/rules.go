// Package rules knows a world's types of object, which it calls kinds, and what
// happens between each pair of them: the handlers of the three phases and the
// observers. It also knows which kinds a query for a type selects.
package rules

import (
	"reflect"
	"sync"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/types/ancestry"
	"github.com/carom/carom/internal/types/call"
)

// A Book holds the kinds and rules of one world. [Book.Init] readies it.
type Book struct {
	own    Scope
	body   reflect.Type                         // the struct that every object embeds
	direct func(*dispatch.Route) (Direct, bool) // finds the handler that a step may call with no check

	kindOf map[reflect.Type]*Kind
	kinds  []*Kind // as first seen

	selections sync.Map // reflect.Type to *Selection
	matrix     matrix
	step       uint64 // how many have started, for counting calls
}

// Direct is a handler that takes two objects and a context as bare pointers.
type Direct = call.Handler[Context]

// Context stands for the type that handlers take as their third argument.
type Context struct{}

// Init readies a book for objects that embed a Body, and handlers that take a *C.
func Init[Body, C any](b *Book) {
	b.body, b.kindOf = reflect.TypeFor[Body](), map[reflect.Type]*Kind{}
	b.direct = func(r *dispatch.Route) (Direct, bool) {
		h, ok := call.HandlerOf[C](r)
		return *(*Direct)(ancestry.Word(&h)), ok
	}
	for phase, table := range Global.tables {
		b.own.tables[phase] = dispatch.NewTable(dispatch.Extends(table))
	}
}

// Scope returns the world's own rules.
func (b *Book) Scope() *Scope { return &b.own }

// Version grows whenever a pair may resolve differently in this world.
func (b *Book) Version() uint64 {
	t := &b.own.tables
	return t[Begin].Version() + t[Touch].Version() + t[End].Version() + b.own.changes.Load() + Global.changes.Load()
}
