package broad

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geom"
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
	for _, t := range x.trees {
		x.search(&x.nodes[t.root()], s, visit)
	}
}

func (x *Index) search(n *node, s *search, visit func(uint32) float64) {
	if n.has&s.groups == 0 {
		return
	}
	var far [width]float64
	var mask uint64
	if s.toPoint {
		mask = distances(n, s.point, &far)
	} else {
		mask = sweep(n, &s.slab, &far)
	}
	for mask != 0 {
		lane := nearest(mask, &far)
		mask &^= 1 << lane
		switch {
		case far[lane] > s.limit:
			return
		case n.level > 0:
			x.search(&x.nodes[n.child[lane]], s, visit)
		case x.holds(n, lane, s.groups):
			s.limit = visit(n.child[lane])
		}
	}
}

func nearest(mask uint64, far *[width]float64) int {
	best := bits.TrailingZeros64(mask) % width
	for mask &= mask - 1; mask != 0; mask &= mask - 1 {
		if lane := bits.TrailingZeros64(mask) % width; far[lane] < far[best] {
			best = lane
		}
	}
	return best
}

// distances writes a lower bound on the distance to each lane in use, and returns their mask.
func distances(n *node, p geom.Vec, far *[width]float64) uint64 {
	rounding := float64((math.Abs(p.X) + math.Abs(p.Y)) * 0x1p-42)
	for j := range n.count {
		gap := geom.Vec{X: max(n.minX[j]-p.X, p.X-n.maxX[j], 0), Y: max(n.minY[j]-p.Y, p.Y-n.maxY[j], 0)}
		far[j] = float64(gap.Len()*(1-0x1p-42)) - rounding
	}
	return 1<<n.count - 1
}
