package game

import (
	"image/color"
	"math"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// A Flag is where the hero comes back after a mishap, once it has been touched.
type Flag struct {
	Thing
	raised bool
}

// The Goal is a flag that ends the level.
type Goal struct{ Flag }

const poleHeight = 3

func init() {
	meta.Register[Flag]()
	meta.Register[Goal]()
	collide.OnBegin(collide.Global, func(h *Hero, f *Flag, _ *collide.Contact) {
		if home, ok := f.game.landing(h.Shape(), f.Pos()); ok {
			h.home = home
		}
		if !f.raised {
			f.raised = true
			f.game.burst(f.Pos(), ink.Blue, 10)
		}
	})
	collide.OnBegin(collide.Global, func(_ *Hero, goal *Goal, c *collide.Contact) {
		goal.game.Won = true
		c.Next() // it is raised like any flag
	})
}

func (f *Flag) start() { f.stand(0.6, poleHeight) }

// Draw shows a pennant on a pole.
func (f *Flag) Draw(s ink.Surface) { f.drawPennant(f.sketch(s), ink.Blue, 0.9) }

// Draw shows a larger pennant.
func (goal *Goal) Draw(s ink.Surface) { goal.drawPennant(goal.sketch(s), ink.Yellow, 1.6) }

func (f *Flag) drawPennant(s ink.Surface, tint color.RGBA, length float64) {
	top, flutter := 0.1, 0.0
	if f.raised {
		top, flutter = -poleHeight/2.0, 0.1*math.Sin(float64(f.game.Frame)/6)
	}
	s.Line(point{0, -poleHeight / 2.0}, point{0, poleHeight / 2.0}, ink.Grey)
	ink.Solid(s, here, tint, point{0, top}, point{length, top + length/3 + flutter}, point{0, top + length/1.5})
}
