package mover

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/narrow"
)

// maxBurial is how many times its own size a body may be under the surface, and still get out.
const maxBurial = 16

// maxExits is how many surfaces a search for the way out keeps track of.
const maxExits = 48

// escape finds the way out for a body that is in several solids, or deep in one.
//
// The body's centre decides which surface it belongs at: the nearest one. The
// body may go as far as it takes to clear that surface, or shift around it by
// half its size. Anything farther would be a way through or round the solid
// that blocks the shortest one, and the body is Stuck instead.
func (m *Mover) escape(depth float64) (way vec, freed, mobile bool) {
	s, centre := &m.scene, m.pos.Add(m.body.centre)
	s.margin, s.region = m.body.size, nowhere
	m.dot.margin, m.dot.region = 0, nowhere // a point meets few of the tiles around it
	var surface vec                         // from the centre
	if !m.dot.isFree(centre) {
		var ok bool
		if surface, ok = m.surfaceNear(centre); !ok {
			return vec{}, false, false
		}
		back := surface.Unit().Neg()
		depth = surface.Len() + m.body.reach(back) - m.body.centre.Dot(back)
	}
	up := m.upOrAny()
	side := up.Left()
	room := vec{X: m.room(side), Y: m.room(up)}
	search := search{scene: s, from: m.pos, refused: math.Inf(1), length: max(depth, surface.Len()+room.Len()) + s.least}
	search.run(surface.Unit(), func(way vec) bool {
		shift := way.Sub(surface)
		near := math.Abs(shift.Dot(side)) <= room.X && math.Abs(shift.Dot(up)) <= room.Y && way.Dot(surface.Unit()) >= -s.skin
		return (near || way.Len() <= depth+s.least) && m.permits(way)
	})
	if search.found && search.refused <= search.length+s.skin {
		// Since there is a way out, a shorter one by another surface is better still.
		search.run(vec{}, m.permits)
	}
	return search.way, search.found, surface.Len() <= float64(m.body.size/2)+s.least
}

// room returns how far the body may shift along a unit vector to get out.
func (m *Mover) room(dir vec) float64 {
	width := m.body.width(dir)
	if width <= m.scene.least {
		width = m.body.size
	}
	return float64(width/2) + m.scene.least
}

// surfaceNear returns the shortest way out of the solids for a point in them. It
// looks ever farther, so that a large level is searched only nearby.
func (m *Mover) surfaceNear(point vec) (way vec, ok bool) {
	size := m.body.size
	if size <= m.scene.least {
		// A point has no size to go by, so the solids that it is in give one.
		for _, im := range m.dot.images {
			box := narrow.Bounds(im.solid.At)
			size = max(size, box.Max.Sub(box.Min).Reach())
		}
	}
	farthest := float64(maxBurial * size)
	for limit := max(m.body.size, farthest/4096, m.scene.least); ; limit *= 4 {
		search := search{scene: &m.dot, from: point, length: min(limit, farthest) + m.scene.least}
		search.run(vec{}, func(vec) bool { return true })
		if search.found || limit >= farthest {
			return search.way, search.found
		}
	}
}

// A search looks for the free position that is nearest to one in the solids.
//
// It marches out in a few directions. Each surface that it leaves by suggests
// more: straight through that surface, and to where it meets each of the others.
// Between flat faces, that finds the nearest position exactly.
type search struct {
	*scene
	from    vec
	way     vec
	length  float64 // of the way, or until there is one, the limit
	found   bool
	refused float64 // the length of the shortest way that has failed the test
	// marched is how many of the exits were found by marching, and so are real surfaces.
	marched int
	last    plane // that a march has come upon
}

// run searches, first along hint if that is not zero, for a way that passes the test.
func (e *search) run(hint vec, test func(way vec) bool) {
	m := e.m
	m.exits = m.exits[:0]
	up := m.upOrAny()
	side := up.Left()
	for _, dir := range [...]vec{hint, up, side, side.Neg(), up.Neg(), up.Add(side), up.Sub(side), side.Sub(up), side.Add(up).Neg()} {
		e.try(dir.Unit(), test)
	}
	e.noteNearby()
	for i := 0; i < len(m.exits); i++ {
		exit := m.exits[i]
		depth := -exit.height(e.from)
		if depth > 0 && depth <= e.length+e.least {
			e.try(exit.normal, test)
		}
		for _, other := range m.exits[:i] {
			if corner, ok := cornerOf(exit, other, e.from); ok && corner.Len() <= e.length+e.least {
				e.try(corner.Unit(), test)
			}
		}
	}
}

// try marches along a unit vector, and keeps the way if it is the best so far.
func (e *search) try(dir vec, test func(way vec) bool) {
	if dir == (vec{}) {
		return
	}
	// A way that is too long may still lead to a surface that is near enough.
	known := len(e.m.exits)
	distance, ok := e.march(e.from, dir, 1.5*e.length, e.note)
	if !ok {
		if e.isDot() { // all that a point has come upon is covered
			e.m.exits, e.marched = e.m.exits[:known], min(e.marched, known)
		}
		return
	}
	way := dir.Scale(distance)
	if distance > 0 {
		e.noteAlong(e.last, e.from.Add(way))
	}
	better := distance < e.length-e.skin || distance <= e.length+e.skin && (!e.found || e.isPreferred(way))
	if better && test(way) {
		e.way, e.length, e.found = way, distance, true
	} else if better {
		e.refused = min(e.refused, distance)
	}
}

// noteAlong follows a surface from a free position on it toward its nearest point, and
// notes the side that blocks the way there. The way out may lead to where the two meet.
func (e *search) noteAlong(surface plane, at vec) {
	tangent := surface.normal.Left()
	if end := e.cast(at, tangent.Scale(e.from.Sub(at).Dot(tangent)), solids); end.by != nil {
		_, normal := end.by.gap(end.at, math.Inf(1))
		e.note(end.by.planeAlong(normal))
	}
}

// isPreferred settles a tie with the best way so far: up, and then to the left.
func (e *search) isPreferred(way vec) bool {
	up, gain := e.m.upOrAny(), way.Sub(e.way)
	return gain.Dot(up) > e.least || gain.Dot(up) >= -e.least && gain.Dot(up.Left()) > e.least
}

// noteNearby notes the sides of the obstacles that the start is in, and the
// nearest side of those around it, along which the way may have to run.
func (e *search) noteNearby() {
	e.cover(e.from)
	for o := range e.near(e.region, solids) {
		gap, normal := o.gap(e.from, math.Inf(1))
		if gap < e.length {
			e.noteDeepest(o.planeAlong(normal))
		}
		for i := 0; gap < -e.skin && len(o.planes) <= maxExits/3 && i < len(o.planes); i++ {
			e.noteDeepest(o.planes[i])
		}
	}
}

// noteDeepest notes a side of an obstacle, but of those that face one way only
// the one that reaches farthest: many small tiles would crowd out the real surfaces.
func (e *search) noteDeepest(p plane) {
	exits := e.m.exits
	if -p.height(e.from) > e.length+e.least {
		return
	}
	for i := e.marched; i < len(exits); i++ {
		if isSameSurface(exits[i].normal, p.normal) {
			exits[i].offset = max(exits[i].offset, p.offset)
			return
		}
	}
	if len(exits) < maxExits*2/3 {
		e.m.exits = append(exits, p)
	}
}

// note notes a side that a march has come upon.
func (e *search) note(p plane) {
	m := e.m
	e.last = p
	known := slices.ContainsFunc(m.exits, func(q plane) bool {
		return isSameSurface(p.normal, q.normal) && math.Abs(p.height(e.from)-q.height(e.from)) <= e.least
	})
	if !known && len(m.exits) < maxExits {
		m.exits = append(m.exits, p)
		e.marched = len(m.exits)
	}
}

// cornerOf is intersection, if that is the nearest position in front of both planes.
func cornerOf(a, b plane, from vec) (way vec, ok bool) {
	depthA, depthB, cos := -a.height(from), -b.height(from), a.normal.Dot(b.normal)
	if depthA <= float64(depthB*cos) || depthB <= float64(depthA*cos) {
		return vec{}, false
	}
	return intersection(a, b, from)
}
