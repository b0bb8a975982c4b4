package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/narrow"
)

// contains reports whether a position is deeper in an obstacle than the skin.
func (s *scene) contains(o *obstacle, at vec) bool {
	gap, _ := o.gap(at, -s.skin)
	return gap < -s.skin
}

// overlap is the gap of an obstacle, for a position that may be in it. A shape with
// no width that lies on the edge of an outline is as near to both sides, and belongs outside.
func (s *scene) overlap(o *obstacle, at vec, enough float64) (gap float64, normal vec) {
	gap, normal = o.gap(at, enough)
	if o.part.thickened() && normal.Dot(o.piece.Outward()) < 0 {
		if outer := o.planes[0]; outer.height(at) >= -s.least {
			return min(gap, outer.height(at)), outer.normal
		}
	}
	return gap, normal
}

// deepest returns the depth and the normal of the deepest overlap at a position. The depth is 0 if there is none.
func (s *scene) deepest(at vec, which kinds) (depth float64, normal vec) {
	s.cover(at)
	for o := range s.at(at, which) {
		if gap, outward := s.overlap(o, at, -depth); -gap > depth {
			depth, normal = -gap, outward
		}
	}
	return depth, normal
}

// overlaps reports whether the shape, at a position, is deeper than some margin in the solid of the given age.
func (s *scene) overlaps(age uint64, at vec, margin float64) bool {
	s.cover(at)
	for o := range s.at(at, solids) {
		if gap, _ := o.gap(at, -margin); o.solid.Age == age && gap < -margin {
			return true
		}
	}
	return false
}

// nested reports whether the shape, at a position, is inside the outline of a
// solid or has a solid inside its own. No obstacle tells of that, since the
// pieces of an outline are only its edges.
func (s *scene) nested(at vec) bool {
	s.cover(at)
	m, point, next := s.m, at, 0
	if !s.isDot() {
		point = at.Add(m.body.centre)
	}
	for _, im := range s.images {
		pieces := s.pieces.List[next:im.end]
		next = im.end
		if im.solid.OneWay || s.passes(im.solid) {
			continue
		}
		if placed := im.placed(); narrow.Encloses(&m.scratch, &placed, point) {
			return true
		}
		for i := 0; !s.isDot() && m.body.hollow && i < len(pieces); i++ {
			if narrow.Encloses(&m.scratch, &m.body.placed, average(&pieces[i].Body).Sub(at)) {
				return true
			}
		}
	}
	return false
}

// isFree reports whether the shape overlaps no solid at a position.
func (s *scene) isFree(at vec) bool {
	depth, _ := s.deepest(at, solids)
	return depth <= s.skin && !s.nested(at)
}

// A sinking is how the shape lies in an obstacle. The zero sinking is none.
type sinking struct {
	*obstacle
	depth  float64
	normal vec
	open   bool // it is measured to a side that no other solid covers
	flat   bool // that side is more than a corner
}

// chooseOverlap returns the overlap, with an obstacle that has no trim, that comes
// first by an order. Before that order, those that have an open side come first.
func (s *scene) chooseOverlap(at vec, before func(a, b sinking) bool) (best sinking) {
	s.cover(at)
	for o := range s.at(at, solids) {
		gap, normal := s.overlap(o, at, 0)
		if gap >= -s.skin/4 || o.trimmed {
			continue
		}
		this := sinking{obstacle: o, depth: -gap, normal: normal, open: s.isExposed(o, at, normal)}
		switch {
		case this.open:
		case this.depth <= s.least: // an overlap that is too small to see never becomes a larger one
			s.measureToOpenSide(&this, at, s.least)
		default:
			s.measureToOpenSide(&this, at, math.Inf(1))
		}
		this.flat = flatSide(&o.piece.Body, this.normal, this.normal.Left()).length() > s.least
		if best.obstacle == nil || this.open && !best.open || this.open == best.open && before(this, best) {
			best = this
		}
	}
	return best
}

func isDeeper(a, b sinking) bool { return a.depth > b.depth }

// isPlainer puts first the overlap that tells most surely which surface the
// shape is at: a flat side before a corner, and then the nearer.
func isPlainer(a, b sinking) bool { return a.flat && !b.flat || a.flat == b.flat && a.depth < b.depth }

// measureToOpenSide turns to the nearest side that no other solid covers, if there is one within a limit.
func (s *scene) measureToOpenSide(k *sinking, at vec, limit float64) {
	for _, p := range k.planes {
		if depth := -p.height(at); depth < limit && s.isExposed(k.obstacle, at, p.normal) {
			k.depth, k.normal, k.open, limit = depth, p.normal, true, depth
		}
	}
}

// isExposed reports whether the side of an obstacle with the given normal is
// part of the surface of all the solids, next to the shape at a position.
func (s *scene) isExposed(o *obstacle, at, normal vec) bool {
	if o.piece.Backed() && o.piece.Outward().Dot(normal) <= 0 {
		return false
	}
	if -o.planeAlong(normal).height(at) > s.m.body.width(normal)+s.least {
		return false // it lies beyond the body
	}
	probe := &s.m.probe
	probe.open(s.m, s, dotPieces[:], 0)
	side := flatSide(&o.piece.Body, normal, normal.Left())
	place := max(side.from, min(side.to, o.patch(at, normal).middle()))
	point := o.pointAt(place, normal)
	outside := point.AddScaled(normal, s.least/8)
	if free := probe.isFree(outside); !free || side.length() > s.least {
		return free
	}
	// A corner is on the surface only if no solid rises past it on either hand.
	for other := range s.at(at, solids) {
		if s.risesPast(other, point, normal) {
			return false
		}
	}
	step := normal.Left().Scale(s.least)
	return probe.isFree(outside.Add(step)) && probe.isFree(outside.Sub(step))
}
