package composite

import "github.com/carom/carom/internal/geometry/geom"

// widestScan is how many cells wide and high a box may be for scan. Over a
// larger one the walk is quicker, as it skips a whole empty branch at once.
const widestScan = 2 * chunkSide

// scan is the fast path of a walk for a small box that stands still, as around a character.
// It visits the same tiles until the limit is below zero, or else does nothing and reports false.
func (g *Grid) scan(box geom.Rect, limit *float64, visit func(x, y int, t *Tile)) bool {
	if !box.Overlaps(g.root.box) {
		return true
	}
	left, right, fits := cellRange(box.Min.X, box.Max.X, g.root.overhang.X, g.perCell.X, g.Cols)
	low, high, fitsToo := cellRange(box.Min.Y, box.Max.Y, g.root.overhang.Y, g.perCell.Y, g.Rows)
	if !fits || !fitsToo {
		return false
	}
	for fromY := low; fromY <= high; fromY = fromY | inChunk + 1 {
		for fromX := left; fromX <= right; fromX = fromX | inChunk + 1 {
			chunk, toX, toY := g.cellsAt(fromX, fromY), min(right, fromX|inChunk), min(high, fromY|inChunk)
			for y := fromY; y <= toY && chunk != &noCells; y++ {
				for x := fromX; x <= toX; x++ {
					if chunk.codes[cellIndex(x, y)] == 0 || *limit < 0 {
						continue
					}
					if t := g.tileIn(chunk, x, y); t.Box.Shift(g.centre(x, y)).Overlaps(box) {
						visit(x, y, t)
					}
				}
			}
		}
	}
	return true
}

// cellRange returns the first and the last of count cells whose tiles may reach between two coordinates.
func cellRange(from, to, overhang, perCell float64, count int) (first, last int, fits bool) {
	from, to = float64((from-overhang)*perCell)-blur, float64((to+overhang)*perCell)+blur
	if !(to-from <= widestScan) {
		return 0, 0, false
	}
	return int(max(0, int64(from))), int(min(int64(to), int64(count-1))), true
}
