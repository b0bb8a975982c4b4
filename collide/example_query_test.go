package collide_test

import (
	"fmt"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// newFleet returns a world with ships of 1, 2 and 3 lives at x = 10, 20 and 30.
func newFleet() *collide.World {
	world := collide.NewWorld()
	for lives := 1; lives <= 3; lives++ {
		check(world.Add(&Ship{Lives: lives}, shapes.Circle{Radius: 1}, mgl64.Vec2{10 * float64(lives), 0}))
	}
	return world
}

func ExampleCast() {
	world := newFleet()
	ship, hit, ok := collide.Cast[*Ship](world, shapes.Box{W: 2, H: 2}, shapes.Pose{}, mgl64.Vec2{16, 0})
	fmt.Println(ok, ship.Pos(), hit.Fraction, hit.Normal)
	// Output: true [10 0] 0.5 [-1 0]
}

func ExampleVisible() {
	world := collide.NewWorld()
	check(world.Add(&Ship{}, shapes.Box{W: 2, H: 20}, mgl64.Vec2{5, 0}))

	view := collide.View{Eye: mgl64.Vec2{0, 1}, Reach: 100, Spread: math.Pi / 2}
	fmt.Printf("%.1f\n", collide.Visible[*Ship](world, view, nil))
	// Output: [[0.0 1.0] [4.0 -3.0] [4.0 5.0]]
}

func ExampleAny() {
	world := newFleet()
	at := shapes.Pose{Pos: mgl64.Vec2{15, 0}}
	fmt.Println(collide.Any[*Ship](world, shapes.Circle{Radius: 3}, at))
	fmt.Println(collide.Any[*Ship](world, shapes.Circle{Radius: 5}, at))
	// Output:
	// false
	// true
}

func ExampleNearestAll() {
	world := newFleet()

	charges := 2
	for ship, distance := range collide.NearestAll[*Ship](world, mgl64.Vec2{22, 0}, math.Inf(1)) {
		fmt.Println("lightning strikes", ship.Pos(), "from", distance)
		charges--
		if charges == 0 {
			break // and no farther ship is looked at
		}
	}
	// Output:
	// lightning strikes [20 0] from 1
	// lightning strikes [30 0] from 7
}

func ExampleWhere() {
	world := newFleet()

	sturdy := collide.Where(func(s *Ship) bool { return s.Lives > 1 })
	if target, hit, ok := collide.Ray[collide.Object](world, mgl64.Vec2{0, 0}, mgl64.Vec2{38, 0}, sturdy); ok {
		fmt.Printf("%T at %v\n", target, hit.Point)
	}
	// Output: *collide_test.Ship at [19 0]
}

func ExampleOnlyType() {
	world := newFleet()
	check(world.Add(&Comet{}, shapes.Circle{Radius: 1}, mgl64.Vec2{50, 0}))

	prey := meta.For[Asteroid]() // or a type that a data file names
	target, distance, _ := collide.Nearest[collide.Object](world, mgl64.Vec2{0, 0}, 100, collide.OnlyType(prey))
	fmt.Printf("%T %v\n", target, distance)
	// Output: *collide_test.Comet 49
}

func ExampleSkipTouching() {
	world := collide.NewWorld()
	check(world.Add(&Wall{}, shapes.Box{W: 100, H: 2}, mgl64.Vec2{0, 1}))
	hero, onFloor := shapes.Box{W: 2, H: 4}, shapes.Pose{Pos: mgl64.Vec2{0, -2}}

	fmt.Println(collide.Any[*Wall](world, hero, onFloor))                         // true
	fmt.Println(collide.Any[*Wall](world, hero, onFloor, collide.SkipTouching())) // false
	// Output:
	// true
	// false
}

func Example_concurrentQueries() {
	world := newFleet()
	eyes := []mgl64.Vec2{{0, 0}, {24, 0}}

	targets := make([]*Ship, len(eyes))
	var scouts sync.WaitGroup
	for i, eye := range eyes {
		scouts.Go(func() { targets[i], _, _ = collide.Nearest[*Ship](world, eye, 100) })
	}
	scouts.Wait() // before anything changes the world

	fmt.Println(targets[0].Pos(), targets[1].Pos())
	// Output: [10 0] [20 0]
}
