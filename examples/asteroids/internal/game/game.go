// Package game is the rules of asteroids. It knows nothing of windows or keys.
//
// Each kind of thing has a file, with its collision rules beside it. Distances
// are in pixels and times in frames.
package game

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/vec"
)

// The size of the field, which wraps, and the frames in a second.
const (
	Width  = 960
	Height = 720
	Second = 60
)

const (
	startLives     = 3
	extraLifeEvery = 10_000 // points
)

var centre = mgl64.Vec2{Width / 2, Height / 2}

// Input is what the player does in one frame.
type Input struct {
	Left, Right, Thrust, Fire bool
	Restart                   bool
}

// A Game is a field and everything in it.
type Game struct {
	World    *collide.World
	StepTime time.Duration // spent in World.Step, averaged over recent frames
	state

	random *rand.Rand // rolls the dice
	stress bool
}

// state is all that changes as a game is played, apart from its world.
type state struct {
	Frame, Wave, Lives int
	Score, Best        int

	dice      rand.PCG
	input     Input
	ship      collide.Handle[*Ship]
	respawnIn int
	waveIn    int
	calls     map[string]int // by rule
}

// New starts a game. The same seed and inputs always play the same way.
func New(seed int64) *Game {
	g := newField(seed)
	g.restart()
	return g
}

func newField(seed int64) *Game {
	g := &Game{World: collide.NewWorld(collide.Wrap(Width, Height)), state: state{calls: map[string]int{}}}
	g.dice.Seed(uint64(seed), 0)
	g.random = rand.New(&g.dice)
	return g
}

func (g *Game) restart() {
	for e := range collide.All[Entity](g.World) {
		g.World.Remove(e)
	}
	g.Score, g.Wave, g.Lives = 0, 0, startLives
	g.launchShip()
	g.launchWave()
}

// Update plays one frame: everything moves, then Carom runs the rules.
func (g *Game) Update(in Input) error {
	g.Frame++
	g.input = in
	if !g.stress {
		if in.Restart {
			g.restart()
		}
		g.respawn()
		g.nextWave()
	}
	for e := range collide.All[Entity](g.World) {
		e.Update()
	}
	start := time.Now()
	err := g.World.Step()
	g.StepTime += (time.Since(start) - g.StepTime) / time.Duration(min(g.Frame, Second))
	return err
}

// Over reports whether the last ship is lost.
func (g *Game) Over() bool { return g.Lives == 0 && !g.stress }

// Ship returns the player's ship, and false while there is none.
func (g *Game) Ship() (*Ship, bool) { return g.ship.Resolve(g.World) }

// Award adds to the score.
func (g *Game) Award(points int) {
	if g.Over() {
		return
	}
	g.Lives += (g.Score+points)/extraLifeEvery - g.Score/extraLifeEvery
	g.Score += points
	g.Best = max(g.Best, g.Score)
}

// Between returns a random number from low to high.
func (g *Game) Between(low, high float64) float64 {
	return low + float64((high-low)*g.random.Float64())
}

// Scatter returns a vector in a random direction, with a length from low to high.
func (g *Game) Scatter(low, high float64) mgl64.Vec2 {
	return vec.Polar(g.Between(0, 2*math.Pi), g.Between(low, high))
}
