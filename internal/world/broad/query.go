package broad

import (
	"iter"
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// Bounds returns a box around every item of the groups, and false if it knows of none.
func (x *Index) Bounds(groups uint64) (geom.Rect, bool) {
	box := nothing
	for t := range x.treesOf(groups) {
		box = box.Union(t.box)
	}
	return box, box != nothing
}

// treesOf yields the trees that may have items of the groups.
func (x *Index) treesOf(groups uint64) iter.Seq[*tree] {
	return func(yield func(*tree) bool) {
		lazy := x.lazyTrees(groups)
		for i := range lazy {
			if !yield(&lazy[i]) {
				return
			}
		}
		for _, t := range x.trees {
			if !yield(t) {
				return
			}
		}
	}
}

// Overlap visits the items of the given groups whose boxes overlap box.
func (x *Index) Overlap(box geom.Rect, groups uint64, visit func(id uint32)) {
	for t := range x.treesOf(groups) {
		if t.box.Overlaps(box) {
			x.overlap(t.nodes, t.root(), &box, groups, visit)
		}
	}
}

func (x *Index) overlap(nodes []node, n *node, box *geom.Rect, groups uint64, visit func(uint32)) {
	if n.has&groups == 0 {
		return
	}
	for mask := overlapBox(n, box); mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask) % width; n.level > 0 {
			x.overlap(nodes, &nodes[n.child[lane]], box, groups, visit)
		} else if x.holds(n, lane, groups) {
			visit(n.child[lane])
		}
	}
}

// holds reports whether a lane of a leaf has a live item of one of the groups.
func (x *Index) holds(leaf *node, lane int, groups uint64) bool {
	return groups>>(leaf.group[lane]%Groups)&1 != 0 && x.isLive(leaf, lane)
}

// A nearestFirst is the state of a query that visits items roughly from the
// nearest on, as far as a limit that each visit may lower.
type nearestFirst struct {
	slab
	nodes  []node // of the tree that it is in
	groups uint64
	end    arrival // the earliest that is past the limit

	// If toPoint is set, lanes are ordered by their squared distance from point,
	// and not by when the slab reaches them.
	point   geom.Vec
	toPoint bool
}

// Stop is the limit that ends a walk at once. The walk reads the index no more.
const Stop = -1

func (s *nearestFirst) setLimit(limit float64) {
	if limit == Stop {
		s.end = 0
		return
	}
	if s.toPoint { // allow for the rounding of the exact distance, which the limit comes from
		limit += float64((limit + math.Abs(s.point.X) + math.Abs(s.point.Y)) * 0x1p-41)
		limit = float64(limit*limit) + 1e-300
	}
	s.limit, s.end = limit, min(arrivalAt(limit, width-1)+1, never)
}

// Sweep visits the items that box may touch as it moves by delta, up to the
// fraction limit. Each visit returns the limit from then on.
func (x *Index) Sweep(box geom.Rect, delta geom.Vec, limit float64, groups uint64, visit func(id uint32) float64) {
	s := nearestFirst{groups: groups}
	s.aim(box, delta, limit)
	x.visitTrees(&s, limit, visit)
}

// Near visits the items whose boxes lie within the distance limit of point.
// Each visit returns the limit from then on.
func (x *Index) Near(point geom.Vec, limit float64, groups uint64, visit func(id uint32) float64) {
	x.visitTrees(&nearestFirst{point: point, toPoint: true, groups: groups}, limit, visit)
}

func (x *Index) visitTrees(s *nearestFirst, limit float64, visit func(uint32) float64) {
	s.setLimit(limit)
	for t := range x.treesOf(s.groups) {
		if s.end == 0 {
			return
		}
		s.nodes = t.nodes
		x.visitNode(t.root(), s, visit)
	}
}

func (x *Index) visitNode(n *node, s *nearestFirst, visit func(uint32) float64) {
	if n.has&s.groups == 0 {
		return
	}
	var lanes arrivals
	var next, after arrival
	if s.toPoint {
		next, after = distances(n, &s.point, &lanes)
	} else {
		next, after = sweep(n, &s.slab, &lanes)
	}
	for ; next < s.end; next, after = earliest(&lanes) {
		if lane := next.lane(); n.level > 0 {
			x.visitNode(&s.nodes[n.child[lane]], s, visit)
		} else if x.holds(n, lane, s.groups) {
			s.setLimit(visit(n.child[lane]))
		}
		// The first visit mostly lowers the limit past all other lanes, and then
		// there is no need to work out their order.
		if after >= s.end {
			return
		}
	}
}
