package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A body with no width slides with a little thickness, but is left in touch as it
// really is. So the next slide finds that thickness in the solids. This file takes it out.

// liftOff returns the nearest position at which the thickness of a body with no width is
// clear of what the body itself only touches. It stays on its side of each solid, even of a line.
func (s *scene) liftOff(at vec) vec {
	up := s.m.req.Up
	s.cover(at)
	if up == (vec{}) || !s.isThickened() {
		return at
	}
	s.listClearances(at)
	if lifted := at.AddScaled(up, s.riseToClear(at)); s.isCleared(lifted) {
		return lifted
	}
	return at.Add(s.backOut(at))
}

// liftsBackTo reports whether the next slide, from a position, would set out on the same side
// of the solids as a free position nearby. Right where two solids meet at a point, it might not.
func (s *scene) liftsBackTo(at, free vec) bool {
	if s.m.req.Up == (vec{}) {
		return true // seen from above, nothing is lifted
	}
	way := s.liftOff(at).Sub(free)
	return float64((1-s.cast(free, way, solids).fraction)*way.Len()) <= touchingGap*s.skin
}

// backOut returns the way to a cleared position from a wall or a corner, or zero if there is none.
// At the very tip of a wedge the body may be clear on either side, and belongs on a floor, or else above.
func (s *scene) backOut(at vec) (best vec) {
	lowest := math.Inf(1)
	try := func(way vec, onFloor bool) {
		cost := way.Len()
		if cost > s.least {
			return
		}
		if !onFloor {
			cost += s.least
		}
		if !onFloor && way.Dot(s.m.req.Up) < -s.skin {
			cost += s.least
		}
		if cost < lowest && s.isCleared(at.Add(way)) {
			best, lowest = way, cost
		}
	}
	for i, c := range s.clearances {
		try(c.normal.Scale(-c.height(at)), s.m.isFloor(c.normal))
		for _, other := range s.clearances[:i] {
			if way, ok := intersection(c.plane, other.plane, at); ok {
				try(way, s.m.isFloor(c.normal) || s.m.isFloor(other.normal))
			}
		}
	}
	return best
}

// A clearance is a side of an obstacle that the body, without its thickness, is in front of.
type clearance struct {
	plane
	obstacle *obstacle
}

// listClearances lists those of the obstacles around a position, each obstacle's together.
// A one-way platform counts only if the body is on top of it.
func (s *scene) listClearances(at vec) {
	s.clearances = s.clearances[:0]
	for o := range s.near(geom.Around(at).Grow(s.least), everything) {
		first, counts := len(s.clearances), !o.solid.OneWay
		for p := range s.clearSides(o, at) {
			s.clearances = append(s.clearances, clearance{p, o})
			counts = counts || s.m.isFloor(p.normal) && o.piece.Outward().Dot(p.normal) >= 0
		}
		if !counts {
			s.clearances = s.clearances[:first]
		}
	}
}

// clearSides yields the sides of an obstacle that the body, without its thickness, is in front of.
// A body that lies on a line is outside the solid behind it or, if there is none, above it.
func (s *scene) clearSides(o *obstacle, at vec) func(yield func(plane) bool) {
	isClear := func(normal vec) bool { return o.trueGap(at, normal) >= -touchingGap*s.skin }
	return func(yield func(plane) bool) {
		outward := o.piece.Outward()
		if outward == (vec{}) {
			outward = s.m.req.Up
		}
		for _, p := range o.planes {
			behind := p.normal.Dot(outward) < -flatAngle && isClear(p.normal.Neg())
			if !behind && isClear(p.normal) && !yield(p) {
				return
			}
		}
		if o.curved {
			if _, normal := o.gap(at, math.Inf(1)); isClear(normal) {
				yield(o.planeAlong(normal))
			}
		}
	}
}

// clearancesByObstacle yields the listed clearances of each obstacle in turn.
func (s *scene) clearancesByObstacle(yield func([]clearance) bool) {
	for list := s.clearances; len(list) > 0; {
		n := 1
		for n < len(list) && list[n].obstacle == list[0].obstacle {
			n++
		}
		if !yield(list[:n]) {
			return
		}
		list = list[n:]
	}
}

// riseToClear returns how far along Up the body must go to be clear of the floors that it is on.
func (s *scene) riseToClear(at vec) (rise float64) {
	for sides := range s.clearancesByObstacle {
		needed := math.Inf(1)
		for _, side := range sides {
			if depth := -side.height(at); depth <= s.skin {
				needed = 0
			} else if s.m.isFloor(side.normal) {
				needed = min(needed, depth/side.normal.Dot(s.m.req.Up))
			}
		}
		if needed <= s.least {
			rise = max(rise, needed)
		}
	}
	return rise
}

// isCleared reports whether a position is in front of a listed side of each obstacle that has one.
func (s *scene) isCleared(at vec) bool {
	for sides := range s.clearancesByObstacle {
		if !slices.ContainsFunc(sides, func(side clearance) bool { return side.height(at) >= -s.skin }) {
			return false
		}
	}
	return true
}

// trueGap returns the gap along a normal, leaving out any thickness that the body was given.
func (o *obstacle) trueGap(at, normal vec) float64 {
	moved := o.part.piece.Moved(at)
	return -o.piece.Beyond(at, normal) - moved.Beyond(at, normal.Neg())
}

// hasNoSide reports whether neither piece has any thickness along a normal. If
// the two touched exactly, nothing would tell which side the body is on.
func (o *obstacle) hasNoSide(normal vec, least float64) bool {
	width := func(piece *convex.Body) float64 { return support(piece, normal) + support(piece, normal.Neg()) }
	return !o.piece.Backed() && !o.part.piece.Backed() && width(&o.piece.Body)+width(&o.part.piece.Body) <= least
}
