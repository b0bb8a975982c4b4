package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
)

// A Lift goes to and fro. Its exported fields are filled from the level's properties.
type Lift struct {
	Thing
	Right, Up float64 // how many tiles it goes
	Seconds   float64 // each way

	from mgl64.Vec2
}

func init() {
	meta.Register[Lift](meta.Constructor(func() *Lift { return &Lift{Seconds: 3} }))
}

func (*Lift) solid() {}

func (l *Lift) start() {
	l.from = l.Pos()
	l.SetSwept(true)
}

// Travel moves on, and slows down toward each end.
func (l *Lift) Travel() {
	trips := float64(l.game.Time) / max(l.Seconds*Second, 1)
	t := 1 - math.Abs(1-math.Mod(trips, 2))
	eased := float64(t*t) * (3 - float64(2*t))
	l.Move(l.from.Add(vec.Scale(l.game.Tiles(l.Right, -l.Up), eased)).Sub(l.Pos()))
}

// Draw shows the lift on its rail.
func (l *Lift) Draw(s ink.Surface) {
	s.Line(l.from, l.from.Add(l.game.Tiles(l.Right, -l.Up)), ink.Fade(ink.Blue, 0.3))
	l.drawBox(s, ink.Blue)
}
