package mover

import "math"

// maxHalvings is how many times a step is tried again with half the stride.
const maxHalvings = 12

// climb takes a body that a wall has stopped onto a step: up, across and down.
// It returns the share of the stride that is left.
func (m *Mover) climb(stride vec, how manner) (left float64, ok bool) {
	s, up := &m.scene, m.req.Up
	from, base := m.pos, m.feet(m.pos)
	if floor, ok := m.floorWithin(m.pos, m.snapDistance(m.start)); ok && (how&carried == 0 || !s.any()) {
		from, base = floor.at, floor.contact(floor.at, floor.normal).Dot(up)
	} else if how&carried == 0 {
		return 0, false
	}
	top := s.cast(from, up.Scale(m.req.StepUp), solids).at
	share := s.cast(top, stride, everything).fraction
	// A whole stride may end over a gap, or on something higher beyond the step.
	for range maxHalvings {
		if float64(share*stride.Len()) <= s.least {
			break
		}
		if m.stepDown(top.AddScaled(stride, share), top.Sub(from).Dot(up), base) {
			return 1 - share, true
		}
		share /= 2
	}
	return 0, false
}

// feet returns the height of the lowest point of the body at a position.
func (m *Mover) feet(at vec) float64 { return at.Dot(m.req.Up) - m.body.reach(m.req.Up.Neg()) }

// stepDown puts the body on a floor within reach below a position, if that is at
// most StepUp above the height of the floor that it came from.
func (m *Mover) stepDown(from vec, reach, base float64) bool {
	floor, ok := m.floorWithin(from, reach)
	if !ok || floor.contact(floor.at, floor.normal).Dot(m.req.Up) > base+m.req.StepUp+m.scene.least {
		return false
	}
	m.pos = floor.at
	return true
}

// climbPlatform puts the body on a low one-way platform that it has walked into
// since it left a position, where it stood on a floor at the height base.
func (m *Mover) climbPlatform(from vec, base float64) {
	s, up, entered := &m.scene, m.req.Up, false
	s.cover(m.pos)
	for o := range s.at(m.pos, platforms) {
		entered = entered || s.contains(o, m.pos) && !s.contains(o, from)
	}
	if entered {
		top := s.cast(m.pos, up.Scale(m.req.StepUp), solids).at
		m.stepDown(top, top.Sub(m.pos).Dot(up), max(base, m.feet(m.pos)))
	}
}

// isEdge reports whether a face that is too steep for a floor is the edge of a
// step that StepUp climbs. A body with a round or a pointed foot rests there on
// its way up, so it needs no speed to get over.
func (m *Mover) isEdge(f face, at vec) bool {
	up, dot := m.req.Up, &m.dot
	if f.normal.Dot(up) <= flatAngle {
		return false
	}
	corner, step := f.contact(at, f.normal), m.scene.least
	inward := up.Left().Scale(math.Copysign(step, -f.normal.Dot(up.Left())))
	// The solid has a floor on top, just beside the corner.
	above := float64(step * (m.req.Steepest.Sin/m.req.Steepest.Cos + 1))
	if !dot.hasFloor(corner.Add(inward).AddScaled(up, above), 2*above) {
		return false
	}
	// It is no higher than StepUp above the feet, or above the floor that it rises from.
	return corner.Dot(up)-m.feet(at) <= m.req.StepUp+step || dot.hasFloor(corner.Sub(inward), m.req.StepUp+above)
}

// hasFloor reports whether a position is free, and the first thing within reach below it is a floor.
func (s *scene) hasFloor(from vec, reach float64) bool {
	if !s.isFree(from) {
		return false
	}
	down := s.m.req.Up.Scale(-reach)
	end := s.cast(from, down, everything)
	return end.by != nil && s.m.isFloor(s.facesOf(end, down, everything)[0].normal)
}
