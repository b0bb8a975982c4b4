// Ebitengine panics at start-up under Node, which has no browser window.
//go:build !js

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/asteroids/internal/game"
)

func command(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(args, &out, &errs)
	return status, out.String(), errs.String()
}

func summary(t *testing.T, args ...string) string {
	t.Helper()
	status, stdout, stderr := command(args...)
	require.Zero(t, status, stderr)
	return stdout
}

func TestSummaryDependsOnlyOnFramesAndSeed(t *testing.T) {
	first := summary(t, "-headless", "-frames", "900", "-seed", "7")
	assert.Contains(t, first, "frames 900\nscore ")
	assert.Equal(t, first, summary(t, "-headless", "-frames", "900", "-seed", "7"))
	assert.NotEqual(t, first, summary(t, "-headless", "-frames", "900", "-seed", "-7"))
}

func TestDefaultGameRunsMostHandlers(t *testing.T) {
	_, calls, _ := strings.Cut(summary(t, "-headless"), "calls per handler:\n")
	handlers, idle := strings.Count(calls, "\n"), strings.Count(calls, " 0  ")
	assert.Greater(t, handlers, 10)
	assert.Less(t, idle, handlers/3, calls)
}

func TestStressReportsItsTimeApartFromTheSummary(t *testing.T) {
	status, stdout, stderr := command("-headless", "-stress", "200", "-frames", "20")
	assert.Zero(t, status)
	assert.Regexp(t, `[1-9]\d*  rocks bounce`, stdout)
	assert.Contains(t, stderr, "200 rocks, step time ")
}

func TestSyncTestPrintsTheSameSummary(t *testing.T) {
	for _, flags := range []string{"-frames 900", "-frames 3", "-frames 30 -stress 100"} {
		want := summary(t, strings.Fields("-headless "+flags)...)
		assert.Equal(t, want, summary(t, strings.Fields("-synctest 1 "+flags)...), flags)
		assert.Equal(t, want, summary(t, strings.Fields("-synctest 8 "+flags)...), flags)
	}
}

func TestSyncTestNamesTheFrameThatDiffers(t *testing.T) {
	frame := 0 // no rollback restores this, so the rule moves a rock only the first time
	defer collide.Observe(collide.Global, func(r, _ *game.Rock, _ *collide.Contact) {
		if frame == 0 {
			frame = r.Game.Frame
			r.Move(mgl64.Vec2{1, 0})
		}
	}).Remove()
	status, stdout, stderr := command("-synctest", "4")
	assert.Equal(t, 1, status)
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, fmt.Sprintf("out of sync at frame %d:", frame))
}

func TestGIFRecordsTheSameGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.gif")
	assert.Equal(t, summary(t, "-headless", "-frames", "31"), summary(t, "-gif", path, "-frames", "31"))

	data, err := os.ReadFile(path)
	require.NoError(t, err)
	movie, err := gif.DecodeAll(bytes.NewReader(data))
	require.NoError(t, err)
	require.Len(t, movie.Image, 11)
	assert.Equal(t, image.Pt(640, 480), movie.Image[0].Rect.Size())
	assert.False(t, bytes.Equal(movie.Image[0].Pix, movie.Image[10].Pix), "nothing moved")
	assert.Zero(t, movie.LoopCount, "it should loop for ever")
}

func TestUnwritableGIF(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "game.gif")
	status, stdout, stderr := command("-gif", path, "-frames", "2000000000")
	assert.Equal(t, 1, status)
	assert.Empty(t, stdout)
	assert.Contains(t, stderr, "cannot record the GIF: open "+path)
}

func TestBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"-fast":          "not defined: -fast",
		"-frames":        "needs an argument",
		"-frames 0":      "-frames: want a whole number from 1",
		"-frames ten":    "-frames: want a whole number from 1",
		"-stress -5":     "-stress: want a whole number from 1 to 100000",
		"-stress 100001": "-stress: want a whole number from 1 to 100000",
		"-synctest 0":    "-synctest: want a whole number from 1 to 3600",
		"-seed 1.5":      "-seed: want a whole number",
		"-gif=":          "-gif: want the name of a file",
		"-gif -headless": "-gif: want the name of a file",
		"-headless 600":  `unexpected argument "600"`,
	} {
		status, stdout, stderr := command(strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Empty(t, stdout, args)
		assert.Contains(t, stderr, want)
	}
}

func TestHelp(t *testing.T) {
	assert.Contains(t, summary(t, "-help"), "-stress N")
}
