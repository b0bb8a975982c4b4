package composite

import (
	"slices"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// Contains reports whether the point is in p, or on its surface.
func (s *Scratch) Contains(p *Instance, point vec) bool {
	at := pointAt(point)
	tol := tolerance(p, &at)
	_, inside := s.locate(p, point, tol, false)
	if !inside {
		eachPiece(&at, p, &boxtree.Query{Margin: tol.Skin}, func(_, c Piece) {
			inside = inside || convex.Contains(c.AsBody(&s.rooms[0]), point)
		})
	}
	return inside
}

// ContainsStrictly reports whether a point is inside p, and not on its surface. One that lies in a seam is inside.
func (s *Scratch) ContainsStrictly(p *Instance, point vec, tol geom.Tolerances) bool {
	_, inside := s.locate(p, point, tol, true)
	return inside
}

// locate reports whether a point is inside p, and in which part. Unless strict
// is set, one that is on the surface may go either way.
func (s *Scratch) locate(p *Instance, point vec, tol geom.Tolerances, strict bool) (part surface.Label, inside bool) {
	if p.Kind == GridKind && p.Grid.isClear(geom.Around(p.local(point)).Grow(tol.Margin)) {
		return part, false
	}
	// Parts that abut are placed one by one, and rounding opens a crack between them. So a point that is
	// only beside a part is inside too, unless the surface is there.
	const (
		outside = iota
		beside
		within
		deep
	)
	best, crack := outside, float64(tol.Skin/4)
	offer := func(label surface.Label, how int) {
		if how > outside && (best == outside || min(how, within) > min(best, within) || min(how, within) == min(best, within) && label.Compare(part) < 0) {
			part = label
		}
		best = max(best, how)
	}
	at, query := pointAt(point), boxtree.Query{Margin: tol.Skin}
	eachWhole(&at, p, &query, func(_, whole Instance) {
		switch whole.Kind {
		case ConvexKind:
			c := whole.piece(0)
			switch gap := convex.Measure(&c.Body, new(convex.Point(point))).Sep; {
			case gap < -tol.Skin:
				offer(whole.label(), deep)
			case gap <= 0 && !strict:
				offer(whole.label(), within)
			case gap <= crack && !c.Curved() && len(c.V) > 2:
				offer(whole.label(), beside)
			}
		case OutlineKind:
			if whole.encloses(point) {
				offer(whole.label(), within)
			} else if p.HasParts() && whole.isPolygon() && whole.isNear(point, crack) {
				offer(whole.label(), beside)
			}
		}
	})
	if best == outside || best == deep || best == within && !strict || p.Kind == ConvexKind {
		return part, best >= within
	}
	s.around = s.AppendSurface(s.around[:0], p, geom.Rect{Min: point, Max: point}.Grow(tol.Skin), vec{})
	return part, !slices.ContainsFunc(s.around, func(c Piece) bool { return c.IsEdge() && c.Near(point, 2*crack) })
}

// findContained returns a point of one shape that is inside the other. For shapes whose
// surfaces do not meet, that is the only way to overlap. strict is as for locate.
func (s *Scratch) findContained(a, b *Instance, tol geom.Tolerances, strict bool) (point vec, found bool) {
	for _, pair := range [2][2]*Instance{{a, b}, {b, a}} {
		outer, inner := pair[0], pair[1]
		if found || outer.Kind <= ConvexKind || outer.Kind == OutlineKind && !outer.isPolygon() {
			continue // nothing is inside a chain, and a convex shape is all surface
		}
		box, query := sweptBox(inner, outer.Box(), vec{})
		eachWhole(&box, inner, &query, func(_, whole Instance) {
			if found || whole.Opaque() {
				return
			}
			c := whole.piece(0)
			point = c.Anchor()
			if _, found = s.locate(outer, point, tol, strict); found {
				query.Limit = -1
			}
		})
	}
	return point, found
}

// Encloses reports whether a point is inside a polygon of p. A point on an edge may go either way.
func Encloses(p *Instance, point vec) (inside bool) {
	at := pointAt(point)
	eachWhole(&at, p, &boxtree.Query{Margin: tolerance(p, &at).Skin}, func(_, whole Instance) { inside = inside || whole.encloses(point) })
	return inside
}

// Covers reports whether p hides a point of a face, which has the given outward normal.
// It is the test for the faces that no surface has: those of round and custom solids.
func Covers(p *Instance, point, normal vec, margin float64) (covered bool) {
	at, query := pointAt(point), boxtree.Query{Margin: 2 * margin}
	eachPiece(&at, p, &query, func(_, c Piece) { covered = covered || c.Covers(point, normal, margin) })
	return covered || Encloses(p, point.AddScaled(normal, 2*margin))
}

// isNear reports whether a piece of p is within a margin of a point.
func (p *Instance) isNear(point vec, margin float64) (near bool) {
	at := pointAt(point)
	eachPiece(&at, p, &boxtree.Query{Margin: 2 * margin}, func(_, c Piece) {
		near = near || c.IsEdge() && c.Near(point, margin) || !c.IsEdge() && convex.Within(&c.Body, point, margin)
	})
	return near
}
