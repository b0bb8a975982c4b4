package shapes

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Grid is a rectangle of cells, each of which is empty or holds a tile. [NewGrid]
// makes one. Queries give what they would for a [Compound] of the same tiles,
// and the part number of the cell at x, y is y*cols + x.
type Grid struct {
	form composite.Form
}

// A Cell is the column and the row of a place in a [Grid].
type Cell struct{ X, Y int }

// maxCells keeps every part number within an int32.
const maxCells = 1 << 31

// NewGrid returns a grid whose cell 0, 0 starts at the origin. It calls tile once
// for each cell, row by row; a nil result leaves the cell empty, and a nil tile
// leaves them all so. A grid has at most 2³¹ cells.
//
// A tile is any shape that holds no grid. It is placed at the centre of its cell,
// so Box{W: cellW, H: cellH} fills the cell, and it may reach past it. A cell takes
// under three bytes if tiles repeat, so make a hull once and return it many times.
func NewGrid(cols, rows int, cellW, cellH float64, tile func(x, y int) Shape) (*Grid, error) {
	return newGrid(cols, rows, geom.Vec{X: cellW, Y: cellH}, func(yield func([2]int, any) bool) {
		for y := 0; y < rows && tile != nil; y++ {
			for x := range cols {
				if s := tile(x, y); s != nil && !yield([2]int{x, y}, narrow.Value(s)) {
					return
				}
			}
		}
	})
}

func init() {
	narrow.NewGrid = func(cols, rows int, cell geom.Vec, tiles iter.Seq2[[2]int, any]) (any, error) {
		return newGrid(cols, rows, cell, tiles)
	}
}

// newGrid is NewGrid, given only the cells that have a tile.
func newGrid(cols, rows int, cell geom.Vec, tiles iter.Seq2[[2]int, any]) (*Grid, error) {
	if err := cmp.Or(checkCells(cols, rows), checkCellSize("width", cell.X, cols), checkCellSize("height", cell.Y, rows)); err != nil {
		return nil, fmt.Errorf("shapes: NewGrid: %w", err)
	}
	builder := composite.NewGridBuilder(cols, rows, cell, compileTile)
	for at, tile := range tiles {
		if err := builder.Fill(at[0], at[1], tile); err != nil {
			return nil, fmt.Errorf("shapes: NewGrid: cell (%d, %d): %w", at[0], at[1], err)
		}
	}
	return builtGrid(builder), nil
}

func builtGrid(builder *composite.GridBuilder) *Grid {
	g := &Grid{form: builder.Form()}
	cells := g.form.Grid
	g.form.Digest += narrow.GridTag.Digest().Uint(uint64(cells.Cols)).Uint(uint64(cells.Rows)).Pair(cells.Cell.X, cells.Cell.Y).Member()
	return g
}

func checkCells(cols, rows int) error {
	if cols < 1 || rows < 1 {
		return fmt.Errorf("%d by %d cells: there must be at least one column and one row", cols, rows)
	}
	if int64(cols) > maxCells/int64(rows) {
		return fmt.Errorf("%d by %d cells are more than the limit of %d", cols, rows, int64(maxCells))
	}
	return nil
}

func checkCellSize(name string, size float64, count int) error {
	switch err := checkSize("cell "+name, size); {
	case err != nil:
		return err
	case size < geom.Tiny:
		return fmt.Errorf("the cell %s is %g, and must be positive", name, size)
	case size*float64(count) > geom.MaxCoord:
		return fmt.Errorf("%d cells of %s %g reach beyond %g", count, name, size, geom.MaxCoord)
	}
	return nil
}

func compileTile(shape any) (*composite.Tile, error) {
	form, err := narrow.Compile(shape, new(narrow.Slot))
	if err != nil {
		return nil, err
	}
	isGrid := func(m composite.Instance) bool { return m.Kind == composite.GridKind }
	at := narrow.Placed{Shape: shape, Rot: geom.Identity}
	tile := at.Instance(form)
	if isGrid(tile) || slices.ContainsFunc(form.Members, isGrid) {
		return nil, errors.New("a tile cannot be a grid, or hold one; make the grids parts of a Compound")
	}
	return composite.NewTile(tile, narrow.Bounds(&at), narrow.Digest(shape)), nil
}

// cells returns g's cells. A Grid that NewGrid did not make has none.
func (g *Grid) cells() *composite.Grid {
	if g == nil || g.form.Grid == nil {
		return composite.Nothing.Grid
	}
	return g.form.Grid
}

// With returns a grid like g, but with another tile in one cell; nil empties it.
// g does not change, and the two share nearly all their memory.
func (g *Grid) With(x, y int, tile Shape) (*Grid, error) {
	switch cells := g.cells(); {
	case cells.Cols == 0:
		return nil, errors.New("shapes: Grid.With: the grid is nil or has no cells; make it with NewGrid")
	case !cells.Has(x, y):
		return nil, fmt.Errorf("shapes: Grid.With: cell (%d, %d) is outside the grid of %d by %d", x, y, cells.Cols, cells.Rows)
	}
	form, err := g.form.WithTile(x, y, narrow.Value(tile), compileTile)
	if err != nil {
		return nil, fmt.Errorf("shapes: Grid.With: cell (%d, %d): %w", x, y, err)
	}
	return &Grid{form: form}, nil
}

// At returns the tile of a cell. It is nil for an empty cell, and outside the grid.
func (g *Grid) At(x, y int) Shape {
	if cells := g.cells(); cells.Has(x, y) {
		if t := cells.At(x, y); t != nil {
			return t.Shape.(Shape)
		}
	}
	return nil
}

// Size returns the number of columns and of rows.
func (g *Grid) Size() (cols, rows int) { return g.cells().Cols, g.cells().Rows }

// CellSize returns the width and the height of a cell.
func (g *Grid) CellSize() (w, h float64) { return g.cells().Cell.X, g.cells().Cell.Y }

// Bounds implements [Shape]. It is the box around the tiles, or the grid's origin if there are none.
func (g *Grid) Bounds(p Pose) AABB { return boundsOf(g, p) }

// Tiles yields the cells that are not empty, with their tiles. It goes block by
// block and not row by row, in an order that depends only on the grid's size.
func (g *Grid) Tiles() iter.Seq2[Cell, Shape] {
	return func(yield func(Cell, Shape) bool) {
		g.cells().EachTile(func(x, y int, t *composite.Tile) bool { return yield(Cell{x, y}, t.Shape.(Shape)) })
	}
}

// Touching yields the cells whose tiles touch the shape s at ps, when the grid is
// at pg. They come in the order of [Grid.Tiles], and touch as in [Contact].
func (g *Grid) Touching(pg Pose, s Shape, ps Pose) iter.Seq2[Cell, Shape] {
	return func(yield func(Cell, Shape) bool) {
		grid, other := place(g, &pg, new(narrow.Placed)), place(s, &ps, new(narrow.Placed))
		if !usable(grid, s) || !usable(other, g) {
			return
		}
		scratch := narrow.Borrow()
		defer scratch.Release()
		cols, _ := g.Size()
		narrow.EachTouchedTile(&scratch.Value, grid, other, func(part int32, tile any) bool {
			return yield(Cell{int(part) % cols, int(part) / cols}, tile.(Shape))
		})
	}
}
