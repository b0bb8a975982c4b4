package mover

import "github.com/carom/carom/internal/geometry/geom"

// passPushers lets the body through the pushers for some distance around a position.
func (m *Mover) passPushers(pos vec, distance float64) {
	p := &m.pushers
	p.list(m.bodyAt(geom.Around(pos).Grow(distance + m.footing())))
	for i := range p.members {
		m.scene.pass(p.members[i].Age)
	}
}

// yield moves the body as a push asks, among the other solids, and reports whether it could.
func (m *Mover) yield(pos vec, p push) (_ vec, ok bool) {
	s, up := &m.scene, m.req.Up
	if up != (vec{}) && !m.grounded {
		m.grounded = m.stands(pos)
	}
	if m.pushers.drift.oneWay && p.lift <= m.footing() {
		return pos, true // standOnPlatforms lifts it, if no ceiling that moves with the platform is in the way
	}
	m.passPushers(pos, 2*p.shove.Len()+p.lift)
	defer s.restore()
	if m.pushers.drift.oneWay {
		return m.raise(pos, p.lift)
	}
	goal := pos.Add(p.shove).AddScaled(up, p.lift)
	short := func() float64 { return goal.Sub(pos).Dot(p.normal) }
	if p.lift != 0 {
		pos = s.cast(pos, up.Scale(p.lift), solids).at
	}
	// A wall that turns the body aside takes some of the push, so the rest is pushed again.
	for shove, i := p.shove, 0; shove != (vec{}) && i < maxShoves; i++ {
		before := short()
		pos, _ = m.move(pos, shove, 0)
		gain := before - short()
		if short() <= s.Skin || gain <= max(s.Skin, shove.Dot(p.normal)/16) {
			break
		}
		shove = shove.Scale(short() / gain)
	}
	m.climbed += max(0, pos.Sub(goal).Dot(up))
	if !m.isFloor(p.normal) {
		m.blocker = Hit{Solid: m.pushers.member(p.age), Normal: p.normal}
	}
	if short() > s.Least {
		m.crushed = p.normal
		return pos, false
	}
	return pos, true
}

// castAtLevel casts a body that the pushers are crushing at the other solids, and reports whether those let it go all
// the way. The pushers may cover faces of the level, which the body must not cross or be left in once they have gone.
func (m *Mover) castAtLevel(from, way vec) (end vec, free bool) {
	m.passPushers(from, way.Len())
	defer m.scene.restore()
	stop := m.scene.cast(from, way, solids)
	return stop.at, float64((1-stop.fraction)*way.Len()) <= m.scene.Least
}

// crawl is travel for a body that the pushers are crushing.
func (m *Mover) crawl(from vec) vec {
	to := m.travel(from, m.req.Delta)
	end, free := m.castAtLevel(from, to.Sub(from))
	if free {
		return to
	}
	if m.result.Floor = false; m.req.Up == (vec{}) {
		return end
	}
	return m.settle(end, 0)
}

// noteDrops lets a body go on dropping through one-way platforms that are
// sinking more slowly than it falls. They move first, and would otherwise be
// under its feet again.
func (m *Mover) noteDrops(pos vec) {
	s, up, start := &m.pushing, m.req.Up, m.req.Body.Pos
	sinking, falling := -m.pushers.drift.shift.Dot(up), -pos.Sub(start).Add(m.req.Delta).Dot(up)
	if sinking <= 0 {
		return
	}
	// Each platform that was above the feet, by no more than it has sunk, would be landed on from there.
	length := sinking + s.Least
	above, down := start.AddScaled(up, length), up.Scale(-length)
	s.coverMove(above, down)
	for b := range s.near(geom.Between(start, above), platforms) {
		fraction, lands := s.stops(b, above, down, length, platforms)
		if depth := float64((1 - fraction) * length); lands && depth > m.footing()+m.req.Carry.Len() && falling > sinking-depth {
			m.dropped = append(m.dropped, b.solid.Age)
		}
	}
}
