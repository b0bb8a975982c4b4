package broad

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// Bounds returns a box around every item, and false if there is none.
func (x *Index) Bounds() (geom.Rect, bool) {
	box := nothing
	for _, t := range x.trees {
		box = box.Union(t.box)
	}
	return box, len(x.trees) > 0
}

// Overlap visits the items of the given groups whose boxes overlap box.
func (x *Index) Overlap(box geom.Rect, groups uint64, visit func(id uint32)) {
	for _, t := range x.trees {
		if t.box.Overlaps(box) {
			x.overlap(&x.nodes[t.root()], &box, groups, visit)
		}
	}
}

func (x *Index) overlap(n *node, box *geom.Rect, groups uint64, visit func(uint32)) {
	if n.has&groups == 0 {
		return
	}
	for mask := overlapBox(n, box); mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask) % width; n.level > 0 {
			x.overlap(&x.nodes[n.child[lane]], box, groups, visit)
		} else if x.holds(n, lane, groups) {
			visit(n.child[lane])
		}
	}
}

func (x *Index) holds(leaf *node, lane int, groups uint64) bool {
	return groups>>(leaf.group[lane]%Groups)&1 != 0 && x.isLive(leaf, lane)
}

// A search visits items roughly from the nearest on, as far as a limit that
// each visit may lower.
type search struct {
	slab
	point   geom.Vec // if toPoint, distance is measured from here and not along the slab
	toPoint bool
	groups  uint64
	last    arrival // within the limit
}

func (s *search) setLimit(limit float64) {
	s.limit, s.last = limit, min(arrivalAt(limit, width-1), never-1)
}

// Sweep visits the items that box may touch as it moves by delta, up to the
// fraction limit. Each visit returns the limit from then on.
func (x *Index) Sweep(box geom.Rect, delta geom.Vec, limit float64, groups uint64, visit func(id uint32) float64) {
	s := search{groups: groups}
	s.aim(box, delta, limit)
	x.searchAll(&s, visit)
}

// Near visits the items whose boxes lie within the distance limit of point.
// Each visit returns the limit from then on.
func (x *Index) Near(point geom.Vec, limit float64, groups uint64, visit func(id uint32) float64) {
	x.searchAll(&search{slab: slab{limit: limit}, point: point, toPoint: true, groups: groups}, visit)
}

func (x *Index) searchAll(s *search, visit func(uint32) float64) {
	s.setLimit(s.limit)
	for _, t := range x.trees {
		x.search(&x.nodes[t.root()], s, visit)
	}
}

func (x *Index) search(n *node, s *search, visit func(uint32) float64) {
	if n.has&s.groups == 0 {
		return
	}
	var lanes arrivals
	var next, after arrival
	if s.toPoint {
		next, after = distances(n, s.point, &lanes)
	} else {
		next, after = sweep(n, &s.slab, &lanes)
	}
	for ; next <= s.last; next, after = earliest(&lanes) {
		if lane := next.lane(); n.level > 0 {
			x.search(&x.nodes[n.child[lane]], s, visit)
		} else if x.holds(n, lane, s.groups) {
			s.setLimit(visit(n.child[lane]))
		}
		if after > s.last { // mostly the first visit is the last, and this spares a call
			return
		}
	}
}

// distances is sweep for a lower bound on the distance to each lane.
func distances(n *node, p geom.Vec, lanes *arrivals) (first, second arrival) {
	rounding := float64((math.Abs(p.X) + math.Abs(p.Y)) * 0x1p-42)
	for j := range width {
		lanes[j] = never
	}
	for j := range int(n.count) {
		gap := geom.Vec{X: max(n.minX[j]-p.X, p.X-n.maxX[j], 0), Y: max(n.minY[j]-p.Y, p.Y-n.maxY[j], 0)}
		lanes[j] = arrivalAt(max(0, float64(gap.Len()*(1-0x1p-42))-rounding), j)
	}
	return earliestGo(lanes)
}
