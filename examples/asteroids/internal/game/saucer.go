package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

const (
	saucerReload = 100
	laserSpeed   = 5
)

var (
	saucerOutline = []mgl64.Vec2{{-26, 2}, {-11, -6}, {-6, -15}, {6, -15}, {11, -6}, {26, 2}, {12, 11}, {-12, 11}}
	saucerShape   = must(shapes.NewPolygon(saucerOutline))
)

// A Saucer zigzags over the rocks and shoots at the ship. It drops a shield.
type Saucer struct {
	Thing
	// A handle stops resolving when the ship is lost.
	target collide.Handle[*Ship]
}

// A Laser is a saucer's shot. Being a Bullet, it breaks rocks with no rule of its own.
type Laser struct{ Bullet }

func init() {
	meta.Register[Saucer]()

	collide.OnBegin(collide.Global, Counted("bullet downs saucer", func(b *Bullet, s *Saucer, _ *collide.Contact) {
		b.Award(500)
		s.crash()
	}))
	collide.OnBegin(collide.Global, Counted("ship rams saucer", func(_ *Ship, s *Saucer, c *collide.Contact) {
		s.crash()
		c.Next()
	}))
	collide.OnBegin(collide.Global, Counted("laser hurts ship", func(l *Laser, s *Ship, _ *collide.Contact) {
		l.Remove()
		s.hurt()
	}))
	// Without this, a saucer would be downed by its own shot.
	collide.Ignore[*Laser, *Saucer](collide.Global)
}

// Launch sends the saucer left or right.
func (s *Saucer) Launch() {
	s.SetShape(saucerShape)
	s.Vel[0] = math.Copysign(2, s.Game.Between(-1, 1))
}

// Update changes course and fires now and then.
func (s *Saucer) Update() {
	s.Thing.Update()
	if s.Age%Second == 0 {
		s.Vel[1] = s.Game.Between(-1.6, 1.6)
	}
	if s.Age%saucerReload != 0 {
		return
	}
	if ship, ok := s.target.Resolve(s.Game.World); ok {
		s.fireAt(ship)
	} else if ship, _, ok := collide.Nearest[*Ship](s.Game.World, s.Pos(), math.Inf(1)); ok {
		s.target = collide.HandleOf(ship) // locking on takes a turn, which gives a new ship time
	}
}

// fireAt aims better with each wave.
func (s *Saucer) fireAt(ship *Ship) {
	miss := s.Game.Between(-0.5, 0.5) / float64(1+s.Game.Wave)
	l := spawn[Laser](s.Game, shapes.Circle{Radius: 2}, s.Pos())
	l.fly(vec.Turn(vec.Resize(s.Toward(ship.Pos()), laserSpeed), miss), 100)
	l.hostile = true
}

func (s *Saucer) crash() {
	s.Explode(saucerOutline, ink.Pink)
	spawn[Shield](s.Game, shapes.Circle{Radius: pickupRadius}, s.Pos()).Vel = vec.Scale(s.Vel, 0.2)
}

// Draw shows the hull, its rim and its dome.
func (s *Saucer) Draw(c ink.Canvas) {
	ink.Loop(c, s.Pose(), ink.Pink, saucerOutline...)
	ink.Path(c, s.Pose(), ink.Pink, saucerOutline[0], saucerOutline[5])
	ink.Path(c, s.Pose(), ink.Pink, saucerOutline[1], saucerOutline[4])
}
