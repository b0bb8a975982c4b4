package model

import (
	"image"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Lattice says where the cells of a layer lie.
type Lattice struct {
	Steps   geom.Affine // from a cell's column and row to its centre
	Stagger Stagger
}

// A Stagger shifts every other column down, or every other row right.
type Stagger struct {
	Shift geom.Vec // along one axis
	Even  bool     // the even ones are shifted, not the odd
}

// Rectangular returns the lattice of boxes whose first cell has its corner at origin.
func Rectangular(origin, cell geom.Vec) Lattice {
	steps := geom.Scaling(cell.X, cell.Y)
	steps.Origin = origin.AddScaled(cell, 0.5)
	return Lattice{Steps: steps}
}

// Centre returns the centre of a cell.
func (l *Lattice) Centre(cell image.Point) geom.Vec {
	centre, index := l.Steps.Apply(Vec(cell)), cell.Y
	if l.Stagger.Shift.Y != 0 {
		index = cell.X
	}
	if (index&1 == 0) == l.Stagger.Even {
		centre = centre.Add(l.Stagger.Shift)
	}
	return centre
}

// CellSize returns the size of the cells, and whether they are boxes in plain rows and columns.
func (l *Lattice) CellSize() (geom.Vec, bool) {
	x, y := l.Steps.X, l.Steps.Y
	return geom.Vec{X: x.X, Y: y.Y}, x.X > 0 && y.Y > 0 && x.Y == 0 && y.X == 0 && l.Stagger.Shift == geom.Vec{}
}
