package bench_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/rounds"
	"github.com/carom/carom/bench/internal/scene"
)

// warmSteps lets a world's buffers grow and its still bodies settle.
const warmSteps = 20

// alternate times the contenders in turn and returns each one's median, in nanoseconds.
func alternate(b *testing.B, contenders ...func()) []float64 {
	medians := rounds.Medians(func() bool { return b.Loop() }, 1, contenders...)
	b.ReportMetric(0, "ns/op") // the sum of all contenders means nothing
	return medians
}

// A game is a scene in play that fails its test on any error.
type game struct {
	*drive.Game
	tb   testing.TB
	last scene.Tally
}

func newGame(tb testing.TB, s *scene.Scene, workers int) *game {
	g, err := drive.New(s, workers)
	require.NoError(tb, err)
	return &game{Game: g, tb: tb}
}

func warmGame(tb testing.TB, s *scene.Scene, workers int) *game {
	g := newGame(tb, s, workers)
	for range warmSteps {
		g.step()
	}
	runtime.GC() // on one thread, a cycle that building the world has begun would never end
	return g
}

func (g *game) step() {
	var err error
	if g.last, err = g.Step(); err != nil {
		g.tb.Fatal(err)
	}
}
