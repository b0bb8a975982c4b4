package game

import (
	"math"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// A Rotor is a platform that turns about its middle. It can be crossed while it is nearly level.
type Rotor struct {
	Thing
	RPM float64 // turns in a minute, clockwise
}

func init() {
	meta.Register[Rotor](meta.Constructor(func() *Rotor { return &Rotor{RPM: 5} }))
}

func (*Rotor) solid() {}

func (r *Rotor) start() { r.SetSwept(true) }

// Travel turns on.
func (r *Rotor) Travel() { collide.Turn(r, r.RPM*2*math.Pi/(60*Second)) }

// Draw shows the plank on its axle.
func (r *Rotor) Draw(s ink.Surface) {
	r.drawBox(s, ink.Blue)
	ink.Ring(s, r.Pose(), ink.White, 0.14*r.game.Tile, 6)
}
