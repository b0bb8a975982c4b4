package recipes_test

import (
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
	const speed = 1.5
	world := collide.NewWorld()
	add(t, world, &Wall{}, shapes.Box{W: 2, H: 1000}, -1, 0)
	hero := add(t, world, &Hero{}, standing, -20, 0)
	for range 40 {
		addEnemy(t, world, 100, 0)
	}
	play(t, world, 200, func() {
		collide.SlideAll[*Enemy, *Wall](world, func(e *Enemy) mgl64.Vec2 {
			way := hero.Pos().Sub(e.Pos())
			return way.Mul(speed / max(way.Len(), speed))
		})
	})
	for enemy := range collide.All[*Enemy](world) {
		assert.Greater(t, enemy.Pos().X(), 5-near, "none is pushed into the wall")
		assert.Less(t, enemy.Pos().Len(), 65.0)
		for _, m := range collide.Overlap[*Enemy](world, enemy.Shape(), enemy.Pose(), collide.Skip(enemy)) {
			assert.Less(t, m.Depth, 1.5)
		}
	}
}

type Boss struct{ Enemy }

func TestABossShovesThrough(t *testing.T) {
	world := collide.NewWorld()
	boss, minion := add(t, world, &Boss{}, shapes.Circle{Radius: 10}, 0, 0), addEnemy(t, world, 30, 1)
	chase := func(e *Enemy) mgl64.Vec2 { return mgl64.Vec2{map[*Enemy]float64{&boss.Enemy: 1, minion: -1}[e], 0} }
	play(t, world, 50, func() {
		weight := collide.Weight(func(*Boss) float64 { return 100 })
		collide.SlideAll[*Enemy, *Wall](world, chase, weight)
	})
	assert.Greater(t, boss.Pos().X(), 48.0)
}
