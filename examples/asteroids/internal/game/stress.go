package game

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

// NewStress returns a field of n bouncing rocks and nothing else. The more
// there are, the smaller they are, so that it is always about as crowded.
func NewStress(seed int64, n int) *Game {
	g := newField(seed)
	g.stress = true
	// They start on a grid, so that the time is that of bouncing and not of untangling.
	side := int(math.Ceil(math.Sqrt(float64(n))))
	radius := min(largestRock, Height/float64(side)/3)
	tints := [...]color.RGBA{ink.Grey, ink.Blue, ink.Orange}
	for i := range n {
		r := spawn[Rock](g, shapes.Circle{}, mgl64.Vec2{float64(i%side*Width) / float64(side), float64(i/side*Height) / float64(side)})
		r.carve(radius)
		r.tint, r.Vel = tints[i%len(tints)], g.Scatter(0, min(radius/8, rockTopSpeed))
	}
	return g
}
