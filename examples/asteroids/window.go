package main

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/window"
)

func (o *options) playInWindow() error {
	look := window.Options{Title: "Carom asteroids", Size: mgl64.Vec2{game.Width, game.Height}, Frames: o.Frames}
	if o.stress > 0 {
		look.Stats = true
	} else {
		look.Help = "< > turn  ^ thrust  space fire"
	}
	return window.Play(&player{game: o.newGame(rand.Int64())}, look)
}

// A player turns keys into the game's input.
type player struct{ game *game.Game }

func (p *player) Update(keys window.Keys) error {
	return p.game.Update(game.Input{Left: keys.Left, Right: keys.Right, Thrust: keys.Up, Fire: keys.Space, Restart: keys.Enter})
}

func (p *player) Draw(s ink.Surface) { p.game.Draw(s) }

func (p *player) Inspect() window.Inspection {
	return window.Inspection{World: p.game.World, StepTime: p.game.StepTime}
}
