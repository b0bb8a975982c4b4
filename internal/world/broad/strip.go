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

// overlapStrip visits the items below a node that overlap the part of box that lies in a strip.
func (x *Index) overlapStrip(nodes []node, n *node, box *geom.Rect, s *Strip, groups uint64, visit func(leaf *node, lane int)) {
	if n.has&groups == 0 {
		return
	}
	for mask := overlapBox(n, box); mask != 0; mask &= mask - 1 {
		switch lane := bits.TrailingZeros64(mask) % width; {
		case !s.crosses(n.box(lane)):
		case n.level > 0:
			x.overlapStrip(nodes, &nodes[n.child[lane]], box, s, groups, visit)
		case x.holds(n, lane, groups):
			visit(n, lane)
		}
	}
}

// isLarge reports whether a box covers a few leaves of the given width plus height, and is narrow neither way.
func isLarge(box *geom.Rect, leaf float64) bool {
	return box.Max.X-box.Min.X > 0.75*leaf && box.Max.Y-box.Min.Y > 0.75*leaf
}
