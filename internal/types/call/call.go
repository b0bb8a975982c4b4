// Package call calls a handler on two bare pointers, with no check and no
// conversion. It is how package dispatch makes a warm call, and it lets a
// world, which knows its objects' types already, skip the checks before that.
//
// Invariant of this package: the pointers are not nil, and are of the types
// that the offsets were made for.
package call

import "unsafe"

// A Shortcut turns two pointers into a handler's arguments by addition alone.
type Shortcut struct {
	OffsetA, OffsetB uint16
	Swapped          bool // the handler takes the second first
}

// Arguments returns the handler's first and second argument.
func (s Shortcut) Arguments(a, b unsafe.Pointer) (first, second unsafe.Pointer) {
	a, b = unsafe.Add(a, s.OffsetA), unsafe.Add(b, s.OffsetB)
	first, second = a, b
	// Two plain assignments compile to conditional moves. A branch here would
	// be mispredicted half the time.
	if s.Swapped {
		first = b
	}
	if s.Swapped {
		second = a
	}
	return first, second
}

// A Handler takes two objects and a context of type *C.
type Handler[C any] struct {
	Shortcut
	Run func(first, second unsafe.Pointer, ctx *C)
}

// Unwrap is set by package dispatch. It returns the handler of a *dispatch.Route
// for pointers to the route's types, or a nil run unless that takes two
// pointers and a context of the type of ctx.
var Unwrap func(route, ctx any) (s Shortcut, run func(first, second, ctx unsafe.Pointer))

// HandlerOf is Unwrap with a typed context.
func HandlerOf[C any](route any) (h Handler[C], ok bool) {
	s, run := Unwrap(route, (*C)(nil))
	return Handler[C]{s, *(*func(_, _ unsafe.Pointer, _ *C))(unsafe.Pointer(&run))}, run != nil
}
