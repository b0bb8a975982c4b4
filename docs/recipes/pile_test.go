package recipes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type Ball struct {
	collide.Body
	velocity, before mgl64.Vec2
}

func tumble(world *collide.World, jar *Wall) {
	const dt = 1.0 / 8 // of a frame; a shorter one makes a firmer pile
	for range 8 {
		for b := range collide.All[*Ball](world) {
			b.velocity[1] += 0.3 * dt // gravity
			b.before = b.Pos()
			b.Move(b.velocity.Mul(dt))
		}
		for b := range collide.All[*Ball](world) {
			for other, m := range collide.Overlap[*Ball](world, b.Shape(), b.Pose(), collide.Skip(b)) {
				b.Move(m.Normal.Mul(-m.Depth / 2))
				other.Move(m.Normal.Mul(m.Depth / 2))
			}
		}
		for b := range collide.All[*Ball](world) {
			var push mgl64.Vec2 // out of every face of the jar
			for m := range shapes.Contacts(jar.Shape(), jar.Pose(), b.Shape(), b.Pose()) {
				push = push.Add(m.Normal.Mul(max(0, m.Depth-push.Dot(m.Normal))))
			}
			b.Move(push)
			b.velocity = b.Pos().Sub(b.before).Mul(0.995 / dt) // what it really moved, less some drag
		}
	}
}

func TestBallsPileUpInAJar(t *testing.T) {
	polygon, err := shapes.NewPolygon([]mgl64.Vec2{{-70, -300}, {-60, -300}, {-60, 0}, {60, 0}, {60, -300}, {70, -300}, {70, 10}, {-70, 10}})
	require.NoError(t, err)
	funnel, err := shapes.NewChain([]mgl64.Vec2{{-60, -300}, {-60, -40}, {0, 0}, {60, -40}, {60, -300}})
	require.NoError(t, err)
	grid, err := shapes.NewGrid(14, 31, 10, 10, func(x, y int) shapes.Shape {
		if x == 0 || x == 13 || y == 30 {
			return shapes.Box{W: 10, H: 10}
		}
		return nil
	})
	require.NoError(t, err)

	for shape, at := range map[shapes.Shape]mgl64.Vec2{polygon: {}, funnel: {}, grid: {-70, -300}} {
		world := collide.NewWorld()
		jar := add(t, world, &Wall{}, shape, at[0], at[1])
		for i := range 50 {
			add(t, world, &Ball{}, shapes.Circle{Radius: float64(7 + i%4)}, float64(i%5*22-46+i/5%3), float64(-60-i/5*22))
		}
		play(t, world, 600, func() { tumble(world, jar) })
		for b := range collide.All[*Ball](world) {
			assert.Less(t, b.velocity.Len(), 0.01, "at rest in a %T", shape)
			assert.InDelta(t, 0, b.Pos().X(), 53+near, "between the walls of a %T", shape)
			assert.InDelta(t, -90, b.Pos().Y(), 83+near, "in the pile in a %T", shape)
			for _, m := range collide.Overlap[collide.Object](world, b.Shape(), b.Pose(), collide.Skip(b)) {
				assert.Less(t, m.Depth, 0.25, "in a %T", shape)
			}
		}
	}
}
