package game

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

// An Entity is anything in the level: a pointer to a struct that embeds Thing.
type Entity interface {
	collide.Object
	Draw(ink.Surface)

	thing() *Thing
	start() // runs once the whole level is in the world
}

// What an entity can be.
type (
	// A Solid stops those who walk.
	Solid interface {
		Entity
		solid()
	}
	// A Platform is a solid that moves. It is swept, so that it carries and pushes.
	Platform interface {
		Solid
		Travel()
	}
	// An Actor does something in every frame.
	Actor interface {
		Entity
		Act()
	}
	// A Hazard sends the hero back to the last flag.
	Hazard interface {
		Entity
		hazard()
	}
)

// A Thing is a body in a game. Every entity embeds one.
type Thing struct {
	collide.Body
	game *Game
}

func (t *Thing) thing() *Thing { return t }

func (t *Thing) start() {}

func (t *Thing) remove() { t.game.World.Remove(t) }

// hide takes the thing out of all rules, queries and pictures, or puts it back.
func (t *Thing) hide(hidden bool) { t.SetFilter(collide.Filter{Disabled: hidden}) }

// bounds returns the box around the thing.
func (t *Thing) bounds() shapes.AABB { return t.Shape().Bounds(t.Pose()) }

// stand gives the thing a box of some tiles, on the bottom of the shape that the level gave it.
func (t *Thing) stand(width, height float64) {
	size := t.game.Tiles(width, height)
	t.SetPos(mgl64.Vec2{t.Pos().X(), t.bounds().Max.Y() - size.Y()/2})
	t.SetAngle(0)
	t.SetShape(shapes.Box{W: size.X(), H: size.Y()})
}

// sketch returns a surface whose origin is the thing, and whose unit is a tile.
func (t *Thing) sketch(s ink.Surface) ink.Surface {
	return ink.Camera{Origin: t.Pos().Mul(-1 / t.game.Tile), Zoom: t.game.Tile}.Onto(s)
}

// drawBox draws the thing's own rectangle, as it is turned.
func (t *Thing) drawBox(s ink.Surface, tint color.RGBA) {
	ink.Solid(s, t.Pose(), tint, ink.Corners(t.Shape().Bounds(shapes.Pose{}))...)
}

// here is the pose of what is drawn on a sketch.
var here shapes.Pose

type point = mgl64.Vec2
