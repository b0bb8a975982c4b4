package composite

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// finest is the least tolerance that a curve is followed to, as a share of its size. It bounds the number of points.
const finest = 0x1p-24

// Loops yields the outline of a form, in its own coordinates: the closed loops around its area, and
// then its lines. Curves are followed within a tolerance. The caller may change the points.
func (s *Scratch) Loops(f *Form, tolerance float64, yield func(points []vec, closed bool) bool) {
	p := atOrigin(f)
	if p.Kind == ConvexKind {
		if c := p.piece(0); hasArea(&c) {
			yield(s.flatten(c.Poly, tolerance), true)
		} else {
			s.lines(&p, yield)
		}
		return
	}
	all := p.Box().Grow(float64(p.Reach * geom.Glancing))
	s.sides[0] = s.AppendSurface(s.sides[0][:0], &p, all, vec{})
	if slices.ContainsFunc(s.sides[0], func(c Piece) bool { return c.Curved() && hasArea(&c) }) {
		// As polygons, the round parts cover edges and are covered like any others.
		s.solids = AppendPieces(s.solids[:0], &p, all, vec{})
		for i := range s.solids {
			if c := &s.solids[i]; c.Curved() && hasArea(c) {
				c.Poly = new(convex.Hull(s.flatten(c.Poly, tolerance), 0))
			}
		}
		s.sides[0] = s.build(s.sides[0][:0], &p, len(s.solids), geom.Everywhere)
	}
	more := true
	surface.Loops(s.sides[0], func(loop []vec) bool {
		more = yield(loop, true)
		return more
	})
	if more && slices.ContainsFunc(s.sides[0], func(c Piece) bool { return !c.IsFace() }) {
		at, query := sweptBox(&p, all, vec{})
		eachWhole(&at, &p, &query, func(_, whole Instance) { more = more && s.lines(&whole, yield) })
	}
}

func hasArea(c *Piece) bool {
	_, isLine := c.AsLine()
	return !isLine && !c.IsPoint() && (c.Smooth == nil || c.Box().Size() != vec{})
}

// flatten returns the corners of a convex solid, or of a polygon that follows its curves.
func (s *Scratch) flatten(poly *convex.Poly, tolerance float64) []vec {
	s.points, _ = poly.Flatten(s.points[:0], max(tolerance, float64(poly.Reach*finest)), math.MaxInt32)
	if poly.Smooth != nil { // its support may be anywhere on a flat side
		s.points = append(s.points[:0], convex.Hull(s.points, 0).V...)
	}
	return slices.Compact(s.points)
}

// lines yields what a whole has besides an area: it may be a point, a segment or a chain, or
// a polygon with whiskers. It reports whether the caller wants more.
func (s *Scratch) lines(p *Instance, yield func(points []vec, closed bool) bool) bool {
	points := s.points[:0]
	flush := func() bool {
		s.points = points
		n := len(points)
		if n > 3 && points[0] == points[n-1] {
			return yield(points[:n-1], true)
		}
		return n == 0 || yield(slices.Compact(points), false)
	}
	if p.Outline == nil {
		if c := p.piece(0); !hasArea(&c) {
			points = append(points, c.Anchor())
			if line, ok := c.AsLine(); ok {
				points = append(points[:0], line.From, line.To)
			}
		}
		return flush()
	}
	edges := p.Outline.joined()
	for i := 0; i < len(edges); i++ {
		e := edges[i]
		if !e.Line {
			continue
		}
		i++ // past its other side
		if e.Place(p.Pos, p.Rot); len(points) == 0 || points[len(points)-1] != e.From {
			if !flush() {
				return false
			}
			points = append(points[:0], e.From)
		}
		points = append(points, e.To)
	}
	return flush()
}
