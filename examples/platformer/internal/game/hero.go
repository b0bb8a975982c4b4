package game

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

const (
	mishapTime = 40
	safeRadius = 2.5 // tiles round the hero's return, which no walker crosses in a second
)

// The Hero is the player. Its feet and its sword are attached bodies, with rules of their own.
type Hero struct {
	Thing
	Legs   Legs
	Facing float64 // -1 or 1

	feet    *Feet
	sword   *Sword
	home    mgl64.Vec2 // where it starts again
	falling bool       // it came down in this frame
	goneFor int        // frames until it is back after a mishap
}

func init() {
	collide.OnTouch(collide.Global, func(h *Hero, _ Hazard, _ *collide.Contact) { h.mishap() })
}

func (g *Game) addHero() error {
	h := &Hero{Facing: 1}
	h.feet, h.sword, g.Hero = &Feet{hero: h}, &Sword{hero: h}, h
	size := g.Tiles(0.6, 0.9)
	body := shapes.Box{W: size.X(), H: size.Y()}
	var found bool
	h.home, found = g.findStart(body)
	if !found {
		h.home = mgl64.Vec2{g.Bounds.Min.X(), g.Bounds.Max.Y()}.Add(g.Tiles(0.5, -0.5))
		floor := shapes.Segment{A: mgl64.Vec2{g.Bounds.Min.X(), g.Bounds.Max.Y()}, B: g.Bounds.Max}
		if err := g.World.Add(&Ground{}, floor, mgl64.Vec2{}); err != nil {
			return err
		}
	}
	return errors.Join(
		g.World.Add(h, body, h.home),
		g.World.Add(h.feet, shapes.Box{W: 0.8 * g.Tile, H: 0.2 * g.Tile}, h.home),
		g.World.Attach(h.feet, h, shapes.Pose{Pos: g.Tiles(0, 0.5)}),
		g.World.Add(h.sword, shapes.Capsule{A: g.Tiles(hilt, 0), B: g.Tiles(tip, 0), Radius: 0.1 * g.Tile}, h.home),
		g.World.Attach(h.sword, h, shapes.Pose{}),
	)
}

// Gone reports whether the hero is out of play after a mishap.
func (h *Hero) Gone() bool { return h.goneFor > 0 }

// Act does as the player says.
func (h *Hero) Act() {
	g, in := h.game, h.game.input
	if h.Gone() {
		h.comeBack()
		return
	}
	if g.Won {
		in = Input{Jump: g.Frame%Second < Second/4} // for joy
	}
	h.Facing = cmp.Or(in.Run, h.Facing)
	h.falling = h.Legs.Ground == nil && h.Legs.Velocity.Y() > 0
	result := h.Legs.Step(g, h, in)
	for solid, hit := range result.Hits() {
		if block, ok := solid.(*Block); ok && hit.Normal.Y() > 0.5 {
			block.smash()
		}
	}
	if in.Swing {
		h.sword.swing()
	}
	if result.Stuck || g.IsBelowLevel(h.Pos()) {
		h.mishap()
	}
}

// IsBelowLevel reports whether what is at a point has fallen out of the level.
func (g *Game) IsBelowLevel(p mgl64.Vec2) bool { return p.Y() > g.Bounds.Max.Y()+g.Tile }

func (h *Hero) mishap() {
	if h.Gone() || h.game.Won {
		return
	}
	h.game.Mishaps++
	h.game.burst(h.Pos(), ink.White, 16)
	h.goneFor = mishapTime
	h.hide(true)
	h.feet.hide(true)
	h.sword.sheathe()
}

// comeBack counts down, and then puts the hero at the last flag and clears the enemies from it.
func (h *Hero) comeBack() {
	h.goneFor--
	if h.Gone() {
		return
	}
	h.SetPos(h.home)
	for w := range collide.Overlap[*Walker](h.game.World, shapes.Circle{Radius: safeRadius * h.game.Tile}, h.Pose()) {
		w.perish()
	}
	h.Legs = Legs{}
	h.hide(false)
	h.feet.hide(false)
}

// Draw shows a helmet with a plume, on two legs.
func (h *Hero) Draw(s ink.Surface) {
	s, ahead := h.sketch(s), h.Facing
	ink.Solid(s, here, ink.White, point{-0.3, 0.2}, point{-0.3, -0.3}, point{-0.15, -0.45}, point{0.15, -0.45}, point{0.3, -0.3}, point{0.3, 0.2})
	s.Line(point{0, -0.18}, point{0.3 * ahead, -0.18}, ink.Blue)
	ink.Path(s, here, ink.Red, point{0, -0.45}, point{-0.15 * ahead, -0.62}, point{-0.4 * ahead, -0.55 - h.Legs.Velocity.Y()/2})
	stride := 0.15
	if h.Legs.Ground != nil {
		stride = 1.6 * h.Legs.Velocity.X() * math.Sin(float64(h.game.Frame)/2.2)
	}
	s.Line(point{-0.12, 0.2}, point{-0.12 - stride, 0.45}, ink.White)
	s.Line(point{0.12, 0.2}, point{0.12 + stride, 0.45}, ink.White)
}
