package mover

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// rideMotion returns how the point of the ridden ground under the middle of the foot has moved.
func (m *Mover) rideMotion() vec {
	foot := m.body.centre
	if m.req.Up != (vec{}) {
		foot = m.body.foot(m.req.Up)
	}
	before, after := m.req.Ride.poseAt(0), m.req.Ride.poseAt(1)
	return m.shift(m.req.Body.Pos.Add(foot), &before, &after)
}

// carry takes the body along with its ground, as a walk that the ground itself does not block.
func (m *Mover) carry(from vec) vec {
	s, carry, up := &m.scene, m.req.Carry, m.req.Up
	m.grounded = m.req.Ride != nil
	if carry == (vec{}) {
		return from
	}
	if m.req.Ride != nil {
		s.pass(m.req.Ride.Age)
	}
	// What moves with the body cannot be in its way, such as the walls of a cage.
	m.listMotions(m.bodyAt(geom.Between(from, from.Add(carry))))
	for i := range m.motions {
		if mo := &m.motions[i]; !mo.Path.Turns() && mo.Path.Delta().Sub(carry).Len() <= m.footing() {
			m.grounded = true
			s.pass(mo.Age)
		}
	}
	how := reporting | carried
	if up != (vec{}) {
		m.grounded = m.grounded || m.stands(from)
		m.passGround(from)
		if m.req.StepUp > 0 && m.grounded {
			how |= climbing
		}
	}
	pos, landed := m.move(from, carry, how)
	m.grounded = m.grounded || landed
	m.climbed = max(0, pos.Sub(from).Dot(up)-max(0, carry.Dot(up)))
	if how&climbing != 0 {
		base := m.feet(from)
		if floor, ok := m.floorWithin(from, 0); ok {
			base = floor.height(up) // on a slope, a round foot stands above its lowest point
		}
		pos = m.climbPlatform(from, pos, base)
	}
	s.restore()
	return pos
}

// passGround lets the body through a ground that is not swept, and has moved already. That is
// what the body would stand on at the end of the carry.
func (m *Mover) passGround(from vec) {
	s, up, footing := &m.scene, m.req.Up, m.footing()
	above, down := from.Add(m.req.Carry).AddScaled(up, footing), up.Scale(-2*footing)
	// A body that is free, and stands on something that does not lift it, is on a belt. Nothing has moved.
	onBelt := m.req.Carry.Dot(up) <= footing && s.isFree(from) && m.stands(from)
	s.list(above, down)
	s.region = nowhere
	var ground *Solid
	count := 0
	for i := range s.solids {
		solid := &s.solids[i]
		hit, ok := m.castAt(solid, above, down)
		if !ok || hit.Inside || !m.isFloor(hit.Normal) {
			continue
		}
		ground, count, m.grounded = solid, count+1, true
		// The other tiles of a lift that has risen lie in the same plane.
		top := plane{hit.Normal, hit.Point.Dot(hit.Normal)}
		if !onBelt && from.Dot(top.normal)-m.body.reach(top.normal.Neg()) < top.offset-s.Least {
			s.grounds = append(s.grounds, top)
		}
	}
	if count == 1 {
		if solid := *ground; m.hasMoved(&solid, from) {
			s.pass(solid.Age)
		}
	}
}

// hasMoved reports whether all of the solid that the body is carried onto has
// moved by the carry. It has not if it is a level that stands still, with a belt in it.
func (m *Mover) hasMoved(solid *Solid, from vec) bool {
	s, up, footing := &m.scene, m.req.Up, m.footing()
	overlaps := func(at vec) bool {
		contact, touching := m.tester.Contact(m.bodyPlaced(at), solid.At)
		return !solid.OneWay && touching && contact.Depth > footing
	}
	if overlaps(from.Add(m.req.Carry)) {
		return false
	}
	if m.req.Carry.Dot(up) > footing || overlaps(from) {
		return true
	}
	end := s.cast(from.AddScaled(up, footing), up.Scale(-2*footing), everything)
	return !end.blocked()
}

// castAt casts the body from a position at one solid alone.
func (m *Mover) castAt(solid *Solid, from, delta vec) (geom.Hit, bool) {
	return m.tester.Cast(m.bodyPlaced(from), delta, solid.At)
}

// bodyPlaced returns the body at a position. It is good until the scene next gathers.
func (m *Mover) bodyPlaced(at vec) *narrow.Placed {
	m.posed = m.req.Body
	m.posed.Pos = at
	return &m.posed
}
