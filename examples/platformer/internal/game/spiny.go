package game

import (
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// A Spiny is a walker that cannot be stomped. It overrides that one rule, and
// falls back to the walker's for the hero and the sword.
type Spiny struct{ Walker }

func init() {
	meta.Register[Spiny]()
	collide.OnTouch(collide.Global, func(f *Feet, _ *Spiny, _ *collide.Contact) {
		if f.hero.falling {
			f.hero.mishap()
		}
	})
}

// Draw shows a beetle with spines.
func (y *Spiny) Draw(s ink.Surface) {
	s = y.sketch(s)
	y.drawBeetle(s, ink.Red)
	ink.Path(s, here, ink.Red, point{-0.35, -0.15}, point{-0.42, -0.48}, point{-0.15, -0.3}, point{0, -0.6}, point{0.15, -0.3}, point{0.42, -0.48}, point{0.35, -0.15})
}
