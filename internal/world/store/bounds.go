package store

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// CameFrom returns where a swept body that has no parent set out from.
// It reports false for any other body, and one that is disabled or has a fault.
func (s *Store) CameFrom(b *Body) (from geom.Vec, ok bool) {
	if b.flags&(isTracked|isDisabled|hasFault) != isSwept {
		return from, false
	}
	if p := s.findPath(b.slot); p != nil {
		return p.from, true
	}
	return b.at.Pos, true
}

// SweptBounds returns a box around an intact body at every moment of its path.
func (s *Store) SweptBounds(b *Body) geom.Rect {
	box, p := narrow.Bounds(&b.at), s.findPath(b.slot)
	switch {
	case p == nil || !b.Swept():
		return box
	case p.turn == 0 && s.child(b.slot) == nil:
		return box.Union(box.Shift(p.from.Sub(b.at.Pos)))
	}
	return s.turningBounds(b, box)
}

// turningBounds works in the coordinates of each ancestor in turn. There it
// keeps a radius around the ancestor's position that holds the body at all
// times, and how far any point of the body strays from where it ends.
func (s *Store) turningBounds(b *Body, end geom.Rect) geom.Rect {
	radius, stray := space.RadiusAbout(end, b.at.Pos), 0.0
	if _, round := narrow.CircleRadius(b.at.Shape); round {
		radius = 0 // a circle's own turn moves nothing, and the rest moves its centre
	}
	var moves geom.Rect // holds the sum of the moves back, at any time
	for slot, mark := b.slot, uint64(0); ; {
		leg := s.legSince(slot, mark)
		stray += float64(radius * min(2, math.Abs(leg.Turn)))
		m := s.child(slot)
		if m == nil {
			moves = geom.Around(geom.Vec{}, leg.From.Sub(leg.To))
			break
		}
		stray += leg.Delta().Len()
		radius += max(leg.From.Len(), leg.To.Len())
		slot, mark = m.parent.slot(), max(mark, m.since)
	}
	return geom.Rect{Min: end.Min.Add(moves.Min), Max: end.Max.Add(moves.Max)}.Grow(stray)
}
