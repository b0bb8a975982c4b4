package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/obstacle"
	"github.com/carom/carom/internal/geometry/surface"
)

// maxBurial is how many times its own size a body may be under the surface, and still get out.
const maxBurial = 16

// recover takes the body out of any solid that it is in, or finds it Stuck. It
// reports false for a Stuck body whose centre is in a solid, which cannot move at all.
func (m *Mover) recover(pos vec) (_ vec, mobile bool) {
	s := &m.scene
	pos, freed, mobile := m.getOut(m.makeRoom(pos))
	m.result.Stuck = !freed
	// A body with no thickness lies in all that it is crushed against, and could slip between any two.
	if !mobile || !freed && m.body.thin && (m.crushed != (vec{}) || m.body.size <= s.Least) {
		return pos, false
	}
	for _, age := range m.dropped {
		s.pass(age)
	}
	if m.req.Up != (vec{}) {
		pos = m.standOnPlatforms(pos)
	}
	return pos, true
}

func (m *Mover) getOut(pos vec) (_ vec, freed, mobile bool) {
	s := &m.scene
	deepest, buried := s.deepest(pos, solids), s.buried(pos, &s.layers[0])
	if m.crushed != (vec{}) && !buried && deepest.depth <= s.Skin {
		return pos, false, true // the solid has gone right through it
	}
	if !buried && deepest.depth <= s.Least && (!m.body.thin || s.isFree(pos)) { // makeRoom has eased a thin body already
		return m.ease(pos, deepest), true, true
	}
	way, freed, mobile := m.escape(pos, deepest.depth)
	if !freed {
		return pos, false, mobile
	}
	if m.isFloor(way.Unit()) {
		// Out of a floor it goes straight up, so that it does not creep down a slope.
		if rise, ok := m.riseOut(pos, way); ok && m.permits(pos, m.req.Up.Scale(rise)) {
			way = m.req.Up.Scale(rise)
		}
	}
	if m.crushed != (vec{}) {
		if _, free := m.castAtLevel(pos, way); !free {
			return pos, false, mobile
		}
	}
	return pos.Add(way), true, true
}

// riseOut returns how far the body must go straight up to leave a floor, given the shortest way out of it.
func (m *Mover) riseOut(pos, way vec) (rise float64, ok bool) {
	s, up, length := &m.scene, m.req.Up, way.Len()
	most := length/m.req.Steepest.Cos + s.Least
	for _, start := range [2]float64{length, length / way.Unit().Dot(up)} {
		if rise, ok = s.march(pos, up, start, most); ok {
			return rise, true
		}
	}
	// A small body may still lie wholly under the surface. It comes down to that from above.
	end := s.cast(pos.AddScaled(up, most), up.Scale(length-most), solids)
	return end.at.Sub(pos).Dot(up), end.blocked() && s.isFree(end.at)
}

// ease takes the body out of an overlap that is too small to see. In a gap that it just fits, it stays as it is.
func (m *Mover) ease(pos vec, p penetration) vec {
	s := &m.scene
	if p.depth <= s.Skin/4 {
		return pos
	}
	if way := p.normal.Scale(p.depth); p.open && s.isFree(pos.Add(way)) && m.permits(pos, way) {
		return pos.Add(way)
	}
	if p.depth <= s.Skin {
		return pos
	}
	way, _ := m.search.run(s, pos, s.Least+float64(8*p.depth), permitted)
	return pos.Add(way)
}

// escape finds the way out for a body whose deepest penetration has the given depth.
//
// The body's centre decides which surface it belongs at: the nearest one. The
// body may go as far as it takes to clear that surface, or shift around it by
// half its size. Anything farther would be a way through or round the solid
// that blocks the shortest one, and the body is Stuck instead.
func (m *Mover) escape(pos vec, depth float64) (way vec, freed, mobile bool) {
	s, e, centre := &m.scene, &m.search, pos.Add(m.scene.shape.centre)
	var toSurface vec // from the centre
	if !m.probe.isFree(centre) {
		var ok bool
		if toSurface, ok = e.run(&m.probe, centre, float64(maxBurial*m.burialUnit())+s.Least, anyWay); !ok {
			return vec{}, false, false
		}
		back := toSurface.Unit().Neg()
		depth = toSurface.Len() + m.body.reach(back) - s.shape.centre.Dot(back)
	}
	up := m.upOrAny()
	e.toSurface, e.depth, e.room = toSurface, depth, vec{X: m.room(up.Left()), Y: m.room(up)}
	// Once a way is turned down, the next best could be at a seam, and depend on how the level is cut into solids.
	s.merger = &e.merger
	defer func() { s.merger = nil }()
	way, freed = e.run(s, pos, max(depth, toSurface.Len()+e.room.Len())+s.Least, nearSurface)
	if freed && e.refused {
		// Since there is a way out, a shorter one by another surface is better still.
		way, freed = e.run(s, pos, way.Len()+s.Least, permitted)
	}
	// A centre that is in a solid by less than can be seen counts as outside, but all of a sliver fits in that depth.
	return way, freed, toSurface == (vec{}) || !m.body.thin && toSurface.Len() <= s.Least
}

// burialUnit is the body's size or, for a point, that of the largest solid around it.
func (m *Mover) burialUnit() float64 {
	size := m.body.size
	for i := 0; m.body.size <= m.scene.Least && i < len(m.probe.solids); i++ {
		size = max(size, narrow.Bounds(m.probe.solids[i].At).Size().Reach())
	}
	return size
}

// room returns how far the body may shift along a unit vector to get out.
func (m *Mover) room(dir vec) float64 {
	width := m.body.width(dir)
	if width <= m.scene.Least {
		width = m.body.width(dir.Left())
	}
	return float64(width/2) + m.scene.Least
}

// A search is a scene as [obstacle.Escape] sees it.
type search struct {
	*scene
	from    vec
	rule    wayRule
	refused bool // it has turned down a way only for leading too far from the surface

	// For the rule nearSurface: the way from the centre to the surface, how far it takes to clear that,
	// and how far the body may shift around it, to the side and up.
	toSurface vec
	depth     float64
	room      vec

	merger surface.Merger
}

// A wayRule says which ways out a search takes.
type wayRule uint8

const (
	anyWay      wayRule = iota
	permitted           // those that [Mover.permits]
	nearSurface         // of those, the ones that keep near the surface that the body belongs at
)

// run returns the shortest way out of the solids of a scene that keeps to a rule, and is at most limit long.
func (e *search) run(s *scene, from vec, limit float64, rule wayRule) (way vec, ok bool) {
	e.scene, e.from, e.rule, e.refused = s, from, rule, false
	margin := s.margin
	exit, ok := obstacle.Escape(e, from, max(s.m.body.size/2, limit/4096, s.Least), limit)
	s.margin, s.region = margin, nowhere
	if !ok {
		return vec{}, false
	}
	return exit.Way, true
}

// Around implements [obstacle.Scene].
func (e *search) Around(at vec, distance float64) *obstacle.Set {
	e.margin = distance
	e.gather(at, vec{})
	e.layers[0].Up = e.m.upOrAny()
	if e.rule == nearSurface && e.toSurface == (vec{}) {
		e.depth = max(e.depth, e.deepest(at, solids).depth) // a face can be deeper in the body than any of its tiles
	}
	return &e.layers[0].Set
}

// IsContained implements [obstacle.Scene].
func (e *search) IsContained(at vec) bool { return e.buried(at, &e.layers[0]) }

// Detour implements [obstacle.Scene]. It lets a body ride up a one-way ramp on its way out of a wall.
func (e *search) Detour(way, dir vec) (distance float64) {
	if e.rule == anyWay {
		return 0
	}
	at, length := e.from.Add(way), way.Len()
	for b := range e.at(at, platforms) {
		// It goes by the same measure as permits.
		if fraction, stops := e.stops(b, e.from, way, length, platforms); stops && float64((1-fraction)*length) > e.Least && b.Contains(at) {
			step, _ := b.Leave(at, dir)
			distance = max(distance, step, e.Margin)
		}
	}
	return distance
}

// Permits implements [obstacle.Scene].
func (e *search) Permits(way vec) bool {
	if e.rule == nearSurface && way.Len() > e.depth+e.Least {
		up, shift := e.m.upOrAny(), way.Sub(e.toSurface)
		if math.Abs(shift.Dot(up.Left())) > e.room.X || math.Abs(shift.Dot(up)) > e.room.Y || way.Dot(e.toSurface.Unit()) < -e.Skin {
			e.refused = true
			return false
		}
	}
	return e.rule == anyWay || e.m.permits(e.from, way)
}

// permits reports whether the body may take a way from a position to a free one. From a solid that is
// crushing it, it may only slip aside: by at most half its size, and not against the push. It may not go down
// through a one-way platform. Its centre may leave the solid that it is in, but may enter none.
func (m *Mover) permits(from, way vec) bool {
	s, probe, length := &m.scene, &m.probe, way.Len()
	if m.crushed != (vec{}) && (way.Dot(m.crushed) < -s.Least || length > m.room(way.Unit())) {
		return false
	}
	if float64((1-s.cast(from, way, platforms).fraction)*length) > s.Least {
		return false
	}
	if m.body.isConvex() && !m.body.thin && convex.Within(&m.body.parts[0].Body, m.body.centre.Add(way), 0) {
		return true // nothing fits between where it was and where it is
	}
	centre, unseen := from.Add(s.shape.centre), s.Least
	if m.body.thin {
		unseen = s.Crack // so short a way can take all of a sliver through a line
	}
	probe.coverMove(centre, way)
	for b := range probe.near(geom.Between(centre, centre.Add(way)), solids) {
		if m.body.thin && m.crossesFromBehind(b.Solid, centre, way) {
			return false
		}
		fraction, stops := b.Cast(centre, way, length)
		if !stops || float64((1-fraction)*length) <= unseen {
			continue
		}
		if edge := b.Solid; edge.IsEdge() {
			// An edge stops only what comes from the open. A centre that lies right on a line may leave by either side.
			if !edge.Line || edge.Height(centre) > s.Skin {
				return false
			}
		} else if before := centre.AddScaled(way, max(0, fraction-s.Least/length)); !probe.layers[0].Contains(before) && !probe.layers[0].group.ContainsStrictly(&m.scratch, before, probe.Tolerances) {
			return false // a round solid may be met from inside another, but this one is met from the open
		}
	}
	return true
}
