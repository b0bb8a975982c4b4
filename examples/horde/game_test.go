// Ebitengine panics at start-up under Node, which has no browser window.
//go:build !js

package main

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/shapes"
)

func started(t *testing.T, seed uint64) *Game {
	g := &Game{}
	require.NoError(t, g.start(seed))
	return g
}

func TestTheFlowLeadsFromEveryOpenCellToTheHero(t *testing.T) {
	for seed := range uint64(5) {
		c := &started(t, seed).cave
		require.Greater(t, len(c.reached), cols*rows/3, "seed %d", seed)
		for _, p := range c.reached[1:] {
			require.NotZero(t, c.downhill(centreOf(p)), "seed %d: cell %v", seed, p)
		}
	}
}

// The hero cannot die or be pushed away here, and has no weapons, so the whole horde presses on it.
func TestTheHordeClosesInAndDoesNotPileUp(t *testing.T) {
	g := started(t, 1)
	g.hero.powers[shots] = 0
	for blade := range collide.All[*Blade](g.world) {
		g.world.Remove(blade)
	}
	for range 35 * second {
		g.hero.health = fullHealth
		g.hero.SetPos(centreOf(middle))
		require.NoError(t, g.Update(window.Keys{}))
	}
	near, piled := 0, 0
	for e := range collide.All[*Enemy](g.world) {
		require.False(t, collide.Any[*Rock](g.world, e.Shape(), e.Pose(), collide.SkipTouching()), "at %v", e.Pos())
		if e.Pos().Sub(g.hero.Pos()).Len() < 500 {
			near++
			if collide.Any[*Enemy](g.world, shapes.Circle{}, e.Pose(), collide.Skip(e)) {
				piled++
			}
		}
	}
	assert.Greater(t, g.enemies, 1500)
	assert.Greater(t, near, 500)
	assert.Less(t, piled, near/100, "few have their centre inside another")
}

func TestTakingAGiftEndsTheOffer(t *testing.T) {
	g := started(t, 1)
	collide.Slide[*Rock](g.world, &g.hero, mgl64.Vec2{0, -2000}) // even against a wall, it has a choice
	g.hero.gems = g.hero.gemsNeeded()
	require.NoError(t, g.Update(window.Keys{}))
	gifts := slices.Collect(collide.All[*Gift](g.world))
	require.Len(t, gifts, 3)
	g.hero.SetPos(gifts[blades].Pos())
	require.NoError(t, g.Update(window.Keys{}))
	assert.Equal(t, [3]int{1, 1, 2}, g.hero.powers)
	assert.Len(t, slices.Collect(collide.All[*Blade](g.world)), 2)
	assert.Empty(t, slices.Collect(collide.All[*Gift](g.world)))
}

func TestADashShovesAnOgreAside(t *testing.T) {
	g := started(t, 1)
	from := g.hero.Pos()
	g.add(&Enemy{Walker{weight: ogre.mass, health: 1000}, ogre}, shapes.Circle{Radius: ogre.radius}, from.Add(mgl64.Vec2{40, 0}))
	for range dashTime {
		require.NoError(t, g.Update(window.Keys{Right: true, Space: true}))
	}
	assert.Greater(t, g.hero.Pos().X()-from.X(), 80.0)
	assert.EqualValues(t, fullHealth, g.hero.health)
}

// lamp is a surface that keeps the triangles of light, which are what has no alpha.
type lamp struct{ lit [][]mgl64.Vec2 }

func (*lamp) Line(_, _ mgl64.Vec2, _ color.RGBA) {}

func (l *lamp) Fill(tint color.RGBA, corners ...mgl64.Vec2) {
	if tint.A == 0 {
		l.lit = append(l.lit, slices.Clone(corners))
	}
}

func TestTheTorchLightsNothingBehindRock(t *testing.T) {
	g := started(t, 1)
	for _, way := range []mgl64.Vec2{{}, {0, -900}, {700, 300}, {-2000, 500}} {
		collide.Slide[*Rock](g.world, &g.hero, way)
		var l lamp
		g.drawTorch(&l)
		require.Greater(t, len(l.lit), 30)
		for _, c := range l.lit {
			out := c[1].Add(c[2]).Mul(0.5).Sub(c[0])
			if _, hit, ok := collide.Ray[*Rock](g.world, c[0], out); ok && vec.Cross(c[1].Sub(c[0]), c[2].Sub(c[0])) > 1e-3 {
				require.InDelta(t, 1, hit.Fraction, 1e-6, "the triangle %v", c)
			}
		}
	}
}

func TestAHeroWhoStandsStillIsOverrun(t *testing.T) {
	g := started(t, 2)
	for !g.over() {
		require.NoError(t, g.Update(window.Keys{}))
	}
	assert.Less(t, g.frame, night/2)
	require.NoError(t, g.Update(window.Keys{Enter: true}))
	assert.False(t, g.over())
}

func TestASeedAlwaysPlaysTheSameGame(t *testing.T) {
	play := func(seed string) string {
		var out strings.Builder
		require.Zero(t, run([]string{"-headless", "-frames", "900", "-seed", seed}, &out, &out), out.String())
		return out.String()
	}
	first := play("2")
	assert.Regexp(t, `^frames 900\nenemies \d{3,}\nslain \d{2,}\nlevel [1-9]`, first)
	assert.Equal(t, first, play("2"))
	assert.NotEqual(t, first, play("3"))
}
