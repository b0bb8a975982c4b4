package slots

import (
	"iter"
	"math/bits"
)

// Set is a set of slot indexes, at one bit each. The zero Set is empty.
type Set struct {
	words []uint64
	// occupied has a bit for each word that is not zero, so that Next crosses
	// 4096 absent indexes in one step.
	occupied []uint64
}

// Add puts index in the set.
func (s *Set) Add(index uint32) {
	w := index / 64
	for int(w) >= len(s.words) {
		if len(s.words)%64 == 0 {
			s.occupied = append(s.occupied, 0)
		}
		s.words = append(s.words, 0)
	}
	s.words[w] |= 1 << (index % 64)
	s.occupied[w/64] |= 1 << (w % 64)
}

// Has reports whether index is in the set.
func (s *Set) Has(index uint32) bool {
	return int(index/64) < len(s.words) && s.words[index/64]&(1<<(index%64)) != 0
}

// Clear empties the set, and keeps its memory.
func (s *Set) Clear() {
	clear(s.words)
	clear(s.occupied)
}

// Remove takes index out of the set, if it is there.
func (s *Set) Remove(index uint32) {
	w := index / 64
	if int(w) >= len(s.words) {
		return
	}
	s.words[w] &^= 1 << (index % 64)
	if s.words[w] == 0 {
		s.occupied[w/64] &^= 1 << (w % 64)
	}
}

// Next returns the least member that is at least from.
func (s *Set) Next(from uint32) (uint32, bool) {
	w := from / 64
	if int(w) >= len(s.words) {
		return 0, false
	}
	if rest := s.words[w] >> (from % 64); rest != 0 {
		return from + lowBit(rest), true
	}
	for w++; int(w/64) < len(s.occupied); w = (w/64 + 1) * 64 {
		if rest := s.occupied[w/64] >> (w % 64); rest != 0 {
			w += lowBit(rest)
			return w*64 + lowBit(s.words[w]), true
		}
	}
	return 0, false
}

// Gap returns the least index in [from, limit) that is not a member, or else limit.
func (s *Set) Gap(from, limit uint32) uint32 {
	for ; from < limit && int(from/64) < len(s.words); from = (from/64 + 1) * 64 {
		if rest := ^s.words[from/64] >> (from % 64); rest != 0 {
			return min(from+lowBit(rest), limit)
		}
	}
	return min(from, limit)
}

func lowBit(word uint64) uint32 { return uint32(bits.TrailingZeros64(word)) }

// Words yields each word of 64 indexes that has a member, and its number. The
// loop may remove members of the word it is given.
func (s *Set) Words() iter.Seq2[uint32, uint64] {
	return func(yield func(uint32, uint64) bool) {
		for i, occupied := range s.occupied {
			for ; occupied != 0; occupied &= occupied - 1 {
				if w := uint32(i)*64 + lowBit(occupied); !yield(w, s.words[w]) {
					return
				}
			}
		}
	}
}

// All yields the members from the least. The loop may remove the one it is given.
func (s *Set) All() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for w, word := range s.Words() {
			for ; word != 0; word &= word - 1 {
				if !yield(w*64 + lowBit(word)) {
					return
				}
			}
		}
	}
}
