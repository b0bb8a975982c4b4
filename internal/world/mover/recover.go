package mover

// recover takes the body out of any solid that it is in, or finds it Stuck. It
// reports false for a body that is buried, and so cannot move at all.
func (m *Mover) recover() (mobile bool) {
	s := &m.scene
	freed, mobile := m.getOut()
	m.result.Stuck = !freed
	if !freed {
		s.excuse(m.pos)
	}
	s.excusing = true
	for i := range m.dropped {
		s.pass(&m.dropped[i])
	}
	if m.req.Up != (vec{}) {
		m.standOnPlatforms()
	}
	return mobile
}

func (m *Mover) getOut() (freed, mobile bool) {
	s, up := &m.scene, m.req.Up
	if m.crushed != (vec{}) && !m.overlaps(&m.crusher) {
		return false, true // the solid has gone right through it
	}
	depth, normal := s.deepest(m.pos, solids)
	nested := s.nested(m.pos)
	if depth <= s.skin/4 && !nested {
		return true, true
	}
	if up != (vec{}) && depth > s.skin && depth <= 2*bodyThickness*s.skin && m.rise(s.least) {
		return true, true // as a body with no width does from the floor, where the last slide left it
	}
	// No way out is shorter than that out of the deepest obstacle, so if that one is free it is the best.
	way := normal.Scale(depth)
	if nested || !s.isFree(m.pos.Add(way)) || !m.permits(way) {
		if depth <= s.skin && !nested {
			return true, true // a gap that just fits
		}
		if way, freed, mobile = m.escape(depth); !freed {
			return false, mobile
		}
	}
	if !m.isFloor(way.Unit()) || depth <= s.skin && !nested || !m.rise(way.Len()/m.req.Steepest.Cos+s.least) {
		m.pos = m.pos.Add(way)
	}
	return true, true
}

// overlaps reports whether the body is in the given solid.
func (m *Mover) overlaps(solid *Solid) bool {
	s := &m.scene
	s.cover(m.pos)
	for o := range s.at(m.pos, solids) {
		if o.solid.Age == solid.Age && s.contains(o, m.pos) {
			return true
		}
	}
	return false
}

// rise takes the body out straight along Up, if that way is no longer than the limit.
func (m *Mover) rise(limit float64) bool {
	distance, _, ok := m.scene.march(m.pos, m.req.Up, limit)
	way := m.req.Up.Scale(distance)
	if !ok || !m.permits(way) {
		return false
	}
	m.pos = m.pos.Add(way)
	return true
}

// permits reports whether the body may take a way to a free position. It may
// not go against a solid that is crushing it, nor down through a one-way
// platform. Its centre may leave the solid that it is in, but may enter none.
func (m *Mover) permits(way vec) bool {
	length, dir := way.Len(), way.Unit()
	if way.Dot(m.crushed) < -m.scene.least {
		return false
	}
	if float64((1-m.scene.cast(m.pos, way, platforms).fraction)*length) > m.scene.least {
		return false
	}
	if len(m.body.pieces.List) == 1 && length < m.body.width(dir)/2 {
		return true // nothing fits between where it was and where it is
	}
	centre := m.pos.Add(m.body.centre)
	inside, _, ok := m.dot.march(centre, dir, length+m.scene.least)
	if !ok {
		return false
	}
	rest := max(0, length-inside)
	end := m.dot.cast(centre.AddScaled(dir, inside), dir.Scale(rest), solids)
	return float64((1-end.fraction)*rest) <= m.scene.skin
}
