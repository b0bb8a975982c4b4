// Package mine adds a homing mine to the game. One blank import is all it
// takes: the game finds the type through package meta, and Carom finds its rules.
package mine

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

const (
	radius   = 15
	pull     = 0.03
	topSpeed = 1.7
)

var outline = star(8)

// A Mine creeps toward the ship, and feels its way round rocks.
type Mine struct{ game.Thing }

func init() {
	meta.Register[Mine]()

	collide.OnBegin(collide.Global, game.Counted("bullet clears mine", func(b *game.Bullet, m *Mine, _ *collide.Contact) {
		b.Award(200)
		m.Explode(outline, ink.Red)
	}))
	collide.OnBegin(collide.Global, game.Counted("ship trips mine", func(_ *game.Ship, m *Mine, c *collide.Contact) {
		m.Explode(outline, ink.Red)
		c.Next() // the game's own rule for any hazard
	}))
	collide.OnTouch(collide.Global, game.Counted("rock shoves mine", func(_ *game.Rock, m *Mine, c *collide.Contact) {
		m.Move(vec.Scale(c.Normal, c.Depth))
		m.Vel = m.Vel.Add(vec.Scale(c.Normal, 0.5))
	}))
}

// Launch makes a Mine a game.Hazard.
func (m *Mine) Launch() {
	m.SetShape(shapes.Circle{Radius: radius})
	m.Vel, m.Spin = m.Game.Scatter(1, topSpeed), 0.04
}

// Update steers toward the ship.
func (m *Mine) Update() {
	if ship, ok := m.Game.Ship(); ok {
		m.Vel = m.Vel.Add(vec.Resize(m.Toward(ship.Pos()), pull))
	}
	m.Vel = vec.Limit(m.Vel, topSpeed)
	m.Thing.Update()
}

// Draw shows the spikes and a blinking light.
func (m *Mine) Draw(c ink.Canvas) {
	ink.Loop(c, m.Pose(), ink.Red, outline...)
	if m.Age%30 < 15 {
		ink.Ring(c, m.Pose(), ink.White, 3, 4)
	}
}

func star(spikes int) (points []mgl64.Vec2) {
	for i := range spikes {
		points = append(points, vec.Spoke(2*i, 2*spikes, radius+2), vec.Spoke(2*i+1, 2*spikes, radius-6))
	}
	return points
}
