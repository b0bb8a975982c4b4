package shapes

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

func init() { narrow.NewGrid = newSparseGrid }

// newSparseGrid is NewGrid, given only the cells that have a tile.
func newSparseGrid(cols, rows int, cell geom.Vec, tiles iter.Seq2[[2]int, any]) (any, error) {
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
