package collide_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func ExampleContact_Redirect() {
	type Ball struct {
		collide.Body
		velocity mgl64.Vec2
	}
	world := collide.NewWorld()
	collide.OnTouch(world, func(b *Ball, _ *Wall, c *collide.Contact) {
		if into := b.velocity.Dot(c.Normal); into > 0 {
			b.velocity = b.velocity.Sub(c.Normal.Mul(2 * into))
			c.Redirect(b, b.velocity)
		}
	})
	collide.Observe(world, func(_ *Ball, _ *Wall, c *collide.Contact) { fmt.Printf("bounce at %.2f\n", c.Fraction) })
	room, err := shapes.NewChain([]mgl64.Vec2{{0, 0}, {12, 0}, {12, 12}, {0, 12}, {0, 0}})
	check(err)
	check(world.Add(&Wall{}, room, mgl64.Vec2{0, 0}))

	ball := &Ball{velocity: mgl64.Vec2{20, 0}}
	check(world.Add(ball, shapes.Circle{Radius: 1}, mgl64.Vec2{6, 6}))
	ball.SetSwept(true)
	ball.Move(ball.velocity)
	check(world.Step())
	fmt.Printf("%.1f\n", ball.Pos())
	// Output:
	// bounce at 0.25
	// bounce at 0.75
	// [6.0 6.0]
}

type Sword struct{ collide.Body }

func ExampleTurn() {
	world := collide.NewWorld()
	collide.OnBegin(world, func(_ *Sword, a *Asteroid, _ *collide.Contact) { fmt.Println("cuts", a.Pos()) })
	for _, at := range []mgl64.Vec2{{-3, 2}, {0, -3}, {2, 2}} {
		check(world.Add(&Asteroid{}, shapes.Circle{Radius: 0.5}, at))
	}
	sword := &Sword{}
	check(world.Add(sword, shapes.Capsule{B: mgl64.Vec2{4, 0}, Radius: 0.1}, mgl64.Vec2{0, 0}))

	sword.SetSwept(true)
	collide.Turn(sword, math.Pi) // half a circle in one step
	check(world.Step())
	// Output:
	// cuts [2 2]
	// cuts [-3 2]
}

func ExampleWorld_Attach() {
	world, ship, sword := collide.NewWorld(), &Ship{}, &Sword{}
	check(world.Add(ship, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}))
	check(world.Add(sword, shapes.Box{W: 2, H: 0.2}, mgl64.Vec2{0, 0}))

	check(world.Attach(sword, ship, shapes.Pose{Pos: mgl64.Vec2{2, 0}}))
	ship.Move(mgl64.Vec2{10, 0})
	collide.Turn(ship, math.Pi/2)
	fmt.Printf("%.1f\n", sword.Pos()) // [10.0 2.0]

	world.Remove(ship)
	fmt.Println(world.Has(sword))
	// Output:
	// [10.0 2.0]
	// false
}
