package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// recover takes the body out of any solid that it is in, or finds it Stuck. It
// reports false for a body that is buried, and so cannot move at all.
func (m *Mover) recover() (mobile bool) {
	s := &m.scene
	m.pos = s.liftOff(m.pos) // from a ground that has moved
	freed, mobile := m.getOut()
	m.result.Stuck = !freed
	// A body with no width lies in all that it is crushed against, and could slip between any two.
	if !mobile || !freed && m.crushed != (vec{}) && s.isThickened() {
		return false
	}
	if !freed {
		s.excuse(m.pos)
	}
	s.excusing = true
	for _, age := range m.dropped {
		s.pass(age)
	}
	if m.req.Up != (vec{}) {
		m.standOnPlatforms()
	}
	return true
}

func (m *Mover) getOut() (freed, mobile bool) {
	s := &m.scene
	if m.crushed != (vec{}) && s.isFree(m.pos) {
		return false, true // the solid has gone right through it
	}
	depth, normal := s.deepest(m.pos, solids)
	nested := s.nested(m.pos)
	if !nested && (depth <= s.least && m.unwedge() || depth <= s.skin/4 || depth <= 4*s.skin && m.surface()) {
		return true, true
	}
	// No way out is shorter than that out of the deepest obstacle, so if that one is free it is the best.
	way := normal.Scale(depth)
	if nested || depth > s.least && s.hasRival(m.pos, depth, normal) || !s.isFree(m.pos.Add(way)) || !m.permits(way) {
		if !nested && (depth <= s.skin || depth <= s.least && !s.isThickened()) {
			m.ease(depth)
			return true, true
		}
		way, freed, mobile = m.escape(depth)
		if !freed {
			return false, mobile
		}
	}
	if !m.isFloor(way.Unit()) || depth <= s.skin && !nested || !m.rise(way.Len()/m.req.Steepest.Cos+s.least) {
		m.pos = m.pos.Add(way)
	}
	s.cover(m.pos)
	m.unwedge()
	return true, true
}

// surface takes a body that is hardly in any solid to their open side, and reports whether there is room.
func (m *Mover) surface() bool { return m.leave(m.scene.chooseOverlap(m.pos, isDeeper)) }

// leave takes the body out of an overlap by its open side, and reports whether it has one, with room.
func (m *Mover) leave(k sinking) bool {
	way := k.normal.Scale(k.depth)
	if !k.open || !m.scene.isFree(m.pos.Add(way)) || !m.permits(way) {
		return false
	}
	m.pos = m.pos.Add(way)
	return true
}

// ease takes the body out of overlaps that are too small to see. If it is in a
// gap that just fits, it stays in them.
func (m *Mover) ease(depth float64) {
	s := &m.scene
	if depth > s.skin {
		search := search{scene: s, from: m.pos, length: s.least + float64(8*depth)}
		search.run(vec{}, m.permits)
		m.pos = m.pos.Add(search.way)
	}
	s.excuse(m.pos)
}

// hasRival reports whether another way out of some obstacle is just as long as that along a normal.
func (s *scene) hasRival(at vec, depth float64, normal vec) bool {
	for o := range s.at(at, solids) {
		for _, p := range o.planes {
			if math.Abs(p.height(at)+depth) <= s.skin && !isSameSurface(p.normal, normal) {
				return true
			}
		}
	}
	return false
}

// rise takes the body out straight along Up, if that way is no longer than the limit.
func (m *Mover) rise(limit float64) bool {
	distance, ok := m.scene.march(m.pos, m.req.Up, limit, nil)
	way := m.req.Up.Scale(distance)
	if !ok || !m.permits(way) {
		return false
	}
	m.pos = m.pos.Add(way)
	return true
}

// permits reports whether the body may take a way to a free position. It may
// only slip aside from a solid that is crushing it, and not go down through a one-way
// platform. Its centre may leave the solid that it is in, but may enter none.
func (m *Mover) permits(way vec) bool {
	length, dir := way.Len(), way.Unit()
	if m.crushed != (vec{}) && !m.slipsAside(way) {
		return false
	}
	if float64((1-m.scene.cast(m.pos, way, platforms).fraction)*length) > m.scene.least {
		return false
	}
	if pieces := m.body.pieces.List; len(pieces) == 1 && convex.Within(&pieces[0].Body, m.body.centre.Add(way), 0) {
		return true // nothing fits between where it was and where it is
	}
	centre := m.pos.Add(m.body.centre)
	inside, ok := m.dot.march(centre, dir, length+m.scene.least, nil)
	if !ok {
		return false
	}
	rest := max(0, length-inside)
	end := m.dot.cast(centre.AddScaled(dir, inside), dir.Scale(rest), solids)
	return float64((1-end.fraction)*rest) <= m.scene.skin
}

// slipsAside reports whether a way takes a body out from under what is crushing
// it: by at most half its size, not against the push, and into nothing new.
func (m *Mover) slipsAside(way vec) bool {
	s, length := &m.scene, way.Len()
	if way.Dot(m.crushed) < -s.least || length > m.room(way.Unit()) {
		return false
	}
	s.gatherOnce(m.pos, way)
	for o := range s.near(geom.Around(m.pos, m.pos.Add(way)), solids) {
		fraction, stops := o.cast(m.pos, way, length, s.tolerance)
		if gap, _ := o.gap(m.pos, 0); stops && gap >= -s.least && float64((1-fraction)*length) > s.least {
			return false
		}
	}
	return true
}
