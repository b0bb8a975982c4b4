package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// touch makes up for rounding, which leaves the body a little off what it rests
// against, so that the next step finds those contacts. The ground comes last,
// since a floor is promised and a wall may have been left behind.
func (m *Mover) touch() {
	ground, down, from := &m.result.Ground, m.req.Up.Neg(), m.pos
	// A point that lay right in a corner could be on either side of where two solids meet.
	cornered := m.result.Floor && m.body.size <= m.scene.least
	if m.blocker.Solid.At != nil && !cornered {
		m.closeOn(&m.blocker, m.blocker.Normal.Neg())
	}
	if moved := m.pos != from; m.result.Floor && !m.closeOn(ground, down) && moved {
		m.pos = from // closing on the wall has taken the body past the end of the floor
		m.closeOn(ground, down)
	}
}

// liftOff undoes what touch has done to a body with no width, whose thickness it
// has sunk in the floor. If that is a line, only Up tells which side the body is on.
func (s *scene) liftOff(at vec) vec {
	up := s.m.req.Up
	s.cover(at)
	if up == (vec{}) || !s.isThickened() {
		return at
	}
	rise := s.hold(at, s.least)
	for o := range s.at(at, solids) {
		if !o.part.thickened() || !s.contains(o, at) || o.piece.Outward().Dot(up) < 0 {
			continue
		}
		distance, normal := o.exit(at, up, s.tolerance)
		if distance <= s.least && o.trueGap(at, normal) >= -touchingGap*s.skin {
			rise = max(rise, distance)
		}
	}
	// In the tip of a wedge there may be less room than that, and it must not cross the line above.
	for o := range s.near(geom.Around(at, at.AddScaled(up, rise)), solids) {
		_, normal := o.gap(at, 0)
		if normal.Dot(up) < 0 && o.hasNoSide(normal, s.least) && o.trueGap(at, normal) > touchingGap*s.skin {
			rise = min(rise, o.trueGap(at, normal)/(-2*normal.Dot(up)))
		}
	}
	return at.AddScaled(up, rise)
}

// trueGap returns the gap along a normal, leaving out any thickness that the body was given.
func (o *obstacle) trueGap(at, normal vec) float64 {
	moved := o.part.piece.Moved(at)
	return -o.piece.Beyond(at, normal) - moved.Beyond(at, normal.Neg())
}

// closeOn moves the body along a unit vector until it just touches a solid that it is
// within rounding of, and reports whether it does.
func (m *Mover) closeOn(hit *Hit, dir vec) bool {
	s := &m.scene
	var nearest *obstacle
	distance := math.Inf(1)
	s.cover(m.pos)
	for o := range s.at(m.pos, everything) {
		if o.solid.Age != hit.Solid.Age {
			continue
		}
		gap, normal := o.gap(m.pos, touchingGap*s.skin)
		if gap > touchingGap*s.skin || o.solid.OneWay && gap < -s.skin {
			continue
		}
		if o.trimmed || gap < -s.skin {
			return true // it is sunk in the solid
		}
		for f := range s.sides(o, m.pos) {
			if f.normal.Dot(dir) < normal.Dot(dir) {
				normal = f.normal
			}
		}
		closing := -normal.Dot(dir)
		if closing <= flatAngle {
			continue
		}
		if o.part.thickened() {
			if hit != &m.result.Ground && o.hasNoSide(normal, s.least) {
				return false
			}
			gap = o.trueGap(m.pos, normal)
		}
		if gap/closing < distance {
			nearest, distance = o, gap/closing
		}
	}
	if math.Abs(distance) > s.least {
		return false
	}
	m.pos = m.pos.AddScaled(dir, distance)
	if m.press(nearest, dir) {
		return true
	}
	// The two meet at their corners, and rounding has left a gap to the side.
	way := m.wayTo(hit.Solid)
	m.pos = m.pos.Add(way)
	return m.press(nearest, way.Unit().Add(dir).Unit())
}

// press moves the body on along a unit vector, by a small part of the skin, until
// it touches an obstacle's solid. The contact test rounds in its own way, so it has the last word.
func (m *Mover) press(o *obstacle, dir vec) (touching bool) {
	from := m.pos
	for _, extra := range [...]float64{0, 1.0 / 128, 1.0 / 32, 1.0 / 8} {
		m.pos = from.AddScaled(dir, float64(extra*m.scene.skin))
		if m.touches(o) {
			return true
		}
	}
	m.pos = from
	return false
}

// wayTo returns the shortest move onto a solid that the body is within rounding of, or else zero.
func (m *Mover) wayTo(solid Solid) (way vec) {
	shortest := m.scene.least
	for o := range m.scene.at(m.pos, everything) {
		if o.solid.Age != solid.Age {
			continue
		}
		moved := o.part.piece.Moved(m.pos)
		if gap := convex.Measure(&moved, &o.piece.Body); math.Abs(gap.Sep) < shortest {
			way, shortest = gap.Normal.Scale(max(gap.Sep, m.scene.skin/128)), math.Abs(gap.Sep)
		}
	}
	return way
}

// hasNoSide reports whether neither piece has any thickness along a normal. If
// the two touched exactly, nothing would tell which side the body is on.
func (o *obstacle) hasNoSide(normal vec, least float64) bool {
	width := func(piece *convex.Body) float64 { return support(piece, normal) + support(piece, normal.Neg()) }
	return !o.piece.Backed() && !o.part.piece.Backed() && width(&o.piece.Body)+width(&o.part.piece.Body) <= least
}

// touches reports whether a step would find the body in contact with the solid of an obstacle.
func (m *Mover) touches(o *obstacle) bool {
	m.posed = m.req.Body
	m.posed.Pos = m.req.Torus.Fold(m.pos)
	if !m.req.Torus.Wraps() && narrow.TouchesPiece(&m.scratch, &m.posed, o.solid.At, o.piece) {
		return true
	}
	_, touching := m.tester.Contact(&m.posed, o.solid.At)
	if touching && m.req.Torus.Wraps() {
		// A step may take an image of either, and the two round differently.
		_, touching = m.tester.Contact(o.solid.At, &m.posed)
	}
	return touching
}
