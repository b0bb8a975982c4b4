package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

const (
	// The pushers push in stages, each of about half the body's size, since the
	// body may slide off them on the way. A stage of any length misses nothing.
	maxStages = 16
	// stageTurn is the most that a solid turns in one stage, in radians.
	stageTurn = 1.0 / 16
	// maxShoves is how many times one stage looks for another face, or pushes again.
	maxShoves = 16
)

// listMotions lists, from the oldest, the swept solids whose paths cross a box.
func (m *Mover) listMotions(box geom.Rect) {
	m.motions.forget()
	m.motions = m.source.Moving(m.motions[:0], box)
	if len(m.motions) > 1 {
		slices.SortFunc(m.motions, func(a, b Motion) int { return cmp.Compare(a.Age, b.Age) })
	}
}

// bodyAt returns a box around the body at all of the given positions.
func (m *Mover) bodyAt(positions geom.Rect) geom.Rect {
	return geom.Rect{Min: positions.Min.Add(m.body.box.Min), Max: positions.Max.Add(m.body.box.Max)}.Grow(m.scene.Least)
}

// giveWay lets each set of pushers push the body once. A push may bring it into the path of another.
func (m *Mover) giveWay(pos vec) vec {
	m.passes = m.passes[:0]
	for again := true; again; {
		before := pos
		m.listMotions(m.bodyAt(geom.Between(m.req.Body.Pos, pos)))
		for i := 0; i < len(m.motions) && pos == before; i++ {
			p := pass{drift: m.driftOf(&m.motions[i])}
			if !slices.ContainsFunc(m.passes, func(done pass) bool { return done.oneWay == p.oneWay && m.moveAsOne(done.drift, p.drift) }) {
				pos, p.met = m.pushBy(pos, &m.motions[i], p.drift)
				m.passes = append(m.passes, p)
			}
		}
		again = pos != before
		m.passes = slices.DeleteFunc(m.passes, func(p pass) bool { return !p.met })
	}
	return pos
}

// A pass notes that some pushers have been taken through their motion, and whether they met the body.
type pass struct {
	drift
	met bool
}

// pushBy takes a solid through its motion, with all that move as one with it, and
// moves the body out of their way. It reports whether they met.
func (m *Mover) pushBy(pos vec, leader *Motion, drift drift) (_ vec, met bool) {
	c := &m.pushers
	c.m, c.leader, c.drift, c.fraction = m, leader, drift, 0
	// The body has been carried and pushed over the same time as the solids moved.
	moved := pos.Sub(m.req.Body.Pos)
	travel := drift.shift.Sub(moved).Len()
	stages := max(1, math.Ceil(leader.turning()/stageTurn))
	if m.body.size > 0 {
		stages = max(stages, min(maxStages, math.Ceil(2*travel/m.body.size)))
	}
	m.pushing.open(m, c, &m.body.shape, travel/stages, m.scene.Tolerances)
	m.pushing.cover(m.req.Body.Pos)
	m.scene.adopt(m.pushing.Tolerances)
	if drift.oneWay {
		m.noteDrops(pos)
	}
	for i, ok := 0.0, true; i < stages && ok; i++ {
		from, to := pos.AddScaled(moved, i/stages-1), pos.AddScaled(moved, (i+1)/stages-1)
		if p := m.findPush(pos, from, to, (i+1)/stages); p.normal != (vec{}) {
			met = true
			pos, ok = m.yield(pos, p)
		}
	}
	return pos, met
}

// advance moves the pushers on to a fraction of their motion.
func (m *Mover) advance(fraction float64) {
	m.pushers.fraction, m.pushing.region, m.pushing.listed = fraction, nowhere, nowhere
}

// A push is what one stage of the pushers' motion asks of the body.
type push struct {
	lift   float64 // straight up, from a floor
	shove  vec     // the way that the pushers travel, from any other face
	normal vec     // of the last face; zero for no push
	age    uint64  // of the solid that has that face

	// The last part of the push.
	dir    vec
	length float64
}

// A stage is a part of the pushers' motion.
type stage struct {
	travel vec // of their point that comes to the body's centre
	turn   geom.Rot
}

// findPush moves the pushers on to a fraction of their motion, and returns the push that keeps the body
// clear of them. The body is at pos, and during this stage its carry takes it from one position to another.
func (m *Mover) findPush(pos, from, to vec, fraction float64) (p push) {
	s, c, up := &m.pushing, &m.pushers, m.req.Up
	// The pushers stand still in their own frame, and the body moves against their travel.
	before, after := c.leader.poseAt(c.fraction), c.leader.poseAt(fraction)
	goal := to.Add(m.shift(to.Add(m.body.centre), &after, &before))
	st := stage{travel: m.shift(goal.Add(m.body.centre), &before, &after), turn: geom.Identity}
	if after.Angle != before.Angle {
		st.turn = after.Rot.Mul(before.Rot.Inverse())
	}
	// A turn moves some points of the body by this much more than its centre.
	sweep := float64(float64(math.Abs(after.Angle-before.Angle)*2)*m.body.size) + s.Least

	var depth float64
	if c.drift.oneWay {
		from = from.AddScaled(up, s.hold(from, m.footing()))
		if s.isIn(from, &s.layers[1]) {
			depth = math.Inf(1)
		}
		p = m.followPush(from, goal, st, sweep)
	} else {
		way := m.wayOutOfPushers(from, st.travel)
		switch depth = way.Len(); {
		case depth <= s.Least:
			p = m.followPush(from.Add(way), goal.Add(way), st, sweep)
		case way.Unit().Dot(goal.Sub(from)) < -s.Least:
			p = m.followPush(from.Add(way), goal, st, sweep+depth)
		case m.isCrushing(pos, depth, way.Unit(), st.travel):
			m.advance(fraction)
			return push{shove: st.travel, normal: st.travel.Unit(), age: c.leader.Age}
		}
	}
	m.advance(fraction)
	at := to.Add(p.shove).AddScaled(up, p.lift)
	switch {
	case c.drift.oneWay && depth <= s.Skin && s.hold(at, sweep) > s.Skin:
		// A turn has raised the platform more under one end of the foot than under its middle.
		p.lift, p.normal = p.lift+s.hold(at, sweep), up
	case p.normal != (vec{}):
		p.add(m, p.dir, s.correction(at, p.dir, p.length, sweep))
	}
	return p
}

// wayOutOfPushers returns the shortest way out of the pushers for a body that starts a stage in them, and otherwise zero.
func (m *Mover) wayOutOfPushers(at, travel vec) vec {
	s := &m.pushing
	deepest, buried := s.deepest(at, solids), s.buried(at, &s.layers[0])
	if !buried && deepest.depth <= s.Least {
		return deepest.normal.Scale(deepest.depth)
	}
	if way, ok := m.search.run(s, at, float64(maxBurial*m.body.size)+travel.Len()+s.Least, anyWay); ok {
		return way
	}
	return travel.Unit().Scale(-float64(maxBurial*m.body.size) - 2*s.Least)
}

// isCrushing reports whether the pushers have gone more than half way through a
// body that cannot give way to them, given the shortest way out of their overlap.
func (m *Mover) isCrushing(pos vec, depth float64, outward, travel vec) bool {
	if travel.Len() <= m.scene.Least || outward.Dot(travel.Unit()) > -0.5 && depth < m.body.width(outward)/2 {
		return false
	}
	s := &m.scene
	m.passPushers(pos, 0)
	end := s.cast(pos, travel.Unit().Scale(m.footing()), everything)
	s.restore()
	return end.blocked()
}

// followPush takes the body through the pushers' frame toward a goal. Each face
// that it meets there pushes it for as long as it runs along that face.
func (m *Mover) followPush(from, goal vec, st stage, slack float64) (p push) {
	s, up, rest := &m.pushing, m.req.Up, goal.Sub(from)
	most := rest.Len() + slack
	var length float64 // of the push, if the present face lasts
	for range maxShoves {
		delta := rest.AddScaled(st.turn.Undo(p.dir), length)
		end := s.cast(from, delta, everything)
		if !end.blocked() || float64((1-end.fraction)*delta.Len()) <= s.Skin {
			break
		}
		p.add(m, p.dir, float64(length*end.fraction))
		from, rest = end.at, rest.Scale(1-end.fraction)
		faces := s.facesOf(end, delta, everything)
		f := faces[max(0, slices.IndexFunc(faces, func(f face) bool { return opposes(f.normal, delta) }))]
		short, way := -rest.Dot(f.normal), st.travel.Unit()
		p.normal, p.age = st.turn.Apply(f.normal), f.solid.Age
		switch {
		case short <= 0:
			// One face has pushed it against another, and between them they take it along.
			p.dir, length = st.turn.Apply(rest.Neg().Unit()), rest.Len()
			p.normal = p.dir
		case m.isFloor(p.normal):
			p.dir, length = up, short/p.normal.Dot(up)
		case float64(way.Dot(p.normal)*most) >= short:
			p.dir, length = way, short/way.Dot(p.normal)
		default:
			p.dir, length = p.normal, short // the body has been carried into its side
		}
	}
	p.add(m, p.dir, length)
	p.length = length
	return p
}

// add extends the push along a unit vector.
func (p *push) add(m *Mover, dir vec, distance float64) {
	if dir == m.req.Up {
		p.lift += distance
	} else {
		p.shove = p.shove.AddScaled(dir, distance)
	}
}

// correction returns how much farther along dir the body must go from a position
// to just touch the solid. A push treats the face as flat, endless and not
// turning, so it may have gone too far by all of its length, or fall a little short.
func (s *scene) correction(at, dir vec, length, shortfall float64) float64 {
	if !s.isFree(at) {
		if distance, ok := s.march(at, dir, 0, 4*shortfall); ok {
			return distance
		}
		// A small body may lie wholly behind the face. It comes back to it from beyond.
		far := 4 * shortfall
		if end := s.cast(at.AddScaled(dir, far), dir.Scale(-far), solids); end.blocked() {
			return float64(far * (1 - end.fraction))
		}
		return 0
	}
	return -float64(length * s.cast(at, dir.Scale(-length), everything).fraction)
}
