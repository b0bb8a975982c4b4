// Ebitengine panics at start-up under Node, which has no browser window.
//go:build !js

package main

import (
	"bytes"
	"encoding/xml"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/examples/internal/film"
	"github.com/carom/carom/examples/platformer/levels"
)

// platformer runs the game headless, for a second unless the arguments say otherwise.
func platformer(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(append([]string{"-headless", "-frames", "60"}, args...), &out, &errs)
	return status, out.String(), errs.String()
}

func TestTheSameFlagsPlayTheSameGame(t *testing.T) {
	folder := t.TempDir()
	svg, movie := filepath.Join(folder, "last.svg"), filepath.Join(folder, "game.gif")
	status, plain, stderr := platformer()
	require.Zero(t, status, stderr)
	assert.Regexp(t, `^frames 60\nhero at .*\ncoins [1-9]`, plain)
	_, recorded, _ := platformer("-svg", svg, "-gif", movie)
	assert.Equal(t, plain, recorded)

	text, err := os.ReadFile(svg)
	require.NoError(t, err)
	assert.NoError(t, xml.Unmarshal(text, new(struct{})))
	assert.Contains(t, string(text), "game.Hero")
	data, err := os.ReadFile(movie)
	require.NoError(t, err)
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	require.NoError(t, err)
	assert.Len(t, decoded.Image, film.FPS)
}

func TestOtherLevelsPlay(t *testing.T) {
	const testdata = "../../collide/level/testdata/"
	for name, guess := range map[string]string{"cave.tmx": "Ground", "probed/isometric.tmj": "Wall", "worlds.ldtk": ""} {
		status, stdout, stderr := platformer("-level", testdata+name)
		assert.Zero(t, status, stderr)
		assert.Regexp(t, "^solid: "+guess+`.*a guess.*\nframes 60\n`, stdout)
	}
	_, stdout, _ := platformer("-level", testdata+"cave.tmx", "-solid", "ground, portal")
	assert.Regexp(t, "^frames 60\n", stdout)
}

func TestATilesetMayLieOutsideTheLevelsFolder(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, levels.Files))
	text, err := levels.Files.ReadFile(levels.First)
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(folder, "maps"), 0o777))
	t.Chdir(filepath.Join(folder, "maps"))
	require.NoError(t, os.WriteFile("mine.tmx", bytes.Replace(text, []byte("tiles.tsx"), []byte("../tiles.tsx"), 1), 0o666))

	_, own, _ := platformer()
	_, moved, stderr := platformer("-level", "mine.tmx", "-solid", "Ground")
	assert.Equal(t, own, moved, stderr)
}

func TestALevelWhosePropertiesDoNotFitPlaysAsOutlines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.tmx")
	require.NoError(t, os.WriteFile(path, []byte(`<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
		<objectgroup name="Things">
			<object id="1" type="wall" x="0" y="144" width="320" height="16"/>
			<object id="2" type="switch" x="99" y="128" width="16" height="16">
				<properties><property name="opens" value="the vault"/></properties>
			</object>
		</objectgroup></map>`), 0o666))
	status, stdout, stderr := platformer("-level", path, "-solid", "wall")
	require.Zero(t, status, stderr)
	assert.Regexp(t, `^playing only the solids: .*"opens".*\nframes 60\n`, stdout)
}

func TestABadFlagExitsWith2AndABadFileWith1(t *testing.T) {
	for args, want := range map[string]struct {
		status int
		cause  string
	}{
		"-fly":                    {2, "not defined: -fly"},
		"-frames -1":              {2, "-frames: want a whole number"},
		"-level":                  {2, "needs an argument"},
		"-level -solid":           {2, "-level: want the name of a file"},
		"-solid a,,b":             {2, "-solid: want names"},
		"-solid Lava":             {2, `-solid: the level has nothing in a layer or of a class "Lava"; it has: Ground,`},
		"one.tmx":                 {2, `unexpected argument "one.tmx"`},
		"-level missing.tmx":      {1, "cannot play missing.tmx: "},
		"-level levels":           {1, "it is a folder"},
		"-level main.go":          {1, "neither XML nor JSON"},
		"-level levels/tiles.tsx": {1, "not a Tiled map"},
		"-svg missing/last.svg":   {1, "cannot write the SVG"},
		"-gif missing/game.gif":   {1, "cannot record the GIF"},
	} {
		status, _, stderr := platformer(strings.Fields(args)...)
		assert.Equal(t, want.status, status, args)
		assert.Contains(t, stderr, want.cause)
	}
}
