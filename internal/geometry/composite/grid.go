package composite

import (
	"slices"
	"sync/atomic"

	"github.com/carom/carom/internal/base/digest"
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// A Grid is a rectangle of cells, each empty or holding a tile.
//
// It is a tree whose leaves are chunks of 16 by 16 cells, and whose other nodes
// have 4 by 4 children. A node with no tiles is nil. No node changes once the
// grid is built, so an edit copies one path and shares all the rest.
type Grid struct {
	Cols, Rows int
	Cell       vec // the size of a cell
	perCell    vec // one over that
	root       *node
	level      uint // a child of the root is 1<<level cells wide
	palette    *palette
	samples    []Instance // those of the Form
	uses       []int64    // how many cells have each of them
	box        [1]boxtree.Node
}

const (
	chunkBits, branchBits = 4, 2
	chunkSide, branchSide = 1 << chunkBits, 1 << branchBits
	chunkCells            = chunkSide * chunkSide
	inChunk               = chunkSide - 1 // the bits of a column or a row that count within its chunk
)

// A Tile is a shape compiled for the cells of a grid.
type Tile struct {
	Instance           // at the origin
	Box      geom.Rect // around it
	Content  digest.Digest
	isBox    bool // it is a built-in box, so that Box.Max is its half sizes
}

// NewTile returns the tile of a shape at the origin.
func NewTile(shape Instance, box geom.Rect, content digest.Digest) *Tile {
	shape.findFacets()
	return &Tile{Instance: shape, Box: box, Content: content, isBox: shape.Kind == ConvexKind && !shape.Custom && shape.Convex.IsBox()}
}

// digestAt returns what a tile, or nil, in a cell adds to the digest of its
// grid. That is a sum, so it does not depend on the order of edits.
func (t *Tile) digestAt(x, y int) digest.Digest {
	if t == nil {
		return 0
	}
	return t.Content.Uint(uint64(y)<<32 | uint64(x)).Member()
}

// A code names the tile of a cell. 0 is none, one below firstOwn is an index
// into the grid's palette, and the others count into the chunk's own tiles.
type code = uint16

const firstOwn = 1<<16 - chunkCells

type node struct {
	extent
	children *children
	cells    *cells                        // set in a chunk, in place of children
	surface  atomic.Pointer[surface.Chunk] // a chunk's surface, once a query has needed it
	own      []*Tile                       // a chunk's tiles that are not in the palette
}

// children are those of a node. What each points to is repeated here, so that
// finding a cell reads one line of memory for each level.
type children struct {
	nodes    [branchSide * branchSide]*node
	children [branchSide * branchSide]*children
	cells    [branchSide * branchSide]*cells
}

func (c *children) put(i int, n *node) {
	c.nodes[i], c.children[i], c.cells[i] = n, nil, nil
	if n != nil {
		c.children[i], c.cells[i] = n.children, n.cells
	}
}

// cells are those of a chunk.
type cells struct {
	lines [2][chunkSide]uint16 // a bit for each filled cell of each row, and of each column
	codes [chunkCells]code
}

func (c *cells) put(i int, to code) {
	x, y := i%chunkSide, i/chunkSide
	c.codes[i] = to
	c.lines[0][y] &^= 1 << x
	c.lines[1][x] &^= 1 << y
	if to != 0 {
		c.lines[0][y] |= 1 << x
		c.lines[1][x] |= 1 << y
	}
}

// below returns the level of the children of a node at the given level. A chunk is at level 0.
func below(level uint) uint {
	if level == chunkBits {
		return 0
	}
	return level - branchBits
}

func childIndex(x, y int, level uint) int {
	return y>>(level&63)&(branchSide-1)*branchSide + x>>(level&63)&(branchSide-1)
}

func cellIndex(x, y int) int { return y&inChunk*chunkSide + x&inChunk }

// Has reports whether a cell is within the grid.
func (g *Grid) Has(x, y int) bool { return x >= 0 && x < g.Cols && y >= 0 && y < g.Rows }

// At returns the tile of a cell within the grid, or nil.
func (g *Grid) At(x, y int) *Tile {
	if g.root == nil {
		return nil
	}
	return g.tileIn(g.cellsAt(x, y), x, y)
}

var noCells cells

// cellsAt returns the cells of the chunk around one that is under the root.
func (g *Grid) cellsAt(x, y int) *cells {
	c := g.root.children
	for level := g.level; level > chunkBits; level -= branchBits {
		if c = c.children[childIndex(x, y, level)]; c == nil {
			return &noCells
		}
	}
	if found := c.cells[childIndex(x, y, chunkBits)]; found != nil {
		return found
	}
	return &noCells
}

// tileIn is At, given the cells of the chunk.
func (g *Grid) tileIn(chunk *cells, x, y int) *Tile {
	if c := chunk.codes[cellIndex(x, y)]; c < firstOwn {
		return g.palette.tiles[c]
	}
	return g.tile(g.chunkAt(x, y), cellIndex(x, y))
}

// chunkAt returns the chunk around a cell that is under the root, or nil.
func (g *Grid) chunkAt(x, y int) *node {
	c := g.root.children
	for level := g.level; level > chunkBits; level -= branchBits {
		if c = c.children[childIndex(x, y, level)]; c == nil {
			return nil
		}
	}
	return c.nodes[childIndex(x, y, chunkBits)]
}

func (g *Grid) tile(chunk *node, i int) *Tile { return g.decode(chunk, chunk.cells.codes[i]) }

func (g *Grid) decode(chunk *node, c code) *Tile {
	if c < firstOwn {
		return g.palette.tiles[c]
	}
	return chunk.own[c-firstOwn]
}

func (g *Grid) centre(x, y int) vec {
	return vec{X: float64((float64(x) + 0.5) * g.Cell.X), Y: float64((float64(y) + 0.5) * g.Cell.Y)}
}

// finish fills in what f says of its grid as a whole.
func (g *Grid) finish(f *Form) {
	var e extent
	if g.root != nil {
		e = g.root.extent
	}
	g.box[0] = boxtree.Leaf(e.box)
	f.Kind, f.Grid, f.Tree, f.Reach = GridKind, g, g.box[:], e.reach
	f.Radius = g.box[0].Mid.Abs().Add(g.box[0].Half).Len()
	f.chunkSize, g.samples = float64(chunkSide*g.Cell.Reach()), f.Samples
	f.Custom = slices.ContainsFunc(f.Samples, func(s Instance) bool { return s.Custom })
}

// count notes that a tile is in so many more cells of f's grid, or fewer, and
// keeps f's Samples to the types that are in use.
func (g *Grid) count(f *Form, t *Tile, cells int64) {
	if t == nil {
		return
	}
	t.eachSample(func(sample Instance) {
		i := indexOfType(f.Samples, sample.Shape)
		if i < 0 {
			i, f.Samples, g.uses = len(f.Samples), append(f.Samples, sample), append(g.uses, 0)
		}
		g.uses[i] += cells
		if g.uses[i] == 0 {
			f.Samples, g.uses = slices.Delete(f.Samples, i, i+1), slices.Delete(g.uses, i, i+1)
		}
	})
}
