package tiled

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
)

// An orientation is how a map lays its cells and objects out on the screen.
type orientation struct {
	lattice    model.Lattice
	cell       model.Figure // a whole cell, around its centre
	corner     geom.Vec     // from a cell's centre to where its tile's bottom left corner goes
	projection geom.Affine  // from the coordinates of objects
	bounds     geom.Rect
	isometric  bool
	hexagonal  bool
	byRows     bool // its cells are drawn in the map's render order
}

// newOrientation lays out a map of a size in cells, each of a size in pixels.
func newOrientation(raw *rawMap, size, cell image.Point) (orientation, error) {
	var p parser
	var o orientation
	switch raw.Orientation {
	case "orthogonal":
		o = oblique(model.Vec(size), model.Vec(cell), geom.Vec{})
	case "oblique":
		o = oblique(model.Vec(size), model.Vec(cell), p.vec("skew", raw.SkewX, raw.SkewY, 0))
	case "isometric":
		o = isometric(model.Vec(size), model.Vec(cell))
	case "staggered":
		o = staggered(raw, model.Vec(size), cell, 0)
	case "hexagonal":
		o = staggered(raw, model.Vec(size), cell, p.whole("hexsidelength", raw.HexSideLength, -model.MaxWhole))
		o.hexagonal = true
	default:
		return o, fmt.Errorf("the orientation %.24q is not orthogonal, isometric, staggered, hexagonal or oblique", raw.Orientation)
	}
	if p.err == nil && o.projection.Singular() {
		return o, errors.New("skewx and skewy flatten the map to a line")
	}
	return o, p.err
}

func oblique(size, cell, skew geom.Vec) orientation {
	shear := geom.Affine{X: geom.Vec{X: 1, Y: skew.Y / cell.X}, Y: geom.Vec{X: skew.X / cell.Y, Y: 1}}
	o := parallelograms(size, geom.Affine{X: geom.Vec{X: cell.X, Y: skew.Y}, Y: geom.Vec{X: skew.X, Y: cell.Y}})
	o.byRows = true
	o.projection, o.corner = shear, o.lattice.Steps.Direction(geom.Vec{X: -0.5, Y: 0.5})
	return o
}

func isometric(size, cell geom.Vec) orientation {
	half := cell.Scale(0.5)
	o := parallelograms(size, geom.Affine{X: half, Y: geom.Vec{X: -half.X, Y: half.Y}, Origin: geom.Vec{X: float64(size.Y * half.X)}})
	o.projection, o.corner, o.isometric = isometricProjection(size.Y, cell), geom.Vec{X: -half.X, Y: half.Y}, true
	return o
}

// isometricProjection maps the coordinates of objects, in which a cell is as long
// as its height on both axes.
func isometricProjection(rows float64, cell geom.Vec) geom.Affine {
	across := cell.X / (2 * cell.Y)
	return geom.Affine{X: geom.Vec{X: across, Y: 0.5}, Y: geom.Vec{X: -across, Y: 0.5}, Origin: geom.Vec{X: rows * cell.X / 2}}
}

// parallelograms lays out cells whose corners are the images of whole numbers.
func parallelograms(size geom.Vec, corners geom.Affine) orientation {
	return orientation{
		lattice: model.Lattice{Steps: geom.Translation(geom.Vec{X: 0.5, Y: 0.5}).Then(corners)},
		cell:    model.BoxOf(geom.Vec{X: 1, Y: 1}).Then(corners.Linear()),
		bounds:  geom.Around(corners.Origin, corners.Apply(geom.Vec{X: size.X}), corners.Apply(geom.Vec{Y: size.Y}), corners.Apply(size)),
	}
}

// staggered lays out hexagons, which are diamonds if their straight side has no
// length. It works out staggered rows, and swaps x and y for staggered columns.
func staggered(raw *rawMap, size geom.Vec, cell image.Point, side int) orientation {
	axes := model.InPlace
	if raw.StaggerAxis == "x" {
		axes, cell = diagonalFlip, image.Pt(cell.Y, cell.X)
	}
	size = axes.Apply(size)

	// Tiled rounds halves toward zero, so an odd size loses a pixel.
	halfWidth, slope := float64(cell.X/2), float64((cell.Y-side)/2)
	width, rowHeight := halfWidth+halfWidth, slope+float64(side)
	halfSide, halfHeight := float64(side)/2, (rowHeight+slope)/2
	half, step := axes.Apply(geom.Vec{X: halfWidth, Y: halfHeight}), axes.Apply(geom.Vec{X: width, Y: rowHeight})

	o := orientation{projection: model.InPlace, corner: geom.Vec{X: -half.X, Y: half.Y}}
	o.lattice.Steps = geom.Scaling(step.X, step.Y).Then(geom.Translation(half))
	o.lattice.Stagger = model.Stagger{Shift: axes.Apply(geom.Vec{X: halfWidth}), Even: raw.StaggerIndex == "even"}
	o.cell = model.Figure{Kind: model.Hull, Place: axes, Points: []geom.Vec{
		{Y: -halfHeight}, {X: halfWidth, Y: -halfSide}, {X: halfWidth, Y: halfSide},
		{Y: halfHeight}, {X: -halfWidth, Y: halfSide}, {X: -halfWidth, Y: -halfSide},
	}}
	extent := geom.Vec{X: float64(size.X * width), Y: float64(size.Y*rowHeight) + slope}
	if size.Y > 1 || o.lattice.Stagger.Even {
		extent.X += halfWidth
	}
	o.bounds = geom.Around(geom.Vec{}, axes.Apply(extent))
	return o
}

// diagonalFlip swaps x and y.
var diagonalFlip = geom.Affine{X: geom.Vec{Y: 1}, Y: geom.Vec{X: 1}}

func radians(degrees float64) float64 { return degrees / 180 * math.Pi }

// rotation turns clockwise on the screen. Quarter turns are exact, so that a turned
// tile still meets its neighbours.
func rotation(degrees float64) geom.Affine {
	if math.Mod(degrees, 90) != 0 {
		return geom.NewRot(radians(degrees)).Affine()
	}
	quarters := [4]geom.Rot{{Cos: 1}, {Sin: 1}, {Cos: -1}, {Sin: -1}}
	return quarters[int(math.Mod(degrees, 360)/90)&3].Affine()
}
