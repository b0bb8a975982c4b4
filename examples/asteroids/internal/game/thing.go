package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

// An Entity is anything in the field: a pointer to a struct that embeds Thing.
type Entity interface {
	collide.Object
	Update()
	Draw(ink.Canvas)
	Base() *Thing
}

// A Thing is a body that drifts and spins. Every entity embeds one.
type Thing struct {
	collide.Body
	Game *Game `carom:"ref"` // a snapshot keeps the pointer; History saves the game's own state
	Vel  mgl64.Vec2
	Spin float64
	Age  int
}

// Base returns the Thing that an entity embeds.
func (t *Thing) Base() *Thing { return t }

// Update drifts for one frame.
func (t *Thing) Update() {
	t.Age++
	t.Move(t.Vel)
	t.SetAngle(t.Angle() + t.Spin)
}

// Remove takes the entity out of the field.
func (t *Thing) Remove() { t.Game.World.Remove(t) }

// Toward returns the shortest way to a point, which may cross an edge of the field.
func (t *Thing) Toward(point mgl64.Vec2) mgl64.Vec2 { return t.Game.World.Between(t.Pos(), point) }

// spawn has the world make a T, which suits what comes and goes often.
func spawn[T any, P interface {
	*T
	Entity
}](g *Game, shape shapes.Shape, at mgl64.Vec2) P {
	e := must(collide.Spawn[T, P](g.World, shape, at))
	e.Base().Game = g
	return e
}

// must is for calls that fail only on a bad shape or position, which here would be a bug.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
