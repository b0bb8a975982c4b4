package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

const (
	wavePause  = 2 * Second
	maxHazards = 15
)

// A Hazard is what waves are made of, and it hurts the ship. To join the game,
// a type from any package needs only these methods and a call of meta.Register.
type Hazard interface {
	Entity
	// Launch gives a hazard that has just been placed its shape and its speed.
	Launch()
}

// nextWave starts a wave a little after the last one has been cleared.
func (g *Game) nextWave() {
	for range collide.All[Hazard](g.World) {
		return
	}
	g.waveIn--
	if g.waveIn <= 0 {
		g.launchWave()
	}
}

// launchWave deals from a shuffled deck, so that no kind comes twice before all have come once.
func (g *Game) launchWave() {
	g.Wave++
	g.waveIn = wavePause
	deck := meta.Derived[Hazard]()
	g.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })

	safe := centre
	if ship, ok := g.Ship(); ok {
		safe = ship.Pos()
	}
	count := min(5+g.Wave, maxHazards)
	for i := range count {
		g.place(deck[i%len(deck)], safe.Add(vec.Spoke(i, count, g.Between(250, 330)))).Launch()
	}
}

// place adds a hazard of a type that is known only at run time. It has no size yet.
func (g *Game) place(kind *meta.Type, at mgl64.Vec2) Hazard {
	h := kind.New().(Hazard)
	h.Base().Game = g
	return must(h, g.World.Add(h, shapes.Circle{}, at))
}
