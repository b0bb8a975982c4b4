// Package paged has the memory that pools keep their objects in.
package paged

import (
	"reflect"
	"slices"
)

// PageLen is the number of objects in a page, and so in the first chunk.
const PageLen = 4

// An Array is an array that grows without moving. Its chunks differ in length, to
// keep the slack low; a table of equal pages laid over them keeps indexing to
// one load.
type Array[T any] struct {
	Pages   []*[PageLen]T `carom:"ref"` // a snapshot saves the chunks
	Chunks  [][]T
	extents []extent // the chunks by address
}

// At returns the element at an index that has been reserved.
func (s *Array[T]) At(index uint32) *T { return &s.Pages[index/PageLen][index%PageLen] }

// Zero clears that element.
func (s *Array[T]) Zero(index uint32) { clear(s.Pages[index/PageLen][index%PageLen:][:1]) }

// Reserve makes room for index, which is at most one past the end.
func (s *Array[T]) Reserve(index uint32) {
	if int(index/PageLen) < len(s.Pages) {
		return
	}
	pageSize := max(int64(reflect.TypeFor[T]().Size()), 1) * PageLen
	pages := max(int(NextChunk(int64(len(s.Pages))*pageSize)/pageSize), 1)
	// Grow rounds up to what the runtime would set aside in any case.
	chunk := slices.Grow([]T(nil), pages*PageLen)
	chunk = chunk[:cap(chunk)/PageLen*PageLen]
	s.Chunks = append(s.Chunks, chunk)
	s.noteExtent(chunk, uint32(len(s.Pages)*PageLen))
	for page := range slices.Chunk(chunk, PageLen) {
		s.Pages = append(s.Pages, (*[PageLen]T)(page))
	}
}

// NextChunk returns how many bytes to add to storage that is full at the given
// size. Every chunk costs a loop over it a few cache misses, and the last one is
// partly unused, so growth slows from doubling to a quarter to 1/32.
func NextChunk(size int64) int64 {
	return max(min(size, 16<<10), min(size/4, 128<<10), size/32)
}
