package mover

import (
	"math"
	"slices"
)

// maxBends is how many surfaces one move follows, as over a hill of small tiles.
const maxBends = 4096

// maxStalls is how many times in a row a move may turn without getting anywhere.
const maxStalls = 4

// A manner says what a move may do besides sliding.
type manner uint8

const (
	reporting manner = 1 << iota // what it runs into goes in the result
	counting                     // it is the body's own move, whose fractions the hits give
	carried                      // its ground may be among the solids that it passes through
	climbing                     // it takes steps up to StepUp
	dodging                      // it steps aside by up to Nudge

	leaping = reporting | counting | dodging
)

// move follows surfaces until the wanted motion is spent or blocked, and reports whether it met a floor.
func (m *Mover) move(want vec, how manner) (landed bool) {
	s := &m.scene
	next, left, stalls := want, 1.0, 0
	for range maxBends {
		end := s.cast(m.pos, next, everything)
		stalls++
		if end.at.Sub(m.pos).Reach() > s.skin {
			stalls = 0
		}
		m.pos = end.at
		if end.by == nil || stalls > maxStalls {
			break
		}
		want, left = want.Scale(1-end.fraction), float64(left*(1-end.fraction))
		heading, spent := next, 0.0
		if how&counting != 0 {
			spent = 1 - left
		}
		faces := s.facesOf(end, heading, everything)
		if float64((1-end.fraction)*heading.Reach()) <= s.skin {
			return m.arrive(faces, heading, spent, how) || landed
		}
		if dir, ok := s.grazedSide(end, heading); ok {
			if rest, ok := m.slipPast(heading.Scale(1-end.fraction), dir); ok {
				next = rest
				continue
			}
			faces = s.facesAt(m.pos, everything)
		}
		faces = m.pastWedge(faces)
		if wall, ok := m.wallAhead(faces, want, how); ok {
			if rest, share, ok := m.getRound(faces, wall, want, how); ok {
				want, next, left = rest, rest, float64(left*share)
				continue
			}
			// The attempt may have gathered again, which leaves the faces stale.
			faces = s.facesAt(m.pos, everything)
		}
		var normal vec
		normal, want, next = m.follow(faces, want, heading)
		if normal != (vec{}) {
			landed = m.meet(faces, normal, spent, how) || landed
			if next == (vec{}) {
				break // a floor has taken all of the move
			}
			continue
		}
		for _, f := range faces {
			if m.isInTheWay(f, faces, want, heading) {
				landed = m.meet(faces, f.normal, spent, how) || landed
			}
		}
		break
	}
	return landed
}

// arrive meets all the faces that a move heads into just as it ends, and reports whether one is a floor.
func (m *Mover) arrive(faces []face, heading vec, spent float64, how manner) (landed bool) {
	for _, f := range faces {
		if opposes(f.normal, heading) {
			landed = m.meet(faces, f.normal, spent, how) || landed
		}
	}
	return landed
}

// wallAhead returns the normal of a face that the body might step onto or dodge.
func (m *Mover) wallAhead(faces []face, want vec, how manner) (normal vec, ok bool) {
	if how&climbing != 0 {
		want = m.across(want)
	} else if how&dodging == 0 || m.req.Nudge == 0 || want.Reach() <= m.scene.least {
		return vec{}, false
	}
	for _, f := range faces {
		if !m.isFloor(f.normal) && opposes(f.normal, want) {
			return f.normal, true
		}
	}
	return vec{}, false
}

// getRound tries to step onto a wall or to dodge it. It returns what is still
// wanted then, and what share of the move that is.
func (m *Mover) getRound(faces []face, wall, want vec, how manner) (rest vec, share float64, ok bool) {
	if how&climbing == 0 {
		return want, 1, m.dodge(m.waysPast(faces, wall, want), want)
	}
	stride := m.across(want)
	share, ok = m.climb(stride, how)
	return stride.Scale(share), share, ok
}

// across returns the part of a move that is at right angles to Up.
func (m *Mover) across(delta vec) vec {
	side := m.req.Up.Left()
	return side.Scale(delta.Dot(side))
}

// opposes reports whether a move heads into a face by more than rounding.
func opposes(normal, delta vec) bool {
	return normal.Dot(delta) < -float64(angleRounding*delta.Reach())
}

// follow chooses the face to slide along, of those that the body has run into
// with the given heading. It returns its normal, which is zero if the body can go
// no farther, what is still wanted, and the move along it.
func (m *Mover) follow(faces []face, want, heading vec) (normal, still, next vec) {
	var best face
	still = want
	// If all that the body touches lies in one line, nothing keeps it from moving along that.
	oneSurface := len(faces) == len(m.scene.touching) && !slices.ContainsFunc(faces, func(f face) bool { return f.normal != faces[0].normal })
	for _, f := range faces {
		if best.obstacle != nil && m.rank(f) > m.rank(best) {
			break
		}
		if !opposes(f.normal, want) && !opposes(f.normal, heading) || f.normal == normal {
			continue
		}
		rest, along := m.deflect(want, f.normal)
		resting := along == (vec{})
		if resting && !m.isFloor(f.normal) || !resting && !oneSurface && !m.scene.allows(m.pos, along) {
			continue
		}
		if best.obstacle == nil || isSmoother(along, next, want) {
			best, normal, still, next = f, f.normal, rest, along
		}
	}
	if next == (vec{}) {
		still = want
	}
	return normal, still, next
}

// isSmoother reports whether the move a keeps more of what is wanted than b. An
// even choice, as at a corner met head on, goes to the left.
func isSmoother(a, b, want vec) bool {
	if gain := a.Sub(b).Dot(want); math.Abs(gain) > float64(flatAngle*want.Dot(want)) {
		return gain > 0
	}
	return want.Cross(a.Sub(b)) > float64(flatAngle*want.Dot(want))
}

// deflect returns what is still wanted after meeting a surface, and the move along it.
func (m *Mover) deflect(want, normal vec) (still, next vec) {
	up := m.req.Up
	along, side := normal.Left(), up.Left()
	rise, across := want.Dot(up), want.Dot(side)
	// Under a slanting Up, rounding leaves a trace of each in a move that has only the other.
	if math.Abs(across) <= float64(angleRounding*math.Abs(rise)) {
		across = 0
	} else if math.Abs(rise) <= float64(angleRounding*math.Abs(across)) {
		rise = 0
	}
	switch {
	case m.isFloor(normal):
		// The floor takes all of the fall, so that nothing creeps down a slope.
		return side.Scale(across).AddScaled(up, max(rise, 0)), along.Scale(across / along.Dot(side))
	case normal.Dot(up) > 0 && float64(across*normal.Dot(side)) < 0:
		// Pushing against a steep slope must not gain height.
		return want, along.Scale(rise / along.Dot(up))
	case math.Abs(want.Dot(along)) <= float64(angleRounding*want.Reach()):
		return want, vec{}
	}
	return want, along.Scale(want.Dot(along))
}

// isInTheWay reports whether a face is one of those that bring a move to its
// end: it opposes the move, or the slide along another face that does.
func (m *Mover) isInTheWay(f face, faces []face, want, heading vec) bool {
	if opposes(f.normal, heading) {
		return true
	}
	for _, other := range faces {
		if opposes(other.normal, want) {
			_, along := m.deflect(want, other.normal)
			if other == f || f.normal.Dot(along) < -float64(flatAngle*along.Reach()) {
				return true
			}
		}
	}
	return false
}

// meet notes that the body has run into the surface with the given normal, and
// reports whether that is a floor.
func (m *Mover) meet(faces []face, normal vec, spent float64, how manner) (floor bool) {
	floor = m.isFloor(normal)
	if how&reporting == 0 {
		return floor
	}
	r := &m.result
	if floor && len(r.Hits) == MaxHits {
		return true
	}
	f, _ := m.scene.broadest(faces, m.pos, func(f face) bool { return isSameSurface(f.normal, normal) })
	hit := f.hit(m.pos)
	hit.Fraction = spent
	switch {
	case floor:
	case m.isFloor(normal.Neg()):
		r.Ceiling, m.blocker = true, hit
	default:
		r.Wall, m.blocker = true, hit
	}
	known := slices.ContainsFunc(r.Hits, func(h Hit) bool { return h.Solid.Age == hit.Solid.Age && isSameSurface(h.Normal, hit.Normal) })
	if !known && len(r.Hits) < MaxHits {
		r.Hits = append(r.Hits, hit)
	}
	return floor
}

// isSameSurface reports whether two normals are those of sides that lie in one line.
func isSameSurface(a, b vec) bool { return a.Sub(b).Reach() <= flatAngle/1024 }
