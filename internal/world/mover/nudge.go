package mover

import (
	"math"
	"slices"
)

// grazing is the cosine of the angle, from head on, beyond which a body slides along a flat wall and does not dodge it.
const grazing = 0.5

// dodge steps aside to clear a corner that the body has run into, by the
// smallest distance that does, and reports whether there is one within Nudge.
func (m *Mover) dodge(ways [2]vec, want vec) bool {
	var best vec
	shortest := math.Inf(1)
	for _, forward := range ways {
		side := forward.Left()
		if side.Dot(want) < -float64(flatAngle*want.Len()) {
			side = side.Neg() // an even choice goes the way that the body is going
		}
		for _, dir := range [2]vec{side, side.Neg()} {
			if distance, ok := m.sidestep(forward, dir, m.req.Nudge, m.body.size+m.req.Nudge); ok && distance > m.scene.least && distance < shortest-m.scene.least {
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

// grazedSide is for a body with no width that has run into a corner. If only the thickness
// that it was given is in the way, it returns the direction in which the body can slip past.
func (s *scene) grazedSide(end stop, heading vec) (dir vec, ok bool) {
	if !end.by.part.thickened() {
		return vec{}, false
	}
	left := heading.Unit().Left()
	for _, dir := range [2]vec{left, left.Neg()} {
		if -end.by.planeAlong(dir).height(end.at) <= s.least {
			return dir, true
		}
	}
	return vec{}, false
}

// slipPast steps aside by too little to see, if that lets the body go on, and returns what is left of its move.
func (m *Mover) slipPast(next, dir vec) (rest vec, ok bool) {
	from, forward := m.pos, next.Unit()
	// The thickness may be hooked on the corner, so the body backs off first.
	back := m.scene.cast(from, forward.Scale(-m.scene.least/2), everything).at
	m.pos = back
	distance, ok := m.sidestep(forward, dir, 0, math.Inf(1))
	if !ok || distance == 0 {
		m.pos = from
		return vec{}, false
	}
	m.pos = back.AddScaled(dir, distance)
	return next.AddScaled(forward, from.Sub(back).Len()), true
}

// waysPast returns the directions in which the body might get past the faces with a normal. Either may be zero.
func (m *Mover) waysPast(faces []face, normal, want vec) (ways [2]vec) {
	up, into := m.req.Up, normal.Neg()
	atCorner := !slices.ContainsFunc(faces, func(f face) bool {
		return isSameSurface(f.normal, normal) && flatSide(&f.piece.Body, normal, normal.Left()).length() > m.scene.least
	})
	if up != (vec{}) {
		// The corner of a ceiling meets a round head at any angle.
		if want.Dot(up) > 0 && (m.isFloor(into) || atCorner && into.Dot(up) > flatAngle) {
			ways[0] = up
		}
		return ways
	}
	if !atCorner {
		ways[0] = into // past the end of the face
	}
	if atCorner || want.Unit().Dot(into) > grazing {
		ways[1] = want.Unit()
	}
	return ways
}

// sidestep returns how far the body must go along one unit vector before it can pass a corner along another.
// It fails for a corner that is visibly farther than the limits.
func (m *Mover) sidestep(forward, dir vec, mostAside, mostAhead float64) (distance float64, ok bool) {
	s := &m.scene
	if forward == (vec{}) {
		return 0, false
	}
	ahead := 0.0 // how far the body goes until it is beside the corner
	for range maxBends {
		end := s.cast(m.pos.AddScaled(dir, distance), forward.Scale(ahead+m.footing()), everything)
		if end.by == nil {
			aside := s.cast(m.pos, dir.Scale(distance), everything)
			return distance, float64((1-aside.fraction)*distance) <= s.skin/2
		}
		o := end.by
		farther := -o.planeAlong(dir).height(m.pos)
		ahead = max(ahead, flatSide(&o.piece.Body, dir, forward).from-flatSide(&o.part.Body, dir.Neg(), forward).to-m.pos.Dot(forward))
		if farther <= distance || farther > mostAside+s.least || ahead > mostAhead+s.least {
			break
		}
		distance = farther
	}
	return 0, false
}
