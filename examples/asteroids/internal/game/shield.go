package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

const (
	pickupRadius = 15
	pickupLife   = 12 * Second
	shieldTime   = 7 * Second
)

// A Shield is a pickup. Its only rule is with the ship, so it is never tested
// against anything else.
type Shield struct{ Thing }

func init() {
	collide.OnBegin(collide.Global, Counted("ship takes shield", func(ship *Ship, s *Shield, _ *collide.Contact) {
		ship.setShield(shieldTime)
		s.Game.sparks(s.Pos(), 12, ink.Green)
		s.Remove()
	}))
}

// Update drifts until the pickup expires.
func (s *Shield) Update() {
	s.Thing.Update()
	if s.Age > pickupLife {
		s.Remove()
	}
}

// Draw shows an S in a turning ring, which fades as it expires.
func (s *Shield) Draw(c ink.Canvas) {
	tint := ink.Fade(ink.Green, float64(pickupLife-s.Age)/(2*Second))
	ink.Ring(c, shapes.Pose{Pos: s.Pos(), Angle: float64(s.Age) / 20}, tint, pickupRadius, 6)
	ink.Centred(c, s.Pos().Sub(mgl64.Vec2{0, 6}), 12, tint, "S")
}
