// Minimal is the smallest complete program: a rule, run for one pair and then for a whole world.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/shapes"
)

type Ship struct{ collide.Body }
type Asteroid struct{ collide.Body }
type Comet struct{ Asteroid } // its parent is what it embeds

func main() {
	dispatch.Register[*Ship, *Asteroid](func(s *Ship, a *Asteroid) {
		fmt.Printf("ship at %v hit a %T\n", s.Pos(), a.Object())
	})
	world, ship, rock := collide.NewWorld(), &Ship{}, &Asteroid{}
	check(world.Add(ship, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}))
	check(world.Add(rock, shapes.Circle{Radius: 2}, mgl64.Vec2{2.5, 0}))
	check(world.Add(&Comet{}, shapes.Box{W: 2, H: 2}, mgl64.Vec2{10, 0}))

	_, err := world.Collide(ship, rock) // tests one pair: "ship at [0 0] hit a *main.Asteroid"
	check(err)
	ship.Move(mgl64.Vec2{9, 0})
	check(world.Step()) // finds every pair: "ship at [9 0] hit a *main.Comet"
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
