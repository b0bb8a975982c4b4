package composite

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// An extent sums up the tiles under a node.
type extent struct {
	box      geom.Rect
	overhang vec     // how far any of them reaches past its cell
	reach    float64 // as in a Form
}

var noExtent = extent{box: geom.Rect{Min: vec{X: math.Inf(1), Y: math.Inf(1)}, Max: vec{X: math.Inf(-1), Y: math.Inf(-1)}}}

// add grows e to hold another extent. The tests seldom pass, which makes them
// several times cheaper than min and max.
func (e *extent) add(box geom.Rect, overhang vec, reach float64) {
	lower(&e.box.Min.X, box.Min.X)
	lower(&e.box.Min.Y, box.Min.Y)
	raise(&e.box.Max.X, box.Max.X)
	raise(&e.box.Max.Y, box.Max.Y)
	raise(&e.overhang.X, overhang.X)
	raise(&e.overhang.Y, overhang.Y)
	raise(&e.reach, reach)
}

func lower(x *float64, to float64) {
	if to < *x {
		*x = to
	}
}

func raise(x *float64, to float64) {
	if to > *x {
		*x = to
	}
}

// measure works out the extent of a node whose first cell is at x, y, from those
// of its children or tiles. It returns n, or nil if n is empty.
func (g *Grid) measure(n *node, x, y int) *node {
	e := noExtent
	if n.cells == nil {
		for _, child := range n.children.nodes {
			if child != nil {
				e.add(child.box, child.overhang, child.reach)
			}
		}
	} else {
		g.measureCells(n, x, y, &e)
	}
	if e == noExtent {
		return nil
	}
	n.extent = e
	return n
}

// A footprint is the columns and rows of a chunk that have a cell with one code.
type footprint struct {
	code  code
	lines uint32 // a bit for each column, and above those one for each row
}

// footprints is a small hash table, indexed by the low bits of the code.
type footprints [32]footprint

// cellLines has the lines of a footprint of one cell.
var cellLines = func() (lines [chunkCells]uint32) {
	for i := range lines {
		lines[i] = 1<<(i%chunkSide) | 1<<(chunkSide+i/chunkSide)
	}
	return lines
}()

// gather adds the cells from an index on. It stops at the first whose slot is taken by another code, and
// returns its index, or chunkCells if there is none.
func (all *footprints) gather(codes *[chunkCells]code, from int) int {
	for i := uint(from); i < chunkCells; i++ {
		s := &all[codes[i]%code(len(all))]
		if s.code != codes[i] {
			return int(i)
		}
		s.lines |= cellLines[i]
	}
	return chunkCells
}

// measureCells adds the tiles of a chunk to e. Of the cells that have the same
// tile, only the outermost columns and rows matter.
func (g *Grid) measureCells(chunk *node, x, y int, e *extent) {
	var all footprints
	codes := &chunk.cells.codes
	for i := all.gather(codes, 0); i < chunkCells; i = all.gather(codes, i) {
		s := &all[codes[i]%code(len(all))]
		g.measureFootprint(chunk, *s, x, y, e)
		*s = footprint{code: codes[i]}
	}
	for _, s := range &all {
		g.measureFootprint(chunk, s, x, y, e)
	}
}

func (g *Grid) measureFootprint(chunk *node, s footprint, x, y int, e *extent) {
	if s.code == 0 {
		return
	}
	t, cols, rows := g.decode(chunk, s.code), uint16(s.lines), uint16(s.lines>>chunkSide)
	from := g.centre(x+bits.TrailingZeros16(cols), y+bits.TrailingZeros16(rows))
	to := g.centre(x+bits.Len16(cols)-1, y+bits.Len16(rows)-1)
	span := vec{X: max(t.Box.Max.X, -t.Box.Min.X), Y: max(t.Box.Max.Y, -t.Box.Min.Y)}
	e.add(geom.Rect{Min: from.Add(t.Box.Min), Max: to.Add(t.Box.Max)}, span.Sub(g.Cell.Scale(0.5)), to.Reach()+t.Reach)
}
