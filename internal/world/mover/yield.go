package mover

import "github.com/carom/carom/internal/geometry/geom"

// passConvoy lets the body through the convoy for some distance around it, and
// lets it stay in whatever else it overlaps.
func (m *Mover) passConvoy(distance float64) {
	s, c := &m.scene, &m.convoy
	c.list(m.bodyAt(geom.Around(m.pos).Grow(distance + m.footing())))
	for i := range c.members {
		s.passed = append(s.passed, c.members[i].Age)
	}
	s.applyExceptions()
	s.excuse(m.pos)
}

// yield moves the body as a push asks, among the other solids, and reports whether it could.
func (m *Mover) yield(p push) (ok bool) {
	s, up := &m.scene, m.req.Up
	if up != (vec{}) && !m.grounded {
		m.grounded = m.stands(m.pos)
	}
	m.passConvoy(2*p.shove.Len() + p.lift)
	defer s.restore()
	if m.convoy.drift.oneWay {
		return m.raise(p.lift)
	}
	goal := m.pos.Add(p.shove).AddScaled(up, p.lift)
	short := func() float64 { return goal.Sub(m.pos).Dot(p.normal) }
	if p.lift != 0 {
		m.lift(p.lift)
	}
	// A wall that turns the body aside takes some of the push, so the rest is pushed again.
	for shove, i := p.shove, 0; shove != (vec{}) && i < maxShoves; i++ {
		before := short()
		m.move(shove, 0)
		gain := before - short()
		if short() <= s.skin || gain <= max(s.skin, shove.Dot(p.normal)/16) {
			break
		}
		shove = shove.Scale(short() / gain)
	}
	m.climbed += max(0, m.pos.Sub(goal).Dot(up))
	if !m.isFloor(p.normal) {
		m.blocker = Hit{Solid: m.convoy.member(p.age), Normal: p.normal}
	}
	if short() > s.least {
		m.crushed = p.normal
		return false
	}
	return true
}

// lift moves the body along Up for as far as the solids let it.
func (m *Mover) lift(distance float64) {
	m.pos = m.scene.cast(m.pos, m.req.Up.Scale(distance), solids).at
}

// noteDrops lets a body go on dropping through one-way platforms that are
// sinking more slowly than it falls. They move first, and would otherwise be
// under its feet again.
func (m *Mover) noteDrops() {
	s, up := &m.pusher, m.req.Up
	sinking, falling := -m.convoy.drift.shift.Dot(up), -m.pos.Sub(m.start).Add(m.req.Delta).Dot(up)
	if sinking <= 0 {
		return
	}
	way := up.Scale(sinking)
	s.gatherOnce(m.start, way)
	for o := range s.near(geom.Around(m.start, m.start.Add(way)), platforms) {
		depth, normal := o.exit(m.start, up, s.tolerance)
		if depth > m.footing()+m.req.Carry.Len() && m.isFloor(normal) && depth <= sinking+s.skin && falling > sinking-depth {
			m.dropped = append(m.dropped, o.solid.Age)
		}
	}
}
