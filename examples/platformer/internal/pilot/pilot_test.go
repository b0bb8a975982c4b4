package pilot

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/examples/platformer/internal/game"
	"github.com/carom/carom/examples/platformer/internal/survey"
	"github.com/carom/carom/examples/platformer/levels"
)

func TestThePilotFinishesTheLevel(t *testing.T) {
	lv, err := level.Load(levels.Files, levels.First)
	require.NoError(t, err)
	s, err := survey.New(lv, nil)
	require.NoError(t, err)
	g, err := game.New(s)
	require.NoError(t, err)

	var p Pilot
	stoodOn := map[string]bool{}
	for !g.Won && g.Frame < 60*game.Second {
		require.NoError(t, g.Update(p.Play(g)))
		stoodOn[fmt.Sprintf("%T", g.Hero.Legs.Ground)] = true
	}
	assert.True(t, g.Won, g.Summary())
	assert.Greater(t, g.Coins, g.AllCoins/2)
	assert.Positive(t, g.Stomps)
	assert.Positive(t, g.Blocks)
	for _, ground := range []string{"*game.Ledge", "*game.Lift", "*game.Rotor"} {
		assert.Contains(t, stoodOn, ground)
	}
}
