// Package outline checks that a closed path does not cross itself, and finds the
// boundary of the area inside it. Its tests of position are exact.
package outline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

type vec = geom.Vec

// An Edge is a stretch of boundary.
type Edge struct {
	From, To vec
	Index    int32 // the point of the path where the edge it lies on starts
	Backed   bool  // the area is on its left; otherwise it is on neither side
}

// Path returns the edges from each point to the next, less those of no length.
func Path(points []vec) []Edge {
	edges := make([]Edge, 0, len(points))
	for i, to := range points[1:] {
		if from := points[i]; from != to {
			edges = append(edges, Edge{From: from, To: to, Index: int32(i)})
		}
	}
	return edges
}

// Boundary returns the boundary of a ring, whose last point is its first, in the
// ring's order. Where the ring runs back along itself, a slit into the area is
// left out and a whisker out of it is kept. It takes time n log n.
func Boundary(ring []vec) ([]Edge, error) {
	s := newSweep(ring)
	for id := range s.points {
		if err := s.visit(int32(id)); err != nil {
			return nil, err
		}
	}
	if s.high-s.low > 1 {
		return nil, fmt.Errorf("the outline crosses itself at (%g, %g)", s.suspect.X, s.suspect.Y)
	}
	if s.low < 0 { // it turns right
		for i, e := range s.edges {
			s.edges[i].From, s.edges[i].To = e.To, e.From
		}
	}
	slices.SortFunc(s.edges, func(a, b Edge) int {
		if a.Index != b.Index {
			return cmp.Compare(a.Index, b.Index)
		}
		return cmp.Or(convex.Compare(a.From, b.From), convex.Compare(a.To, b.To))
	})
	return s.edges, nil
}

// IsConvex reports whether a boundary is that of its hull, rounding aside.
func IsConvex(edges []Edge, hull *convex.Poly) bool {
	return !slices.ContainsFunc(edges, func(e Edge) bool {
		out := e.To.Sub(e.From).Unit().Right()
		beyond := hull.Core(out).Sub(e.From)
		return !e.Backed || beyond.Dot(out) > min(hull.Reach*0x1p-48, beyond.Reach()*0x1p-30)
	})
}

// Flat returns the ends of the segment that all points lie on, rounding aside,
// if there is one.
func Flat(points []vec) (a, b vec, ok bool) {
	farthest := func(from vec) vec {
		return slices.MaxFunc(points, func(p, q vec) int { return cmp.Compare(p.Sub(from).Len(), q.Sub(from).Len()) })
	}
	a = farthest(points[0])
	b = farthest(a)
	normal, noise := b.Sub(a).Unit().Left(), float64(max(a.Reach(), b.Reach())*0x1p-50)
	return a, b, !slices.ContainsFunc(points, func(p vec) bool {
		aside := p.Sub(a).Dot(normal)
		return aside > noise || aside < -noise
	})
}
