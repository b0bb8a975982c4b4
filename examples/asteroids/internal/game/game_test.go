package game

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
)

// empty returns a game with nothing in it but an unshielded ship, facing up.
func empty() (*Game, *Ship) {
	g := newField(1)
	g.Lives, g.Wave, g.waveIn = startLives, 1, math.MaxInt
	g.launchShip()
	ship, _ := g.Ship()
	ship.setShield(0)
	return g, ship
}

// still launches a T at an offset from the centre, and stops it.
func still[T Hazard](g *Game, x, y float64) T {
	h := g.place(meta.For[T](), centre.Add(mgl64.Vec2{x, y}))
	h.Launch()
	h.Base().Vel = mgl64.Vec2{}
	return h.(T)
}

func play(t *testing.T, g *Game, frames int, in Input) {
	t.Helper()
	for range frames {
		require.NoError(t, g.Update(in))
	}
}

func count[T Entity](g *Game) int { return len(slices.Collect(collide.All[T](g.World))) }

func TestRulesAreNotAmbiguous(t *testing.T) {
	assert.NoError(t, New(1).World.Check())
}

func TestIceFallsBackToRock(t *testing.T) {
	g, _ := empty()
	still[*Ice](g, 0, -100)
	play(t, g, 6, Input{Fire: true})
	assert.Equal(t, 1, g.calls["bullet splits rock"])
	assert.Equal(t, 2, count[*Ice](g))
	assert.Zero(t, count[*Bullet](g))
	assert.Equal(t, 25, g.Score)
}

func TestMagmaOverridesRockAndCallsNext(t *testing.T) {
	g, _ := empty()
	still[*Magma](g, 0, -100)
	play(t, g, 6, Input{Fire: true})
	assert.Equal(t, 2, count[*Magma](g), "Next splits it")
	assert.Equal(t, 8, count[*Bullet](g), "the override throws shrapnel")
}

func TestFastBulletBreaksOnlyTheNearerRock(t *testing.T) {
	g, _ := empty()
	still[*Rock](g, 300, 200)
	still[*Ice](g, 150, 200)
	g.shoot(centre.Add(mgl64.Vec2{0, 200}), mgl64.Vec2{450, 0})
	play(t, g, 1, Input{})
	assert.Equal(t, 2, count[*Ice](g))
	assert.Equal(t, 3, count[*Rock](g))
}

func TestRocksBounceAcrossTheSeam(t *testing.T) {
	g, _ := empty()
	a, b := still[*Rock](g, 400, 0), still[*Ice](g, -400, 0)
	a.Vel, b.Vel = mgl64.Vec2{1, 0}, mgl64.Vec2{-1, 0}
	play(t, g, 60, Input{})
	assert.Less(t, a.Vel[0], 1.0)
	assert.InDelta(t, 0, vec.Len(a.Vel.Add(b.Vel)), 1e-9, "momentum is kept")
}

func TestSaucerLosesItsTargetWithTheShip(t *testing.T) {
	g, ship := empty()
	saucer := still[*Saucer](g, 300, 0)
	play(t, g, 2*saucerReload, Input{})
	assert.Equal(t, collide.HandleOf(ship), saucer.target)
	assert.Equal(t, 1, count[*Laser](g))
	assert.Equal(t, 1, count[*Saucer](g), "its own laser does it no harm")

	ship.hurt()
	play(t, g, respawnPause+1, Input{})
	require.Equal(t, 1, count[*Ship](g))
	_, ok := saucer.target.Resolve(g.World)
	assert.False(t, ok, "the new ship is not the old target")
}

func TestRammedSaucerDropsAShieldThatProtects(t *testing.T) {
	g, ship := empty()
	ship.setShield(5)
	still[*Saucer](g, 10, 0)
	play(t, g, 10, Input{})
	assert.Greater(t, ship.Shield(), shieldTime-10)

	still[*Rock](g, 20, 0)
	play(t, g, 1, Input{})
	assert.Equal(t, 2, count[*Rock](g))
	assert.Equal(t, startLives, g.Lives)
}

func TestGameOverAndRestart(t *testing.T) {
	g, _ := empty()
	g.Lives = 1
	g.Award(100)
	still[*Rock](g, 20, 0)
	still[*Rock](g, -20, 0)
	play(t, g, 2*respawnPause, Input{})
	assert.True(t, g.Over())
	assert.Zero(t, count[*Ship](g))

	play(t, g, 1, Input{Restart: true})
	assert.Equal(t, []int{0, 100, startLives, 1}, []int{g.Score, g.Best, g.Lives, count[*Ship](g)})
}

func TestClearingAWaveBringsEveryKindOfHazard(t *testing.T) {
	g := New(1)
	for h := range collide.All[Hazard](g.World) {
		h.Base().Remove()
	}
	play(t, g, wavePause, Input{})
	assert.Equal(t, 2, g.Wave)
	var kinds []*meta.Type
	for h := range collide.All[Hazard](g.World) {
		kinds = append(kinds, meta.Of(h))
	}
	assert.ElementsMatch(t, meta.Derived[Hazard](), slices.Compact(kinds))
}

type starts []mgl64.Vec2

func (s *starts) Line(a, _ mgl64.Vec2, _ color.RGBA) { *s = append(*s, a) }

func TestLineOverAnEdgeIsDrawnOnBothSides(t *testing.T) {
	var drawn starts
	wrapped{&drawn}.Line(mgl64.Vec2{-5, 10}, mgl64.Vec2{5, 10}, ink.White)
	assert.ElementsMatch(t, starts{{-5, 10}, {Width - 5, 10}}, drawn)
}
