package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// maxHalvings is how many times a step is tried again with half the stride.
const maxHalvings = 12

// climb takes a body that a wall has stopped onto a step: up, across and down.
// It also returns the share of the stride that is left.
func (m *Mover) climb(pos, stride vec, how manner) (_ vec, left float64, ok bool) {
	s, up := &m.scene, m.req.Up
	from, base := pos, m.feet(pos)
	if floor, ok := m.floorWithin(pos, m.snapDistance(m.req.Body.Pos, pos)); ok && (how&carried == 0 || !s.passesAny()) {
		from, base = floor.at, floor.height(up)
	} else if how&carried == 0 || !s.passesAny() && m.stands(m.req.Body.Pos) {
		return pos, 0, false // it needs a floor to step from, unless its ground has gone ahead of it
	}
	top := s.cast(from, up.Scale(m.req.StepUp), solids).at
	share := s.cast(top, stride, everything).fraction
	// A whole stride may end over a gap, or on something higher beyond the step.
	for range maxHalvings {
		if float64(share*stride.Len()) <= s.Least {
			break
		}
		if landed, ok := m.stepDown(top.AddScaled(stride, share), top.Sub(from).Dot(up), base); ok {
			return landed, 1 - share, true
		}
		share /= 2
	}
	return pos, 0, false
}

// feet returns the height of the lowest point of the body at a position.
func (m *Mover) feet(at vec) float64 { return at.Dot(m.req.Up) - m.body.reach(m.req.Up.Neg()) }

// stepDown returns the position on a floor within reach below another, if that floor is
// at most StepUp above base, the height of the one that the body came from.
func (m *Mover) stepDown(from vec, reach, base float64) (vec, bool) {
	floor, ok := m.floorWithin(from, reach)
	return floor.at, ok && floor.height(m.req.Up) <= base+m.req.StepUp+m.scene.Least
}

// climbPlatform puts the body on a low one-way platform that it has walked into on its way
// from one position, where it stood on a floor at the height base, to another.
func (m *Mover) climbPlatform(from, pos vec, base float64) vec {
	s, up, entered := &m.scene, m.req.Up, false
	// The last slide may have ended only a hair into the platform, with no foot over it yet.
	from = from.AddScaled(from.Sub(pos).Unit(), s.Least)
	s.cover(pos)
	for b := range s.at(pos, platforms) {
		entered = entered || b.Contains(pos) && !b.Contains(from)
	}
	if entered {
		top := s.cast(pos, up.Scale(m.req.StepUp), solids).at
		if landed, ok := m.stepDown(top, top.Sub(pos).Dot(up), max(base, m.feet(pos))); ok {
			return landed
		}
	}
	return pos
}

// isStep reports whether a face that is too steep for a floor is the edge of a
// step that StepUp climbs. A body with a round or a pointed foot rests there on
// its way up, so it needs no speed to get over.
func (m *Mover) isStep(f face, at vec) bool {
	up, probe := m.req.Up, &m.probe
	if f.normal.Dot(up) <= geom.Glancing {
		return false
	}
	if from, to := f.Part.Side(f.normal.Neg()); m.body.thin && to.Sub(from).Reach() <= m.scene.Least {
		return false // the tip of a sliver is too small to rest on an edge
	}
	corner, step := f.Contact(at, f.normal), m.scene.Least
	inward := up.Left().Scale(math.Copysign(step, -f.normal.Dot(up.Left())))
	// The solid has a floor on top, just beside the corner.
	above := float64(step * (m.req.Steepest.Sin/m.req.Steepest.Cos + 1))
	over := corner.AddScaled(up, above)
	if !probe.hasFloor(over.Add(inward), 2*above) {
		return false
	}
	if end := probe.cast(over, inward, solids); end.blocked() {
		return false // that floor is inside a chain
	}
	// It is no higher than StepUp above the feet, or above the floor that it rises from.
	return corner.Dot(up)-m.feet(at) <= m.req.StepUp+step || probe.hasFloor(corner.Sub(inward), m.req.StepUp+above)
}

// hasFloor reports whether a position is free, and the first thing within reach below it is a floor.
func (s *scene) hasFloor(from vec, reach float64) bool {
	if !s.isFree(from) {
		return false
	}
	down := s.m.req.Up.Scale(-reach)
	end := s.cast(from, down, everything)
	// A point that has come to lie on a line touches either side of it, by rounding. The floor need not be the first.
	return end.blocked() && slices.ContainsFunc(s.facesOf(end, down, everything), func(f face) bool { return s.m.isFloor(f.normal) })
}
