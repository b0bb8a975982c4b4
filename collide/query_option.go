package collide

import (
	"unsafe"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/world/query"
)

// A QueryOption narrows a query. Several all apply, and the zero one does nothing.
//
// Queries see the current poses, leave out disabled bodies, and may be nested
// in handlers and in each other. Between equals they choose the older object.
// One that is given NaN or a bad shape finds nothing, and the next
// [World.Step] returns the error. Any number of goroutines may query a world
// that none is changing.
type QueryOption struct{ option query.Option }

// Skip leaves out one object, such as the ship that a ray starts in, and all that are attached below it.
func Skip(o Object) QueryOption { return QueryOption{query.Option{Skip: stateOf(o)}} }

// OnlyLayers keeps only the bodies that are on one of the given layers.
func OnlyLayers(layers uint32) QueryOption {
	return QueryOption{query.Option{Only: layers, HasOnly: true}}
}

// ExcludeLayers leaves out the bodies that are on any of the given layers.
func ExcludeLayers(layers uint32) QueryOption { return QueryOption{query.Option{Exclude: layers}} }

// OnlyType keeps only the objects that are a t, which may be a type from
// [meta.Define]. A nil t makes the query a bad one.
func OnlyType(t *meta.Type) QueryOption {
	opt := query.Option{HasType: true}
	if t != nil {
		opt.Type = t.ID()
	}
	return QueryOption{opt}
}

// Where leaves out each T for which keep returns false. Objects that are not a T
// are kept. keep may query the world but must not change it. It is called for
// objects near the query, in no set order, and perhaps more than once for each.
func Where[T any](keep func(T) bool) QueryOption {
	checkSelectable[T]()
	return QueryOption{query.Option{Where: query.Where(keep)}}
}

// SkipTouching leaves out what only touches, within a cast's rounding: the floor
// under a hero who wants to stand up, or the mirror that a reflected ray starts on.
// It leaves out the touch, not the object. A ray or a cast still hits that shape
// farther on, or at fraction 0 if it heads into it.
func SkipTouching() QueryOption { return QueryOption{query.Option{SkipTouching: true}} }

// unwrap returns what the options hold, in place. A copy would move all that
// they point to, such as the closure given to [Where], to the heap.
func unwrap(opts []QueryOption) []query.Option {
	if len(opts) == 0 {
		return nil
	}
	return unsafe.Slice(&opts[0].option, len(opts))
}
