package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

const (
	// A swept solid pushes in stages, each of about half the body's size, since
	// the body may slide off it on the way. A stage of any length misses nothing.
	maxStages = 16
	// stageTurn is the most that a solid turns in one stage, in radians.
	stageTurn = 1.0 / 16
	// maxShoves is how many times one stage looks for another face, or pushes again.
	maxShoves = 4
)

// listMotions lists, from the oldest, the swept solids whose paths cross the body at the given positions.
func (m *Mover) listMotions(positions geom.Rect) {
	box := geom.Rect{Min: positions.Min.Add(m.body.box.Min), Max: positions.Max.Add(m.body.box.Max)}
	for i := range m.motions {
		m.motions[i].At = nil
	}
	m.motions = m.source.Moving(m.motions[:0], box.Grow(m.scene.least))
	slices.SortFunc(m.motions, func(a, b Motion) int { return cmp.Compare(a.Age, b.Age) })
}

// giveWay lets each swept solid push the body once. A push may bring it into the path of another.
func (m *Mover) giveWay() {
	m.pushed = m.pushed[:0]
	for again := true; again; {
		before := m.pos
		m.listMotions(geom.Around(m.start, m.pos))
		for i := 0; i < len(m.motions) && m.pos == before; i++ {
			if mo := &m.motions[i]; !slices.Contains(m.pushed, mo.Age) && m.isPushedBy(mo) {
				m.pushed = append(m.pushed, mo.Age)
			}
		}
		again = m.pos != before
	}
}

// isPushedBy takes a solid through its motion, and moves the body out of its
// way. It reports whether they met.
func (m *Mover) isPushedBy(mo *Motion) (met bool) {
	// The body has been carried and pushed over the same time as the solid moved.
	moved := m.pos.Sub(m.start)
	m.posed = mo.poseAt(0)
	end := mo.poseAt(1)
	travel := m.shift(m.start.Add(m.body.centre), &m.posed, &end).Sub(moved).Len()
	stages := max(1, math.Ceil(mo.turning()/stageTurn))
	if m.body.size > 0 {
		stages = max(stages, min(maxStages, math.Ceil(2*travel/m.body.size)))
	}
	m.posedSolid = mo.Solid
	m.posedSolid.At = &m.posed
	m.pusher.open(m, m.body.pieces.List, bodyThickness, travel/stages)
	m.pusher.only, m.pusher.tolerance = &m.posedSolid, m.scene.tolerance
	if mo.OneWay {
		m.noteDrop(mo)
	}
	for stage := 0.0; stage < stages; stage++ {
		from, to := m.pos.AddScaled(moved, stage/stages-1), m.pos.AddScaled(moved, (stage+1)/stages-1)
		p := m.findPush(from, to, mo.poseAt((stage+1)/stages))
		if p.normal == (vec{}) {
			continue
		}
		met = true
		if !m.yield(mo, p) {
			break
		}
	}
	return met
}

// A push is what one stage of a solid's motion asks of the body.
type push struct {
	lift   float64 // straight up, from a floor
	shove  vec     // the way that the solid travels, from any other face
	normal vec     // of the last face; zero for no push
}

// findPush moves the solid on to its next pose, while the body goes from one
// position to another, and returns the push that keeps the body clear of it.
func (m *Mover) findPush(from, to vec, next narrow.Placed) (p push) {
	s, up := &m.pusher, m.req.Up
	// The solid stands still in its own frame, and the body moves against its travel.
	travel := m.shift(to.Add(m.body.centre), &next, &m.posed).Neg()
	goal := to.Sub(travel)
	sweep := float64(math.Abs(next.Angle-m.posed.Angle)*m.body.size*2) + s.least
	most := goal.Sub(from).Len() + sweep

	depth, outward := s.deepest(from, everything)
	switch {
	case depth <= s.skin:
	case m.posedSolid.OneWay:
		from = from.AddScaled(up, s.hold(from, m.footing()))
		depth, _ = s.deepest(from, platforms)
	case outward.Dot(travel) > 0:
		from, most = from.AddScaled(outward, depth), most+depth
	case outward.Dot(travel.Unit()) < -0.5 && m.isPinned(travel):
		// The solid has gone more than half way through a body that it is crushing.
		m.repose(next)
		return push{shove: travel, normal: travel.Unit()}
	default:
		m.repose(next)
		return push{}
	}

	var dir vec
	var last float64
	for range maxShoves {
		delta := goal.Sub(from)
		end := s.cast(from, delta, everything)
		if end.by == nil {
			break
		}
		faces := s.facesOf(end, delta, everything)
		normal := faces[max(0, slices.IndexFunc(faces, func(f face) bool { return opposes(f.normal, delta) }))].normal
		short := end.at.Sub(goal).Dot(normal)
		if short <= s.skin {
			break
		}
		p.normal = normal
		if m.isFloor(normal) {
			dir, last = up, short/normal.Dot(up)
		} else if dir = travel.Unit(); float64(dir.Dot(normal)*most) >= short {
			last = short / dir.Dot(normal)
		} else {
			dir, last = normal, short // the body has been carried into its side
		}
		p.add(m, dir, last)
		from, goal = end.at, goal.AddScaled(dir, last)
	}

	m.repose(next)
	at := to.Add(p.shove).AddScaled(up, p.lift)
	switch {
	case m.posedSolid.OneWay && depth <= s.skin && s.hold(at, sweep) > 0:
		// A turn has raised the platform more under one end of the foot than under its middle.
		p.lift, p.normal = p.lift+s.hold(at, sweep), up
	case p.normal != (vec{}):
		p.add(m, dir, s.correction(at, dir, last, sweep))
	}
	return p
}

// add extends the push along a unit vector, which is Up if its last face is a floor.
func (p *push) add(m *Mover, dir vec, distance float64) {
	if m.isFloor(p.normal) {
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
		distance, _, _ := s.march(at, dir, 4*shortfall)
		return distance
	}
	return -float64(length * s.cast(at, dir.Scale(-length), everything).fraction)
}

func (m *Mover) repose(pose narrow.Placed) { m.posed, m.pusher.region = pose, nowhere }

// isPinned reports whether another solid keeps the body from moving in a direction.
func (m *Mover) isPinned(dir vec) bool {
	s := &m.scene
	s.pass(&m.posedSolid)
	s.excuse(m.pos)
	pinned := s.cast(m.pos, dir.Unit().Scale(m.footing()), everything).by != nil
	s.restore()
	return pinned
}

// yield moves the body as a push asks, among the other solids, and reports whether it could.
func (m *Mover) yield(mo *Motion, p push) (ok bool) {
	s, up := &m.scene, m.req.Up
	if up != (vec{}) && !m.grounded {
		_, m.grounded = m.floorWithin(m.pos, 0)
	}
	s.pass(&mo.Solid)
	s.excuse(m.pos)
	defer s.restore()
	if mo.OneWay {
		return m.raise(p.lift)
	}
	goal := m.pos.Add(p.shove).AddScaled(up, p.lift)
	m.pos = s.cast(m.pos, up.Scale(p.lift), solids).at
	short := func() float64 { return goal.Sub(m.pos).Dot(p.normal) }
	// A wall that turns the body aside takes some of the push, so the rest is pushed again.
	for shove, i := p.shove, 0; shove != (vec{}) && i < maxShoves; i++ {
		before := short()
		m.move(shove, 0)
		gain := before - short()
		if short() <= s.skin || gain <= max(s.skin, shove.Dot(p.normal)/16) {
			break
		}
		shove = shove.Scale(short() / gain)
	}
	if !m.isFloor(p.normal) {
		m.blocker = Hit{Solid: mo.Solid, Normal: p.normal}
	}
	if short() > s.least {
		m.crushed, m.crusher = p.normal, mo.Solid
		return false
	}
	return true
}

// noteDrop lets a body go on dropping through a one-way platform that is
// sinking more slowly than it falls. The platform moves first, and would
// otherwise be under its feet again.
func (m *Mover) noteDrop(mo *Motion) {
	s, up := &m.pusher, m.req.Up
	depth, normal := s.deepest(m.start, platforms)
	sinking, falling := -mo.Path.Delta().Dot(up), -m.pos.Sub(m.start).Add(m.req.Delta).Dot(up)
	if depth > m.footing()+m.req.Carry.Len() && m.isFloor(normal) && depth <= sinking+s.skin && falling > sinking-depth {
		m.dropped = append(m.dropped, mo.Solid)
	}
}
