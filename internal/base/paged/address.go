package paged

import (
	"cmp"
	"slices"
	"unsafe"
)

// Invariant of this file: addresses are only compared, never turned back into
// pointers, and the chunks that they belong to live as long as the array.

// An extent is where one chunk lies in memory.
type extent struct {
	start, end uintptr
	first      uint32 // the index of its first object
}

func (s extent) compare(address uintptr) int { return cmp.Compare(s.start, address) }

// noteExtent records the newest chunk, whose objects start at the index first.
func (s *Array[T]) noteExtent(chunk []T, first uint32) {
	start := uintptr(unsafe.Pointer(&chunk[0]))
	i, _ := slices.BinarySearchFunc(s.extents, start, extent.compare)
	s.extents = slices.Insert(s.extents, i, extent{start, start + uintptr(len(chunk))*unsafe.Sizeof(chunk[0]), first})
}

// IndexOf returns the index of an object in the array.
func (s *Array[T]) IndexOf(object *T) (uint32, bool) {
	address := uintptr(unsafe.Pointer(object))
	i, _ := slices.BinarySearchFunc(s.extents, address+1, extent.compare)
	if i == 0 || address >= s.extents[i-1].end {
		return 0, false
	}
	in := s.extents[i-1]
	return in.first + uint32((address-in.start)/max(unsafe.Sizeof(*object), 1)), true
}
