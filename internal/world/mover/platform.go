package mover

// landing returns the face on which a body comes to stand when it meets an
// obstacle at a position, moving along delta. That is all that a one-way platform stops.
func (s *scene) landing(b barrier, at, delta vec, which kinds) (f face, ok bool) {
	m := s.m
	b.Touching(at, func(normal vec, curved bool) bool {
		f = face{b, normal, curved}
		ok = normal.Dot(delta) < 0 && (m.isFloor(normal) || which&steps != 0 && m.isStep(f, at))
		return !ok
	})
	if ok && len(s.shape.parts) > 1 {
		// A body that is on its way through a platform does not hang from it by an arm.
		for other := range s.at(at, platforms) {
			ok = ok && (other.Solid != b.Solid || !other.Contains(at))
		}
	}
	return f, ok
}

// hold returns how far one-way platforms raise a body whose feet are in them by up to the given depth.
func (s *scene) hold(at vec, depth float64) (rise float64) {
	up := s.m.req.Up
	rise = float64(depth * (1 - s.cast(at.AddScaled(up, depth), up.Scale(-depth), platforms).fraction))
	if rise <= s.Skin/4 {
		return 0
	}
	return rise
}

// raise lifts the body for a one-way platform, unless a solid is in the way.
// Then the platform passes through it.
func (m *Mover) raise(pos vec, distance float64) (vec, bool) {
	end := m.scene.cast(pos, m.req.Up.Scale(distance), solids)
	if float64((1-end.fraction)*distance) > m.scene.Skin {
		return pos, false
	}
	m.lifted += distance
	return end.at, true
}

// standOnPlatforms puts feet that are a little way into a one-way platform on top of it.
func (m *Mover) standOnPlatforms(pos vec) vec {
	s := &m.scene
	if s.cover(pos); s.layers[1].group.Len() == 0 {
		return pos
	}
	reach := m.footing()
	// A platform that has risen into the feet holds them by the length of the carry too. One that the
	// carry has brought the body into lets it pass, as it would a walker.
	if carry := m.req.Carry.Len(); carry > 0 && s.isIn(pos, &s.layers[1]) && s.isIn(m.req.Body.Pos, &s.layers[1]) {
		reach += carry
	}
	if rise := s.hold(pos, reach); rise > 0 {
		pos, _ = m.raise(pos, rise)
	}
	return pos
}
