package pilot

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/examples/asteroids/internal/game"
)

func TestClearsTheFirstWave(t *testing.T) {
	for seed := range int64(3) {
		g := game.New(seed)
		for g.Wave == 1 && g.Frame < 60*game.Second {
			require.NoError(t, g.Update(Play(g)))
		}
		assert.Equal(t, 2, g.Wave, "seed %d", seed)
	}
}
