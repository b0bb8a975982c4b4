package query

import (
	"math"

	"github.com/carom/carom/internal/base/queue"
	"github.com/carom/carom/internal/base/slots"
)

// A neighbour is an object and its distance from the probe.
type neighbour struct {
	distance float64
	added    uint64
	ref      slots.Ref
}

func farther(a, b *neighbour) bool {
	return a.distance > b.distance || a.distance == b.distance && a.added > b.added
}

// A shortlist keeps the nearest few of the neighbours that it is offered.
type shortlist struct {
	kept queue.Queue[neighbour] // the farthest first
	size int
}

func (s *shortlist) reset(size int) { s.kept, s.size = s.kept[:0], size }

// offer returns the distance beyond which no more need be offered.
func (s *shortlist) offer(n neighbour) float64 {
	s.kept.Push(n, farther)
	if len(s.kept) > s.size {
		s.kept.Pop(farther)
	}
	if len(s.kept) < s.size {
		return math.Inf(1)
	}
	return s.kept[0].distance
}

// drain empties the list, and returns what it held from the nearest, in its own memory.
func (s *shortlist) drain() []neighbour {
	sorted := s.kept
	for last := len(sorted) - 1; last >= 0; last-- {
		sorted[last] = s.kept.Pop(farther)
	}
	return sorted
}
