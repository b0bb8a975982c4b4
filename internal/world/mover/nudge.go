package mover

import "math"

// dodge steps aside to clear a corner that the body has run into, by the
// smallest distance that does, and reports whether there is one within Nudge.
func (m *Mover) dodge(normal, want vec) bool {
	up := m.req.Up
	// Seen from above, the body may slip past the end of the face, or go on as it was going.
	ahead := [2]vec{normal.Scale(want.Dot(normal)), want}
	if up != (vec{}) {
		if !m.isFloor(normal.Neg()) && !m.isCorner(normal) || want.Dot(up) <= 0 {
			return false
		}
		ahead = [2]vec{up.Scale(want.Dot(up))}
	}
	var best vec
	shortest := math.Inf(1)
	for _, forward := range ahead {
		side := forward.Unit().Left()
		if side.Dot(want) < 0 {
			side = side.Neg() // an even choice goes the way that the body is going
		}
		for _, dir := range [2]vec{side, side.Neg()} {
			if distance, ok := m.sidestep(forward, dir); ok && distance < shortest-m.scene.skin {
				best, shortest = dir.Scale(distance), distance
			}
		}
	}
	if best == (vec{}) {
		return false
	}
	m.pos, m.req.Nudge = m.pos.Add(best), max(0, m.req.Nudge-shortest)
	return true
}

// isCorner reports whether a face that is too steep for a ceiling still hangs
// over the body, as a ceiling's corner does when it meets a round head.
func (m *Mover) isCorner(normal vec) bool { return normal.Dot(m.req.Up) < -flatAngle }

// sidestep returns how far the body must go along a unit vector before it can move forward.
func (m *Mover) sidestep(forward, dir vec) (distance float64, ok bool) {
	s := &m.scene
	if forward == (vec{}) {
		return 0, false
	}
	// What lies more than half the body's size ahead is another obstacle, and not this corner.
	if most := max(m.body.size/2, s.least); forward.Len() > most {
		forward = forward.Unit().Scale(most)
	}
	for range maxBends {
		end := s.cast(m.pos.AddScaled(dir, distance), forward, everything)
		if end.by == nil {
			aside := s.cast(m.pos, dir.Scale(distance), everything)
			return distance, distance > 0 && float64((1-aside.fraction)*distance) <= s.skin
		}
		farther := -end.by.planeAlong(dir).height(m.pos)
		if farther <= distance || farther > m.req.Nudge+s.skin {
			break
		}
		distance = farther
	}
	return 0, false
}
