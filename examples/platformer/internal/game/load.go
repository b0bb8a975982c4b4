package game

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/platformer/internal/survey"
	"github.com/carom/carom/shapes"
)

// restart builds the world anew from the level.
func (g *Game) restart() error {
	g.World, g.Score, g.sparks = collide.NewWorld(), Score{}, nil
	if _, err := g.survey.Level.AddTo(g.World, g.choose); err != nil {
		return err
	}
	if err := errors.Join(g.fence(), g.addHero()); err != nil {
		return err
	}
	entities := slices.Collect(collide.All[Entity](g.World))
	for _, e := range entities {
		e.thing().game = g
	}
	for _, e := range entities {
		e.start()
	}
	g.follow(1)
	return nil
}

// choose says what each item of the level becomes. A class names its type, so a
// new type joins the game by registering itself, with no edit here.
func (g *Game) choose(it level.Item) level.Choice {
	ground := level.Choice{Type: meta.For[Ground](), Merge: true}
	byClass := level.ByClass(it)
	switch {
	case g.survey.IsStart(it):
		return level.Choice{}
	case g.survey.HasSolidClass(it):
		return ground
	case byClass.Type != nil && g.Misfit == nil:
		return byClass
	case g.survey.InSolidLayer(it):
		return ground
	case g.Misfit != nil:
		return level.Choice{}
	}
	it.Class = survey.LooksLike(it)
	return level.ByClass(it)
}

// A Fence keeps the hero within the level.
type Fence struct{ Thing }

func (*Fence) solid() {}

// Draw shows nothing.
func (*Fence) Draw(ink.Surface) {}

// fence closes the sides of the level. The bottom stays open, to fall out of.
func (g *Game) fence() error {
	size, middle := g.Bounds.Max.Sub(g.Bounds.Min), vec.Scale(g.Bounds.Min.Add(g.Bounds.Max), 0.5)
	post, aside := shapes.Box{W: g.Tile, H: size.Y() + g.Tiles(0, 20).Y()}, mgl64.Vec2{(size.X() + g.Tile) / 2, 0}
	return errors.Join(g.World.Add(&Fence{}, post, middle.Sub(aside)), g.World.Add(&Fence{}, post, middle.Add(aside)))
}

// findStart returns where a body can stand: under the level's marker if it has
// one, and else as far to the left as there is room.
func (g *Game) findStart(body shapes.Shape) (at mgl64.Vec2, found bool) {
	if marker, ok := g.survey.Start(); ok {
		at, found = g.landing(body, marker)
		if found {
			return at, true
		}
	}
	const tries = 500 // on each axis, however large the level is
	step := vec.Scale(g.Bounds.Max.Sub(g.Bounds.Min), 1.0/tries)
	corner := g.Bounds.Min.Add(g.Tiles(0.5, 0.5))
	for x := corner.X(); x < g.Bounds.Max.X(); x += max(step.X(), g.Tile) {
		for y := corner.Y(); y < g.Bounds.Max.Y(); y += max(step.Y(), g.Tile) {
			at, found = g.landing(body, mgl64.Vec2{x, y})
			if found {
				return at, true
			}
		}
	}
	return g.landing(body, corner.Sub(g.Tiles(0, 2))) // on the roof of a level that is all solid
}

// landing returns where a body comes to rest if it drops from a point, unless that is
// in a wall, over nothing or on spikes.
func (g *Game) landing(body shapes.Shape, from mgl64.Vec2) (mgl64.Vec2, bool) {
	at := shapes.Pose{Pos: from}
	buried := collide.Any[Solid](g.World, shapes.Circle{}, at) // the cheapest test, which most of a level fails
	if buried || collide.Any[Solid](g.World, body, at, collide.SkipTouching()) {
		return from, false
	}
	drop := mgl64.Vec2{0, g.Bounds.Max.Y() + g.Tile - from.Y()}
	_, hit, ok := collide.Cast[Solid](g.World, body, at, drop)
	at.Pos = from.Add(vec.Scale(drop, hit.Fraction))
	return at.Pos, ok && !collide.Any[*Spikes](g.World, body, at)
}
