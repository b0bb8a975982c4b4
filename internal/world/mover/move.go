package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// maxBends is how many surfaces one move follows, as over a hill of small tiles.
const maxBends = 4096

// maxStalls is how many times in a row a move may turn without getting anywhere.
const maxStalls = 4

// A manner says what a move may do besides sliding.
type manner uint8

const (
	reporting manner = 1 << iota // what it runs into goes in the result
	counting                     // the hits give their fractions of it
	carried                      // its ground may be among the solids that it passes through
	climbing                     // it takes steps up to StepUp
	nudging                      // it steps aside by up to Nudge

	ownMove = reporting | counting
)

// move follows surfaces from a position until the wanted motion is spent or blocked, and reports whether it met a floor.
func (m *Mover) move(pos, want vec, how manner) (_ vec, landed bool) {
	s := &m.scene
	next, left, stalls := want, 1.0, 0
	for range maxBends {
		end := s.cast(pos, next, everything)
		stalls++
		if end.at.Sub(pos).Reach() > s.Skin {
			stalls = 0
		}
		pos = end.at
		if !end.blocked() || stalls > maxStalls {
			break
		}
		want, left = want.Scale(1-end.fraction), float64(left*(1-end.fraction))
		if aside, ok := m.slipPast(end, next.Scale(1-end.fraction)); ok {
			pos, next = aside, next.Scale(1-end.fraction)
			continue
		}
		heading, c := next, collision{at: pos, how: how}
		if how&counting != 0 {
			c.spent = 1 - left
		}
		c.faces = s.facesOf(end, heading, everything)
		if float64((1-end.fraction)*heading.Reach()) <= s.Skin {
			// The move ends just here, so it meets all that it heads into.
			return pos, m.meetAll(&c, func(f face) bool { return opposes(f.normal, heading) }) || landed
		}
		if m.hasWallAhead(c.faces, want, how) {
			if round, rest, share, ok := m.getRound(&c, want); ok {
				pos, want, next, left = round, rest, rest, float64(left*share)
				continue
			}
			// The attempt may have gathered again, which leaves the faces stale.
			if again := s.cast(pos, heading.Unit().Scale(s.Least), everything); again.blocked() {
				again.at = pos
				c.faces = s.facesOf(again, heading, everything)
			} else {
				c.faces = s.facesAt(pos, everything)
			}
		}
		var normal vec
		if normal, want, next = m.follow(&c, want, heading); normal == (vec{}) {
			return pos, m.meetAll(&c, func(f face) bool { return m.isInTheWay(f, c.faces, want, heading) }) || landed
		}
		if landed = m.meet(&c, normal) || landed; next == (vec{}) {
			break // a floor has taken all of the move
		}
	}
	return pos, landed
}

// A collision is a place where a move has run into some faces.
type collision struct {
	at    vec
	faces []face
	spent float64 // the share of the move, if it is counting
	how   manner
}

// meetAll meets the faces that pass a test, and reports whether one is a floor.
func (m *Mover) meetAll(c *collision, test func(face) bool) (landed bool) {
	for _, f := range c.faces {
		if test(f) {
			landed = m.meet(c, f.normal) || landed
		}
	}
	return landed
}

// hasWallAhead reports whether there is a face that the body might step onto, or be nudged past.
func (m *Mover) hasWallAhead(faces []face, want vec, how manner) bool {
	if how&climbing != 0 {
		want = m.across(want)
	} else if how&nudging == 0 || m.req.Nudge == 0 || want.Reach() <= m.scene.Least {
		return false
	}
	return slices.ContainsFunc(faces, func(f face) bool { return m.isWallAhead(f, want) })
}

func (m *Mover) isWallAhead(f face, want vec) bool {
	return !m.isFloor(f.normal) && opposes(f.normal, want)
}

// getRound tries to step onto a wall or to nudge the body past it. It returns where the
// body then is, what is still wanted, and what share of the move that is.
func (m *Mover) getRound(c *collision, want vec) (pos, rest vec, share float64, ok bool) {
	if c.how&climbing == 0 {
		pos, share, ok = m.nudge(c.at, c.faces, want)
		return pos, want.Scale(share), share, ok
	}
	stride := m.across(want)
	pos, share, ok = m.climb(c.at, stride, c.how)
	return pos, stride.Scale(share), share, ok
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
func (m *Mover) follow(c *collision, want, heading vec) (normal, still, next vec) {
	faces := c.faces
	var best face
	still = want
	// If all that the body touches lies in one line, the next cast can tell whether it may move along that.
	oneSurface := !slices.ContainsFunc(faces, func(f face) bool { return f.normal != faces[0].normal })
	for _, f := range faces {
		if best.solid != nil && m.rank(f) > m.rank(best) {
			break
		}
		if !opposes(f.normal, want) && !opposes(f.normal, heading) || f.normal == normal {
			continue
		}
		rest, along := m.deflect(want, f.normal)
		resting := along == (vec{})
		if resting && !m.isFloor(f.normal) || !resting && !oneSurface && !m.scene.allows(c.at, along) {
			continue
		}
		if best.solid == nil || isSmoother(along, next, want) {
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
	if gain := a.Sub(b).Dot(want); math.Abs(gain) > float64(geom.Glancing*want.Dot(want)) {
		return gain > 0
	}
	return want.Cross(a.Sub(b)) > float64(geom.Glancing*want.Dot(want))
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
			if other == f || f.normal.Dot(along) < -float64(geom.Glancing*along.Reach()) {
				return true
			}
		}
	}
	return false
}

// meet notes that the body has run into the surface with the given normal, and
// reports whether that is a floor.
func (m *Mover) meet(c *collision, normal vec) (floor bool) {
	floor = m.isFloor(normal)
	r := &m.result
	if c.how&reporting == 0 || floor && len(r.Hits) == MaxHits {
		return floor
	}
	f, _ := m.scene.broadest(c.faces, c.at, func(f face) bool { return geom.SameDirection(f.normal, normal) })
	switch {
	case floor:
	case m.isFloor(normal.Neg()):
		r.Ceiling, m.blocker = true, Hit{Solid: *f.solid, Normal: f.normal}
	default:
		r.Wall, m.blocker = true, Hit{Solid: *f.solid, Normal: f.normal}
	}
	known := slices.ContainsFunc(r.Hits, func(h Hit) bool { return h.Solid.Age == f.solid.Age && geom.SameDirection(h.Normal, f.normal) })
	if !known && len(r.Hits) < MaxHits {
		point := f.Contact(c.at, f.normal)
		r.Hits = append(r.Hits, Hit{*f.solid, c.spent, point, f.normal, m.scene.layerOf(f.solid).group.PartAt(f.Solid, point, f.normal)})
	}
	return floor
}
