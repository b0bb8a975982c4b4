package rollback

import (
	"encoding/hex"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
)

var games = flag.Uint64("games", 10, "how many random games each test plays")

const turns = 300

// A record is all that a turn did, and the world after it.
type record struct {
	Log, Survey []string
	Checksum    uint64
	State       string
}

func (g *game) record(t *testing.T, log []string) record {
	state, err := g.AppendState(nil)
	require.NoError(t, err)
	return record{log, g.survey(), g.Checksum(), hex.EncodeToString(state)}
}

// A history is a game that was played once, and never saved.
type history []record

func playThrough(t *testing.T, s setup) (h history) {
	g := newGame(s)
	for turn := range turns {
		h = append(h, g.record(t, g.play(turn)))
	}
	return h
}

// check compares a game with its history after a turn.
func (h history) check(t *testing.T, g *game, turn int, log []string) {
	got := g.record(t, log)
	require.Equal(t, h[turn].Log, got.Log, "turn %d", turn)
	require.Equal(t, h[turn].Survey, got.Survey, "turn %d", turn)
	require.Equal(t, h[turn], got, "turn %d", turn)
}

// eachGame runs a test on games with many mixes of features.
func eachGame(t *testing.T, pockets bool, test func(t *testing.T, s setup, h history, chance *rand.Rand)) {
	count := *games
	if testing.Short() {
		count = 3
	}
	for i := range count {
		seed := i * 13 // the low bits choose the features, and an odd stride reaches every mix
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := setupOf(seed)
			s.pockets = pockets
			test(t, s, playThrough(t, s), rand.New(rand.NewPCG(seed, 1)))
		})
	}
}

// The game jumps between a few snapshots, back and forth. Before each jump it
// plays some turns that never happened.
func TestARestoredWorldPlaysTheSameAgain(t *testing.T) {
	eachGame(t, true, func(t *testing.T, s setup, h history, chance *rand.Rand) {
		g := newGame(s)
		var snapshots [3]collide.Snapshot
		var savedAfter [len(snapshots)]int
		for turn := 0; turn < turns; turn++ {
			h.check(t, g, turn, g.play(turn))
			for i := range snapshots {
				if turn == 0 || chance.IntN(8) == 0 {
					require.NoError(t, g.Save(&snapshots[i]))
					savedAfter[i] = turn
				}
			}
			if chance.IntN(20) > 0 {
				continue
			}
			for detour := range chance.IntN(40) {
				g.playAs(chance.Uint64(), turn+1+detour)
			}
			i := chance.IntN(len(snapshots))
			turn = savedAfter[i]
			g.setRules(turn)
			require.NoError(t, g.Restore(&snapshots[i]))
			h.check(t, g, turn, h[turn].Log)
		}
	})
}

// Each joiner is soon replaced by one that has joined it.
func TestALateJoinerStaysInStep(t *testing.T) {
	eachGame(t, false, func(t *testing.T, s setup, h history, chance *rand.Rand) {
		g := newGame(s)
		for turn := range turns {
			h.check(t, g, turn, g.play(turn))
			switch chance.IntN(10) {
			case 0:
				g = join(t, s, g.welcome(t, turn))
				h.check(t, g, turn, h[turn].Log)
			case 1: // a query that the first game did not make
				collide.Nearest[piece](g.World, vec{}, 5)
			}
		}
	})
}

func TestChecksumsDifferJustWhenTheBytesDo(t *testing.T) {
	states, sums := map[uint64]string{}, map[string]uint64{}
	eachGame(t, false, func(t *testing.T, _ setup, h history, _ *rand.Rand) {
		for _, r := range h {
			if state, known := states[r.Checksum]; known {
				require.Equal(t, state, r.State)
			}
			if sum, known := sums[r.State]; known {
				require.Equal(t, sum, r.Checksum)
			}
			states[r.Checksum], sums[r.State] = r.State, r.Checksum
		}
	})
}

func TestACrowdOnSeveralWorkers(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes thousands of bodies to start a second worker")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	s := setup{seed: 1, side: 700, crowd: 4500, wraps: true, workers: 2}
	frame := func(g *game, number uint64) record {
		g.rng, g.log = rand.New(rand.NewPCG(number, 0)), nil
		for p := range collide.All[piece](g.World) {
			p.self().Move(g.random(2))
		}
		g.step()
		return g.record(t, g.log)
	}
	g := newGame(s)
	g.play(0)
	frame(g, 0)
	var saved collide.Snapshot
	require.NoError(t, g.Save(&saved))
	s.workers = 1
	joiner := join(t, s, g.welcome(t, 0))
	want := []record{frame(g, 1), frame(g, 2)}

	require.NoError(t, g.Restore(&saved))
	require.Equal(t, want, []record{frame(g, 1), frame(g, 2)})
	require.Equal(t, want, []record{frame(joiner, 1), frame(joiner, 2)})
}

// The test leaves its target's states in the directory that CAROM_STATE names,
// and plays on from all that it finds there. CI runs it on each target in turn.
func TestStatePassesBetweenTargets(t *testing.T) {
	dir := os.Getenv("CAROM_STATE")
	if dir == "" {
		dir = t.TempDir()
	}
	const handOver = turns / 2
	for _, seed := range []uint64{0, 7, 25} {
		s := setupOf(seed)
		h, g := playThrough(t, s), newGame(s)
		for turn := range handOver + 1 {
			g.play(turn)
		}
		require.NoError(t, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d.state", runtime.GOARCH, seed)), g.welcome(t, handOver), 0o600))

		for _, file := range must(filepath.Glob(filepath.Join(dir, fmt.Sprintf("*-%d.state", seed)))) {
			t.Run(filepath.Base(file), func(t *testing.T) {
				joiner := join(t, s, must(os.ReadFile(file)))
				h.check(t, joiner, handOver, h[handOver].Log)
				for turn := handOver + 1; turn < turns; turn++ {
					h.check(t, joiner, turn, joiner.play(turn))
				}
			})
		}
	}
}
