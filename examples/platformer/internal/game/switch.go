package game

import (
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

// A Switch opens a door when the hero or the sword touches it.
type Switch struct {
	Thing
	Opens   *Door // filled from an object property in the level
	flipped bool
}

func init() {
	meta.Register[Switch]()
	collide.OnBegin(collide.Global, func(_ *Hero, s *Switch, _ *collide.Contact) { s.flip() })
	collide.OnBegin(collide.Global, func(_ *Sword, s *Switch, _ *collide.Contact) { s.flip() })
}

func (s *Switch) start() { s.stand(0.8, 0.8) }

// Flipped reports whether it has been used.
func (s *Switch) Flipped() bool { return s.flipped }

func (s *Switch) flip() {
	if !s.flipped {
		s.flipped = true
		s.game.Switches++
		s.game.burst(s.Pos(), ink.Green, 10)
	}
}

// Draw shows a lever.
func (s *Switch) Draw(onto ink.Surface) {
	onto = s.sketch(onto)
	knob, tint := point{-0.3, -0.3}, ink.Pink
	if s.flipped {
		knob, tint = point{0.3, -0.3}, ink.Green
	}
	onto.Line(point{0, 0.2}, knob, ink.Grey)
	ink.Ring(onto, shapes.Pose{Pos: knob}, tint, 0.12, 8)
	ink.Solid(onto, here, tint, point{-0.4, 0.4}, point{-0.2, 0.15}, point{0.2, 0.15}, point{0.4, 0.4})
}
