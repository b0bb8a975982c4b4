package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
)

// This file answers what a look at a few cells can tell, without their shapes.

// A block is the cells from one column and row up to others.
type block struct{ left, low, right, high int }

// cellsUnder returns the cells whose tiles may reach into a box. The grid must have some tile.
func (g *Grid) cellsUnder(box geom.Rect) block {
	from, to := box.Min.Sub(g.root.overhang), box.Max.Add(g.root.overhang)
	return block{cellOf(from.X*g.perCell.X, g.Cols), cellOf(from.Y*g.perCell.Y, g.Rows), cellOf(to.X*g.perCell.X, g.Cols), cellOf(to.Y*g.perCell.Y, g.Rows)}
}

// cellOf returns the nearest of count columns or rows to a coordinate in cells.
func cellOf(at float64, count int) int {
	switch {
	case at >= float64(count):
		return count - 1
	case at > 0:
		return int(at)
	}
	return 0
}

// covers reports whether a point is in some cell.
func (g *Grid) covers(point vec) bool {
	return geom.Rect{Max: vec{X: float64(g.Cols) * g.Cell.X, Y: float64(g.Rows) * g.Cell.Y}}.Holds(point)
}

// isClear is a quick test that a box has only a few empty cells under it. False says nothing.
func (g *Grid) isClear(box geom.Rect) bool {
	if g.root == nil || !box.Overlaps(g.root.box) {
		return true
	}
	b := g.cellsUnder(box)
	if b.right-b.left+b.high-b.low > 6 {
		return false
	}
	for y := b.low; y <= b.high; y++ {
		for x := b.left; x <= b.right; x++ {
			if g.At(x, y) != nil {
				return false
			}
		}
	}
	return true
}

// partAt is the fast path of PartAt. It finds the cell just under a point of the surface, unless that is in doubt.
func (g *Grid) partAt(point, normal vec, depth float64) (part int32, ok bool) {
	if g.root == nil {
		return 0, false
	}
	b := g.cellsUnder(geom.Around(point.AddScaled(normal, -depth)).Grow(depth / 64))
	switch b.right - b.left + b.high - b.low {
	case 0:
		ok = g.At(b.left, b.low) != nil
	case 1: // on a seam, which belongs to the first
		ok = g.root.overhang == (vec{}) && g.isFull(b.left, b.low) && g.isFull(b.right, b.high)
	}
	return int32(b.low*g.Cols + b.left), ok
}

// GridIsClear is a quick test that a box is clear of a grid at a pose. False says nothing.
func (s *Scratch) GridIsClear(f *Form, pos vec, rot geom.Rot, box geom.Rect) bool {
	margin := geom.TolerancesOf(geom.Tolerance(pos, f.Reach, box.Min, box.Reach())).Margin
	return f.Grid.isClear(localBox(pos, rot, box).Grow(margin))
}

// localBox returns the box, in the coordinates of a pose, around one in the world.
func localBox(pos vec, rot geom.Rot, box geom.Rect) geom.Rect {
	if rot == geom.Identity {
		return box.Shift(pos.Neg())
	}
	around := boxtree.Leaf(box)
	mid, half := rot.Undo(around.Mid.Sub(pos)), rot.Span(around.Half)
	return geom.Rect{Min: mid.Sub(half), Max: mid.Add(half)}
}
