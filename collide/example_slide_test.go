package collide_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func ExampleRide() {
	world, hero, lift := collide.NewWorld(), &Ship{}, &Wall{}
	check(world.Add(hero, shapes.Box{W: 12, H: 16}, mgl64.Vec2{0, -10}))
	check(world.Add(lift, shapes.Box{W: 64, H: 4}, mgl64.Vec2{0, 0}))
	up, gravity := collide.Up(mgl64.Vec2{0, -1}), mgl64.Vec2{0, 0.5}
	result := collide.Slide[*Wall](world, hero, gravity, up)

	lift.SetSwept(true)
	for range 10 {
		lift.Move(mgl64.Vec2{2, -1}) // platforms first
		result = collide.Slide[*Wall](world, hero, gravity, up, collide.Ride(result.Ground))
		check(world.Step())
	}
	fmt.Printf("%.3f\n", hero.Pos())
	// Output: [20.000 -20.000]
}

func ExampleNudge() {
	world, hero := collide.NewWorld(), &Ship{}
	check(world.Add(hero, shapes.Box{W: 12, H: 16}, mgl64.Vec2{0, 0}))
	check(world.Add(&Wall{}, shapes.Box{W: 16, H: 16}, mgl64.Vec2{12, -20})) // 2 over its head

	result := collide.Slide[*Wall](world, hero, mgl64.Vec2{0, -10}, collide.Up(mgl64.Vec2{0, -1}), collide.Nudge(3))
	fmt.Printf("%.3f %t\n", hero.Pos(), result.Ceiling)
	// Output: [-2.000 -10.000] false
}

func ExampleSolid() {
	type Door struct {
		Wall
		Open bool
	}
	world, hero := collide.NewWorld(), &Ship{}
	check(world.Add(hero, shapes.Circle{Radius: 4}, mgl64.Vec2{0, 0}))
	check(world.Add(&Door{Open: true}, shapes.Box{W: 2, H: 32}, mgl64.Vec2{20, 0}))
	check(world.Add(&Door{}, shapes.Box{W: 2, H: 32}, mgl64.Vec2{40, 0}))

	shut := collide.Solid(collide.Where(func(d *Door) bool { return !d.Open }))
	collide.Slide[*Wall](world, hero, mgl64.Vec2{100, 0}, shut)
	fmt.Printf("%.3f\n", hero.Pos())
	// Output: [35.000 0.000]
}
