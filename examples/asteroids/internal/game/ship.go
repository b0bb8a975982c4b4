package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

const (
	turnRate     = 0.075
	thrustPower  = 0.14
	drag         = 0.988
	reloadTime   = 11
	respawnPause = 3 * Second / 2
	shieldRadius = 27
)

var (
	shipOutline = []mgl64.Vec2{{19, 0}, {-13, 12}, {-7, 0}, {-13, -12}}
	shipShape   = must(shapes.NewPolygon(shipOutline))
)

// A Ship is the player. Each life is a new one.
type Ship struct {
	Thing
	reload, shield int // frames left
}

func init() {
	// This is the fallback for every hazard, including those of other packages.
	collide.OnBegin(collide.Global, Counted("hazard hurts ship", func(s *Ship, _ Hazard, _ *collide.Contact) {
		s.hurt()
	}))
}

func (g *Game) launchShip() {
	s := spawn[Ship](g, shipShape, centre)
	s.SetAngle(-math.Pi / 2)
	s.setShield(2 * Second)
	g.ship, g.respawnIn = collide.HandleOf(s), respawnPause
}

func (g *Game) respawn() {
	if _, alive := g.Ship(); alive || g.Over() {
		return
	}
	g.respawnIn--
	if g.respawnIn <= 0 {
		g.launchShip()
	}
}

// Update obeys the player.
func (s *Ship) Update() {
	in := s.Game.input
	s.Spin = 0
	if in.Left {
		s.Spin -= turnRate
	}
	if in.Right {
		s.Spin += turnRate
	}
	if in.Thrust {
		s.Vel = s.Vel.Add(vec.Polar(s.Angle(), thrustPower))
	}
	s.Vel = vec.Scale(s.Vel, drag)
	s.Thing.Update()

	s.reload--
	if in.Fire && s.reload <= 0 {
		s.reload = reloadTime
		s.Game.shoot(s.Pose().Apply(shipOutline[0]), s.Vel.Add(vec.Polar(s.Angle(), BulletSpeed)))
	}
	if s.shield > 0 {
		s.setShield(s.shield - 1)
	}
}

// Shield returns the frames of shield that are left.
func (s *Ship) Shield() int { return s.shield }

// setShield also changes the shape: it is the bubble that rams things.
func (s *Ship) setShield(frames int) {
	s.shield = frames
	if frames > 0 {
		s.SetShape(shapes.Circle{Radius: shieldRadius})
	} else {
		s.SetShape(shipShape)
	}
}

func (s *Ship) hurt() {
	if s.shield > 0 {
		return
	}
	s.Explode(shipOutline, ink.White)
	s.Game.sparks(s.Pos(), 30, ink.Yellow)
	s.Game.Lives--
}

// Draw shows the hull, the flame, and the shield, which blinks as it runs out.
func (s *Ship) Draw(c ink.Canvas) {
	ink.Loop(c, s.Pose(), ink.White, shipOutline...)
	if s.Game.input.Thrust {
		tip := mgl64.Vec2{-22 - 3*float64(s.Age%4), 0}
		ink.Path(c, s.Pose(), ink.Orange, mgl64.Vec2{-11, 5}, tip, mgl64.Vec2{-11, -5})
	}
	if s.shield > Second || s.shield%12 >= 6 {
		ink.Ring(c, s.Pose(), ink.Green, shieldRadius, 20)
	}
}
