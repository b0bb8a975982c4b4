package composite

import (
	"reflect"
	"slices"
	"sync"
)

// A Compiler checks a shape, and makes a tile of it.
type Compiler func(shape any) (*Tile, error)

// A palette holds the distinct tiles that a grid was first built from, so that
// a cell takes two bytes. All the grids that are edited from it share it.
type palette struct {
	tiles []*Tile      // by code; the first is nil
	codes map[any]code // of the tiles whose shapes can be compared

	// painted has the tiles that edits have brought in since, so that cells share those too.
	mutex   sync.Mutex
	painted map[any]*Tile
}

// maxPainted bounds what a palette keeps alive for a game that paints ever new shapes.
const maxPainted = 1024

// paint returns a tile for a shape that the grid was not first built with.
func (p *palette) paint(shape any, compile Compiler) (*Tile, error) {
	if !canCompare(shape) {
		return compile(shape)
	}
	p.mutex.Lock()
	t := p.painted[shape]
	p.mutex.Unlock()
	if t != nil {
		return t, nil
	}
	t, err := compile(shape)
	if err != nil {
		return nil, err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.painted == nil || len(p.painted) == maxPainted {
		p.painted = map[any]*Tile{}
	}
	p.painted[shape] = t
	return t, nil
}

// find returns the code of a shape that is in the palette, or 0.
func (p *palette) find(shape any) code {
	// Most levels have a handful of tiles, and comparing is quicker than hashing.
	const few = 8
	for c := 1; c < min(len(p.tiles), few); c++ {
		if t := p.tiles[c]; !t.Custom && t.Shape == shape {
			return code(c)
		}
	}
	if !canCompare(shape) {
		return 0
	}
	return p.codes[shape]
}

// canCompare reports whether == is safe on a shape. A custom one may hold a slice.
func canCompare(shape any) bool { return reflect.ValueOf(shape).Comparable() }

// A GridBuilder fills the cells of a new grid.
type GridBuilder struct {
	grid    *Grid
	compile Compiler
	form    Form
	uses    []int64 // cells with each code of the palette
	chunk   *node   // the one that was filled last
	chunkAt [2]int
}

// NewGridBuilder starts an empty grid.
func NewGridBuilder(cols, rows int, cell vec, compile Compiler) *GridBuilder {
	g := &Grid{Cols: cols, Rows: rows, Cell: cell, perCell: vec{X: 1 / cell.X, Y: 1 / cell.Y}, level: chunkBits}
	g.palette = &palette{tiles: []*Tile{nil}, codes: map[any]code{}}
	for (max(cols, rows)-1)>>g.level >= branchSide {
		g.level += branchBits
	}
	return &GridBuilder{grid: g, compile: compile, uses: []int64{0}}
}

// Fill gives a shape to a cell that is still empty.
func (b *GridBuilder) Fill(x, y int, shape any) error {
	p, chunk := b.grid.palette, b.chunkOf(x, y)
	c := p.find(shape)
	if c == 0 {
		t, err := b.compile(shape)
		if err != nil {
			return err
		}
		if len(p.tiles) == firstOwn {
			chunk.setOwn(cellIndex(x, y), t)
			b.grid.count(&b.form, t, 1)
			b.form.Digest += t.digestAt(x, y)
			return nil
		}
		c, p.tiles, b.uses = code(len(p.tiles)), append(p.tiles, t), append(b.uses, 0)
		if canCompare(shape) {
			p.codes[shape] = c
		}
	}
	chunk.cells.put(cellIndex(x, y), c)
	b.uses[c]++
	b.form.Digest += p.tiles[c].digestAt(x, y)
	return nil
}

// chunkOf returns the chunk of a cell, and makes the nodes that lead to it.
func (b *GridBuilder) chunkOf(x, y int) *node {
	at := [2]int{x >> chunkBits, y >> chunkBits}
	if b.chunk != nil && at == b.chunkAt {
		return b.chunk
	}
	if b.grid.root == nil {
		b.grid.root = newNode(b.grid.level)
	}
	n := b.grid.root
	for level := b.grid.level; level > 0; level = below(level) {
		i := childIndex(x, y, level)
		if n.children.nodes[i] == nil {
			n.children.put(i, newNode(below(level)))
		}
		n = n.children.nodes[i]
	}
	b.chunk, b.chunkAt = n, at
	return n
}

func newNode(level uint) *node {
	if level == 0 {
		return &node{cells: new(cells)}
	}
	return &node{children: new(children)}
}

// Form returns the finished grid.
func (b *GridBuilder) Form() Form {
	g := b.grid
	for c, t := range g.palette.tiles {
		g.count(&b.form, t, b.uses[c])
	}
	g.measureAll(g.root, g.level, 0, 0)
	g.finish(&b.form)
	return b.form
}

func (g *Grid) measureAll(n *node, level uint, x, y int) {
	if n == nil {
		return
	}
	if level > 0 {
		for i, child := range n.children.nodes {
			g.measureAll(child, below(level), x+i%branchSide<<level, y+i/branchSide<<level)
		}
	}
	g.measure(n, x, y)
}

// WithTile returns the grid f with one cell changed. A nil shape empties it.
func (f *Form) WithTile(x, y int, shape any, compile Compiler) (Form, error) {
	g := *f.Grid
	var c code
	var t *Tile
	if shape != nil {
		c = g.palette.find(shape)
		t = g.palette.tiles[c]
	}
	if shape != nil && t == nil {
		var err error
		if t, err = g.palette.paint(shape, compile); err != nil {
			return Form{}, err
		}
	}
	edited := Form{Samples: slices.Clone(f.Samples), Digest: f.Digest - g.At(x, y).digestAt(x, y) + t.digestAt(x, y)}
	g.uses = slices.Clone(g.uses)
	g.count(&edited, t, 1)
	g.count(&edited, g.At(x, y), -1)
	old, changed := g.At(x, y), (*node)(nil)
	g.root = g.copyPath(g.root, g.level, x, y, func(chunk *node) {
		changed = chunk
		chunk.clear(cellIndex(x, y))
		chunk.cells.put(cellIndex(x, y), c)
		if c == 0 && t != nil {
			chunk.setOwn(cellIndex(x, y), t)
		}
	})
	for _, tile := range [2]*Tile{old, t} {
		if tile != nil {
			g.root = forgetAround(g.root, changed, tile.Box.Shift(g.centre(x, y)))
		}
	}
	g.finish(&edited)
	return edited, nil
}

// copyPath returns a copy of n in which edit has changed the chunk of one cell.
func (g *Grid) copyPath(n *node, level uint, x, y int, edit func(chunk *node)) *node {
	copied := newNode(level)
	if level > 0 {
		if n != nil {
			*copied.children = *n.children
		}
		i := childIndex(x, y, level)
		copied.children.put(i, g.copyPath(copied.children.nodes[i], below(level), x, y, edit))
	} else {
		if n != nil {
			*copied.cells, copied.own = *n.cells, slices.Clone(n.own)
		}
		edit(copied)
	}
	return g.measure(copied, x&^inChunk, y&^inChunk)
}

// clear empties cell i of a chunk, and frees its tile's place among the chunk's own if no other cell has it.
func (n *node) clear(i int) {
	c := n.cells.codes[i]
	if n.cells.put(i, 0); c >= firstOwn && !slices.Contains(n.cells.codes[:], c) {
		n.own[c-firstOwn] = nil
	}
}

// setOwn puts a tile that is not in the palette in the empty cell i of a chunk.
func (n *node) setOwn(i int, t *Tile) {
	free := slices.Index(n.own, t)
	if free < 0 {
		free = slices.Index(n.own, nil)
	}
	if free < 0 {
		free, n.own = len(n.own), append(n.own, nil)
	}
	n.own[free] = t
	n.cells.put(i, code(firstOwn+free))
}
