package shapes

import (
	"fmt"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
)

// grid returns a grid of as many columns and rows, so that its parts keep their
// numbers. Cells always run right and down from the origin, so a tile that belongs
// somewhere else is shifted there within its cell's compound.
func (t transformer) grid(g *Grid, by geom.Affine) (Shape, error) {
	cells := g.cells()
	across, down := by.X.Scale(cells.Cell.X), by.Y.Scale(cells.Cell.Y)
	size := geom.Vec{X: cellSide(across, cells.Cols), Y: cellSide(down, cells.Rows)}
	drift := geom.Affine{X: across.Sub(geom.Vec{X: size.X}), Y: down.Sub(geom.Vec{Y: size.Y}), Origin: by.Origin}

	builder := composite.NewGridBuilder(cells.Cols, cells.Rows, size, compileTile)
	shifted := shiftedTiles{}
	for cell, tile := range g.Tiles() {
		image, err := t.apply(tile, by.Linear())
		if err == nil {
			image, err = shifted.by(image, drift.Apply(geom.Vec{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5}))
		}
		if err == nil {
			err = builder.Fill(cell.X, cell.Y, image)
		}
		if err != nil {
			return nil, fmt.Errorf("cell (%d, %d): %w", cell.X, cell.Y, err)
		}
	}
	return builtGrid(builder), nil
}

// cellSide returns the length of a step from cell to cell, within what NewGrid takes.
func cellSide(step geom.Vec, count int) float64 {
	return min(max(step.Dot(step.Unit()), geom.Tiny), geom.MaxCoord/float64(count+1))
}

// shiftedTiles shares the compounds of equal tiles with equal shifts, as those in
// one row of a grid that is flipped upside down have.
type shiftedTiles map[Part]Shape

// by returns a result of a transformer, which can always be compared, moved by a shift.
func (s shiftedTiles) by(tile Shape, shift geom.Vec) (Shape, error) {
	if shift == (geom.Vec{}) {
		return tile, nil
	}
	part := Part{tile, Pose{Pos: shift.Array()}}
	if s[part] == nil {
		moved, err := NewCompound(part)
		if err != nil {
			return nil, err
		}
		s[part] = moved
	}
	return s[part], nil
}
