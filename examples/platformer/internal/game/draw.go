package game

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

// The size of the picture, and of a tile in it.
const (
	Width    = 960
	Height   = 600
	tileSize = 40
)

// follow moves the camera a share of the way to the hero, and keeps it within the level.
func (g *Game) follow(share float64) {
	g.Camera.Zoom = tileSize / g.Tile
	size := g.Tiles(Width/tileSize, Height/tileSize)
	wanted := g.Hero.Pos().Add(g.Tiles(20*g.Hero.Legs.Velocity.X(), -0.5)).Sub(size.Mul(0.5))
	for axis := range wanted {
		// A level's top is open, and one that is smaller than the picture sits at its bottom.
		wanted[axis] = min(wanted[axis], g.Bounds.Max[axis]-size[axis])
	}
	wanted[0] = max(wanted[0], g.Bounds.Min.X())
	g.Camera.Origin = g.Camera.Origin.Add(wanted.Sub(g.Camera.Origin).Mul(share))
}

// view returns what the camera sees, with a margin for what is drawn past its shape.
func (g *Game) view() (shapes.Box, shapes.Pose) {
	view := g.Camera.View(mgl64.Vec2{Width, Height})
	size := view.Max.Sub(view.Min).Add(g.Tiles(4, 4))
	return shapes.Box{W: size.X(), H: size.Y()}, shapes.Pose{Pos: view.Min.Add(view.Max).Mul(0.5)}
}

// Draw shows what is in view, the score and any announcement.
func (g *Game) Draw(picture ink.Surface) {
	g.drawHills(picture)
	s := g.Camera.Onto(picture)
	view, at := g.view()
	for e := range collide.Overlap[Entity](g.World, view, at) {
		e.Draw(s)
	}
	for i := range g.sparks {
		g.sparks[i].draw(s)
	}
	g.drawScore(picture)
}

// drawHills draws a skyline that scrolls more slowly than the level.
func (g *Game) drawHills(picture ink.Surface) {
	const span = 110 // from a peak to a valley
	scroll := g.Camera.Origin.X() * g.Camera.Zoom / 4
	corner := func(i float64) point {
		return point{i*span - scroll, 330 + 55*math.Cos(i*math.Pi) + 50*math.Sin(i*1.9)}
	}
	for i := math.Floor(scroll / span); i*span < scroll+Width; i++ {
		picture.Line(corner(i), corner(i+1), ink.Fade(ink.Blue, 0.2))
	}
}

func (g *Game) drawScore(s ink.Surface) {
	clock := fmt.Sprintf("%d:%02d", g.Time/Second/60, g.Time/Second%60)
	ink.Shade(s, point{}, point{Width, 52}, 0.8)
	ink.Ring(s, shapes.Pose{Pos: point{32, 26}}, ink.Yellow, 10, 10)
	ink.Text(s, point{56, 17}, 18, ink.White, fmt.Sprintf("%d/%d", g.Coins, g.AllCoins))
	ink.Centred(s, point{Width - 60, 17}, 18, ink.Grey, clock)
	if g.Won {
		ink.Shade(s, point{0, 52}, point{Width, 160}, 0.8)
		ink.Announce(s, point{Width / 2, 66}, "well done", fmt.Sprintf("%d/%d coins in %s", g.Coins, g.AllCoins, clock), ink.Again)
	}
}
