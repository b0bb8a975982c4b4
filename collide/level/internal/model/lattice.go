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
	centre := l.Steps.Apply(Vec(cell))
	if l.Stagger.shifts(cell) {
		centre = centre.Add(l.Stagger.Shift)
	}
	return centre
}

func (s *Stagger) shifts(cell image.Point) bool {
	index := cell.Y
	if s.Shift.Y != 0 {
		index = cell.X
	}
	return (index&1 == 0) == s.Even
}
