package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// Spikes are a [Hazard], and need no rule of their own.
type Spikes struct{ Thing }

func init() { meta.Register[Spikes]() }

func (*Spikes) hazard() {}

// Draw shows three teeth to a tile.
func (k *Spikes) Draw(s ink.Surface) {
	b := k.bounds()
	width := b.Max.X() - b.Min.X()
	teeth := mgl64.Clamp(math.Round(3*width/k.game.Tile), 1, 300)
	for i := range int(teeth) {
		x := func(share float64) float64 { return b.Min.X() + (float64(i)+share)*width/teeth }
		ink.Solid(s, here, ink.Red, point{x(0), b.Max.Y()}, point{x(0.5), b.Min.Y() - 0.1*k.game.Tile}, point{x(1), b.Max.Y()})
	}
}
