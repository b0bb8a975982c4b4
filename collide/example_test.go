package collide_test

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type Ship struct {
	collide.Body
	Lives int
}
type Asteroid struct{ collide.Body }
type Comet struct{ Asteroid } // its parent is what it embeds
type Bullet struct{ collide.Body }
type Wall struct{ collide.Body }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	rule := dispatch.Register[*Ship, *Asteroid](func(s *Ship, _ *Asteroid) { s.Lives-- })
	defer rule.Remove()

	world := collide.NewWorld()
	ship, comet := &Ship{Lives: 3}, &Comet{}
	check(world.Add(ship, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}))
	check(world.Add(comet, shapes.Box{W: 2, H: 2}, mgl64.Vec2{1.5, 0}))

	touching, err := world.Collide(comet, ship) // falls back to (*Ship, *Asteroid)
	fmt.Println(touching, err, ship.Lives)
	// Output: true <nil> 2
}

func ExampleWorld_Step() {
	world := collide.NewWorld()
	collide.OnBegin(world, func(*Ship, *Wall, *collide.Contact) { fmt.Println("clang") })
	collide.OnTouch(world, func(s *Ship, _ *Wall, c *collide.Contact) {
		s.Move(c.Normal.Mul(-c.Depth)) // push the ship out
	})
	collide.OnEnd(world, func(*Ship, *Wall, *collide.Contact) { fmt.Println("clear") })

	ship := &Ship{}
	check(world.Add(ship, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}))
	check(world.Add(&Wall{}, shapes.Box{W: 2, H: 10}, mgl64.Vec2{3, 0}))
	for _, dx := range []float64{1.5, 0.5, -1} {
		ship.Move(mgl64.Vec2{dx, 0})
		check(world.Step())
		fmt.Println(ship.Pos())
	}
	// Output:
	// clang
	// [1 0]
	// [1 0]
	// clear
	// [0 0]
}

func ExampleContact_Next() {
	world := collide.NewWorld()
	collide.OnBegin(world, func(s *Ship, _ *Asteroid, _ *collide.Contact) { s.Lives-- })
	collide.OnBegin(world, func(_ *Ship, _ *Comet, c *collide.Contact) {
		fmt.Println("frozen")
		c.Next() // and whatever any asteroid does
	})
	collide.Observe(world, func(*Ship, collide.Object, *collide.Contact) { fmt.Println("thud") })

	ship := &Ship{Lives: 3}
	_, err := world.Collide(ship, &Comet{})
	fmt.Println(ship.Lives, err)
	// Output:
	// thud
	// frozen
	// 2 <nil>
}

func ExampleBody_SetFilter() {
	const friendly = 1 << 0
	world := collide.NewWorld()
	ship, bullet := &Ship{}, &Bullet{}
	ship.SetFilter(collide.Filter{Layers: friendly})
	bullet.SetFilter(collide.Filter{Excludes: friendly})

	fmt.Println(world.Collide(ship, bullet))
	// Output: false <nil>
}

func ExampleBody_SetSwept() {
	world := collide.NewWorld()
	collide.OnTouch(world, func(_ *Bullet, _ *Wall, c *collide.Contact) { c.Rewind() })
	check(world.Add(&Wall{}, shapes.Box{W: 0.001, H: 10}, mgl64.Vec2{250, 0}))

	bullet, err := collide.Spawn[Bullet](world, shapes.Circle{Radius: 0.5}, mgl64.Vec2{0, 0})
	check(err)
	bullet.SetSwept(true)
	bullet.Move(mgl64.Vec2{1000, 0})
	check(world.Step())
	fmt.Printf("%.4f\n", bullet.Pos().X())
	// Output: 249.4995
}

func ExampleHandleOf() {
	world := collide.NewWorld()
	asteroid, err := collide.Spawn[Asteroid](world, shapes.Circle{Radius: 2}, mgl64.Vec2{5, 0})
	check(err)
	target := collide.HandleOf(asteroid)

	if a, ok := target.Resolve(world); ok {
		fmt.Println("aiming at", a.Pos())
	}
	world.Remove(asteroid)
	_, ok := target.Resolve(world)
	fmt.Println(ok)
	// Output:
	// aiming at [5 0]
	// false
}

func ExampleAll() {
	world := collide.NewWorld(collide.Wrap(100, 100))
	check(world.Add(&Asteroid{}, shapes.Circle{Radius: 2}, mgl64.Vec2{10, 0}))
	check(world.Add(&Comet{}, shapes.Circle{Radius: 2}, mgl64.Vec2{99, 0}))

	for a := range collide.All[*Asteroid](world) { // comets too
		a.Move(mgl64.Vec2{2, 0})
		fmt.Println(a.Pos())
	}
	// Output:
	// [12 0]
	// [1 0]
}

func ExampleRay() {
	world, ship := collide.NewWorld(), &Ship{}
	check(world.Add(ship, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}))
	check(world.Add(&Comet{}, shapes.Circle{Radius: 2}, mgl64.Vec2{12, 0}))

	if target, hit, ok := collide.Ray[collide.Object](world, ship.Pos(), mgl64.Vec2{40, 0}, collide.Skip(ship)); ok {
		fmt.Printf("%T at %v\n", target, hit.Point)
	}
	for asteroid := range collide.Overlap[*Asteroid](world, shapes.Circle{Radius: 10}, shapes.Pose{Pos: ship.Pos()}) {
		world.Remove(asteroid)
	}
	_, _, found := collide.Nearest[*Asteroid](world, ship.Pos(), math.Inf(1))
	fmt.Println(found)
	// Output:
	// *collide_test.Comet at [10 0]
	// false
}

func ExampleSlide() {
	type Hero struct {
		collide.Body
		velocity mgl64.Vec2
	}
	type Ledge struct{ collide.Body }
	world, hero := collide.NewWorld(), &Hero{velocity: mgl64.Vec2{2, 0}}
	check(world.Add(hero, shapes.Box{W: 12, H: 16}, mgl64.Vec2{0, 0}))
	for x := range 10 {
		check(world.Add(&Wall{}, shapes.Box{W: 16, H: 16}, mgl64.Vec2{16 * float64(x), 48}))
	}

	for range 50 {
		hero.velocity[1] += 0.5 // gravity; y grows downward
		result := collide.Slide[*Wall](world, hero, hero.velocity, collide.Up(mgl64.Vec2{0, -1}), collide.OneWay[*Ledge]())
		if result.Floor || result.Ceiling {
			hero.velocity[1] = 0
		}
	}
	fmt.Printf("%.3f\n", hero.Pos())
	// Output: [100.000 32.000]
}

func ExampleCarry() {
	world, hero, lift := collide.NewWorld(), &Ship{}, &Wall{}
	check(world.Add(hero, shapes.Box{W: 12, H: 16}, mgl64.Vec2{0, -10}))
	check(world.Add(lift, shapes.Box{W: 64, H: 4}, mgl64.Vec2{0, 0}))
	up, gravity, liftMove := collide.Up(mgl64.Vec2{0, -1}), mgl64.Vec2{0, 0.5}, mgl64.Vec2{2, -1}

	result := collide.Slide[*Wall](world, hero, gravity, up)
	for range 10 {
		lift.Move(liftMove) // platforms first
		var ride mgl64.Vec2
		if result.Ground == lift {
			ride = liftMove
		}
		result = collide.Slide[*Wall](world, hero, gravity, up, collide.Carry(ride))
	}
	fmt.Println(hero.Pos(), result.Floor)
	// Output: [20 -20] true
}

func ExampleWorld_Add() {
	meta.Register[Comet]()

	world := collide.NewWorld()
	for _, t := range meta.Derived[Asteroid]() {
		check(world.Add(t.New().(collide.Object), shapes.Circle{Radius: 2}, mgl64.Vec2{0, 0}))
	}
	fmt.Println(world.Len())
	// Output: 1
}

func ExampleWorld_Explain() {
	world, ship, comet := collide.NewWorld(), &Ship{}, &Comet{}
	check(world.Add(ship, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}))
	check(world.Add(comet, shapes.Circle{Radius: 1}, mgl64.Vec2{2.5, 0}))

	fmt.Println(world.Explain(ship, comet))
	// Output:
	// *collide_test.Ship and *collide_test.Comet are apart by 0.5
	// there is no rule for their types, so Step never tests them
}
