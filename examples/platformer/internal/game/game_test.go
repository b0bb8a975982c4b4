package game

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
)

func TestTheHeroRunsUpASlopeAndIsFencedIn(t *testing.T) {
	g := start(t,
		"    /###",
		"h o/####",
		"########")
	for range Second {
		hold(t, g, 1, right)
		require.NotNil(t, g.Hero.Legs.Ground, "frame %d", g.Frame)
	}
	assertStandsOn(t, g, 0)
	assert.InDelta(t, 8, g.Hero.bounds().Max.X()/g.Tile, 1e-6)
	assert.Equal(t, 1, g.Coins)
}

func TestALedgeHoldsOnlyFromAbove(t *testing.T) {
	g := start(t, "--", "  ", "h ", "##")
	hold(t, g, 5, still)
	hold(t, g, 2, jump)
	hold(t, g, Second, still)
	assertStandsOn(t, g, 3) // a tap is only a hop
	hold(t, g, Second, jump)
	assertStandsOn(t, g, 0)
	hold(t, g, 1, Input{Drop: true})
	hold(t, g, Second, still)
	assertStandsOn(t, g, 3)
}

func TestAJumpMayComeJustAfterTheEdge(t *testing.T) {
	for late, jumps := range map[int]bool{graceTime - 2: true, graceTime + 1: false} {
		g := start(t, "h      ", "##     ", "       ", "#######")
		for hold(t, g, 1, right); g.Hero.Legs.Ground != nil; {
			hold(t, g, 1, right)
		}
		hold(t, g, late, right)
		hold(t, g, 1, jump)
		assert.Equal(t, jumps, g.Hero.Legs.Velocity.Y() < 0)
	}
}

func TestALiftCarriesTheHero(t *testing.T) {
	g := start(t, "       ", "       ", "h      ", "L      ")
	from := g.Hero.Pos()
	hold(t, g, 3*Second, still)
	assertStandsOn(t, g, 1)
	assert.InDelta(t, 4, g.Hero.Pos().Sub(from).X()/g.Tile, 0.01)
	hold(t, g, 3*Second, still)
	assertStandsOn(t, g, 3)
}

func TestARotorCarriesTheHeroUntilItIsTooSteep(t *testing.T) {
	g := start(t, " h      ", "R       ", "        ", "        ", "        ", "        ", "########")
	axle := g.Tiles(4, 1.25)
	radius := g.Hero.Pos().Sub(axle).Len()
	hold(t, g, Second, still)
	assert.IsType(t, &Rotor{}, g.Hero.Legs.Ground)
	assert.Less(t, g.Hero.Pos().Y(), g.Tiles(0, -0.5).Y(), "its end has risen")
	assert.InDelta(t, radius, g.Hero.Pos().Sub(axle).Len(), 0.4*g.Tile)
	hold(t, g, 3*Second, still)
	assertStandsOn(t, g, 6)
	assert.Zero(t, g.Mishaps)
}

func TestAMishapSendsTheHeroToTheLastFlag(t *testing.T) {
	for _, floor := range [][]string{{"h f  ^ ", "#######"}, {"h f    ", "####   "}, {"h f   w", "#######"}} {
		g := start(t, floor...)
		for g.Mishaps == 0 {
			hold(t, g, 1, right)
			require.Less(t, g.Frame, 2*Second)
		}
		hold(t, g, mishapTime, right)
		assert.Equal(t, 1, g.Mishaps)
		assert.Equal(t, g.Tiles(2.5, 0).X(), g.Hero.Pos().X())
	}
}

func TestTheHeroNeverComesBackOntoAnEnemy(t *testing.T) {
	for wait := 0; wait < 8*Second; wait += 7 {
		g := start(t, "#  h  w y#", "##########")
		g.Hero.mishap()
		g.Hero.goneFor += wait
		hold(t, g, mishapTime+wait+Second, still)
		require.Equal(t, 1, g.Mishaps, "after %d frames", wait)
	}
}

func TestAFlagOverSpikesIsNoPlaceToComeBackTo(t *testing.T) {
	g := start(t, "h f ", "##  ", "##^^", "####")
	for g.Mishaps == 0 {
		hold(t, g, 1, Input{Run: 0.3})
		require.Less(t, g.Frame, 2*Second)
	}
	hold(t, g, 3*Second, still)
	assert.Equal(t, 1, g.Mishaps)
}

func TestFeetBeatAWalkerButNotASpiny(t *testing.T) {
	for enemy, want := range map[string]Score{"w": {Stomps: 1}, "y": {Mishaps: 1}} {
		for height := 1.0; height < 9; height += 0.37 {
			g := start(t, "h #"+enemy+"#", "#####")
			g.Hero.SetPos(g.Tiles(3.5, -height))
			hold(t, g, 50, still)
			want.Time = g.Time
			require.Equal(t, want, g.Score, "from %g tiles", height)
		}
	}
}

func TestTheSwordHitsAllOnItsArcAndNothingBehind(t *testing.T) {
	for facing, rows := range map[float64][]string{1: {" oo", "Bhy", "###"}, -1: {"oo ", "yhB", "###"}} {
		g := start(t, rows...)
		g.Hero.Facing = facing
		hold(t, g, 1, swing)
		hold(t, g, swingTime+restTime, still)
		assert.Equal(t, Score{Time: g.Time, Coins: 2, AllCoins: 2, Cuts: 1}, g.Score)
		g.Hero.Facing = -facing
		hold(t, g, swingTime, swing)
		assert.Equal(t, 1, g.Blocks)
	}
}

func TestTheHerosHeadBreaksABlock(t *testing.T) {
	g := start(t, "BBB", "   ", " h ", "###")
	hold(t, g, Second, jump)
	assert.Equal(t, 1, g.Blocks)
	assertStandsOn(t, g, 3)
}

func TestASwitchOpensItsDoor(t *testing.T) {
	g := start(t, "    D  ", "s h   G", "#######")
	hold(t, g, Second, right)
	assert.InDelta(t, 4, g.Hero.bounds().Max.X()/g.Tile, 1e-6)
	hold(t, g, Second, Input{Run: -1})
	hold(t, g, Second, right)
	assert.True(t, g.Won)

	hold(t, g, 1, Input{Restart: true})
	assert.Zero(t, g.Score)
}

func TestAWalkerKeepsToItsFloor(t *testing.T) {
	g := start(t, "h    w  #", "#  --####")
	left, right := math.Inf(1), math.Inf(-1)
	for range 10 * Second {
		hold(t, g, 1, still)
		for w := range collide.All[*Walker](g.World) {
			left, right = min(left, w.bounds().Min.X()/g.Tile), max(right, w.bounds().Max.X()/g.Tile)
		}
	}
	assert.InDelta(t, 3, left, 0.1)
	assert.InDelta(t, 8, right, 1e-6)
}

func TestALevelWithNoFloorGetsOne(t *testing.T) {
	g := start(t, "   ", " h ")
	hold(t, g, Second, right)
	assertStandsOn(t, g, 2)
}

// BenchmarkWalkers plays a frame of a level of 1,000 × 100 cells with 1,000 walkers.
func BenchmarkWalkers(b *testing.B) {
	var rows []string
	for range 20 {
		rows = append(rows, strings.Repeat(" ", 1000), strings.Repeat("      o o           ", 50),
			strings.Repeat("  w    /####    ^  B", 50), strings.Repeat("#", 1000), strings.Repeat("#", 1000))
	}
	g := start(b, rows...)
	b.ReportAllocs()
	for b.Loop() {
		hold(b, g, 1, still)
	}
}
