package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

const (
	// A convoy pushes in stages, each of about half the body's size, since the
	// body may slide off it on the way. A stage of any length misses nothing.
	maxStages = 16
	// stageTurn is the most that a solid turns in one stage, in radians.
	stageTurn = 1.0 / 16
	// maxShoves is how many times one stage looks for another face, or pushes again.
	maxShoves = 16
)

// listMotions lists, from the oldest, the swept solids whose paths cross the body at the given positions.
func (m *Mover) listMotions(positions geom.Rect) {
	m.motions.forget()
	m.motions = m.source.Moving(m.motions[:0], m.bodyAt(positions))
	if len(m.motions) > 1 {
		slices.SortFunc(m.motions, func(a, b Motion) int { return cmp.Compare(a.Age, b.Age) })
	}
}

// bodyAt returns a box around the body at all of the given positions.
func (m *Mover) bodyAt(positions geom.Rect) geom.Rect {
	return geom.Rect{Min: positions.Min.Add(m.body.box.Min), Max: positions.Max.Add(m.body.box.Max)}.Grow(m.scene.least)
}

// giveWay lets each convoy push the body once. A push may bring it into the path of another.
func (m *Mover) giveWay() {
	m.turns = m.turns[:0]
	for again := true; again; {
		before := m.pos
		m.listMotions(geom.Around(m.start, m.pos))
		for i := 0; i < len(m.motions) && m.pos == before; i++ {
			drift := m.driftOf(&m.motions[i])
			done := slices.ContainsFunc(m.turns, func(t turn) bool { return t.oneWay == drift.oneWay && m.moveAsOne(t.drift, drift) })
			if !done {
				m.turns = append(m.turns, turn{drift, m.isPushedBy(&m.motions[i], drift)})
			}
		}
		again = m.pos != before
		m.turns = slices.DeleteFunc(m.turns, func(t turn) bool { return !t.met })
	}
}

// A turn notes that a convoy has been taken through its motion, and whether it met the body.
type turn struct {
	drift
	met bool
}

// isPushedBy takes a convoy through its motion, and moves the body out of its
// way. It reports whether they met.
func (m *Mover) isPushedBy(leader *Motion, drift drift) (met bool) {
	c := &m.convoy
	c.m, c.leader, c.drift, c.fraction = m, leader, drift, 0
	// The body has been carried and pushed over the same time as the solids moved.
	moved := m.pos.Sub(m.start)
	travel := drift.shift.Sub(moved).Len()
	stages := max(1, math.Ceil(leader.turning()/stageTurn))
	if m.body.size > 0 {
		stages = max(stages, min(maxStages, math.Ceil(2*travel/m.body.size)))
	}
	m.pusher.open(m, c, m.body.pieces.List, travel/stages)
	m.pusher.cover(m.start)
	m.scene.adopt(m.pusher.tolerance)
	if drift.oneWay {
		m.noteDrops()
	}
	for i := 0.0; i < stages; i++ {
		from, to := m.pos.AddScaled(moved, i/stages-1), m.pos.AddScaled(moved, (i+1)/stages-1)
		p := m.findPush(from, to, (i+1)/stages)
		if p.normal == (vec{}) {
			continue
		}
		met = true
		if !m.yield(p) {
			break
		}
	}
	return met
}

// A push is what one stage of a convoy's motion asks of the body.
type push struct {
	lift   float64 // straight up, from a floor
	shove  vec     // the way that the convoy travels, from any other face
	normal vec     // of the last face; zero for no push
	age    uint64  // of the solid that has that face

	// The last part of the push.
	dir    vec
	length float64
}

// A stage is a part of a convoy's motion.
type stage struct {
	travel vec // of its point that comes to the body's centre
	turn   geom.Rot
}

// findPush moves the convoy on to a fraction of its motion, while the body goes
// from one position to another, and returns the push that keeps the body clear of it.
func (m *Mover) findPush(from, to vec, fraction float64) (p push) {
	s, c, up := &m.pusher, &m.convoy, m.req.Up
	// The convoy stands still in its own frame, and the body moves against its travel.
	before, after := c.leader.poseAt(c.fraction), c.leader.poseAt(fraction)
	goal := to.Add(m.shift(to.Add(m.body.centre), &after, &before))
	st := stage{travel: m.shift(goal.Add(m.body.centre), &before, &after), turn: geom.Identity}
	if after.Angle != before.Angle {
		st.turn = after.Rot.Mul(before.Rot.Inverse())
	}
	// A turn moves some points of the body by this much more than its centre.
	sweep := float64(float64(math.Abs(after.Angle-before.Angle)*2)*m.body.size) + s.least

	way := s.liftOff(from).Sub(from)
	from, goal = from.Add(way), goal.Add(way)
	worst := s.chooseOverlap(from, isDeeper)
	depth, outward := worst.depth, worst.normal
	switch {
	case c.drift.oneWay:
		from = from.AddScaled(up, s.hold(from, m.footing()))
		depth, _ = s.deepest(from, platforms)
		p = m.followPush(from, goal, st, sweep)
	case depth <= s.least:
		way = outward.Scale(depth)
		p = m.followPush(from.Add(way), goal.Add(way), st, sweep)
	case outward.Dot(goal.Sub(from)) < -s.least:
		p = m.followPush(from.AddScaled(outward, depth), goal, st, sweep+depth)
	case m.isCrushing(depth, outward, st.travel):
		c.fraction, s.region = fraction, nowhere
		return push{shove: st.travel, normal: st.travel.Unit(), age: c.leader.Age}
	}

	c.fraction, s.region = fraction, nowhere
	at := to.Add(p.shove).AddScaled(up, p.lift)
	switch {
	case c.drift.oneWay && depth <= s.skin && s.hold(at, sweep) > s.skin:
		// A turn has raised the platform more under one end of the foot than under its middle.
		p.lift, p.normal = p.lift+s.hold(at, sweep), up
	case p.normal != (vec{}):
		p.add(m, p.dir, s.correction(at, p.dir, p.length, sweep))
	}
	return p
}

// isCrushing reports whether the convoy has gone more than half way through a
// body that cannot give way to it, given the shortest way out of their overlap.
func (m *Mover) isCrushing(depth float64, outward, travel vec) bool {
	if travel.Len() <= m.scene.least || outward.Dot(travel.Unit()) > -0.5 && depth < m.body.width(outward)/2 {
		return false
	}
	s := &m.scene
	m.passConvoy(0)
	pinned := s.cast(m.pos, travel.Unit().Scale(m.footing()), everything).by != nil
	s.restore()
	return pinned
}

// followPush takes the body through the convoy's frame toward a goal. Each face
// that it meets there pushes it for as long as it runs along that face.
func (m *Mover) followPush(from, goal vec, st stage, slack float64) (p push) {
	s, up, rest := &m.pusher, m.req.Up, goal.Sub(from)
	most := rest.Len() + slack
	var length float64 // of the push, if the present face lasts
	for range maxShoves {
		delta := rest.AddScaled(st.turn.Undo(p.dir), length)
		end := s.cast(from, delta, everything)
		if end.by == nil || float64((1-end.fraction)*delta.Len()) <= s.skin {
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
	if depth, _ := s.deepest(at, solids); depth > s.skin {
		distance, _ := s.march(at, dir, 4*shortfall, nil)
		return distance
	}
	return -float64(length * s.cast(at, dir.Scale(-length), everything).fraction)
}
