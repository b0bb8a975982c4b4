package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

// BulletSpeed is how fast a shot leaves the ship.
const BulletSpeed = 12

// A Bullet is swept, so it cannot jump over the corner of a rock between frames.
type Bullet struct {
	Thing
	life    int
	hostile bool // not the player's doing, so it scores nothing
}

func init() {
	// An observer runs as well as whichever rule wins, so no hazard has to repeat this.
	collide.Observe(collide.Global, Counted("bullet is spent", func(b *Bullet, _ Hazard, c *collide.Contact) {
		b.Game.sparks(c.Points[0], 4, ink.Yellow)
		b.Remove()
	}))
}

func (g *Game) shoot(from, vel mgl64.Vec2) *Bullet {
	b := spawn[Bullet](g, shapes.Circle{Radius: 2}, from)
	b.fly(vel, 42)
	return b
}

func (b *Bullet) fly(vel mgl64.Vec2, life int) {
	b.Vel, b.life = vel, life
	b.SetSwept(true)
}

// Award scores points, if the bullet is the player's.
func (b *Bullet) Award(points int) {
	if !b.hostile {
		b.Game.Award(points)
	}
}

// Update flies on until the bullet is out of range.
func (b *Bullet) Update() {
	b.Thing.Update()
	if b.Age > b.life {
		b.Remove()
	}
}

// Draw shows a streak.
func (b *Bullet) Draw(c ink.Canvas) {
	tint := ink.Yellow
	if b.hostile {
		tint = ink.Pink
	}
	c.Line(b.Pos().Sub(vec.Resize(b.Vel, 11)), b.Pos(), tint)
}
