// Package recipes_test plays each recipe of recipes.md in a small scene.
package recipes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type Wall struct{ collide.Body }
type Enemy struct {
	collide.Body
	health float64
}
type Hero struct {
	collide.Body
	velocity mgl64.Vec2
	ground   collide.Object // what it stands on, or nil
	grace    int            // frames in which it may still jump
}

var up = collide.Up(mgl64.Vec2{0, -1})

func (h *Hero) walk(world *collide.World, opts ...collide.SlideOption) collide.SlideResult {
	h.velocity[1] += 0.5 // gravity
	result := collide.Slide[*Wall](world, h, h.velocity, append(opts, up)...)
	if result.Floor || result.Ceiling {
		h.velocity[1] = 0
	}
	h.ground = result.Ground
	return result
}

// near is how close a position must be to the one that a test expects.
const near = 1e-6

// The origin of each of the hero's shapes is between its feet.
var (
	standing  = shapes.Capsule{A: mgl64.Vec2{0, -6}, B: mgl64.Vec2{0, -26}, Radius: 6}
	crouching = shapes.Capsule{A: mgl64.Vec2{0, -6}, B: mgl64.Vec2{0, -10}, Radius: 6}
)

func add[T collide.Object](t *testing.T, world *collide.World, o T, s shapes.Shape, x, y float64) T {
	t.Helper()
	require.NoError(t, world.Add(o, s, mgl64.Vec2{x, y}))
	return o
}

func addEnemy(t *testing.T, world *collide.World, x, y float64) *Enemy {
	t.Helper()
	return add(t, world, &Enemy{health: 100}, shapes.Circle{Radius: 5}, x, y)
}

// newStage returns a hero who stands at the origin, on tiles that run from x = -160 to 160.
func newStage(t *testing.T) (*collide.World, *Hero) {
	world := collide.NewWorld()
	for x := -152.0; x < 160; x += 16 {
		add(t, world, &Wall{}, shapes.Box{W: 16, H: 16}, x, 8)
	}
	hero := add(t, world, &Hero{}, standing, 0, 0)
	require.True(t, hero.walk(world).Floor)
	return world, hero
}

// play runs some frames, each of which ends with a Step.
func play(t *testing.T, world *collide.World, frames int, frame func()) {
	t.Helper()
	for range frames {
		frame()
		require.NoError(t, world.Step())
	}
}

func requireAt(t *testing.T, want, got mgl64.Vec2) {
	t.Helper()
	require.InDelta(t, 0, got.Sub(want).Len(), near, "want %v, got %v", want, got)
}
