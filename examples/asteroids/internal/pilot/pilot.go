// Package pilot plays the game with the same keys as a person, and sees it
// through Carom's queries.
package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/vec"
)

const (
	closeRange  = 130 // a hazard this near is dealt with before anything else
	firingRange = 380
	cruiseSpeed = 3.5
)

// Play chooses the input for the next frame.
func Play(g *game.Game) game.Input {
	ship, ok := g.Ship()
	if !ok {
		return game.Input{Restart: g.Over() && g.Frame%(3*game.Second) == 0}
	}
	hazard, gap, hunting := collide.Nearest[game.Hazard](g.World, ship.Pos(), math.Inf(1))
	shield, _, shopping := collide.Nearest[*game.Shield](g.World, ship.Pos(), math.Inf(1))

	var in game.Input
	switch {
	case hunting && ship.Shield() > 3*game.Second:
		return chase(ship, hazard.Base()) // ramming is free for now
	case shopping && (!hunting || gap > closeRange/2):
		in = chase(ship, shield.Base())
	case hunting:
		in = attack(ship, hazard.Base(), gap)
	}
	// Whatever it is doing, it takes a shot at anything dead ahead.
	_, _, ahead := collide.Ray[game.Hazard](g.World, ship.Pos(), vec.Polar(ship.Angle(), firingRange))
	in.Fire = in.Fire || ahead
	return in
}

// chase burns to turn the ship's drift into a collision course.
func chase(ship *game.Ship, target *game.Thing) game.Input {
	burn := vec.Resize(ship.Toward(target.Pos()), cruiseSpeed).Add(target.Vel).Sub(ship.Vel)
	in, facing := face(ship, burn)
	in.Thrust = facing > 0.9 && vec.Len(burn) > 0.4
	return in
}

// attack aims where the target will be when a bullet gets there, and closes in.
func attack(ship *game.Ship, target *game.Thing, gap float64) game.Input {
	way := ship.Toward(target.Pos())
	lead := vec.Scale(target.Vel.Sub(ship.Vel), vec.Len(way)/game.BulletSpeed)
	in, facing := face(ship, way.Add(lead))
	in.Fire = facing > 0.985 && gap < firingRange
	in.Thrust = facing > 0.9 && gap > closeRange && vec.Len(ship.Vel) < cruiseSpeed
	return in
}

// face turns toward a direction, and returns the cosine of the angle still to go.
func face(ship *game.Ship, toward mgl64.Vec2) (game.Input, float64) {
	nose, want := vec.Polar(ship.Angle(), 1), vec.Resize(toward, 1)
	side, facing := vec.Cross(nose, want), vec.Dot(nose, want)
	if facing > 0 && math.Abs(side) < 0.04 {
		return game.Input{}, facing
	}
	return game.Input{Left: side < 0, Right: side >= 0}, facing
}
