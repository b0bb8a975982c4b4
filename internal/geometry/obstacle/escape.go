package obstacle

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// A Scene is a shape among solids.
type Scene interface {
	// Around returns a set with the obstacles within a distance of a position, or nil if they are too many.
	Around(at vec, distance float64) *Set
	// IsContained reports whether the shape overlaps a solid at a position that is in no obstacle: one
	// lies wholly inside the other. It leaves the last set as it is.
	IsContained(at vec) bool
	// Detour is for what is not in the set, but stops some ways, as a one-way platform does. If a way ends in such
	// a thing, it returns how far the end must go along a unit vector to leave it, and otherwise zero.
	Detour(way, dir vec) float64
	// Permits reports whether the shape may take a way to a free position.
	Permits(way vec) bool
}

// An Exit is a way out of an overlap.
type Exit struct {
	Way    vec
	Length float64
	// Normal is that of the surface that the shape lies against at the end. In a corner, it is the one more nearly along the way.
	Normal vec
}

// maxWork is how many obstacles a search may look at in all. Two large outlines
// can be tangled so that every step of every way meets thousands.
const maxWork = 1 << 19

// Escape returns the shortest way, of at most the length limit, from a position in the solids to a free
// one. That is the minimum translation vector, for shapes that need not be convex.
//
// The nearest free position lies on an open side of some obstacle. Escape takes those sides from the
// nearest on, and marches along each until no other obstacle is in the way. That finds corners exactly.
// It looks within the distance first, and triples that until it succeeds, so that a large level is searched only nearby.
func Escape(scene Scene, from vec, first, limit float64) (exit Exit, found bool) {
	e := search{scene: scene, from: from}
	for reach := min(first, limit); e.work < maxWork; reach = min(3*reach, limit) {
		if e.Set = scene.Around(from, slack*reach); e.Set == nil {
			break
		}
		e.best.Length = reach
		e.listSites()
		for i := 0; i < len(e.sites) && e.sites[i].distance <= e.best.Length+e.Skin && e.work < maxWork; i++ {
			if s := &e.sites[i]; e.try(s) && s.high-s.low > 2*e.Least {
				// At the very end of a site, a box can touch a hollow corner from within the solid. A
				// little farther on it crosses the corner's other face, and the march takes it out through that.
				s.low, s.high = s.low+e.Least, s.high-e.Least
				e.try(s)
			}
		}
		if e.found || reach >= limit {
			break
		}
	}
	if !e.found {
		return exit, false
	}
	at := from.Add(e.best.Way)
	for o := range e.At(at) {
		o.Touching(at, func(normal vec, _ bool) bool {
			turn := normal.Sub(e.best.Normal)
			if gain := turn.Dot(e.best.Way); gain > e.Margin || gain >= -e.Margin && e.winsTie(turn, geom.Glancing) {
				e.best.Normal = normal
			}
			return true
		})
	}
	return e.best, true
}

// A curve is searched along its tangents, and a way found on one gets shorter as it is brought back to the
// curve. slack is how much longer than the best so far such a way may be at first, and still be followed up.
const slack = 1.5

type search struct {
	*Set
	scene Scene
	from  vec
	best  Exit // until there is one, its Length is the limit
	found bool
	work  int
}

// A site is an open side of an obstacle or, for a curve, its tangent. It is measured from the start of the search.
type site struct {
	*Obstacle
	normal    vec
	depth     float64 // of the start, behind it
	low, high float64 // its ends, along the normal's left
	distance  float64
}

func (e *search) listSites() {
	e.sites = e.sites[:0]
	around := geom.Rect{Min: e.from, Max: e.from}.Grow(e.best.Length + e.Skin)
	for i := range e.list {
		o := &e.list[i]
		if !o.box.Overlaps(around) {
			continue
		}
		surface.EachFaceNormal(o.Solid, o.Part, func(normal vec) { e.addSite(o, normal) })
		if o.Solid.Curved() || o.Part.Curved() {
			if _, normal := o.ready().Gap(e.from, math.Inf(1)); o.curved && o.admits(normal) {
				e.addSite(o, normal)
			}
		}
	}
	e.work += len(e.list)
	slices.SortStableFunc(e.sites, func(a, b site) int { return cmp.Compare(a.distance, b.distance) })
}

func (e *search) addSite(o *Obstacle, normal vec) {
	if n := len(e.sites); n > 0 && e.sites[n-1].Obstacle == o && e.sites[n-1].normal == normal {
		return
	}
	if s := e.siteOf(o, normal); s.distance <= e.best.Length+e.Skin {
		e.sites = append(e.sites, s)
	}
}

func (e *search) siteOf(o *Obstacle, normal vec) site {
	from, to := o.side(normal)
	s := site{o, normal, -o.Height(e.from, normal), from.Sub(e.from).Dot(normal.Left()), to.Sub(e.from).Dot(normal.Left()), 0}
	s.distance = vec{X: s.depth, Y: s.start()}.Len()
	return s
}

// start returns the place on the site that is nearest to the start of the search.
func (s *site) start() float64 { return min(max(0, s.low), s.high) }

// try marches both ways along a site. It reports whether it could not start, because
// the shape is wholly inside a solid there and no obstacle tells how far to go.
func (e *search) try(s *site) (stuck bool) {
	for _, sign := range [2]float64{1, -1} {
		exit, blocked, ok := e.march(s, sign)
		// A tangent leaves its curve. So go on along the tangent at the place that it led to.
		for i := 0; ok && blocked && s.ready().curved && i < maxNewtonSteps/4; i++ {
			gap, normal := s.Gap(e.from.Add(exit.Way), math.Inf(1))
			if gap <= e.Crack || !s.admits(normal) {
				break
			}
			tangent := e.siteOf(s.Obstacle, normal)
			tangent.low, tangent.high = 0, 0
			closer, _, better := e.march(&tangent, sign)
			if !better || closer.Length >= exit.Length {
				break
			}
			exit = closer
		}
		if inside := ok && e.offer(&exit); !blocked {
			return inside
		}
	}
	return false
}

// march returns the first position along a site that is in no obstacle, and whether any was in the way.
func (e *search) march(s *site, sign float64) (exit Exit, blocked, ok bool) {
	tangent, place, limit := s.normal.Left(), s.start(), e.best.Length+e.Skin
	curved := s.Solid.Curved() || s.Part.Curved()
	if curved {
		limit *= slack
	}
	exit.Normal = s.normal
	for ; e.work < maxWork; e.work += 1 + len(e.Set.found) {
		exit.Way = s.normal.Scale(s.depth).AddScaled(tangent, place)
		exit.Length = exit.Way.Len()
		if !(exit.Length <= limit) || !curved && (place < s.low-e.Skin || place > s.high+e.Skin) {
			break
		}
		step, inside := e.Leave(e.from.Add(exit.Way), tangent.Scale(sign))
		if !inside {
			if step = e.scene.Detour(exit.Way, tangent.Scale(sign)); step == 0 {
				return exit, blocked, true
			}
		}
		place, blocked = place+float64(sign*step), true
	}
	return exit, blocked, false
}

// winsTie reports whether the first of two equally good vectors is preferred, given their difference.
// That is the upper one, or else the left, so that no result depends on the order of the obstacles.
func (e *search) winsTie(difference vec, margin float64) bool {
	rise := difference.Dot(e.Up)
	return rise > margin || rise >= -margin && difference.Dot(e.Up.Left()) > margin
}

// offer keeps an exit if it is the best so far.
// It reports whether the exit would have been, but leaves the shape inside a solid.
func (e *search) offer(exit *Exit) (inside bool) {
	if exit.Length > e.best.Length+e.Skin {
		return false
	}
	if e.found && exit.Length >= e.best.Length-e.Skin {
		apart := exit.Way.Sub(e.best.Way)
		wins := e.winsTie(apart, e.Least)
		if apart.Reach() > e.Least && apart.Dot(apart) <= float64(4*e.Skin*exit.Length) {
			wins = exit.Length < e.best.Length // neighbours on one face are nearly as long, but are no tie
		}
		if !wins {
			return false
		}
	}
	if inside = e.scene.IsContained(e.from.Add(exit.Way)); !inside && e.scene.Permits(exit.Way) {
		e.best, e.found = *exit, true
	}
	return inside
}
