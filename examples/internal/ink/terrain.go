package ink

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// smooth is how closely curves are followed, in a level's pixels.
const smooth = 0.1

// Terrain draws a large shape that never changes, such as a level's ground.
type Terrain struct {
	shape   shapes.Shape
	at      shapes.Pose
	surface [][2]mgl64.Vec2
}

// NewTerrain traces the shape's surface, once.
func NewTerrain(shape shapes.Shape, at shapes.Pose) Terrain {
	t := Terrain{shape: shape, at: at}
	for points, closed := range shapes.Outline(shape, at, smooth) {
		for i, a := range points {
			if closed || i+1 < len(points) {
				t.surface = append(t.surface, [2]mgl64.Vec2{a, points[(i+1)%len(points)]})
			}
		}
	}
	return t
}

// Draw shows the surface that lies in a view. Behind it, a grid's tiles are drawn dimly.
func (t Terrain) Draw(s Surface, tint color.RGBA, view shapes.Box, viewAt shapes.Pose) {
	if grid, ok := t.shape.(*shapes.Grid); ok {
		w, h := grid.CellSize()
		for cell, tile := range grid.Touching(t.at, view, viewAt) {
			centre := t.at.Apply(mgl64.Vec2{(float64(cell.X) + 0.5) * w, (float64(cell.Y) + 0.5) * h})
			for corners := range shapes.Outline(tile, shapes.Pose{Pos: centre, Angle: t.at.Angle}, smooth) {
				if len(corners) <= 4 { // one with more may not be convex
					s.Fill(Fade(tint, 0.09), corners...)
				}
				Loop(s, shapes.Pose{}, Fade(tint, 0.22), corners...)
			}
		}
	}
	box := view.Bounds(viewAt)
	for _, edge := range t.surface {
		a, b := edge[0], edge[1]
		if max(a[0], b[0]) >= box.Min[0] && min(a[0], b[0]) <= box.Max[0] && max(a[1], b[1]) >= box.Min[1] && min(a[1], b[1]) <= box.Max[1] {
			s.Line(a, b, tint)
		}
	}
}
