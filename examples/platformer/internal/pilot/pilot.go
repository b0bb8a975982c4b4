// Package pilot plays the platformer. It knows no level: it tries a few moves on a
// stand-in for the hero, and makes the one that lands best.
package pilot

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/platformer/internal/game"
	"github.com/carom/carom/shapes"
)

// patience is how many frames the pilot waits for a platform to come.
const patience = 10 * game.Second

// A Pilot plays one game. The zero value is ready.
type Pilot struct {
	plan     rehearsal
	played   int                 // frames of the plan
	waited   int                 // frames since it last got anywhere
	deadEnds map[image.Point]int // what it has learned to avoid: the tiles where it got nowhere
}

// Play returns the input for the next frame.
func (p *Pilot) Play(g *game.Game) game.Input {
	if g.Won || g.Hero.Gone() {
		p.plan, p.played = rehearsal{}, 0
		return game.Input{}
	}
	if p.played >= p.plan.frames || p.hasGoneAstray(g) {
		p.plan, p.played = p.choose(g), 0
	}
	in := p.plan.input(p.played)
	in.Swing = shouldSwing(g)
	p.played++
	return in
}

// hasGoneAstray reports whether the plan no longer ends as it was rehearsed, as
// when a platform has moved on, or the hero has bounced off an enemy.
func (p *Pilot) hasGoneAstray(g *game.Game) bool {
	if p.played%4 != 0 {
		return false
	}
	again := rehearse(g, p.plan.move, p.played)
	return !again.safe || vec.Len(again.end.Sub(p.plan.end)) > g.Tile
}

// choose returns the best move that gets somewhere. If there is none it waits for
// a platform, or else makes the move that costs least.
func (p *Pilot) choose(g *game.Game) rehearsal {
	target, hasTarget := destination(g)
	costAt := func(at mgl64.Vec2) float64 {
		cost := float64(p.deadEnds[tileOf(g, at)]) // which in time gets it out of any dead end
		if hasTarget {
			cost += vec.Len(target.Sub(at)) / g.Tile
		}
		return cost
	}
	here, standing := g.Hero.Pos(), rehearse(g, stay, 0)
	best, least, gains := standing, math.Inf(1), false
	for _, m := range moves {
		r := rehearse(g, m, 0)
		cost := costAt(r.end) - float64(prizeWorth*r.prizes)
		gain := cost < costAt(here)-0.2
		cost += float64(frameCost * float64(r.frames))
		if r.safe && (gain && !gains || gain == gains && cost < least) {
			best, least, gains = r, cost, gain
		}
	}
	switch {
	case g.Hero.Legs.Ground == nil:
		return best
	case gains:
		p.waited = 0
	case standing.safe && p.waited < patience && isPlatformOnTheWay(g, target):
		p.waited += standing.frames
		return standing
	default:
		if p.deadEnds == nil {
			p.deadEnds = map[image.Point]int{}
		}
		p.deadEnds[tileOf(g, here)] += 2
	}
	return best
}

// What a frame costs, and what a prize is worth, in tiles of the way that is left.
const frameCost, prizeWorth = 0.17, 4

func tileOf(g *game.Game, at mgl64.Vec2) image.Point {
	return image.Pt(int(math.Floor(at.X()/g.Tile)), int(math.Floor(at.Y()/g.Tile)))
}

// destination returns a switch that is still to be flipped, or else the goal, or else the nearest coin.
func destination(g *game.Game) (mgl64.Vec2, bool) {
	for s := range collide.All[*game.Switch](g.World) {
		if !s.Flipped() {
			return s.Pos(), true
		}
	}
	for goal := range collide.All[*game.Goal](g.World) {
		return goal.Pos(), true
	}
	if coin, _, ok := collide.Nearest[*game.Coin](g.World, g.Hero.Pos(), math.Inf(1)); ok {
		return coin.Pos(), true
	}
	return mgl64.Vec2{}, false
}

// isPlatformOnTheWay reports whether the hero rides a platform, or has one nearby on the side of the target.
func isPlatformOnTheWay(g *game.Game, target mgl64.Vec2) bool {
	for platform := range collide.NearestAll[game.Platform](g.World, g.Hero.Pos(), 12*g.Tile) {
		_, isDoor := platform.(*game.Door)
		ahead := vec.Dot(collide.BodyOf(platform).Pos().Sub(g.Hero.Pos()), target.Sub(g.Hero.Pos())) > 0
		if ahead && !isDoor || g.Hero.Legs.Ground == platform {
			return true
		}
	}
	return false
}

// shouldSwing reports whether a swing of the sword would be of use.
func shouldSwing(g *game.Game) bool {
	size := g.Tiles(1.8, 0.8)
	reach, ahead := shapes.Box{W: size.X(), H: size.Y()}, shapes.Pose{Pos: g.Hero.Pos().Add(g.Tiles(1.2*g.Hero.Facing, 0))}
	stomping := g.Hero.Legs.Velocity.Y() > 0 && !collide.Any[*game.Spiny](g.World, reach, ahead)
	return !stomping && collide.Any[*game.Walker](g.World, reach, ahead) || collide.Any[*game.Block](g.World, reach, ahead)
}
