package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// Ray reports whether the segment from origin along delta meets p, and if so fills out.
// The first piece that it meets gives the point. Only at a corner of that piece does the normal need the surface.
func (s *Scratch) Ray(p *Instance, origin, delta vec, out *geom.Hit) bool {
	at := pointAt(origin)
	tol := tolerance(p, &at)
	if in, inside := s.locate(p, origin, tol, false); inside {
		convex.StartInside(origin, delta, out)
		out.Part, out.Member = in.Part, in.Member
		return true
	}
	if delta.Reach() < geom.Tiny {
		return false
	}
	var first Piece
	found, tied, instant := false, false, tol.Margin/delta.Len()
	query := boxtree.Query{Delta: delta, Limit: 1, Margin: 2 * tol.Margin}
	eachPiece(&at, p, &query, func(_, c Piece) {
		var h geom.Hit
		// A graze by less than a crack counts, or rounding could let a ray slip through a joint.
		if body := c.AsBody(&s.rooms[0]); !convex.Ray(body, origin, delta, tol.Crack/4, &h) {
			if !convex.Within(body, origin, tol.Crack) {
				return
			}
			convex.StartInside(origin, delta, &h) // it starts on this piece, but for rounding
		}
		isTie := found && math.Abs(h.Fraction-out.Fraction) <= instant
		if !found || h.Fraction < out.Fraction || h.Fraction == out.Fraction && c.Compare(first.Label) < 0 {
			*out, first, tied = h, c, false
		}
		found, tied, query.Limit = true, tied || isTie && !c.Line, min(1, out.Fraction+instant)
	})
	if !found {
		return false
	}
	label, normal := first.Label, out.Normal
	if (out.Corner || tied) && !out.Inside {
		if face := s.faceAt(p, label, delta, tol, out); !geom.SameDirection(out.Normal, normal) {
			label = p.labelByPoint(face)
		}
	}
	out.Part, out.Member = PartAt(p, label, out.Point, out.Normal), label.Member
	return true
}

// faceAt gives the hit of a ray the normal of the surface at its point, and returns the label of that face.
// If no edge is there, the hit is on a round piece, and stays as it is.
func (s *Scratch) faceAt(p *Instance, label surface.Label, delta vec, tol geom.Tolerances, h *geom.Hit) surface.Label {
	dir := delta.Unit()
	before, normal, best := h.Point.AddScaled(dir, -tol.Least), h.Normal, math.Inf(-1)
	s.around = s.AppendSurface(s.around[:0], p, geom.Rect{Min: h.Point, Max: h.Point}.Grow(tol.Margin), vec{})
	for i := range s.around {
		c := &s.around[i]
		if !c.IsEdge() || !c.Near(h.Point, tol.Margin) || c.Normal.Dot(dir) > geom.Parallel {
			continue
		}
		// Prefer a face that stops the ray to one that it grazes, and then the nearest normal to that of the hit. X breaks a tie.
		score := c.Normal.Dot(normal) + float64(c.Normal.X*geom.Glancing)
		if _, stops := c.Stops(before, before, dir.Scale(2*tol.Least), tol.Margin); stops {
			score += 4
		} else if c.IsPinchedAt(h.Point, tol.Margin) {
			score -= 4
		}
		if score > best {
			best, label, h.Normal = score, c.Label, c.Normal
			if c.Line && c.Admits(normal) && (c.IsFree(0) || c.IsFree(1)) && c.Normal.Dot(dir) > -geom.Parallel {
				h.Normal = normal // it meets a line end on
			}
		}
	}
	h.Other = h.Normal
	return label
}
