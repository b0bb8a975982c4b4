package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
)

// eachTile visits the tiles of the grid p that the query may want, for the box
// around another shape that moves by delta.
func (p *Instance) eachTile(other *Instance, delta vec, query *boxtree.Query, visit func(Instance)) {
	g, box := p.Grid, &other.Tree[0]
	if g.root == nil {
		return
	}
	rot := p.Rot.Inverse().Mul(other.Rot)
	mid := rot.Apply(box.Mid).Add(p.local(other.Pos))
	half := rot.Span(box.Half.Add(query.Spread)).Add(vec{X: query.Margin, Y: query.Margin})
	place := func(x, y int, t *Tile) { visit(p.tileAt(x, y, t)) }
	if delta == (vec{}) && query.Limit > 0 {
		distance := func(r geom.Rect) float64 {
			low, high := r.Min.Sub(mid).Sub(half), mid.Sub(r.Max).Sub(half)
			return vec{X: max(0, low.X, high.X), Y: max(0, low.Y, high.Y)}.Len()
		}
		g.bestFirst(g.root, g.level, 0, 0, distance, &query.Limit, place)
		return
	}
	w := newWalk(g, geom.Rect{Min: mid.Sub(half), Max: mid.Add(half)}, p.Rot.Undo(delta), &query.Limit)
	w.cross(g.root, g.level, 0, 0, nil, place)
}

// tileAt returns a tile of the grid p at its pose in the world.
func (p *Instance) tileAt(x, y int, t *Tile) Instance {
	part := p.Part
	if part == Alone {
		part = int32(y*p.Grid.Cols + x)
	}
	return Instance{t.Form, t.Shape, p.Pos.Add(p.Rot.Apply(p.Grid.centre(x, y))), p.Rot, p.Angle, part, p.Member}
}

// An axis is one coordinate of a moving box, in a grid's coordinates.
type axis struct {
	low, high float64 // the box at time 0
	speed     float64
	pace      float64 // 1/speed, or 0 for a box that stands still
	cell      float64
	perCell   float64 // 1/cell
}

func newAxis(low, high, speed, cell, perCell float64) axis {
	a := axis{low: low, high: high, cell: cell, perCell: perCell}
	if math.Abs(speed) > geom.Tiny*geom.Tiny {
		a.speed, a.pace = speed, 1/speed
	}
	return a
}

// narrow shortens the times from in to out to those at which the box overlaps
// the span from low to high. If there are none, in comes after out.
func (a *axis) narrow(low, high, in, out float64) (float64, float64) {
	low, high = low-a.high, high-a.low
	if a.pace == 0 {
		if low > 0 || high < 0 {
			return 1, 0
		}
		return in, out
	}
	if a.pace < 0 {
		low, high = high, low
	}
	raise(&in, float64(low*a.pace))
	lower(&out, float64(high*a.pace))
	return in, out
}

// slots returns the children of a node, or the cells of a chunk, that the box passes along this axis between
// two times. There are count of them, each 1<<level cells wide, starting at the given cell, and their tiles may
// stick out by overhang. The result runs from first to just before end, in the order that the box meets them.
func (a *axis) slots(in, out, overhang float64, cell int, level uint, count int) (first, end, step int) {
	if a.pace < 0 {
		in, out = out, in
	}
	from := float64((a.low+float64(a.speed*in)-overhang)*a.perCell) - float64(cell)
	to := float64((a.high+float64(a.speed*out)+overhang)*a.perCell) - float64(cell)
	last := float64(int64(count)<<level - 1)
	if to < 0 || from > last+1 {
		return 0, 0, 1
	}
	raise(&from, 0)
	lower(&from, last)
	lower(&to, last)
	low, high := int(int64(from)>>level), int(int64(to)>>level)
	if a.pace < 0 {
		return high, low - 1, -1
	}
	return low, high + 1, 1
}

// A walk takes a box through a grid, from time 0 to the limit, which the visitor may lower.
type walk struct {
	grid  *Grid
	x, y  axis
	limit *float64
}

func newWalk(g *Grid, box geom.Rect, delta vec, limit *float64) walk {
	return walk{g, newAxis(box.Min.X, box.Max.X, delta.X, g.Cell.X, g.perCell.X), newAxis(box.Min.Y, box.Max.Y, delta.Y, g.Cell.Y, g.perCell.Y), limit}
}

// meets returns the times at which the moving box overlaps r.
func (w *walk) meets(r *geom.Rect) (in, out float64) {
	in, out = w.x.narrow(r.Min.X, r.Max.X, 0, *w.limit)
	return w.y.narrow(r.Min.Y, r.Max.Y, in, out)
}

// cross visits the tiles on the way through a node whose first cell is at x, y. If visitChunk is
// not nil, it visits the chunks in their place, with the times between which the box is in each.
// It goes row by row, and in each row looks only at the places that the box passes.
func (w *walk) cross(n *node, level uint, x, y int, visitChunk func(n *node, x, y int, in, out float64), visit func(x, y int, t *Tile)) {
	in, out := w.meets(&n.box)
	if in > out {
		return
	}
	if level == 0 && visitChunk != nil {
		visitChunk(n, x, y, in, out)
		return
	}
	side := branchSide
	if level == 0 {
		side = chunkSide
	}
	height := float64(float64(int64(1)<<level) * w.y.cell)
	for row, end, step := w.y.slots(in, out, n.overhang.Y, y, level, side); row != end; row += step {
		rowY := y + row<<level
		top := float64(float64(rowY) * w.y.cell)
		lower(&out, *w.limit)
		rowIn, rowOut := w.y.narrow(top-n.overhang.Y, top+height+n.overhang.Y, in, out)
		if rowIn > rowOut {
			continue
		}
		for col, end, step := w.x.slots(rowIn, rowOut, n.overhang.X, x, level, side); col != end; col += step {
			if level > 0 {
				if child := n.children.nodes[row*branchSide+col]; child != nil {
					w.cross(child, below(level), x+col<<level, rowY, visitChunk, visit)
				}
			} else if i := row*chunkSide + col; n.cells.codes[i] != 0 {
				w.offer(x+col, rowY, w.grid.tile(n, i), visit)
			}
		}
	}
}

func (w *walk) offer(x, y int, t *Tile, visit func(x, y int, t *Tile)) {
	box := t.Box.Shift(w.grid.centre(x, y))
	if in, out := w.meets(&box); in <= out {
		visit(x, y, t)
	}
}

// bestFirst visits the tiles under a node whose boxes score at most limit, which
// the visitor may lower. No box may score less than a box around it. The best
// child goes first, since what it finds rules out most of the others.
func (g *Grid) bestFirst(n *node, level uint, x, y int, score func(geom.Rect) float64, limit *float64, visit func(x, y int, t *Tile)) {
	var room [chunkCells]float64
	scores, best := room[:], 0
	if level > 0 {
		scores = room[:len(n.children.nodes)]
	}
	for i := range scores {
		scores[i] = math.Inf(1)
		if level > 0 && n.children.nodes[i] != nil {
			scores[i] = score(n.children.nodes[i].box)
		} else if level == 0 && n.cells.codes[i] != 0 {
			scores[i] = score(g.tile(n, i).Box.Shift(g.centre(x+i%chunkSide, y+i/chunkSide)))
		}
		if scores[i] < scores[best] {
			best = i
		}
	}
	for k := range scores {
		i := (best + k) % len(scores)
		switch {
		case scores[i] > *limit || math.IsInf(scores[i], 1):
		case level > 0:
			g.bestFirst(n.children.nodes[i], below(level), x+i%branchSide<<level, y+i/branchSide<<level, score, limit, visit)
		default:
			visit(x+i%chunkSide, y+i/chunkSide, g.tile(n, i))
		}
	}
}

// coverTiles returns the box around the grid p, given the box around each tile.
func (p *Instance) coverTiles(box func(tile Instance) geom.Rect) geom.Rect {
	g := p.Grid
	switch {
	case g.root == nil:
		return geom.Around(p.Pos)
	case p.Rot == geom.Identity:
		return g.root.box.Shift(p.Pos)
	}
	all := noExtent.box
	for _, dir := range [...]vec{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}} {
		// A score is minus how far a box reaches along dir, so the farthest comes first.
		local, limit := p.Rot.Undo(dir), math.Inf(1)
		score := func(r geom.Rect) float64 { return -r.Beyond(local) - p.Pos.Dot(dir) }
		g.bestFirst(g.root, g.level, 0, 0, score, &limit, func(x, y int, t *Tile) {
			all = all.Union(box(p.tileAt(x, y, t)))
			limit = -all.Beyond(dir)
		})
	}
	return all
}

// EachTile visits the filled cells of a grid, until visit returns false.
func (g *Grid) EachTile(visit func(x, y int, t *Tile) bool) {
	limit := 0.0
	if g.root != nil {
		g.bestFirst(g.root, g.level, 0, 0, func(geom.Rect) float64 { return 0 }, &limit, func(x, y int, t *Tile) {
			if !visit(x, y, t) {
				limit = -1
			}
		})
	}
}

// EachTileNear visits the tiles of the grid p whose boxes may touch another shape, until visit returns false.
func EachTileNear(p, other *Instance, visit func(tile Instance) bool) {
	query := boxtree.Query{Margin: tolerance(p, other).Skin}
	p.eachTile(other, vec{}, &query, func(tile Instance) {
		if !visit(tile) {
			query.Limit = -1
		}
	})
}
