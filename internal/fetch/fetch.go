// Package fetch asks the processor for memory ahead of its use. In a large
// world bodies and contacts lie all over, and a step would be mostly waiting
// for them. A load in Go would not do: the work behind it would wait too.
//
// Invariant of this package: a pointer is only a hint, and is never followed.
// It may be nil.
package fetch

import "unsafe"

// Lines starts loading the cache line at each pointer, and the lines that lie
// reach bytes past the last two. A call costs more than a hint, so it takes several.
func Lines[A, B, C any](a *A, b1, b2 *B, c1, c2 *C, reach uintptr) {
	lines(unsafe.Pointer(a), unsafe.Pointer(b1), unsafe.Pointer(b2), unsafe.Pointer(c1), unsafe.Pointer(c2), reach)
}
