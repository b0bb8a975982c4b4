package broad

import (
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// An occupancy is a grid over a few boxes, the partners, which tells with one
// look that a small box is clear of them all. Rounding never makes it say so
// wrongly, since a greater coordinate never has a lower cell.
type occupancy struct {
	partners []geom.Rect

	bounds geom.Rect
	scale  geom.Vec
	small  geom.Vec // a little under a cell, so that a smaller box lies in two by two
	side   int      // a power of two
	// A cell is marked if a partner lies in it or in the next cell along
	// either axis, so that one look serves for a box over two cells by two.
	marked []bool
}

// add notes a partner, and reports false if there are now more than most.
func (o *occupancy) add(box geom.Rect, most int) bool {
	o.partners = grow.Append(o.partners, box)
	return len(o.partners) <= most
}

// mark marks the cells of the partners, on a grid that costs little beside looking
// up count boxes, and whose cells hold a box of their usual size.
// It reports false if they cover so much that few would be clear.
func (o *occupancy) mark(count int, usual geom.Vec) bool {
	o.bounds = nothing
	for _, box := range o.partners {
		o.bounds = o.bounds.Union(box)
	}
	for o.side = 16; o.side*o.side < count && o.side < 512; {
		o.side *= 2
	}
	size, cells := o.bounds.Max.Sub(o.bounds.Min), float64(o.side)-0.5
	o.scale = geom.Vec{X: 1 / max(size.X/cells, 1.02*usual.X, 1e-100), Y: 1 / max(size.Y/cells, 1.02*usual.Y, 1e-100)}
	o.small = geom.Vec{X: 0.99 / o.scale.X, Y: 0.99 / o.scale.Y}
	o.marked = grow.To(o.marked, o.side*o.side)
	clear(o.marked)
	budget := 2 * len(o.marked)
	for _, box := range o.partners {
		left, top := cell(box.Min, o.bounds.Min, o.scale)
		right, bottom := cell(box.Max, o.bounds.Min, o.scale)
		left, top = max(0, left-1), max(0, top-1)
		budget -= (right - left + 1) * (bottom - top + 1)
		if budget < 0 {
			return false
		}
		for y := top; y <= bottom; y++ {
			row := o.marked[y*o.side:][left : right+1]
			for x := range row {
				row[x] = true
			}
		}
	}
	return true
}

// cell returns the column and row of a point. For one far outside the bounds it may return any.
func cell(p, origin, scale geom.Vec) (x, y int) {
	return int((p.X - origin.X) * scale.X), int((p.Y - origin.Y) * scale.Y)
}

// occupancyBlock is the most boxes that near takes at once.
const occupancyBlock = 64

// near sets a bit for each box that may overlap a partner, or whose group is not deferrable.
func (o *occupancy) near(boxes []geom.Rect, groups []uint8, deferrable uint64) uint64 {
	if len(boxes) == occupancyBlock {
		return nearBlock(o, boxes, groups[:occupancyBlock], deferrable)
	}
	return nearGo(o, boxes, groups, deferrable)
}

// nearGo is near in plain Go. Its AVX2 twin takes a whole block, and gains a
// twentieth of a step of bullets. Neither branches on a mark, which could not be predicted.
func nearGo(o *occupancy, boxes []geom.Rect, groups []uint8, deferrable uint64) (mask uint64) {
	origin, scale, small, side, marked := o.bounds.Min, o.scale, o.small, uint(o.side), o.marked
	groups = groups[:len(boxes)]
	for i := range boxes {
		box, near := &boxes[i], uint64(1)
		left, top := cell(box.Min, origin, scale)
		switch {
		case deferrable&(1<<(groups[i]%Groups)) == 0:
		case !(uint(left|top) < side && box.Max.X-box.Min.X < small.X && box.Max.Y-box.Min.Y < small.Y):
			near = bit(box.Overlaps(o.bounds))
		default:
			near = bit(marked[uint(top)*side+uint(left)])
		}
		mask |= near << (i & (occupancyBlock - 1))
	}
	return mask
}
