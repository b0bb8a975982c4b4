package mine

import (
	"image/color"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/ink"
)

// alone returns a new game with all its hazards removed but one mine, which the wave spawned.
func alone(t *testing.T) (*game.Game, *Mine) {
	g := game.New(1)
	mines := slices.Collect(collide.All[*Mine](g.World))
	require.NotEmpty(t, mines)
	for h := range collide.All[game.Hazard](g.World) {
		if h != mines[0] {
			g.World.Remove(h)
		}
	}
	return g, mines[0]
}

func TestHomesInAndHurtsTheShip(t *testing.T) {
	g, _ := alone(t)
	require.NoError(t, g.World.Check())
	lives := g.Lives
	for g.Lives == lives && g.Frame < 30*game.Second {
		require.NoError(t, g.Update(game.Input{}))
	}
	assert.Contains(t, g.Summary(), " 1  ship trips mine")
	assert.Equal(t, lives-1, g.Lives)
}

func TestCanBeShot(t *testing.T) {
	g, m := alone(t)
	ship, _ := g.Ship()
	m.SetPos(ship.Pose().Apply(mgl64.Vec2{70, 0}))
	for range 6 {
		require.NoError(t, g.Update(game.Input{Fire: true}))
	}
	assert.Equal(t, 200, g.Score)
	assert.Empty(t, slices.Collect(collide.All[*Mine](g.World)))
}

type tally map[color.RGBA]int

func (t tally) Line(_, _ mgl64.Vec2, tint color.RGBA) { t[tint]++ }

func TestIsDrawnByTheGame(t *testing.T) {
	g, _ := alone(t)
	lines := tally{}
	g.Draw(lines)
	assert.Equal(t, len(outline), lines[ink.Red])
}

func TestOnlyABlankImportNamesIt(t *testing.T) {
	name := regexp.MustCompile(`.*(\bmines?\b|Mine).*`)
	example := os.DirFS("../..")
	var mentions []string
	require.NoError(t, fs.WalkDir(example, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasPrefix(path, "internal/mine/") {
			return err
		}
		source, err := fs.ReadFile(example, path)
		mentions = append(mentions, name.FindAllString(string(source), -1)...)
		return err
	}))
	require.Len(t, mentions, 1)
	assert.Regexp(t, `^\s*_ ".*/internal/mine"\s*$`, mentions[0])
}
