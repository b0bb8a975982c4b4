package game

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/asteroids/internal/ink"
	"github.com/carom/carom/shapes"
)

// NewStress returns a field of n bouncing rocks and nothing else. The more
// there are, the smaller they are, so that it is always about as crowded.
func NewStress(seed int64, n int) *Game {
	g := newField(seed)
	g.stress = true
	radius := min(largestRock, math.Sqrt(Width*Height/float64(n))/3.5)
	tints := [...]color.RGBA{ink.Grey, ink.Blue, ink.Orange}
	for i := range n {
		r := spawn[Rock](g, shapes.Circle{}, mgl64.Vec2{g.Between(0, Width), g.Between(0, Height)})
		r.carve(radius)
		r.tint, r.Vel = tints[i%len(tints)], g.Scatter(0, min(radius/8, rockTopSpeed))
	}
	return g
}
