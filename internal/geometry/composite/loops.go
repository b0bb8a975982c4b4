package composite

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/base/scratch"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// finest is the least tolerance that a curve is followed to, as a share of its size. It bounds the number of points.
const finest = 0x1p-24

// tracers keep their memory, unless it has grown past mostKept faces.
var tracers scratch.Pool[surface.Tracer]

const mostKept = 1 << 17

// Loops yields the outline of p in its own coordinates: the closed loops around its area, and then its lines.
// Curves are followed within a tolerance. The caller may change the points.
//
// If a view in the world holds only some of p, the loops come as single edges, and only those near the view.
func (s *Scratch) Loops(placed *Instance, view geom.Rect, tolerance float64, yield func(points []vec, closed bool) bool) {
	p := atOrigin(placed.Form)
	if p.Kind == ConvexKind {
		if c := p.piece(0); hasArea(&c) {
			yield(s.flatten(c.Poly, tolerance), true)
		} else {
			s.lines(&p, yield)
		}
		return
	}
	margin, bounds, more := float64(p.Reach*geom.Glancing), placed.Box(), true
	box := p.Box().Grow(margin)
	if view.Union(bounds) == view {
		tracer := tracers.Borrow()
		defer tracer.Release()
		t := &tracer.Value
		t.Reset(p.Reach)
		s.eachFace(&p, box, tolerance, t.Add)
		if more = t.Loops(func(loop []vec) bool { return yield(loop, true) }); t.Len() > mostKept {
			*t = surface.Tracer{}
		}
	} else {
		box = localBox(placed.Pos, placed.Rot, geom.Rect{Min: bounds.Nearest(view.Min), Max: bounds.Nearest(view.Max)}).Grow(margin)
		s.eachFace(&p, box, tolerance, func(e *surface.Edge) {
			s.points = append(s.points[:0], e.From, e.To)
			more = more && yield(s.points, false)
		})
	}
	at, query := sweptBox(&p, box, vec{})
	eachWhole(&at, &p, &query, func(_, whole Instance) {
		if more && (whole.Convex == nil || len(whole.Convex.V) < 3) {
			more = s.lines(&whole, yield)
		}
	})
}

// eachFace visits the faces of p's surface near a box, with its round parts as polygons. p is at the origin.
// A grid goes a chunk at a time, so that the memory does not grow with its size.
func (s *Scratch) eachFace(p *Instance, box geom.Rect, tolerance float64, visit func(e *surface.Edge)) {
	flush := func() {
		for i := range s.sides[0] {
			if c := &s.sides[0][i]; c.IsFace() {
				visit(&c.Edge)
			}
		}
	}
	g := p.Grid
	if p.Kind != GridKind {
		if s.sides[0] = s.AppendSurface(s.sides[0][:0], p, box, vec{}); slices.ContainsFunc(s.sides[0], isRound) {
			s.solids = AppendPieces(s.solids[:0], p, box, vec{})
			s.buildFlattened(p, len(s.solids), box, tolerance)
		}
		flush()
		return
	}
	g.eachChunk(box, func(chunk *node, x, y int) {
		kept := true // and so with no round tile in it or beside it
		g.eachChunk(chunk.surroundings(), func(n *node, x, y int) { kept = kept && g.surfaceOf(n, x, y) != notKept })
		if kept {
			s.sides[0] = g.surfaceOf(chunk, x, y).Append(s.sides[0][:0], box)
		} else {
			s.solids = AppendPieces(s.solids[:0], p, chunk.surroundings(), vec{})
			own := 0
			for i, c := range s.solids {
				if int(c.Part)%g.Cols&^inChunk == x && int(c.Part)/g.Cols&^inChunk == y {
					s.solids[i], s.solids[own] = s.solids[own], c
					own++
				}
			}
			s.buildFlattened(p, own, box, tolerance)
		}
		flush()
	})
}

// eachChunk visits the chunks whose tiles may reach into a box, each with its first cell.
func (g *Grid) eachChunk(box geom.Rect, visit func(chunk *node, x, y int)) {
	if limit := 0.0; g.root != nil {
		w := newWalk(g, box, vec{}, &limit)
		w.cross(g.root, g.level, 0, 0, func(chunk *node, x, y int, _, _ float64) { visit(chunk, x, y) }, nil)
	}
}

// buildFlattened fills the first side with the surface of the first count of the scratch's solids.
// The round ones become polygons, which cover edges and are covered like any others.
func (s *Scratch) buildFlattened(p *Instance, count int, window geom.Rect, tolerance float64) {
	polygons := map[*convex.Poly]*convex.Poly{}
	for i := range s.solids {
		if c := &s.solids[i]; isRound(*c) {
			if polygons[c.Poly] == nil {
				polygons[c.Poly] = new(convex.Hull(s.flatten(c.Poly, tolerance), 0))
			}
			c.Poly = polygons[c.Poly]
		}
	}
	s.sides[0] = s.build(s.sides[0][:0], p, count, window)
}

func isRound(c Piece) bool { return c.Curved() && hasArea(&c) }

func hasArea(c *Piece) bool {
	_, isLine := c.AsLine()
	return !isLine && !c.IsPoint() && (c.Smooth == nil || c.Box().Size() != vec{})
}

// flatten returns the corners of a convex solid, or of a polygon that follows its curves.
func (s *Scratch) flatten(poly *convex.Poly, tolerance float64) []vec {
	least := float64(poly.Reach * finest)
	for tolerance = min(tolerance, poly.Reach); ; tolerance /= 2 { // a thin solid must not turn into a line
		s.points, _ = poly.Flatten(s.points[:0], max(tolerance, least), math.MaxInt32)
		if poly.Smooth != nil { // its support may be anywhere on a flat side
			s.points = append(s.points[:0], convex.Hull(s.points, 0).V...)
		}
		if s.points = slices.Compact(s.points); len(s.points) > 2 || tolerance <= least {
			return s.points
		}
	}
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
