package store

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
)

// CameFrom returns where a swept body that has no parent set out from.
// It reports false for any other body, and one that is disabled, has a fault or has checkpoints.
func (s *Store) CameFrom(b *Body) (from geom.Vec, ok bool) {
	if b.flags&(isTracked|isDisabled|hasFault) != isSwept {
		return from, false
	}
	if p := s.findPath(b.slot); p != nil {
		return p.from, p.history == 0
	}
	return b.at.Pos, true
}

// SweptBounds returns a box around an intact body at every moment of its path,
// and of the ways from its checkpoints, which a slide may ask about.
func (s *Store) SweptBounds(b *Body) geom.Rect {
	box, p := narrow.Bounds(&b.at), s.findPath(b.slot)
	switch {
	case p == nil || !b.Swept():
		return box
	case p.turn == 0 && p.history == 0 && s.child(b.slot) == nil:
		return box.Union(box.Shift(p.from.Sub(b.at.Pos)))
	}
	return s.turningBounds(b, box)
}

// turningBounds grows the box at the end of a path by how far any point of the body
// strays from there, and stretches it along the move of its family's root.
func (s *Store) turningBounds(b *Body, end geom.Rect) geom.Rect {
	radius := space.RadiusAbout(end, b.at.Pos)
	if _, round := narrow.CircleRadius(b.at.Shape); round {
		radius = 0 // a circle's own turn moves nothing, and the rest moves its centre
	}
	leg := s.legSince(b.slot, 0)
	starts, turn := s.starts(b.slot, &leg)
	stray := float64(radius * turn)
	if m := s.child(b.slot); m != nil {
		stray += space.RadiusAbout(starts, leg.To) + float64(m.lineage.turn*(radius+space.RadiusAbout(starts, geom.Vec{}))) + m.lineage.stray
		leg = s.legSince(m.root.slot(), 0)
		starts, _ = s.starts(m.root.slot(), &leg)
	}
	moves := starts.Shift(leg.To.Neg())
	return geom.Rect{Min: end.Min.Add(moves.Min), Max: end.Max.Add(moves.Max)}.Grow(stray)
}

// starts returns a box around a body's leg and its checkpoints. It also returns how far the
// turn since any of those can move a point at a distance of 1, which is never more than 2.
func (s *Store) starts(slot uint32, leg *space.Leg) (box geom.Rect, turn float64) {
	box, turn = geom.Around(leg.From, leg.To), math.Abs(leg.Turn)
	if p := s.findPath(slot); p != nil {
		if pause := s.pauseOf(p); pause != nil {
			box, turn = box.Union(geom.Around(pause.at)), turn+float64(2*math.Abs(p.turn-pause.turn))
		}
		for _, c := range s.checkpoints(p) {
			box, turn = box.Union(geom.Around(p.from.Add(c.moved))), max(turn, math.Abs(p.turn-c.turn))
		}
	}
	return box, min(2, turn)
}
