package game

import (
	"image/color"
	"slices"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

// Ground is all that is solid and still, slopes too. The level's cells are merged
// into a grid, so there is one Ground for each layer, and one for all solid objects.
type Ground struct {
	Thing
	alone *collide.World // holds only a copy of it, for debugdraw to outline
}

func (*Ground) solid() {}

func (ground *Ground) start() {
	ground.alone = collide.NewWorld()
	_ = ground.alone.Add(&Ground{}, ground.Shape(), ground.Pos()) // a world has taken both already
}

// Draw outlines any shape. A grid's tiles are also filled, and stand back from its surface.
func (ground *Ground) Draw(s ink.Surface) {
	view, at := ground.game.view()
	grid, ok := ground.Shape().(*shapes.Grid)
	if !ok {
		debugdraw.DrawView(oneColour{s, ink.Green}, ground.alone, view.Bounds(at))
		return
	}
	width, height := grid.CellSize()
	var surface [][2]point
	for cell, tile := range grid.Touching(ground.Pose(), view, at) {
		corners := cornersOf(tile)
		centre := ground.Pos().Add(point{(float64(cell.X) + 0.5) * width, (float64(cell.Y) + 0.5) * height})
		for i := range corners {
			corners[i] = corners[i].Add(centre)
		}
		if len(corners) <= 4 { // one with more may not be convex
			s.Fill(ink.Fade(ink.Green, 0.09), corners...)
		}
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; ground.isSurface(a, b) {
				surface = append(surface, [2]point{a, b})
			}
		}
	}
	debugdraw.DrawView(oneColour{s, ink.Fade(ink.Green, 0.22)}, ground.alone, view.Bounds(at))
	for _, edge := range surface {
		s.Line(edge[0], edge[1], ink.Green)
	}
}

// isSurface reports whether an edge of a tile has air on one side.
func (ground *Ground) isSurface(a, b point) bool {
	middle, aside := a.Add(b).Mul(0.5), vec.Resize(point{a.Y() - b.Y(), b.X() - a.X()}, ground.game.Tile/100)
	return !shapes.Contains(ground.Shape(), ground.Pose(), middle.Add(aside)) ||
		!shapes.Contains(ground.Shape(), ground.Pose(), middle.Sub(aside))
}

// cornersOf returns those of a tile that is one box, hull or polygon.
func cornersOf(tile shapes.Shape) []point {
	switch tile := tile.(type) {
	case shapes.Box:
		return ink.Corners(tile.Bounds(here))
	case *shapes.Hull:
		return slices.Collect(tile.Points())
	case *shapes.Polygon:
		return slices.Collect(tile.Points())
	}
	return nil
}

// oneColour is a canvas that draws every line in the same tint.
type oneColour struct {
	ink.Canvas
	tint color.RGBA
}

func (o oneColour) Line(a, b point, _ color.RGBA) { o.Canvas.Line(a, b, o.tint) }
