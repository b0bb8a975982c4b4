// Package game is the rules of the platformer. It knows nothing of windows or keys.
//
// Each kind of thing has a file, with its collision rules beside it. Times are in
// frames. Lengths are written in tiles and multiplied by [Game.Tile], so that a
// level plays the same whatever the size of its cells.
package game

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/platformer/internal/survey"
	"github.com/carom/carom/shapes"
)

// Second is the frames in a second.
const Second = 60

// Input is what the player holds down in one frame.
type Input struct {
	Run               float64 // -1 is left, and 1 is right
	Jump, Drop, Swing bool
	Restart           bool
}

// A Game is a level in play.
type Game struct {
	World  *collide.World
	Hero   *Hero
	Camera ink.Camera
	Bounds shapes.AABB
	Tile   float64 // in the level's pixels

	// Misfit says why only the level's solids are played. Another game's level may
	// use one of this game's class names, with properties that mean something else.
	Misfit error

	Frame    int           // since New
	StepTime time.Duration // spent in World.Step, averaged over recent frames
	Score

	survey *survey.Survey
	input  Input
	sparks []spark
}

// Score is how the player has done since the last restart.
type Score struct {
	Time                                    int // it stops at the goal
	Coins, AllCoins                         int
	Stomps, Cuts, Blocks, Switches, Mishaps int
	Won                                     bool
}

// New starts a game. The same level and inputs always play the same way.
func New(s *survey.Survey) (*Game, error) {
	g := &Game{Bounds: s.Level.Bounds, Tile: s.Tile, survey: s}
	g.Misfit = g.restart()
	if g.Misfit == nil {
		return g, nil
	}
	return g, g.restart()
}

// Update plays one frame. Platforms move first, so that those who stand on them
// can follow. Then Carom runs the rules.
func (g *Game) Update(in Input) error {
	g.Frame, g.input = g.Frame+1, in
	if in.Restart {
		return g.restart()
	}
	if !g.Won {
		g.Time++
	}
	for p := range collide.All[Platform](g.World) {
		p.Travel()
	}
	for a := range collide.All[Actor](g.World) {
		a.Act()
	}
	start := time.Now()
	err := g.World.Step()
	g.StepTime += (time.Since(start) - g.StepTime) / time.Duration(min(g.Frame, Second))
	g.moveSparks()
	g.follow(0.12)
	return err
}

// Tiles returns a vector of x and y tiles.
func (g *Game) Tiles(x, y float64) mgl64.Vec2 { return vec.Scale(mgl64.Vec2{x, y}, g.Tile) }

// Summary reports the score, and where the hero is.
func (g *Game) Summary() string {
	goal := "not reached"
	if g.Won {
		goal = fmt.Sprintf("reached in %d frames", g.Time)
	}
	return fmt.Sprintf("frames %d\nhero at %.0f, %.0f\ncoins %d of %d\nenemies stomped %d\nenemies cut %d\nblocks broken %d\nswitches flipped %d\nmishaps %d\ngoal %s\n",
		g.Frame, g.Hero.Pos().X(), g.Hero.Pos().Y(), g.Coins, g.AllCoins, g.Stomps, g.Cuts, g.Blocks, g.Switches, g.Mishaps, goal)
}
