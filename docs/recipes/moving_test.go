package recipes_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func onGround(world *collide.World, h *Hero) bool {
	_, hit, ok := collide.Cast[*Wall](world, h.Shape(), h.Pose(), mgl64.Vec2{0, 1})
	return ok && hit.Normal.Y() < -0.7 // no steeper than 45°
}

func TestGroundCheck(t *testing.T) {
	world, hero := newStage(t)
	add(t, world, &Wall{}, shapes.Box{W: 16, H: 200}, 14, -100) // that the hero jumps along
	require.True(t, onGround(world, hero))
	hero.velocity[1] = -6
	frames := 0
	play(t, world, 30, func() {
		if !hero.walk(world).Floor {
			frames++
		}
		assert.Equal(t, hero.Pos().Y() > -1, onGround(world, hero))
	})
	assert.Greater(t, frames, 20)
	assert.NotNil(t, hero.ground)
}

func (h *Hero) jump(pressed bool) {
	h.grace--
	if h.ground != nil {
		h.grace = 6
	}
	if pressed && h.grace > 0 {
		h.velocity[1], h.grace = -8, 0
	}
}

func TestCoyoteTime(t *testing.T) {
	for late, jumps := range map[int]bool{0: true, 4: true, 5: false} {
		world, hero := newStage(t)
		hero.velocity[0] = 4
		for hero.ground != nil {
			play(t, world, 1, func() {
				hero.jump(false)
				hero.walk(world)
			})
		}
		play(t, world, late, func() {
			hero.jump(false)
			hero.walk(world)
		})
		hero.jump(true)
		assert.Equal(t, jumps, hero.velocity.Y() < 0, "%d frames past the edge", late)
		hero.walk(world)
		hero.jump(true)
		assert.Greater(t, hero.velocity.Y(), -8.0, "there is no second jump")
	}
}

func (h *Hero) crouch(world *collide.World, held bool) {
	if held {
		h.SetShape(crouching)
	} else if !collide.Any[*Wall](world, standing, h.Pose(), collide.SkipTouching()) {
		h.SetShape(standing)
	}
}

func TestCrouching(t *testing.T) {
	world, hero := newStage(t)
	add(t, world, &Wall{}, shapes.Box{W: 40, H: 20}, 40, -30) // a roof from x = 20 to 60
	hero.velocity[0] = 2
	run := func(frames int, held bool) {
		play(t, world, frames, func() {
			hero.crouch(world, held)
			hero.walk(world)
		})
	}
	run(20, false)
	requireAt(t, mgl64.Vec2{14, 0}, hero.Pos())
	run(10, true)
	run(5, false)
	assert.Equal(t, crouching, hero.Shape(), "under the roof")
	run(20, false)
	assert.Equal(t, standing, hero.Shape())
	requireAt(t, mgl64.Vec2{84, 0}, hero.Pos())
}

type Ledge struct{ collide.Body }

func (h *Hero) walkOnLedges(world *collide.World, drop bool) {
	if drop {
		h.walk(world)
	} else {
		h.walk(world, collide.OneWay[*Ledge]())
	}
}

func TestDroppingThrough(t *testing.T) {
	world, hero := newStage(t)
	ledge := add(t, world, &Ledge{}, shapes.Box{W: 64, H: 8}, 0, -36)
	hero.velocity[1] = -8
	play(t, world, 40, func() { hero.walkOnLedges(world, false) })
	assert.Same(t, ledge, hero.ground)
	play(t, world, 1, func() { hero.walkOnLedges(world, true) })
	play(t, world, 20, func() { hero.walkOnLedges(world, false) })
	requireAt(t, mgl64.Vec2{0, 0}, hero.Pos())
}

func TestMovingAndTurningPlatforms(t *testing.T) {
	world := collide.NewWorld()
	platform := add(t, world, &Wall{}, shapes.Box{W: 200, H: 10}, 0, 5)
	hero := add(t, world, &Hero{}, standing, 60, 0)
	hero.walk(world)
	platform.SetSwept(true) // once

	play(t, world, 40, func() {
		platform.Move(mgl64.Vec2{2, -1}) // in each frame, platforms first
		collide.Turn(platform, 0.01)
		hero.walk(world, collide.Ride(hero.ground))

		require.Same(t, platform, hero.ground)
	})
	// The hero's round foot rolls a little, as it does not turn with the platform.
	foot := hero.Pos().Add(standing.A).Sub(platform.Pos())
	sin, cos := math.Sincos(platform.Angle())
	assert.InDelta(t, 60, foot.Dot(mgl64.Vec2{cos, sin}), 3)
	assert.InDelta(t, 11, foot.Dot(mgl64.Vec2{sin, -cos}), near)
}

type Crate struct {
	Wall
	fall float64
}

func (h *Hero) walkAndPush(world *collide.World) {
	for crate := range collide.All[*Crate](world) {
		crate.fall += 0.5
		if collide.Slide[*Wall](world, crate, mgl64.Vec2{0, crate.fall}, up).Floor {
			crate.fall = 0
		}
	}
	h.walk(world, collide.Push[*Crate]())
}

func TestPushingACrate(t *testing.T) {
	world, hero := newStage(t)
	first := add(t, world, &Crate{}, shapes.Box{W: 20, H: 20}, 30, -10)
	second := add(t, world, &Crate{}, shapes.Box{W: 20, H: 20}, 55, -10)
	add(t, world, &Wall{}, shapes.Box{W: 200, H: 10}, 200, 55)
	collide.Slide[*Wall](world, hero, mgl64.Vec2{30, 0}, collide.Push[*Crate]())
	hero.velocity[0] = 2
	play(t, world, 15, func() { hero.walkAndPush(world) })
	requireAt(t, mgl64.Vec2{60, 0}, hero.Pos())
	requireAt(t, mgl64.Vec2{96, -10}, second.Pos())
	play(t, world, 40, func() { hero.walkAndPush(world) })
	hero.velocity[0] = 0
	play(t, world, 30, func() { hero.walkAndPush(world) })
	requireAt(t, mgl64.Vec2{156, -10}, first.Pos())
	assert.InDelta(t, 40, second.Pos().Y(), near, "it has dropped off the edge")
}

func TestFacingLeft(t *testing.T) {
	world, hero := newStage(t)
	blade, err := shapes.NewHull([]mgl64.Vec2{{0, -2}, {0, 2}, {24, 0}}, 0)
	require.NoError(t, err)
	sword := add(t, world, &Hitbox{}, blade, 0, 0)
	require.NoError(t, world.Attach(sword, hero, shapes.Pose{Pos: mgl64.Vec2{8, -16}, Angle: 0.3}))
	addEnemy(t, world, -30, -9)
	require.False(t, collide.Any[*Enemy](world, sword.Shape(), sword.Pose()))

	mirrored, err := shapes.Transform(blade, mgl64.Scale2D(-1, 1)) // once, when the game loads

	require.NoError(t, err)

	sword.SetShape(mirrored)
	err = world.Attach(sword, hero, shapes.Pose{Pos: mgl64.Vec2{-8, -16}, Angle: -0.3})

	require.NoError(t, err)
	assert.True(t, collide.Any[*Enemy](world, sword.Shape(), sword.Pose()))
}
