package composite

import (
	"math"
	"sync"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/outline"
	"github.com/carom/carom/internal/geometry/surface"
)

// An Outline is the edges of a polygon or a chain.
type Outline struct {
	Hull      convex.Poly    // around all of it
	FillsHull bool           // it is a convex polygon
	edges     []surface.Edge // a line has one for each side
	parts     []int32        // the number that users know each edge by
	join      sync.Once      // works out the joints of the edges, at first use
	segments  []segment      // of a small outline

	// ring is the closed path of a polygon, with its first point again at the
	// end. Unlike edges, it has the slit of a keyhole.
	ring     []vec
	ringTree boxtree.Tree
}

// NewOutline returns the form of a list of edges. ring is the closed path around
// the solid area, or nil if there is none.
func NewOutline(edges []outline.Edge, ring []vec, hull convex.Poly) Form {
	o := &Outline{Hull: hull, edges: make([]surface.Edge, 0, len(edges)), parts: make([]int32, 0, len(edges)), ring: ring}
	boxes := make([]geom.Rect, 0, len(edges))
	add := func(e outline.Edge, from, to vec) {
		o.edges = append(o.edges, surface.Edge{From: from, To: to, Normal: vec{}.Add(to.Sub(from).Unit().Right()), Line: !e.Backed})
		o.parts, boxes = append(o.parts, e.Index), append(boxes, geom.Between(from, to))
	}
	for _, e := range edges {
		if add(e, e.From, e.To); !e.Backed {
			add(e, e.To, e.From)
		}
	}
	o.segments = segmentsOf(o.edges)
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

// joined returns the edges with their joints. They are then the outline's surface.
func (o *Outline) joined() []surface.Edge {
	o.join.Do(func() { surface.Join(o.edges) })
	return o.edges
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

// edgeAt returns the edge of a convex outline that faces most nearly along
// normal and, of several in one line, the one nearest to the point.
func (o *Outline) edgeAt(point, normal vec) int32 {
	const inLine = 0x1p-40
	best, bestFacing, bestAside := int32(0), math.Inf(-1), 0.0
	for i := range o.edges {
		e := &o.edges[i]
		facing := e.Normal.Dot(normal)
		if facing < bestFacing-inLine {
			continue
		}
		along := e.Along()
		aside := max(e.From.Sub(point).Dot(along), point.Sub(e.To).Dot(along))
		if facing > bestFacing+inLine || aside < bestAside {
			best, bestFacing, bestAside = o.parts[i], facing, aside
		}
	}
	return best
}
