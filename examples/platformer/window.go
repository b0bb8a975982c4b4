package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/examples/platformer/internal/game"
)

func (o *options) playInWindow(g *game.Game) error {
	return window.Play(player{g}, window.Options{
		Title:  "Carom platformer",
		Size:   mgl64.Vec2{game.Width, game.Height},
		Help:   "< > run  space jump  x sword  _ drop  enter restart",
		Frames: o.Frames,
	})
}

// A player turns keys into the game's input.
type player struct{ *game.Game }

func (p player) Update(keys window.Keys) error {
	return p.Game.Update(game.Input{Run: keys.Direction().X(), Jump: keys.Space || keys.Up, Drop: keys.Down, Swing: keys.X, Restart: keys.Enter})
}

func (p player) Inspect() window.Inspection {
	return window.Inspection{World: p.World, Camera: p.Camera, StepTime: p.StepTime}
}
