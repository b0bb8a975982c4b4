package composite

import (
	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// A Scratch is the memory of one query at a time. The zero Scratch is ready, and
// nothing carries over from one query to the next.
type Scratch struct {
	// For building a surface.
	builder  surface.Builder
	merger   surface.Merger
	solids   []Piece
	polygons polygons
	local    bool // the listed pairs have edges that are right only near the box that they were gathered for

	// The pieces of the two surfaces of a query, and the pairs of them that may meet.
	sides [2][]Piece
	pairs []pair
	boxes []geom.Rect
	tree  boxtree.Tree
	found []int32

	touches []touch
	overlap overlap
	around  []Piece // the surface at one point
	points  []vec   // of an outline
	rooms   [2]surface.Room
}

// chunkScratch serves to build the surfaces of chunks, which happens in the middle of another query.
var chunkScratch scratch.Pool[Scratch]

// A pair is a piece of each side.
type pair [2]int32

func (s *Scratch) pieces(p pair) (a, b *Piece) { return &s.sides[0][p[0]], &s.sides[1][p[1]] }

// listPairs gathers the surfaces of a and b, and lists the pairs of their pieces that may come within a
// margin as a moves by delta, from one fraction of it to another. It reports false if there are more than limit.
func (s *Scratch) listPairs(a *Instance, delta vec, from, to float64, b *Instance, margin float64, limit int) bool {
	s.local = false
	start, way := delta.Scale(from), delta.Scale(to-from)
	s.gather(0, a, b.Box().Grow(margin).Shift(start.Neg()), way.Neg())
	s.gather(1, b, a.Box().Grow(margin).Shift(start), way)
	s.pairs = s.pairs[:0]
	if a.Kind == ConvexKind || b.Kind == ConvexKind { // the gather has done it all
		for i := range int32(len(s.sides[0])) {
			for j := range int32(len(s.sides[1])) {
				s.pairs = append(s.pairs, pair{i, j})
			}
		}
		return true
	}
	if len(s.sides[0]) == 0 || len(s.sides[1]) == 0 {
		return true
	}
	s.boxes = appendBoxes(s.boxes[:0], s.sides[1])
	const few = 16 // boxes are quicker to go through than to index
	if len(s.boxes) > few {
		s.tree = boxtree.Rebuild(s.tree, s.boxes)
	}
	for i := 0; i < len(s.sides[0]) && len(s.pairs) <= limit; i++ {
		box := s.sides[0][i].Box().Grow(margin).Shift(start)
		if box, s.found = box.Union(box.Shift(way)), s.found[:0]; len(s.boxes) > few {
			s.found = s.tree.Overlapping(s.found, box)
		} else {
			s.found = boxtree.Filter(s.found, s.boxes, box)
		}
		for _, j := range s.found {
			s.pairs = append(s.pairs, pair{int32(i), j})
		}
	}
	return len(s.pairs) <= limit
}

// gather fills one side with p's surface near a moving box. A convex shape stays in one piece.
func (s *Scratch) gather(side int, p *Instance, box geom.Rect, delta vec) {
	if list := s.sides[side][:0]; p.Kind == ConvexKind {
		s.sides[side] = append(list, p.piece(0))
	} else {
		s.sides[side] = s.AppendSurface(list, p, box, delta)
	}
}
