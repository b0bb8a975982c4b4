package model

import (
	"cmp"
	"image"
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A Raster is plain rows and columns of boxes over a lattice, so small that each
// holds the centre of at most one cell.
//
// For a rectangular lattice the boxes are its cells. For an isometric one they are
// half as wide and half as high, and every other one is used. Only in an oblique
// one may a cell's centre lie off that of its box.
type Raster struct {
	Box geom.Vec // the size of one

	origin  geom.Vec // the centre of box 0, 0
	lattice Lattice  // relative to that
}

// finest is how many times a box may be smaller than a step of its lattice.
const finest = 8

// Raster returns the raster of a lattice. It reports false if the cells are so
// flat that most boxes would be empty.
func (l *Lattice) Raster() (Raster, bool) {
	shift := l.Stagger.Shift
	step := geom.Vec{X: cmp.Or(shift.X, l.Steps.X.X), Y: cmp.Or(shift.Y, l.Steps.Y.Y)}.Abs()
	if step.X == 0 || step.Y == 0 {
		return Raster{}, false
	}
	r := Raster{Box: step, origin: l.Steps.Origin, lattice: Lattice{l.Steps.Linear(), l.Stagger}}
	for y := range finest + 1 {
		for x := -finest; x <= finest; x++ {
			if x > 0 || y > 0 {
				r.separate(l.Steps.Direction(Vec(image.Pt(x, y))).Abs())
			}
		}
	}
	return r, r.Box.X*finest >= step.X && r.Box.Y*finest >= step.Y
}

// separate shrinks the boxes until none can hold two centres with a gap between
// them, on the axis where that takes less.
func (r *Raster) separate(gap geom.Vec) {
	if gap.X*r.Box.Y > gap.Y*r.Box.X {
		r.Box.X = min(r.Box.X, gap.X)
	} else {
		r.Box.Y = min(r.Box.Y, gap.Y)
	}
}

// IsPlain reports whether the boxes are the lattice's cells.
func (r *Raster) IsPlain() bool {
	return r.lattice.Steps == geom.Scaling(r.Box.X, r.Box.Y) && r.lattice.Stagger.Shift == geom.Vec{}
}

// Locate returns the column and the row of a cell's box, and the way from the
// centre of the box to that of the cell.
func (r *Raster) Locate(cell image.Point) (box image.Point, offset geom.Vec) {
	centre := r.lattice.Centre(cell)
	nearest := r.nearest(centre)
	return image.Pt(int(nearest.X), int(nearest.Y)), centre.Sub(geom.Scaling(r.Box.X, r.Box.Y).Apply(nearest))
}

// nearest returns the column and the row of the box that holds a point of the lattice.
func (r *Raster) nearest(p geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(p.X/r.Box.X + 0.5), Y: math.Floor(p.Y/r.Box.Y + 0.5)}
}

// Around returns a rectangle of boxes that holds those of a rectangle of cells.
// It is empty if their numbers might not fit 32 bits.
func (r *Raster) Around(cells image.Rectangle) image.Rectangle {
	if r.IsPlain() || cells.Empty() {
		return cells
	}
	var boxes image.Rectangle
	for _, x := range []int{cells.Min.X, cells.Max.X - 1} {
		for _, y := range []int{cells.Min.Y, cells.Max.Y - 1} {
			corner := r.nearest(r.lattice.Centre(image.Pt(x, y)))
			if corner.Reach() > MaxWhole {
				return image.Rectangle{}
			}
			// A staggered neighbour of the corner may lie one box farther out.
			box := image.Pt(int(corner.X), int(corner.Y))
			boxes = boxes.Union(image.Rect(box.X-1, box.Y-1, box.X+2, box.Y+2))
		}
	}
	return boxes
}

// Corner returns the top left corner of a box.
func (r *Raster) Corner(box image.Point) geom.Vec {
	return r.origin.AddScaled(r.Box, -0.5).Add(geom.Scaling(r.Box.X, r.Box.Y).Apply(Vec(box)))
}
