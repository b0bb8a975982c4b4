package surface

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// vertices gives one number to all the ends of edges that only rounding keeps apart.
type vertices struct {
	pitch float64 // of the lattice that they are rounded to
	ids   map[vec]int32
}

func newVertices(pieces []Piece) vertices {
	magnitude := 0.0
	for i := range pieces {
		magnitude = max(magnitude, pieces[i].Magnitude())
	}
	tol := geom.TolerancesOf(geom.Tolerance(vec{}, magnitude, vec{}, 0))
	return vertices{tol.Margin, make(map[vec]int32, len(pieces))}
}

func (v *vertices) id(p vec) int32 {
	cell := vec{X: math.Round(p.X / v.pitch), Y: math.Round(p.Y / v.pitch)}
	if id, ok := v.ids[cell]; ok {
		return id
	}
	for i := range 9 {
		if id, ok := v.ids[cell.Add(vec{X: float64(i%3 - 1), Y: float64(i/3 - 1)})]; ok {
			return id
		}
	}
	v.ids[cell] = int32(len(v.ids))
	return v.ids[cell]
}

// Merge joins the edges that go on in one straight line, in the memory of the list.
func Merge(pieces []Piece) []Piece {
	isFlat := func(c *Piece, i int) bool { return c.IsEdge() && c.GoesOn(i) }
	// Two straight runs may pass through one point, as the two sides of a chain do.
	type start struct {
		vertex int32
		right  bool
	}
	ids, starts := newVertices(pieces), map[start]int{}
	key := func(c *Piece, i int) start { return start{ids.id(c.End(i)), c.Normal.X+float64(c.Normal.Y*0.1) > 0} }
	for i := range pieces {
		if c := &pieces[i]; isFlat(c, 0) {
			starts[key(c, 0)] = i
		}
	}
	merged := make([]bool, len(pieces))
	for i := range pieces {
		for c := &pieces[i]; !merged[i] && isFlat(c, 1); {
			k, ok := starts[key(c, 1)]
			next := &pieces[k]
			if !ok || k == i || merged[k] || next.Normal.Sub(c.Normal).Reach() > geom.Rounding || next.Line != c.Line {
				break
			}
			c.SetEnd(1, &next.Edge)
			merged[k] = true
			if c.Label != next.Label {
				c.Part = AnyPart
			}
		}
	}
	kept := pieces[:0]
	for i := range pieces {
		if !merged[i] {
			kept = append(kept, pieces[i])
		}
	}
	return kept
}

// Loops yields the closed outlines that the faces of a whole surface make, with the solid on
// their left and no point in the middle of a straight run. A loop never passes through a point twice.
func Loops(pieces []Piece, yield func(loop []vec) bool) {
	ids, leaving := newVertices(pieces), map[int32][]*Edge{}
	for i := range pieces {
		if c := &pieces[i]; c.IsFace() {
			from := ids.id(c.From)
			leaving[from] = append(leaving[from], &c.Edge)
		}
	}
	var walk []*Edge
	var loop []vec
	passed := map[int32]int{} // where in the walk each of its vertices is
	for first := range int32(len(ids.ids)) {
		walk = walk[:0]
		clear(passed)
		for at := first; len(leaving[at]) > 0; {
			choice := 0
			if len(walk) > 0 {
				choice = sharpestLeft(walk[len(walk)-1], leaving[at])
			}
			e := leaving[at][choice]
			leaving[at], passed[at], walk = slices.Delete(leaving[at], choice, choice+1), len(walk), append(walk, e)
			at = ids.id(e.To)
			start, closed := passed[at]
			if !closed {
				continue
			}
			loop = loop[:0]
			before := e
			for _, e := range walk[start:] {
				if delete(passed, ids.id(e.From)); e.Normal.Sub(before.Normal).Reach() > geom.Parallel {
					loop, before = append(loop, e.From), e
				}
			}
			if walk = walk[:start]; len(loop) > 2 && !yield(loop) {
				return
			}
		}
	}
}

// sharpestLeft chooses the edge to go on by at a pinch: the one that keeps to the same solid.
func sharpestLeft(from *Edge, choices []*Edge) (best int) {
	least := math.Inf(1)
	for i, e := range choices {
		a := arm{dir: e.Along()}
		if a.measure(from.Along().Neg(), from.Normal.Neg()); a.angle < least {
			best, least = i, a.angle
		}
	}
	return best
}
