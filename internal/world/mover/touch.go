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
	ground, down, free := &m.result.Ground, m.req.Up.Neg(), m.pos
	blocked, toward := m.blocker.Solid.At != nil, m.blocker.Normal.Neg()
	if m.result.Floor && blocked && m.scene.isThickened() {
		// It has its thickness to go, so it keeps to the floor on the way. A point that lay
		// right in a corner could be on either side of where two solids meet, and stays back.
		m.closeOn(ground, down)
		along := ground.Normal.Left()
		blocked = m.body.size > m.scene.least && math.Abs(along.Dot(toward)) > flatAngle
		toward = along.Scale(math.Copysign(1, along.Dot(toward)))
	}
	from := m.pos
	if blocked {
		m.closeOn(&m.blocker, toward)
		if m.scene.isThickened() && !m.scene.liftsBackTo(m.pos, free) {
			m.pos = from
		}
	}
	if moved := m.pos != from; m.result.Floor && !m.closeOn(ground, down) && moved {
		m.pos = from // closing on the wall has taken the body past the end of the floor
		m.closeOn(ground, down)
	}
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
		gap, normal, sunk := s.approach(o, m.pos, dir)
		if sunk && !o.solid.OneWay {
			return true
		}
		closing := -normal.Dot(dir)
		if sunk || closing <= flatAngle {
			continue
		}
		if o.part.thickened() && hit != &m.result.Ground && o.hasNoSide(normal, s.least) {
			return false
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

// approach returns the gap to an obstacle that the body is within rounding of, and the
// normal of the side that most opposes a direction. The normal is zero if they are farther apart.
func (s *scene) approach(o *obstacle, at, dir vec) (gap float64, normal vec, sunk bool) {
	gap, normal = o.gap(at, touchingGap*s.skin)
	switch {
	case gap > touchingGap*s.skin:
		return gap, vec{}, false
	case o.trimmed:
		return gap, normal, true
	case gap >= -s.skin:
		for f := range s.sides(o, at) {
			if f.normal.Dot(dir) < normal.Dot(dir) {
				normal = f.normal
			}
		}
	case o.part.thickened(): // only its thickness may be in the solid
		sunk = true
		for p := range s.clearSides(o, at) {
			if sunk || p.normal.Dot(dir) < normal.Dot(dir) {
				normal, sunk = p.normal, false
			}
		}
	default:
		return gap, normal, true
	}
	if o.part.thickened() {
		gap = o.trueGap(at, normal)
	}
	return gap, normal, sunk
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

// touches reports whether a step would find the body in contact with the solid of an obstacle.
func (m *Mover) touches(o *obstacle) bool {
	m.posed = m.req.Body
	m.posed.Pos = m.req.Torus.Fold(m.pos)
	if touching, sure := m.touchesPieces(o); sure {
		return touching
	}
	_, touching := m.tester.Contact(&m.posed, o.solid.At)
	if touching && m.req.Torus.Wraps() {
		// A step may take an image of either, and the two round differently.
		_, touching = m.tester.Contact(o.solid.At, &m.posed)
	}
	return touching
}

// touchesPieces is the fast path of touches for a compound or a grid, whose pieces are at hand.
func (m *Mover) touchesPieces(o *obstacle) (touching, sure bool) {
	if m.req.Torus.Wraps() {
		return false, false
	}
	if touching, sure = narrow.TouchesPiece(&m.scratch, &m.posed, o.solid.At, o.piece); touching || !sure {
		return touching, sure
	}
	for i := range m.scene.obstacles {
		if other := &m.scene.obstacles[i]; other != o && other.solid == o.solid && other.box.Overlaps(geom.Around(m.pos)) {
			if touching, sure = narrow.TouchesPiece(&m.scratch, &m.posed, o.solid.At, other.piece); touching || !sure {
				break
			}
		}
	}
	return touching, sure
}
