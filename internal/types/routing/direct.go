package routing

import (
	"unsafe"

	"github.com/carom/carom/internal/types/ancestry"
)

// This file calls a handler on two bare pointers, with no check and no
// conversion. Its invariant: the pointers are not nil, and are of the classes
// that the offsets were made for.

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

func (r *Route) findShortcut() {
	a, okA := r.sides[0].ofPointer.Offset()
	b, okB := r.sides[1].ofPointer.Offset()
	r.shortcut.OffsetA, r.shortcut.OffsetB = uint16(a), uint16(b)
	r.usable = okA && okB && a == uintptr(r.shortcut.OffsetA) && b == uintptr(r.shortcut.OffsetB)
}

// A Direct is a handler that takes two pointers and a context of type *C. It
// lets a world, which knows its objects' types already, skip every check.
type Direct[C any] struct {
	Shortcut
	Run func(first, second unsafe.Pointer, ctx *C)
}

// DirectOf returns the route's handler, and false unless it is a Direct[C].
func DirectOf[C any](r *Route) (Direct[C], bool) {
	if !r.usable || r.handler.contextType != ancestry.WordsOf((*C)(nil)).Type {
		return Direct[C]{}, false
	}
	return Direct[C]{r.shortcut, *(*func(_, _ unsafe.Pointer, _ *C))(unsafe.Pointer(&r.handler.withContext))}, true
}
