package game

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/examples/platformer/internal/survey"
	"github.com/carom/carom/examples/platformer/levels"
)

// mashKeys plays at random from a column of the level, and checks that the hero never ends a frame in the ground.
func mashKeys(t *testing.T, lv *level.Level, seed uint64) {
	s, err := survey.New(lv, nil)
	require.NoError(t, err)
	g, err := New(s)
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(seed, 0))
	from := g.Bounds.Min.Add(point{random.Float64() * (g.Bounds.Max.X() - g.Bounds.Min.X()), 3 * g.Tile})
	if home, ok := g.landing(g.Hero.Shape(), from); ok {
		g.Hero.home = home
		g.Hero.SetPos(home)
	}
	var in Input
	for range 10 * Second {
		if random.IntN(12) == 0 {
			in = Input{Run: float64(random.IntN(3) - 1), Jump: random.IntN(2) == 0, Drop: random.IntN(8) == 0, Swing: random.IntN(4) == 0}
		}
		hold(t, g, 1, in)
		for _, m := range collide.Overlap[*Ground](g.World, g.Hero.Shape(), g.Hero.Pose()) {
			require.Less(t, m.Depth, 1e-6, "seed %d, frame %d, at %v", seed, g.Frame, g.Hero.Pos())
		}
	}
}

func TestNoKeysTakeTheHeroIntoTheGround(t *testing.T) {
	lv, err := level.Load(levels.Files, levels.First)
	require.NoError(t, err)
	for seed := range uint64(20) {
		mashKeys(t, lv, seed)
	}
}
