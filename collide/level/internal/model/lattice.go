package model

import (
	"cmp"
	"image"
	"math"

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

// A Raster is plain rows and columns of boxes, in which each cell of a lattice
// has its centre at the centre of a box. For a rectangular lattice the boxes are
// its cells. For an isometric one they are half as wide and half as high, and
// every other one is used.
type Raster struct {
	Box geom.Vec // the size of one

	lattice             *Lattice
	across, down, shift image.Point // the lattice's steps and stagger, in boxes
}

// Raster returns the raster of a lattice. It reports false if there is none, or
// only one whose boxes are far smaller than the cells.
func (l *Lattice) Raster() (Raster, bool) {
	const finest = 4
	steps := [...]geom.Vec{l.Steps.X, l.Steps.Y, l.Stagger.Shift}
	box := geom.Vec{X: math.Inf(1), Y: math.Inf(1)}
	for _, step := range steps {
		box.X = min(box.X, cmp.Or(math.Abs(step.X), box.X))
		box.Y = min(box.Y, cmp.Or(math.Abs(step.Y), box.Y))
	}
	var counts [len(steps)]image.Point
	for i, step := range steps {
		count := geom.Vec{X: math.Round(step.X / box.X), Y: math.Round(step.Y / box.Y)}
		if count.Reach() > finest || geom.Scaling(box.X, box.Y).Apply(count) != step {
			return Raster{}, false
		}
		counts[i] = image.Pt(int(count.X), int(count.Y))
	}
	return Raster{box, l, counts[0], counts[1], counts[2]}, true
}

// IsPlain reports whether the boxes are the lattice's cells.
func (r *Raster) IsPlain() bool {
	return r.across == image.Pt(1, 0) && r.down == image.Pt(0, 1) && r.shift == image.Point{}
}

// BoxOf returns the column and the row of a cell's box.
func (r *Raster) BoxOf(cell image.Point) image.Point {
	box := r.across.Mul(cell.X).Add(r.down.Mul(cell.Y))
	if r.lattice.Stagger.shifts(cell) {
		box = box.Add(r.shift)
	}
	return box
}

// Around returns a rectangle of boxes that holds those of a rectangle of cells.
// It is empty if their numbers might not fit 32 bits.
func (r *Raster) Around(cells image.Rectangle) image.Rectangle {
	const far = 1 << 26
	if r.IsPlain() {
		return cells
	}
	if cells.Empty() || !cells.In(image.Rect(-far, -far, far, far)) {
		return image.Rectangle{}
	}
	var boxes image.Rectangle
	for _, x := range []int{cells.Min.X, cells.Max.X - 1} {
		for _, y := range []int{cells.Min.Y, cells.Max.Y - 1} {
			box := r.BoxOf(image.Pt(x, y))
			boxes = boxes.Union(image.Rectangle{Min: box.Sub(r.shift), Max: box.Add(r.shift).Add(image.Pt(1, 1))})
		}
	}
	return boxes
}

// Corner returns the top left corner of a box.
func (r *Raster) Corner(box image.Point) geom.Vec {
	return r.lattice.Steps.Origin.AddScaled(r.Box, -0.5).Add(geom.Scaling(r.Box.X, r.Box.Y).Apply(Vec(box)))
}
