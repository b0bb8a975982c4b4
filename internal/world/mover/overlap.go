package mover

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A penetration is how deep the shape is in the obstacles of a scene. The zero one is none.
type penetration struct {
	depth  float64
	normal vec
	open   bool // the normal is one of the surface, so that a move along it by the depth leaves that obstacle
}

// deepest returns the deepest penetration at a position. No way out of the solids is shorter.
func (s *scene) deepest(at vec, which kinds) (most penetration) {
	s.cover(at)
	var plain float64 // the greatest depth in any direction, open or not
	for b := range s.at(at, which) {
		gap, _ := b.Gap(at, s.Skin)
		inside := gap <= s.Skin && b.Contains(at)
		if !inside && gap >= -s.Skin/4 {
			continue
		}
		depth, normal, ok := b.Depth(at)
		p := penetration{-gap, normal, ok && depth <= -gap+s.Skin}
		if inside {
			plain = max(plain, -gap)
		}
		if ok && inside && -gap <= s.Least && !b.IsBehindLine(at) {
			// A sharp tip in a joint is only a hair from the side of each obstacle, however far under the surface it is.
			p.depth, p.open = depth, true
		}
		if (inside || p.open) && (p.depth > most.depth+s.Crack || p.open && p.depth > most.depth-s.Crack) {
			most = p
		}
	}
	if plain > s.Least && most.depth > plain+s.Least && s.shape != &point {
		return penetration{depth: plain} // it has only grazed a joint from within the solid
	}
	return most
}

// buried reports whether the shape, at a position, lies inside the solids of a layer, or has one inside
// itself. No obstacle tells of that, since the obstacles are only those of the surface.
func (s *scene) buried(at vec, l *layer) bool {
	m := s.m
	s.cover(at)
	if s.shape == &point {
		return l.group.ContainsStrictly(&m.scratch, at, s.Tolerances)
	}
	if m.body.isConvex() {
		return l.group.ContainsStrictly(&m.scratch, at.Add(s.shape.parts[0].Anchor()), s.Tolerances)
	}
	const most = 16 // parts that are tried; those that are joined to one of them need not be
	for i, tried := 0, 0; i < len(s.shape.parts) && tried < most; i++ {
		if c := &s.shape.parts[i]; i == 0 || c.Part != s.shape.parts[i-1].Part {
			if tried++; l.group.ContainsStrictly(&m.scratch, at.Add(c.Anchor()), s.Tolerances) {
				return true
			}
		}
	}
	for b := range l.Near(geom.Rect{Min: at, Max: at}.Grow(m.body.size)) {
		if narrow.ContainsStrictly(&m.scratch, &m.body.placed, b.Solid.Anchor().Sub(at)) {
			return true
		}
	}
	return false
}

// isIn reports whether the shape, at a position, overlaps the solids of a layer.
func (s *scene) isIn(at vec, l *layer) bool {
	s.cover(at)
	return l.Contains(at) || s.buried(at, l)
}

// isFree reports whether the shape overlaps no solid at a position. One-way platforms do not count.
func (s *scene) isFree(at vec) bool { return !s.isIn(at, &s.layers[0]) }

// march returns how far the shape must go along a unit vector to be clear of all solids. It
// looks from the distance start on, and gives up beyond the limit or deep inside a solid.
func (s *scene) march(from, dir vec, start, limit float64) (distance float64, ok bool) {
	distance = start
	for i := 0; i < maxBends && distance <= limit; i++ {
		at := from.AddScaled(dir, distance)
		s.cover(at)
		step, inside := s.layers[0].Leave(at, dir)
		if !inside {
			return distance, !s.buried(at, &s.layers[0])
		}
		distance += step
	}
	return 0, false
}
