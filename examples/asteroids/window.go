package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/window"
)

const rewindLimit = 10 * game.Second

func (o *options) playInWindow() error {
	g := o.newGame(rand.Int64())
	look := window.Options{Title: "Carom asteroids", Size: mgl64.Vec2{game.Width, game.Height}, Frames: o.Frames}
	if o.stress > 0 {
		look.Stats = true
		return window.Play(spectator{g}, look)
	}
	look.Help, look.Rewinds = "< > turn  ^ thrust  space fire  r rewind  enter restart", true
	return window.Play(newPlayer(g), look)
}

// A spectator only watches. It keeps no history, which for a stress test would fill the memory.
type spectator struct{ game *game.Game }

func (v spectator) Update(window.Keys) error { return v.game.Update(game.Input{}) }

func (v spectator) Draw(s ink.Surface) { v.game.Draw(s) }

func (v spectator) Inspect() window.Inspection {
	return window.Inspection{World: v.game.World, StepTime: v.game.StepTime}
}

// A player turns keys into the game's input, or takes it back in time.
type player struct {
	spectator
	history   *game.History
	rewinding bool
}

func newPlayer(g *game.Game) *player {
	return &player{spectator: spectator{g}, history: game.NewHistory(g, rewindLimit)}
}

func (p *player) Update(keys window.Keys) error {
	p.rewinding = keys.R
	if p.rewinding {
		return p.history.Rewind(1)
	}
	return p.history.Update(game.Input{Left: keys.Left, Right: keys.Right, Thrust: keys.Up, Fire: keys.Space, Restart: keys.Enter})
}

func (p *player) Draw(s ink.Surface) {
	p.spectator.Draw(s)
	if p.rewinding {
		left := fmt.Sprintf("<< rewind %4.1f", float64(p.history.Len())/game.Second)
		ink.Centred(s, mgl64.Vec2{game.Width / 2, 24}, 18, ink.Yellow, left)
	}
}
