// Minimal is the smallest complete program: two types, one rule and one step.
package main

import (
	"errors"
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
	world := collide.NewWorld()
	err := errors.Join(
		world.Add(&Ship{}, shapes.Circle{Radius: 1}, mgl64.Vec2{0, 0}),
		world.Add(&Comet{}, shapes.Box{W: 2, H: 2}, mgl64.Vec2{1.5, 0}),
		world.Step(), // prints: ship at [0 0] hit a *main.Comet
	)
	if err != nil {
		log.Fatal(err)
	}
}
