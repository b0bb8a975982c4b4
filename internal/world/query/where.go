package query

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/carom/carom/internal/types/ancestry"
)

// A Predicate is a game's func(T) bool. Unlike a func it can be compared, and
// unlike a closure around one it takes no allocation. The zero Predicate keeps all.
type Predicate struct {
	fn     unsafe.Pointer // the func value
	caller caller         // knows its type
}

// Where returns the predicate that calls keep on each object that is a T.
func Where[T any](keep func(T) bool) Predicate {
	return Predicate{*(*unsafe.Pointer)(unsafe.Pointer(&keep)), callerOf[T]{}}
}

type caller interface {
	call(fn unsafe.Pointer, q *Query, slot uint32) bool
}

type callerOf[T any] struct{}

func (callerOf[T]) call(fn unsafe.Pointer, q *Query, slot uint32) bool {
	e, selected := q.Store.Entry(slot), q.selection(target{goType: reflect.TypeFor[T]()})
	if !selected.Has(e.Kind()) {
		return true
	}
	object, err := ancestry.As[T](selected.View(e.Kind()), e.Data())
	return err != nil || (*(*func(T) bool)(unsafe.Pointer(&fn)))(object)
}

// unescaped hides p from escape analysis, which assumes that a method of an
// interface keeps its arguments, and so would move every game's closure to the
// heap. The result must be stored nowhere but on the stack.
//
//go:nosplit
func unescaped(p *Predicate) *Predicate {
	address := uintptr(unsafe.Pointer(p))
	return *(**Predicate)(unsafe.Pointer(&address))
}

var errChanged = errors.New("the function given to Where changed the world; change it after the query")

// ask runs a predicate. That is the game's code, which may query but is not to
// change the world. If it has left the index out of date, or had it rebuilt under the walk, the query is abandoned.
func (q *Query) ask(where *Predicate, slot uint32) bool {
	if q.abandoned {
		return false
	}
	hidden, builds, stale := unescaped(where), q.trees.Builds(), q.Store.Stale()
	keep := hidden.caller.call(hidden.fn, q, slot)
	if q.trees.Builds() != builds || !stale && q.Store.Stale() {
		q.abandon(errChanged)
		return false
	}
	return keep && q.Store.Intact(slot) != nil
}
