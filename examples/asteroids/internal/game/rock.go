package game

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

const (
	largestRock  = 60
	smallestRock = 15
	rockTopSpeed = 3
)

// A Rock is jagged and concave. It bounces off other rocks, and splits when hit.
type Rock struct {
	Thing
	tint    color.RGBA
	radius  float64
	outline []mgl64.Vec2
}

func init() {
	meta.Register[Rock](meta.Constructor(func() *Rock { return &Rock{tint: ink.Grey} }))

	collide.OnBegin(collide.Global, Counted("bullet splits rock", func(b *Bullet, r *Rock, _ *collide.Contact) {
		b.Award(int(1500 / r.radius))
		r.split(b.Vel)
	}))
	collide.OnBegin(collide.Global, Counted("ship rams rock", func(_ *Ship, r *Rock, c *collide.Contact) {
		r.split(c.Normal)
		c.Next() // a rock is a Hazard too
	}))
	collide.OnTouch(collide.Global, Counted("rocks bounce", bounce))
}

// Launch makes a rock of the largest size. Later waves are faster.
func (r *Rock) Launch() {
	r.carve(largestRock)
	r.Vel = vec.Scale(r.Game.Scatter(0.6, 1.1), float64(9+r.Game.Wave)/10)
}

// carve gives the rock a random outline, with at least one dent. Its corners go
// round in order, so it never crosses itself.
func (r *Rock) carve(radius float64) {
	r.radius = radius
	r.outline = make([]mgl64.Vec2, 9+int(radius)/10)
	for i := range r.outline {
		reach := r.Game.Between(0.82, 1.08)
		if i == 1 || i%2 == 1 && r.Game.random.IntN(3) == 0 {
			reach = r.Game.Between(0.48, 0.6)
		}
		r.outline[i] = vec.Turn(vec.Spoke(i, len(r.outline), radius*reach), r.Game.Between(-0.1, 0.1))
	}
	r.SetShape(must(shapes.NewPolygon(r.outline)))
	r.SetAngle(r.Game.Between(0, 2*math.Pi))
	r.Spin = r.Game.Between(-0.02, 0.02)
}

// split leaves two halves of the same kind of rock, one on each side of the blow.
func (r *Rock) split(blow mgl64.Vec2) {
	kind := meta.Of(r.Object()) // the outermost type: Ice, if r is the Rock within one
	r.Explode(r.outline, r.tint)
	if r.radius <= smallestRock {
		return
	}
	for _, side := range []float64{-1.3, 1.3} {
		away := vec.Turn(blow, side)
		half, _ := meta.Cast[*Rock](r.Game.place(kind, r.Pos().Add(vec.Resize(away, r.radius/2))))
		half.carve(r.radius / 2)
		half.Vel = r.Vel.Add(vec.Resize(away, r.Game.Between(0.5, 1.3)))
	}
}

// bounce parts two rocks and trades their momentum. The lighter one gives way more.
func bounce(a, b *Rock, c *collide.Contact) {
	closing := max(0, vec.Dot(a.Vel.Sub(b.Vel), c.Normal))
	recoil := func(r *Rock, share float64) {
		away := vec.Scale(c.Normal, share)
		r.Move(vec.Scale(away, c.Depth))
		r.Vel = vec.Limit(r.Vel.Add(vec.Scale(away, 2*closing)), rockTopSpeed)
	}
	recoil(a, -b.mass()/(a.mass()+b.mass()))
	recoil(b, a.mass()/(a.mass()+b.mass()))
}

func (r *Rock) mass() float64 { return float64(r.radius * r.radius) }

// Draw shows the outline, which is also the shape.
func (r *Rock) Draw(c ink.Canvas) { ink.Loop(c, r.Pose(), r.tint, r.outline...) }
