package broad

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// The box of a long, slanted thing, such as a beam or the path of a bullet,
// covers far more than the thing does. But such a thing lies along a diagonal
// of its box, so a narrow strip in that direction tells what it cannot touch.

// A Strip is the points whose dot product with Axis lies from Low to High.
type Strip struct {
	Axis      geom.Vec
	Low, High float64
}

// StripOf returns a narrow strip that holds a thing, along one of the diagonals
// of its box, and false if there is none. extent gives
// the least and the greatest dot product of the thing's points with a unit axis.
func StripOf(box geom.Rect, extent func(axis geom.Vec) (low, high float64)) (Strip, bool) {
	size := box.Max.Sub(box.Min)
	across := geom.Vec{X: size.Y, Y: size.X}.Unit()
	whole, rounding := size.Dot(across), float64(box.Reach()*0x1p-40)
	for _, axis := range [...]geom.Vec{across, {X: across.X, Y: -across.Y}} {
		if low, high := extent(axis); high-low < whole/4 {
			return Strip{axis, low - rounding, high + rounding}, true
		}
	}
	return Strip{}, false
}

// Shift returns s moved by d.
func (s Strip) Shift(d geom.Vec) Strip {
	along, rounding := s.Axis.Dot(d), float64(d.Reach()*0x1p-40)
	return Strip{s.Axis, s.Low + along - rounding, s.High + along + rounding}
}

// crosses reports whether s may share a point with a box.
func (s *Strip) crosses(box geom.Rect) bool {
	middle, half := s.Axis.Dot(box.Mid()), float64(s.Axis.Abs().Dot(box.Max.Sub(box.Min))*0.5)
	// A box may be far larger than the strip's own, and so round more coarsely.
	half += float64((half + math.Abs(box.Min.X) + math.Abs(box.Min.Y)) * 0x1p-46)
	return middle-half <= s.High && s.Low <= middle+half
}

// OverlapStrip is [Index.Overlap] for the part of box that lies in a strip.
func (x *Index) OverlapStrip(box geom.Rect, s Strip, groups uint64, visit func(id uint32)) {
	for t := range x.treesOf(groups) {
		x.overlapStrip(&x.nodes[t.root()], &box, &s, groups, func(leaf *node, lane int) { visit(leaf.child[lane]) })
	}
}

func (x *Index) overlapStrip(n *node, box *geom.Rect, s *Strip, groups uint64, visit func(leaf *node, lane int)) {
	if n.has&groups == 0 {
		return
	}
	for mask := overlapBox(n, box); mask != 0; mask &= mask - 1 {
		switch lane := bits.TrailingZeros64(mask) % width; {
		case !s.crosses(n.box(lane)):
		case n.level > 0:
			x.overlapStrip(&x.nodes[n.child[lane]], box, s, groups, visit)
		case x.holds(n, lane, groups):
			visit(n, lane)
		}
	}
}

// followStrips finishes the probes whose items are slanted and cover much of
// their target, and returns the others.
func (w *Walker) followStrips(block []probe) []probe {
	nodes, kept := w.x.nodes, 0
	for _, p := range block {
		if isLarge(nodes[p.lane/width].box(int(p.lane)), nodes[p.target].size) && w.followStrip(p) {
			continue
		}
		block[kept] = p
		kept++
	}
	return block[:kept]
}

// followStrip finds the pairs of a probe if its item has a strip, and reports whether it has.
func (w *Walker) followStrip(p probe) bool {
	leaf, lane := &w.x.nodes[p.lane/width], int(p.lane%width)
	id, box := leaf.child[lane], leaf.box(lane)
	s, ok := w.stripOf(id, box)
	if ok {
		w.x.overlapStrip(&w.x.nodes[p.target], &box, &s, w.x.wantsOf(p.lane), func(other *node, lane int) { w.add(id, other.child[lane]) })
	}
	return ok
}

// isLarge reports whether a box is, both ways, over half as large as a square node of the given size.
func isLarge(box geom.Rect, size float32) bool {
	half := float64(size) / 4
	return box.Max.X-box.Min.X > half && box.Max.Y-box.Min.Y > half
}

// A knownStrip is what a sink has said of an item. A large item is asked about
// for many nodes, and the extent of a shape of many parts takes long to find.
type knownStrip struct {
	Strip
	id        uint32
	asked, ok bool
}

func (w *Walker) stripOf(id uint32, box geom.Rect) (Strip, bool) {
	known := &w.strips[id%uint32(len(w.strips))]
	if !known.asked || known.id != id {
		known.id, known.asked = id, true
		known.Strip, known.ok = w.sink.Strip(id, box)
	}
	return known.Strip, known.ok
}
