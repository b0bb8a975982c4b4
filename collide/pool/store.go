package pool

import (
	"reflect"
	"slices"
)

// pageLen is the number of objects in a page, and so in the first chunk.
const pageLen = 4

// store is an array that grows without moving. Its chunks differ in length, to
// keep the slack low; a table of equal pages laid over them keeps indexing to
// one load.
type store[T any] struct {
	pages   []*[pageLen]T
	chunks  [][]T
	extents []extent // the chunks by address
}

func (s *store[T]) at(index uint32) *T { return &s.pages[index/pageLen][index%pageLen] }

func (s *store[T]) zero(index uint32) { clear(s.pages[index/pageLen][index%pageLen:][:1]) }

// reserve makes room for index, which is at most one past the end.
func (s *store[T]) reserve(index uint32) {
	if int(index/pageLen) < len(s.pages) {
		return
	}
	pageSize := max(int64(reflect.TypeFor[T]().Size()), 1) * pageLen
	pages := max(int(nextChunk(int64(len(s.pages))*pageSize)/pageSize), 1)
	// Grow rounds up to what the runtime would set aside in any case.
	chunk := slices.Grow([]T(nil), pages*pageLen)
	chunk = chunk[:cap(chunk)/pageLen*pageLen]
	s.chunks = append(s.chunks, chunk)
	s.noteExtent(chunk, uint32(len(s.pages)*pageLen))
	for page := range slices.Chunk(chunk, pageLen) {
		s.pages = append(s.pages, (*[pageLen]T)(page))
	}
}

// nextChunk returns how many bytes to add to storage that is full at the given
// size. Every chunk costs a loop over it a few cache misses, and the last one is
// partly unused, so growth slows from doubling to a quarter to 1/32.
func nextChunk(size int64) int64 {
	return max(min(size, 16<<10), min(size/4, 128<<10), size/32)
}
