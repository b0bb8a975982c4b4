package composite

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// notKept stands for the surface of a chunk that has round tiles, or too many edges to keep.
var notKept = new(surface.Chunk)

var noEdges = new(surface.Chunk)

// appendEdges appends the exposed edges that a moving box may meet, all in the grid's
// coordinates. It reports false if some chunk on the way does not keep its edges.
func (g *Grid) appendEdges(list []Piece, box geom.Rect, delta vec) (_ []Piece, ok bool) {
	if g.root == nil {
		return list, true
	}
	ok = true
	take := func(chunk *node, x, y int, box geom.Rect) {
		edges := g.surfaceOf(chunk, x, y)
		list, ok = edges.Append(list, box), ok && edges != notKept
	}
	// Most boxes are small, and their chunks are quicker to look up than to walk to.
	way := box
	if delta != (vec{}) {
		way = box.Union(box.Shift(delta))
	}
	if !way.Overlaps(g.root.box) {
		return list, true
	}
	if b := g.cellsUnder(way); b.right-b.left <= chunkSide && b.high-b.low <= chunkSide {
		for y := b.low &^ inChunk; y <= b.high; y += chunkSide {
			for x := b.left &^ inChunk; x <= b.right; x += chunkSide {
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

// surfaceOf returns the surface that a chunk keeps, or notKept.
func (g *Grid) surfaceOf(chunk *node, x, y int) *surface.Chunk {
	edges := chunk.surface.Load()
	if edges == nil {
		// Queries on other goroutines may be doing the same. They all get the same edges.
		edges = g.buildSurface(chunk, x, y)
		chunk.surface.Store(edges)
	}
	return edges
}

// buildSurface works out the surface of the tiles of a chunk, whose first cell is at x, y. It depends
// only on those and the tiles that touch them, and not on the edits that have led to this grid.
func (g *Grid) buildSurface(chunk *node, x, y int) *surface.Chunk {
	if g.isSolidRock(x, y) {
		return noEdges
	}
	loan := chunkScratch.Borrow()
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
		s.sides[1] = s.merger.Merge(s.build(s.sides[1], &p, own, geom.Everywhere))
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
	return g.isFull(x, y) && g.isFull(x-1, y) && g.isFull(x+1, y) && g.isFull(x, y-1) && g.isFull(x, y+1)
}

// isSolidRock reports whether the chunk whose first cell is at x, y, and the ring of cells around it, are full.
func (g *Grid) isSolidRock(x, y int) bool {
	const side = chunkSide + 2
	for i := range side * side {
		if !g.isFull(x-1+i%side, y-1+i/side) {
			return false
		}
	}
	return true
}

// isFull reports whether a cell has a box that just fills it.
func (g *Grid) isFull(x, y int) bool {
	if !g.Has(x, y) {
		return false
	}
	t := g.At(x, y)
	return t != nil && t.isBox && t.Box.Max == g.Cell.Scale(0.5)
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
