package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// touch makes up for rounding, which leaves the body a little off what it rests
// against, so that the next step finds those contacts. The ground comes last,
// since a floor is promised and a wall may have been left behind.
func (m *Mover) touch(free vec) vec {
	pos, ground, down := free, &m.result.Ground, m.req.Up.Neg()
	if m.blocker.Solid.At != nil {
		pos, _ = m.closeOn(pos, &m.blocker, m.blocker.Normal.Neg())
	}
	if !m.result.Floor {
		return pos
	}
	closed, touching := m.closeOn(pos, ground, down)
	if !touching && pos != free { // closing on the wall has taken the body past the end of the floor
		closed, _ = m.closeOn(free, ground, down)
	}
	return closed
}

// closeOn moves the body along a unit vector until it just touches a solid that it is
// within rounding of, and reports whether it does.
func (m *Mover) closeOn(pos vec, hit *Hit, dir vec) (_ vec, touching bool) {
	s := &m.scene
	var nearest face
	distance := math.Inf(1)
	s.cover(pos)
	for b := range s.at(pos, everything) {
		if b.solid.Age != hit.Solid.Age {
			continue
		}
		if b.Contains(pos) {
			touching = touching || !b.solid.OneWay && !m.body.thin
			continue
		}
		b.Touching(pos, func(normal vec, _ bool) bool {
			closing, bias := -normal.Dot(dir), -s.Crack
			if geom.SameDirection(normal, hit.Normal) {
				bias = s.Crack // at a corner, the face that was hit goes before its neighbours
			}
			if closing > geom.Glancing && b.Height(pos, normal)/closing < distance+bias {
				nearest, distance = face{barrier: b, normal: normal}, b.Height(pos, normal)/closing
			}
			return true
		})
	}
	if touching || math.Abs(distance) > s.Least {
		return pos, touching
	}
	pos = pos.AddScaled(dir, distance)
	if m.body.thin {
		shift, ok := m.closeThickness(pos, nearest, hit == &m.result.Ground)
		if !ok {
			return pos, false
		}
		pos = pos.Add(shift)
	}
	if pos, touching = m.press(pos, hit.Solid, dir); touching {
		return pos, true
	}
	// The two meet at their corners, and rounding has left a gap to the side.
	gap, onBody, onSolid := m.tester.Closest(m.bodyPlaced(pos), hit.Solid.At)
	if gap > s.Least {
		return pos, false
	}
	inward := nearest.Solid.Anchor().Sub(nearest.Contact(pos, nearest.normal)).Unit()
	pos = pos.Add(onSolid.Sub(onBody))
	across := dir
	if nearest.Solid.IsEdge() {
		across = dir.Sub(nearest.Solid.Normal)
	}
	// The way into a sharp tip runs close to its face. A face that runs along dir, as a wall under a foot does, must be crossed instead.
	for _, way := range [...]vec{inward.Add(dir), inward.AddScaled(dir, 1.0/4), inward.AddScaled(dir, 1.0/16), across} {
		if pos, touching = m.press(pos, hit.Solid, way.Unit()); touching {
			break
		}
	}
	return pos, touching
}

// closeThickness returns the move that brings a thin part to the face which its thickened box touches. It
// reports false for a wall that the part must stay off, since the next slide could not tell which side it is on.
func (m *Mover) closeThickness(pos vec, f face, isGround bool) (shift vec, ok bool) {
	s, toward := &m.scene, f.normal.Neg()
	from, to := f.Part.Side(toward)
	shift = from.Sub(m.body.parts[f.Part.Member].Farthest(toward))
	gap := shift.Dot(toward)
	switch along := m.result.Ground.Normal.Left(); {
	case gap <= s.Crack:
		return vec{}, true
	case isGround:
		return m.req.Up.Scale(gap / toward.Dot(m.req.Up)), true
	case m.result.Floor:
		shift = along.Scale(gap / along.Dot(toward))
	case from != to:
		shift = toward.Scale(gap)
	}
	contact, centre := f.Contact(pos, f.normal), pos.Add(m.body.centre)
	for b := range s.near(geom.Around(pos).Grow(s.Least), solids) {
		if e := b.Solid; e.IsEdge() && (e.Line && e.Near(contact, s.Least) || e.IsPinchedAt(contact, s.Least) || e.IsPinchedAt(centre, s.Least)) {
			return vec{}, false
		}
	}
	return shift, !m.result.Floor || shift.Len() < m.thick.width
}

// press moves the body on from a position, by a small part of the skin, until a step would find it in contact with a solid.
func (m *Mover) press(pos vec, solid Solid, dir vec) (_ vec, touching bool) {
	touching = m.tester.Press(m.bodyPlaced(pos), solid.At, dir, m.scene.Skin/8)
	return m.posed.Pos, touching
}
