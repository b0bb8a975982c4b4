package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
)

// buried returns how far a whole can go along dir while a point of it surely stays
// in the full cells of a grid in ground. It may stop once past limit. A search for
// the way out starts from there, and so skips a thousand tiles at the cost of a few.
func buried(p, ground *Instance, dir vec, limit float64) (length float64) {
	if !ground.HasParts() || p.HasParts() || p.Opaque() {
		return 0
	}
	at := pointAt(p.anchor())
	boxtree.Pairs(at.view(CompoundKind), ground.view(CompoundKind), &boxtree.Query{}, func(_, i int32) {
		if m := ground.member(i); m.Kind == GridKind && m.Grid.root != nil {
			length = max(length, m.Grid.fullRun(m.local(at.Pos), m.Rot.Undo(dir), limit))
		}
	})
	return length
}

// fullRun follows a ray through cells that their tiles fill, and returns how far it
// has come in the middle of its stretch through the last of them.
func (g *Grid) fullRun(from, dir vec, limit float64) (length float64) {
	col, row := math.Floor(from.X/g.Cell.X), math.Floor(from.Y/g.Cell.Y)
	if col < 0 || row < 0 || col >= float64(g.Cols) || row >= float64(g.Rows) {
		return 0
	}
	x, y := newStepper(int(col), from.X, dir.X, g.Cell.X), newStepper(int(row), from.Y, dir.Y, g.Cell.Y)
	for entered := 0.0; length <= limit && g.isFull(x.cell, y.cell); {
		first := &x
		if y.next < x.next {
			first = &y
		}
		length, entered = float64((entered+first.next)*0.5), first.next
		first.cell, first.next = first.cell+first.step, first.next+first.period
	}
	if length < 4*g.Cell.Reach() {
		return 0 // the plain search is as quick
	}
	return length
}

// A stepper counts the columns, or the rows, that a ray passes.
type stepper struct {
	cell, step   int
	next, period float64 // when it leaves this one, and how long each takes
}

func newStepper(cell int, from, speed, size float64) stepper {
	switch low := float64(float64(cell) * size); {
	case speed > 0:
		return stepper{cell, 1, (low + size - from) / speed, size / speed}
	case speed < 0:
		return stepper{cell, -1, (low - from) / speed, -size / speed}
	}
	return stepper{cell: cell, next: math.Inf(1)}
}

// isFull reports whether a cell has a tile that covers all of it.
func (g *Grid) isFull(x, y int) bool {
	if !g.Has(x, y) {
		return false
	}
	t, half := g.At(x, y), g.Cell.Scale(0.5)
	return t != nil && t.fillsBox && t.Box.Min.X <= -half.X && t.Box.Min.Y <= -half.Y && t.Box.Max.X >= half.X && t.Box.Max.Y >= half.Y
}
