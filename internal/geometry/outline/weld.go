package outline

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Welded is [Boundary] for a ring that may cross itself by rounding alone, as one
// that touches itself does once it is turned. It makes those touches exact, and
// reports false if the ring still crosses.
func Welded(ring []vec) ([]Edge, bool) {
	w := newWelder(ring)
	joined := make([]vec, len(ring))
	for i, p := range ring {
		joined[i] = w.joined(p)
	}
	w = newWelder(joined)
	var welded []vec
	var sources []int32 // for each point of welded, the edge of the ring that goes on from it
	for _, e := range Path(joined) {
		for _, p := range append([]vec{e.From}, w.along(e.From, e.To)...) {
			welded, sources = append(welded, p), append(sources, e.Index)
		}
		if w.steps < 0 {
			return nil, false
		}
	}
	edges, err := Boundary(append(welded, joined[0]))
	for i := range edges {
		edges[i].Index = sources[edges[i].Index]
	}
	return edges, err == nil && len(edges) > 0
}

// A welder finds the points of a ring that lie within rounding of a point or an edge.
type welder struct {
	points    []vec
	tree      boxtree.Tree
	tolerance float64

	// steps is how many more nodes it may look at. A scribble has long edges that
	// pass near everything, and is refused before it takes time n².
	steps int
}

func newWelder(ring []vec) *welder {
	all := geom.Around(ring...)
	w := &welder{points: slices.Clone(ring), steps: 1<<20 + 256*len(ring)}
	w.tolerance = max(all.Reach()*0x1p-48, all.Max.Sub(all.Min).Reach()*0x1p-36)
	boxtree.Arrange(w.points, func(p vec) vec { return p })
	boxes := make([]geom.Rect, len(w.points))
	for i, p := range w.points {
		boxes[i] = geom.Around(p)
	}
	w.tree = boxtree.New(boxes)
	return w
}

// near visits the points under a node that lie within the tolerance of a segment.
func (w *welder) near(node int32, from, to vec, visit func(vec)) {
	n := &w.tree[node]
	half := n.Half.Add(vec{X: w.tolerance, Y: w.tolerance})
	normal := to.Sub(from).Unit().Left()
	aside, room := n.Mid.Sub(from).Dot(normal), half.Dot(normal.Abs())
	w.steps--
	switch {
	case w.steps < 0 || aside > room || aside < -room:
	case !geom.Around(from, to).Overlaps(geom.Rect{Min: n.Mid.Sub(half), Max: n.Mid.Add(half)}):
	case w.tree.IsLeaf(node):
		visit(w.points[n.First])
	default:
		left, right := w.tree.Children(node)
		w.near(left, from, to, visit)
		w.near(right, from, to, visit)
	}
}

// joined returns the one point that stands for all those near p.
func (w *welder) joined(p vec) vec {
	first := p
	w.near(0, p, p, func(q vec) {
		if convex.Compare(q, first) < 0 {
			first = q
		}
	})
	return first
}

// along returns the points that lie on an edge between its ends, in order.
func (w *welder) along(from, to vec) []vec {
	var found []vec
	dir := to.Sub(from)
	w.near(0, from, to, func(p vec) {
		if p.Sub(from).Dot(dir) > 0 && p.Sub(to).Dot(dir) < 0 {
			found = append(found, p)
		}
	})
	slices.SortFunc(found, func(p, q vec) int { return cmp.Compare(p.Sub(from).Dot(dir), q.Sub(from).Dot(dir)) })
	return found
}
