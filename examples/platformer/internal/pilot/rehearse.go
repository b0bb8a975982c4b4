package pilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/platformer/internal/game"
)

// A move is a few keys, each held from its start for some frames.
type move struct {
	direction       float64
	run, jump, drop int
}

const (
	shortest = 6 // frames of a move
	longest  = 2 * game.Second
)

var (
	stay  = move{}
	moves = append(append([]move{{jump: 20}, {drop: shortest}}, movesToward(1)...), movesToward(-1)...)
)

func movesToward(direction float64) []move {
	return []move{
		{direction: direction, run: longest},
		{direction: direction, run: shortest},
		{direction: direction, run: longest, jump: 20},
		{direction: direction, run: 26, jump: 20},
		{direction: direction, run: 14, jump: 20},
		{direction: direction, run: longest, jump: 6},
	}
}

func (m move) input(frame int) game.Input {
	in := game.Input{Jump: frame < m.jump, Drop: frame < m.drop}
	if frame < m.run {
		in.Run = m.direction
	}
	return in
}

// A rehearsal is a move, and how it ends if nothing else moves.
type rehearsal struct {
	move
	frames int
	end    mgl64.Vec2
	prizes int // one for a coin, and three for a stomp
	safe   bool
}

// A standIn has the hero's shape, but is in no world, so nothing notices it.
type standIn struct{ collide.Body }

// rehearse plays the rest of a move, from one of its frames until it is on a floor.
func rehearse(g *game.Game, m move, from int) rehearsal {
	body, legs := &standIn{}, g.Hero.Legs
	body.SetShape(g.Hero.Shape())
	body.SetPos(g.Hero.Pos())
	r := rehearsal{move: m, frames: from}
	var lastCoin *game.Coin
	var stomped *game.Walker
	for landed := false; !landed; landed = legs.Ground != nil && r.frames >= shortest {
		falling := legs.Velocity.Y() > 0
		legs.Step(g, body, m.input(r.frames))
		r.frames++
		if falling && stomped == nil {
			stomped = walkerUnder(g, body, r.frames-from)
		}
		if r.frames > longest || isDeadly(g, body) {
			return r
		}
		for coin := range collide.Overlap[*game.Coin](g.World, body.Shape(), body.Pose()) {
			if coin != lastCoin {
				r.prizes, lastCoin = r.prizes+1, coin
			}
		}
	}
	r.end, r.safe = body.Pos(), canStop(g, body, legs)
	if stomped != nil {
		_, isSpiny := stomped.Object().(*game.Spiny)
		r.prizes, r.safe = r.prizes+3, r.safe && !isSpiny
	}
	return r
}

// walkerUnder returns a walker that will be under a body's feet in some frames, or nil.
func walkerUnder(g *game.Game, body *standIn, frames int) *game.Walker {
	for w := range collide.NearestAll[*game.Walker](g.World, body.Pos(), 3*g.Tile) {
		way := w.Pos().Add(vec.Scale(w.Heading(), float64(frames))).Sub(body.Pos())
		if math.Abs(way.X()) < 0.8*g.Tile && way.Y() > 0 && way.Y() < g.Tile {
			return w
		}
	}
	return nil
}

// canStop reports whether a body that has landed can come to rest before an edge or spikes.
func canStop(g *game.Game, body *standIn, legs game.Legs) bool {
	for range 8 {
		legs.Step(g, body, game.Input{})
	}
	return legs.Ground != nil && !isDeadly(g, body)
}

// isDeadly leaves enemies out, since the sword deals with those ahead.
func isDeadly(g *game.Game, body *standIn) bool {
	return g.IsBelowLevel(body.Pos()) || collide.Any[*game.Spikes](g.World, body.Shape(), body.Pose())
}
