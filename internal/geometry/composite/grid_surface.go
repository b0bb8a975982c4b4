package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// notKept stands for the surface of a chunk that has round tiles, or too many edges to keep.
var notKept = new(surface.Chunk)

// appendEdges appends the exposed edges that a moving box may meet, all in the grid's
// coordinates. It reports false if some chunk on the way does not keep its edges.
func (g *Grid) appendEdges(list []Piece, box geom.Rect, delta vec) (_ []Piece, ok bool) {
	if g.root == nil {
		return list, true
	}
	ok = true
	take := func(chunk *node, x, y int, box geom.Rect) {
		edges := chunk.surface.Load()
		if edges == nil {
			// Queries on other goroutines may be doing the same. They all get the same edges.
			edges = g.buildSurface(chunk, x, y)
			chunk.surface.Store(edges)
		}
		list, ok = edges.Append(list, box), ok && edges != notKept
	}
	// Most boxes are small, and their chunks are quicker to look up than to walk to.
	way, over := box.Union(box.Shift(delta)), g.root.overhang
	from, to := way.Min.Sub(over), way.Max.Add(over)
	left, right, low, high := float64(from.X*g.perCell.X), float64(to.X*g.perCell.X), float64(from.Y*g.perCell.Y), float64(to.Y*g.perCell.Y)
	if right-left < chunkSide && high-low < chunkSide {
		if !way.Overlaps(g.root.box) {
			return list, true
		}
		for y := cellOf(low, g.Rows) &^ inChunk; y <= cellOf(high, g.Rows) && y >= 0; y += chunkSide {
			for x := cellOf(left, g.Cols) &^ inChunk; x <= cellOf(right, g.Cols) && x >= 0; x += chunkSide {
				if chunk := g.chunkAt(x, y); chunk != nil {
					take(chunk, x, y, way)
				}
			}
		}
		return list, ok
	}
	limit := 1.0
	w := newWalk(g, box, delta, &limit)
	w.cross(g.root, g.level, 0, 0, func(chunk *node, x, y int, in, out float64) {
		take(chunk, x, y, box.Shift(delta.Scale(in)).Union(box.Shift(delta.Scale(out))))
	}, nil)
	return list, ok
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

// buildSurface works out the surface of the tiles of a chunk, whose first cell is at x, y. It depends
// only on those and the tiles that touch them, and not on the edits that have led to this grid.
func (g *Grid) buildSurface(chunk *node, x, y int) *surface.Chunk {
	loan := chunkScratch.BorrowWarm()
	defer loan.Release()
	s, p, edges := &loan.Value, atOrigin(&Form{Kind: GridKind, Grid: g, Samples: g.samples}), 0
	s.solids, s.sides[0] = s.solids[:0], s.sides[0][:0]
	add := func(list []Piece, col, row int, t *Tile) []Piece {
		tile := p.tileAt(col, row, t)
		at, query := sweptBox(&tile, chunk.surroundings(), vec{})
		eachPiece(&at, &tile, &query, func(_, c Piece) {
			if list = append(list, c); c.IsEdge() {
				edges++
			} else {
				edges += len(c.V)
			}
		})
		return list
	}
	// The chunk's own tiles come first, but for those that can have no exposed edge.
	limit := 0.0
	w := newWalk(g, chunk.surroundings(), vec{}, &limit)
	w.cross(g.root, g.level, 0, 0, nil, func(col, row int, t *Tile) {
		switch {
		case edges > surface.MaxChunk:
			limit = -1
		case col&^inChunk == x && row&^inChunk == y && !g.isWalledIn(col, row):
			s.solids = add(s.solids, col, row, t)
		default:
			s.sides[0] = add(s.sides[0], col, row, t)
		}
	})
	own := len(s.solids)
	for i := range s.solids {
		if s.solids[i].Curved() {
			return notKept
		}
	}
	if edges > surface.MaxChunk {
		return notKept
	}
	s.solids, s.sides[1] = append(s.solids, s.sides[0]...), s.sides[1][:0]
	if own > 0 {
		s.sides[1] = surface.Merge(s.build(s.sides[1], &p, own, geom.Everywhere))
	}
	if len(s.sides[1]) > surface.MaxChunk {
		return notKept
	}
	corner := g.centre(x, y).Sub(g.Cell.Scale(0.5))
	return surface.NewChunk(s.sides[1], geom.Rect{Min: corner, Max: corner.AddScaled(g.Cell, chunkSide)})
}

// surroundings returns a box that every tile reaches into that touches one under n.
func (n *node) surroundings() geom.Rect {
	return n.box.Grow(geom.TolerancesOf(geom.Tolerance(vec{}, n.reach, vec{}, 0)).Least)
}

// isWalledIn reports whether a cell and its four neighbours each have a box that just fills it.
func (g *Grid) isWalledIn(x, y int) bool {
	fills := func(x, y int) bool {
		if !g.Has(x, y) {
			return false
		}
		t := g.At(x, y)
		return t != nil && t.isBox && t.Box.Max == g.Cell.Scale(0.5)
	}
	return fills(x, y) && fills(x-1, y) && fills(x+1, y) && fills(x, y-1) && fills(x, y+1)
}

// forgetAround returns n, or a copy of it in which the chunks that a changed tile's box touches have yet to work out their surfaces.
func forgetAround(n, except *node, box geom.Rect) *node {
	if n == nil || n == except || !n.surroundings().Overlaps(box) {
		return n
	}
	if n.cells != nil {
		return &node{extent: n.extent, cells: n.cells, own: n.own}
	}
	copied := n
	for i, child := range n.children.nodes {
		if renewed := forgetAround(child, except, box); renewed != child {
			if copied == n {
				copied = &node{extent: n.extent, children: new(*n.children)}
			}
			copied.children.put(i, renewed)
		}
	}
	return copied
}

// cellAround returns the cell that a point is more than a margin inside of. It reports
// false if there is none, or if the tiles of other cells may reach into it.
func (g *Grid) cellAround(point vec, margin float64) (x, y int, ok bool) {
	if g.root == nil || g.root.overhang.X > margin/2 || g.root.overhang.Y > margin/2 {
		return 0, 0, false
	}
	col, row := math.Floor((point.X-margin)*g.perCell.X), math.Floor((point.Y-margin)*g.perCell.Y)
	ok = (point.X+margin)*g.perCell.X < col+1 && (point.Y+margin)*g.perCell.Y < row+1
	if !ok || col < 0 || row < 0 || col >= float64(g.Cols) || row >= float64(g.Rows) {
		return 0, 0, false
	}
	return int(col), int(row), true
}

// isClear is a quick test that a point is in an empty cell. False says nothing.
func (g *Grid) isClear(point vec, margin float64) bool {
	x, y, ok := g.cellAround(point, margin)
	return ok && g.At(x, y) == nil
}

// partAt is the fast path of PartAt. It finds the cell just under a point of the surface, unless that is in doubt.
func (g *Grid) partAt(point, normal vec, depth float64) (part int32, ok bool) {
	x, y, ok := g.cellAround(point.AddScaled(normal, -depth), depth/64)
	return int32(y*g.Cols + x), ok && g.At(x, y) != nil
}

// GridIsClear is a quick test that a box is clear of a grid at a pose. False says nothing.
func (s *Scratch) GridIsClear(f *Form, pos vec, rot geom.Rot, box geom.Rect) bool {
	margin := geom.TolerancesOf(geom.Tolerance(pos, f.Reach, box.Min, box.Reach())).Margin
	local := localBox(pos, rot, box).Grow(margin)
	edges, kept := f.Grid.appendEdges(s.around[:0], local, vec{})
	s.around = edges
	return kept && len(edges) == 0 && (f.Grid.root == nil || !local.Overlaps(f.Grid.root.box) || f.Grid.isClear(local.Mid(), margin))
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
