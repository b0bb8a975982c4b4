package game

import (
	"math"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

// A Coin is picked up by the hero, or by the sword.
type Coin struct{ Thing }

func init() {
	meta.Register[Coin]()
	collide.OnBegin(collide.Global, func(_ *Hero, c *Coin, _ *collide.Contact) { c.collect() })
	collide.OnBegin(collide.Global, func(_ *Sword, c *Coin, _ *collide.Contact) { c.collect() })
}

func (c *Coin) start() {
	c.SetShape(shapes.Circle{Radius: 0.3 * c.game.Tile})
	c.game.AllCoins++
}

func (c *Coin) collect() {
	c.game.Coins++
	c.game.burst(c.Pos(), ink.Yellow, 6)
	c.remove()
}

// Draw shows it spinning.
func (c *Coin) Draw(s ink.Surface) {
	width := 0.15 + 0.85*math.Abs(math.Sin(float64(c.game.Frame)/14+c.Pos().X()/c.game.Tile/2))
	var rim [10]point
	for i := range rim {
		rim[i] = vec.Spoke(i, len(rim), 0.28)
		rim[i][0] *= width
	}
	ink.Solid(c.sketch(s), here, ink.Yellow, rim[:]...)
}
