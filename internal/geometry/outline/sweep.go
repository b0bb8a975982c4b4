package outline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A span is a stretch of one or more edges that lie on each other.
type span struct {
	from, to int32 // points, in the order of the sweep
	weight   int   // edges that run with the sweep, less those that run against it
	index    int32 // of one of the edges
	under    int   // the winding number just below it

	priority    uint32
	left, right *span
}

// A sweep visits the points by x, then y, and keeps the spans that its line
// meets in order from the bottom. Two edges that cross are neighbours there
// before they do. A crossing at a shared point shows in the winding numbers,
// which for a sound ring are only 0 and 1, or only 0 and -1.
type sweep struct {
	points []vec
	starts [][]*span // by point
	active *span     // a treap
	seed   uint32
	edges  []Edge

	low, high int // of all winding numbers so far
	suspect   vec // the best guess at where they went wrong
	suspicion int
}

func newSweep(ring []vec) *sweep {
	s := &sweep{seed: 1, edges: make([]Edge, 0, len(ring))}
	var ids []int32
	s.points, ids = distinct(ring)

	// Most points start one span or two, so each gets room for two in one array.
	spans, room := make([]span, len(ring)-1), make([]*span, 2*len(s.points))
	s.starts = make([][]*span, len(s.points))
	for i := range s.starts {
		s.starts[i] = room[2*i : 2*i : 2*i+2]
	}
	for i := range spans {
		from, to, weight := ids[i], ids[i+1], 1
		if from > to {
			from, to, weight = to, from, -1
		}
		if from != to {
			spans[i] = span{from: from, to: to, weight: weight, index: int32(i)}
			s.starts[from] = append(s.starts[from], &spans[i])
		}
	}
	return s
}

// distinct returns the different points of a ring in the order of the sweep, and where each of the ring's is among them.
func distinct(ring []vec) (points []vec, ids []int32) {
	order := make([]int32, len(ring))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		// This is convex.Compare without its tests for NaN, which take half the time of the sort.
		switch p, q := ring[a], ring[b]; {
		case p.X < q.X || p.X == q.X && p.Y < q.Y:
			return -1
		case p == q:
			return 0
		}
		return 1
	})
	points, ids = make([]vec, 0, len(ring)), make([]int32, len(ring))
	for _, i := range order {
		if len(points) == 0 || points[len(points)-1] != ring[i] {
			points = append(points, ring[i])
		}
		ids[i] = int32(len(points) - 1)
	}
	return points, ids
}

// side is positive if the point lies above the line of e.
func (s *sweep) side(e *span, point int32) int {
	return geom.Orient(s.points[e.from], s.points[e.to], s.points[point])
}

// visit ends the spans that reach a point and starts those that leave it.
func (s *sweep) visit(point int32) error {
	below, rest := split(s.active, func(e *span) bool { return s.side(e, point) > 0 })
	through, above := split(rest, func(e *span) bool { return s.side(e, point) == 0 })
	floor, ceiling := below.last(), above.first()
	winding := 0
	if floor != nil {
		winding = floor.under + floor.weight
	}
	low, high, meeting := winding, winding, 0
	through.each(func(e *span) {
		low, high, meeting = min(low, e.under+e.weight), max(high, e.under+e.weight), meeting+1
		s.emit(e, point)
		e.from = point
		if e.to != point {
			s.starts[point] = append(s.starts[point], e)
		}
	})
	meeting += len(s.starts[point])
	for _, e := range s.leaving(point) {
		if err := s.checkApart(floor, e); err != nil {
			return err
		}
		s.seed = s.seed*1664525 + 1013904223
		e.under, e.priority, e.left, e.right = winding, s.seed, nil, nil
		winding += e.weight
		low, high = min(low, winding), max(high, winding)
		below, floor = join(below, e), e
	}
	s.active = join(below, above)
	s.noteWindings(point, low, high, meeting)
	return s.checkApart(floor, ceiling)
}

// leaving returns the spans that start at a point, from the bottom. Of those in
// one direction it makes one as long as the shortest, and puts off the rest.
func (s *sweep) leaving(point int32) []*span {
	all := s.starts[point]
	slices.SortFunc(all, func(a, b *span) int {
		return cmp.Or(-s.side(a, b.to), cmp.Compare(b.to, a.to), cmp.Compare(a.index, b.index))
	})
	kept := all[:0]
	for _, e := range all {
		if len(kept) == 0 || s.side(kept[len(kept)-1], e.to) != 0 {
			kept = append(kept, e)
			continue
		}
		longer := kept[len(kept)-1]
		kept[len(kept)-1] = e
		e.weight += longer.weight
		if e.weight*longer.weight > 0 {
			e.index = longer.index
		}
		if longer.to != e.to {
			longer.from = e.to
			s.starts[e.to] = append(s.starts[e.to], longer)
		}
	}
	return kept
}

// emit records the part of e up to a point, unless the area is on both sides.
func (s *sweep) emit(e *span, point int32) {
	from, to := s.points[e.from], s.points[point]
	if e.weight < 0 {
		from, to = to, from
	}
	if e.weight != 0 || e.under == 0 {
		s.edges = append(s.edges, Edge{from, to, e.index, e.weight != 0})
	}
}

// noteWindings takes the range of winding numbers around a point where some
// spans meet. A range of two is a crossing right there. Failing that, the ring
// crosses along a stretch that it shares with itself, which ends at a fork.
func (s *sweep) noteWindings(point int32, low, high, meeting int) {
	s.low, s.high = min(s.low, low), max(s.high, high)
	suspicion := 0
	switch {
	case high-low > 1:
		suspicion = 3
	case s.high-s.low > 1 && meeting > 2:
		suspicion = 2
	case s.high-s.low > 1:
		suspicion = 1
	}
	if suspicion > s.suspicion {
		s.suspect, s.suspicion = s.points[point], suspicion
	}
}

func (s *sweep) checkApart(a, b *span) error {
	if a == nil || b == nil || s.side(a, b.from)*s.side(a, b.to) >= 0 || s.side(b, a.from)*s.side(b, a.to) >= 0 {
		return nil
	}
	at, u, v := s.points[a.from], s.points[a.to].Sub(s.points[a.from]), s.points[b.to].Sub(s.points[b.from])
	if t := s.points[b.from].Sub(at).Cross(v) / u.Cross(v); t > 0 {
		at = at.AddScaled(u, min(t, 1))
	}
	return fmt.Errorf("the outline crosses itself at (%g, %g), where the edges from points %d and %d meet",
		at.X, at.Y, min(a.index, b.index), max(a.index, b.index))
}
