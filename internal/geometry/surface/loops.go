package surface

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Tracer joins the faces of a whole surface into loops, and keeps its memory from one surface to the next.
type Tracer struct {
	corners vertices
	links   []link
	// For each corner: the first link that has yet to leave it, and where in the walk it is, plus one.
	leaving, passed []int32
	walk            []int32
	loop            []vec
}

// A link is a face, from one corner to another.
type link struct {
	normal   vec
	from, to int32
	next     int32 // another that leaves the same corner, or none
}

const none = -1

// Reset starts a surface whose coordinates are up to about a magnitude.
func (t *Tracer) Reset(magnitude float64) {
	t.corners.reset(geom.TolerancesOf(geom.Tolerance(vec{}, magnitude, vec{}, 0)).Margin)
	t.links = t.links[:0]
}

// Len returns the number of faces.
func (t *Tracer) Len() int { return len(t.links) }

// Add takes a face.
func (t *Tracer) Add(e *Edge) {
	if len(t.links) == cap(t.links) {
		t.links = slices.Grow(t.links, len(t.links)) // append would copy a long list many more times
	}
	t.links = append(t.links, link{normal: e.Normal, from: t.corners.id(e.From), to: t.corners.id(e.To)})
}

// Loops yields the closed outlines that the faces make, with the solid on their left and no point in the
// middle of a straight run. A loop never passes through a point twice. It reports whether the caller wants more.
func (t *Tracer) Loops(yield func(loop []vec) bool) bool {
	count := len(t.corners.points)
	t.leaving, t.passed = slices.Grow(t.leaving[:0], count)[:count], slices.Grow(t.passed[:0], count)[:count]
	t.tieLooseEnds()
	for i := range t.leaving {
		t.leaving[i] = none
	}
	for i := len(t.links) - 1; i >= 0; i-- {
		l := &t.links[i]
		l.next, t.leaving[l.from] = t.leaving[l.from], int32(i)
	}
	for first := range int32(count) {
		t.walk = t.walk[:0]
		for at := first; t.leaving[at] != none; {
			t.walk = append(t.walk, t.leave(at))
			t.passed[at] = int32(len(t.walk))
			at = t.links[t.walk[len(t.walk)-1]].to
			if start := t.passed[at]; start > 0 && len(t.cutLoop(start-1)) > 2 && !yield(t.loop) {
				return false
			}
		}
	}
	return true
}

// tieLooseEnds has as many links leave each corner as arrive there. Where two faces cross at a
// very small angle, rounding may put the end of one well away from the start of the other.
func (t *Tracer) tieLooseEnds() {
	surplus := t.passed // it ends as all zeros
	clear(surplus)
	for _, l := range t.links {
		surplus[l.from]++
		surplus[l.to]--
	}
	var near vertices
	for radius := 4 * t.corners.radius; slices.ContainsFunc(surplus, func(n int32) bool { return n != 0 }); radius *= 4 {
		near.reset(radius)
		starts := map[int32][]int32{}
		for corner, n := range surplus {
			for range n {
				id := near.id(t.corners.points[corner])
				starts[id] = append(starts[id], int32(corner))
			}
		}
		for i := range t.links {
			if l := &t.links[i]; surplus[l.to] < 0 {
				if id := near.id(t.corners.points[l.to]); len(starts[id]) > 0 {
					surplus[l.to]++
					l.to, starts[id] = starts[id][0], starts[id][1:]
					surplus[l.to]--
				}
			}
		}
	}
}

// leave takes the link by which the walk goes on from a corner. At a pinch, that is the one that keeps to the same solid.
func (t *Tracer) leave(corner int32) int32 {
	best := &t.leaving[corner]
	if len(t.walk) > 0 && t.links[*best].next != none {
		last, least := t.links[t.walk[len(t.walk)-1]].normal, math.Inf(1)
		for choice := best; *choice != none; choice = &t.links[*choice].next {
			a := arm{dir: t.links[*choice].normal.Left()}
			if a.measure(last.Right(), last.Neg()); a.angle < least {
				best, least = choice, a.angle
			}
		}
	}
	taken := *best
	*best = t.links[taken].next
	return taken
}

// cutLoop takes the end of the walk off it, and returns the corners at which that turns.
func (t *Tracer) cutLoop(start int32) []vec {
	loop, before := t.walk[start:], t.links[t.walk[len(t.walk)-1]].normal
	t.loop, t.walk = t.loop[:0], t.walk[:start]
	for _, i := range loop {
		l := &t.links[i]
		if t.passed[l.from] = 0; !geom.SameDirection(l.normal, before) {
			t.loop, before = append(t.loop, t.corners.points[l.from]), l.normal
		}
	}
	return t.loop
}
