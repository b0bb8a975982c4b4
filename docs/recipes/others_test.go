package recipes_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type Zone struct {
	collide.Body
	visitors int
}

func TestTriggerZone(t *testing.T) {
	world, hero := newStage(t)
	zone := add(t, world, &Zone{}, shapes.Box{W: 40, H: 40}, 60, -20)

	collide.OnBegin(world, func(z *Zone, _ *Hero, _ *collide.Contact) { z.visitors++ })
	collide.OnEnd(world, func(z *Zone, _ *Hero, _ *collide.Contact) { z.visitors-- })

	hero.velocity[0] = 3
	for _, want := range []int{0, 1, 0} {
		play(t, world, 10, func() { hero.walk(world) })
		assert.Equal(t, want, zone.visitors, "at %v", hero.Pos())
	}
	play(t, world, 1, func() { hero.SetPos(zone.Pos()) })
	assert.Equal(t, 1, zone.visitors)
	play(t, world, 1, func() { world.Remove(hero) })
	assert.Zero(t, zone.visitors)
}

func pick(world *collide.World, cursor mgl64.Vec2) (picked *Enemy) {
	for enemy := range collide.At[*Enemy](world, cursor) {
		picked = enemy // the newest comes last
	}
	if picked == nil {
		picked, _, _ = collide.Nearest[*Enemy](world, cursor, 4) // forgive a near miss
	}
	return picked
}

func TestPickingWithTheMouse(t *testing.T) {
	world := collide.NewWorld()
	under, over := addEnemy(t, world, 0, 0), addEnemy(t, world, 6, 0)
	for x, want := range map[float64]*Enemy{-10: nil, -8: under, -2: under, 3: over} {
		assert.Same(t, want, pick(world, mgl64.Vec2{x, 0}), "at %v", x)
	}
}

func TestKeepingACrowdApart(t *testing.T) {
	world, rng := collide.NewWorld(), rand.New(rand.NewPCG(1, 2))
	add(t, world, &Wall{}, shapes.Box{W: 2, H: 1000}, -1, 0)
	for range 40 {
		addEnemy(t, world, 5+20*rng.Float64(), 20*rng.Float64())
	}

	collide.OnTouch(world, func(a, b *Enemy, c *collide.Contact) {
		push := c.Normal.Mul(c.Depth / 2)
		collide.Slide[*Wall](world, a, push.Mul(-1))
		collide.Slide[*Wall](world, b, push)
	})

	play(t, world, 120, func() {})
	for enemy := range collide.All[*Enemy](world) {
		assert.Greater(t, enemy.Pos().X(), 5-near, "none is pushed into the wall")
		for _, m := range collide.Overlap[*Enemy](world, enemy.Shape(), enemy.Pose(), collide.Skip(enemy)) {
			assert.Less(t, m.Depth, 0.1)
		}
	}
}
