package mover

import "github.com/carom/carom/internal/geometry/geom"

// rideMotion returns how the point of the ridden ground under the middle of the foot has moved.
func (m *Mover) rideMotion() vec {
	foot := m.body.centre
	if m.req.Up != (vec{}) {
		foot = m.body.foot(m.req.Up)
	}
	before, after := m.req.Ride.poseAt(0), m.req.Ride.poseAt(1)
	return m.shift(m.pos.Add(foot), &before, &after)
}

// carry takes the body along with its ground, as a walk that the ground itself does not block.
func (m *Mover) carry() {
	s, carry := &m.scene, m.req.Carry
	m.grounded = m.req.Ride != nil
	if carry == (vec{}) {
		m.setOut()
		return
	}
	if m.req.Ride != nil {
		s.pass(m.req.Ride.Age)
	}
	// What moves with the body cannot be in its way, such as the walls of a cage.
	m.listMotions(geom.Around(m.pos, m.pos.Add(carry)))
	for i := range m.motions {
		if mo := &m.motions[i]; !mo.Path.Turns() && mo.Path.Delta().Sub(carry).Len() <= m.footing() {
			m.grounded = true
			s.pass(mo.Age)
		}
	}
	m.setOut() // only now, as the body is not yet where those solids have taken it
	how := reporting | carried
	if m.req.Up != (vec{}) {
		m.grounded = m.grounded || m.stands(m.pos)
		m.passGround()
		if m.req.StepUp > 0 && m.grounded {
			how |= climbing
		}
	}
	s.excuse(m.pos)
	from := m.pos
	m.grounded = m.move(carry, how) || m.grounded
	m.climbed = max(0, m.pos.Sub(from).Dot(m.req.Up)-max(0, carry.Dot(m.req.Up)))
	if how&climbing != 0 {
		m.climbPlatform(from, m.feet(from))
	}
	s.restore()
}

// passGround lets the body through its own ground, which is what it would stand
// on at the end of the carry.
func (m *Mover) passGround() {
	s, up, footing := &m.scene, m.req.Up, m.footing()
	above, down := m.pos.Add(m.req.Carry).AddScaled(up, footing), up.Scale(-2*footing)
	s.gatherOnce(above, down)
	var ground Solid
	alone := true
	for o := range s.near(geom.Around(above, above.Add(down)), everything) {
		fraction, ok := o.cast(above, down, 2*footing, s.tolerance)
		if !ok || s.contains(o, above) {
			continue
		}
		f, ok := s.landing(o, above.AddScaled(down, fraction), down, everything)
		if !ok {
			continue
		}
		alone = alone && (ground.At == nil || ground.Age == o.solid.Age)
		ground, m.grounded = *o.solid, true
		if top := o.planeAlong(f.normal); top.height(m.pos) < -s.least {
			s.grounds = append(s.grounds, top)
		}
	}
	if ground.At != nil && alone && m.hasMoved(ground.Age) {
		s.passed = append(s.passed, ground.Age)
	}
	s.applyExceptions()
}

// hasMoved reports whether all of the solid that the body is carried onto has
// moved by the carry. It has not if it is a level that stands still, with a belt in it.
func (m *Mover) hasMoved(age uint64) bool {
	s, up, footing := &m.scene, m.req.Up, m.footing()
	if s.overlaps(age, m.pos.Add(m.req.Carry), footing) {
		return false
	}
	if m.req.Carry.Dot(up) > footing || s.overlaps(age, m.pos, footing) {
		return true
	}
	return s.cast(m.pos.AddScaled(up, footing), up.Scale(-2*footing), everything).by == nil
}
