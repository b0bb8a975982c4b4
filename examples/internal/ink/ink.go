// Package ink draws figures and text out of straight lines, as a vector display does.
package ink

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

// A Canvas draws lines in a picture's coordinates. A window and a GIF
// recorder are both one, and it is all that debugdraw needs too.
type Canvas = debugdraw.Canvas

// The games' colours.
var (
	White  = color.RGBA{R: 240, G: 245, B: 255, A: 255}
	Grey   = color.RGBA{R: 175, G: 185, B: 205, A: 255}
	Blue   = color.RGBA{R: 90, G: 200, B: 255, A: 255}
	Green  = color.RGBA{R: 90, G: 255, B: 150, A: 255}
	Yellow = color.RGBA{R: 255, G: 230, B: 110, A: 255}
	Orange = color.RGBA{R: 255, G: 140, B: 50, A: 255}
	Red    = color.RGBA{R: 255, G: 70, B: 80, A: 255}
	Pink   = color.RGBA{R: 255, G: 100, B: 230, A: 255}
)

// Fade darkens a colour: 1 leaves it as it is, and 0 is black.
func Fade(c color.RGBA, brightness float64) color.RGBA {
	scale := func(x uint8) uint8 { return uint8(float64(x) * min(max(brightness, 0), 1)) }
	return color.RGBA{R: scale(c.R), G: scale(c.G), B: scale(c.B), A: 255}
}

// Path joins the points, placed at a pose.
func Path(c Canvas, at shapes.Pose, tint color.RGBA, points ...mgl64.Vec2) {
	from := at.Apply(points[0])
	for _, point := range points[1:] {
		to := at.Apply(point)
		c.Line(from, to, tint)
		from = to
	}
}

// Loop is Path with the last point joined to the first.
func Loop(c Canvas, at shapes.Pose, tint color.RGBA, points ...mgl64.Vec2) {
	Path(c, at, tint, points...)
	Path(c, at, tint, points[len(points)-1], points[0])
}

// Ring draws a regular polygon.
func Ring(c Canvas, at shapes.Pose, tint color.RGBA, radius float64, sides int) {
	for i := range sides {
		Path(c, at, tint, vec.Spoke(i, sides, radius), vec.Spoke(i+1, sides, radius))
	}
}
