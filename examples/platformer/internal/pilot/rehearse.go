package pilot

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/platformer/internal/game"
	"github.com/carom/carom/shapes"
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
	prizes int // coins and stomps
	safe   bool
}

// A standIn has the hero's shape, but is in no world, so nothing notices it.
type standIn struct{ collide.Body }

var noSolids = collide.Where(func(game.Solid) bool { return false })

// rehearse plays the rest of a move, from one of its frames until it is on a floor.
func rehearse(g *game.Game, m move, from int) rehearsal {
	body, legs := &standIn{}, g.Hero.Legs
	body.SetShape(g.Hero.Shape())
	body.SetPos(g.Hero.Pos())
	r := rehearsal{move: m, frames: from}
	var lastPrize game.Entity
	for landed := false; !landed; landed = legs.Ground != nil && r.frames >= shortest {
		legs.Step(g, body, m.input(r.frames))
		r.frames++
		falling := legs.Velocity.Y() > 0
		if r.frames > longest || isDeadly(g, body) || falling && isOverSpiny(g, body) {
			return r
		}
		for e := range collide.Overlap[game.Entity](g.World, body.Shape(), body.Pose(), noSolids) {
			_, isCoin := e.(*game.Coin)
			_, isWalker := e.(*game.Walker)
			if (isCoin || isWalker && falling) && e != lastPrize {
				r.prizes, lastPrize = r.prizes+1, e
			}
		}
	}
	r.end, r.safe = body.Pos(), canStop(g, body, legs)
	return r
}

// canStop reports whether a body that has landed can come to rest before an edge or spikes.
func canStop(g *game.Game, body *standIn, legs game.Legs) bool {
	for range 8 {
		legs.Step(g, body, game.Input{})
	}
	return legs.Ground != nil && !isDeadly(g, body)
}

// isOverSpiny leaves room for where it may have walked to.
func isOverSpiny(g *game.Game, body *standIn) bool {
	return collide.Any[*game.Spiny](g.World, shapes.Box{W: 2.5 * g.Tile, H: g.Tile}, body.Pose())
}

// isDeadly leaves enemies out, since the sword deals with those ahead.
func isDeadly(g *game.Game, body *standIn) bool {
	return g.IsBelowLevel(body.Pos()) || collide.Any[*game.Spikes](g.World, body.Shape(), body.Pose())
}
