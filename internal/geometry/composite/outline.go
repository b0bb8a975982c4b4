package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/outline"
)

// An Outline is the edges of a polygon or a chain.
type Outline struct {
	Hull      convex.Poly // around all of it
	FillsHull bool        // it is a convex polygon
	edges     []edge
	sketch    []stroke // of a small outline

	// ring is the closed path of a polygon, with its first point again at the
	// end. Unlike edges, it has the slit of a keyhole.
	ring     []vec
	ringTree boxtree.Tree
}

type edge struct {
	convex.Buffer
	index  int32
	backed bool
}

// NewOutline returns the form of a list of edges. ring is the closed path around
// the solid area, or nil if there is none.
func NewOutline(edges []outline.Edge, ring []vec, hull convex.Poly) Form {
	o := &Outline{Hull: hull, edges: make([]edge, len(edges)), ring: ring}
	boxes := make([]geom.Rect, len(edges))
	for i, e := range edges {
		o.edges[i].SetCapsule(e.From, e.To, 0)
		o.edges[i].index, o.edges[i].backed = e.Index, e.Backed && len(o.edges[i].V) == 2
		boxes[i] = geom.Around(e.From, e.To)
	}
	o.sketch = newSketch(o.edges)
	f := Form{Kind: OutlineKind, Outline: o, Tree: boxtree.New(boxes), Reach: hull.Reach, Radius: hull.Radius()}
	if ring != nil {
		boxes = boxes[:0]
		for i := 0; i < len(ring)-1; i += runLength {
			boxes = append(boxes, geom.Around(o.run(int32(i/runLength))...))
		}
		o.ringTree = boxtree.New(boxes)
	}
	return f
}

// AsOnePiece has queries treat an outline that fills its hull as that hull.
func (f *Form) AsOnePiece() { f.Kind, f.Convex = ConvexKind, &f.Outline.Hull }

// runLength is how many edges of the ring share a leaf of its tree.
const runLength = 8

func (o *Outline) run(i int32) []vec {
	return o.ring[i*runLength : min(int(i+1)*runLength+1, len(o.ring))]
}

// winding counts the edges under node i that cross the ray from p along +x,
// upward less downward.
func (o *Outline) winding(i int32, p vec, margin float64) int {
	n := &o.ringTree[i]
	to := n.Mid.Sub(p)
	switch {
	case math.Abs(to.Y) > n.Half.Y+margin || to.X < -n.Half.X-margin:
		return 0
	case to.X > n.Half.X+margin:
		// The path is all to the right, so only its two ends matter.
		last := o.run(n.Last)
		return rise(o.run(n.First)[0], last[len(last)-1], p.Y)
	case !o.ringTree.IsLeaf(i):
		left, right := o.ringTree.Children(i)
		return o.winding(left, p, margin) + o.winding(right, p, margin)
	}
	sum, run := 0, o.run(n.First)
	for k, b := range run[1:] {
		if way := rise(run[k], b, p.Y); way != 0 && geom.Orient(run[k], b, p) == way {
			sum += way
		}
	}
	return sum
}

// rise is +1 for a path from a to b that passes y going up, and -1 going down.
func rise(a, b vec, y float64) (way int) {
	if b.Y > y {
		way++
	}
	if a.Y > y {
		way--
	}
	return way
}

// encloses reports whether p is a whole with a ring around the point. A point on
// the ring may go either way.
func (p *Instance) encloses(point vec) bool {
	return p.isPolygon() && p.Outline.winding(0, p.local(point), float64(p.Reach*geom.Rounding)) != 0
}

// isPolygon reports whether p is a whole whose pieces are the edges of a ring.
func (p *Instance) isPolygon() bool {
	return p.Convex == nil && p.Outline != nil && p.Outline.ring != nil
}

// anchor returns some point of a whole.
func (p *Instance) anchor() vec {
	c := p.piece(0)
	return c.World(c.Inner())
}

// nested returns a point of one whole that is in the solid outline of another.
// For shapes whose pieces do not touch, that is the only way to overlap.
func nested(a, b *Instance, tol float64) (point vec, found bool) {
	if !a.HasParts() && !b.HasParts() {
		return nestedWholes(a, b)
	}
	eachWhole(a, b, &boxtree.Query{Margin: tol}, func(a, b Instance) {
		if !found {
			point, found = nestedWholes(&a, &b)
		}
	})
	return point, found
}

func nestedWholes(a, b *Instance) (point vec, found bool) {
	if a.Opaque() || b.Opaque() {
		return point, false
	}
	point = b.anchor()
	if a.encloses(point) {
		return point, true
	}
	point = a.anchor()
	return point, b.encloses(point)
}

// edgeAt returns the edge of a convex outline that faces most nearly along
// normal and, of several in one line, the one nearest to the point.
func (o *Outline) edgeAt(point, normal vec) int32 {
	const inLine = 0x1p-40
	best, bestFacing, bestAside := int32(0), math.Inf(-1), 0.0
	for i := range o.edges {
		e := &o.edges[i]
		if len(e.N) == 0 {
			continue
		}
		facing := e.N[0].Dot(normal)
		if facing < bestFacing-inLine {
			continue
		}
		along := e.N[0].Left()
		aside := max(e.V[0].Sub(point).Dot(along), point.Sub(e.V[1]).Dot(along))
		if facing > bestFacing+inLine || aside < bestAside {
			best, bestFacing, bestAside = e.index, facing, aside
		}
	}
	return best
}
