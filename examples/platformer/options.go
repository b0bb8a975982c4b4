package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/examples/internal/cli"
	"github.com/carom/carom/examples/platformer/internal/game"
	"github.com/carom/carom/examples/platformer/internal/survey"
	"github.com/carom/carom/examples/platformer/levels"
)

const usage = `Usage: platformer [flags]

  -level FILE    play a Tiled map, or the first level of an LDtk project
  -solid NAMES   the layers or classes that are solid, with commas between them
                 (default: a guess, which is printed)
  -headless      open no window: an autopilot plays, and a summary is printed
  -frames N      stop after N frames, 60 to the second (default: never in a window,
                 3600 when headless, 480 with -gif)
  -svg FILE      draw the whole world as it is in the last frame
  -gif FILE      record the game as an animated GIF; implies -headless
`

type options struct {
	*cli.Command
	level, svg, gif string
	solids          []string // nil if not given
}

func newOptions(stdout, stderr io.Writer) *options {
	o := &options{Command: cli.New("platformer", usage, stdout, stderr)}
	o.File("level", &o.level)
	o.File("svg", &o.svg)
	o.File("gif", &o.gif)
	o.Flags.Func("solid", "", func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			name = strings.TrimSpace(name)
			if name == "" {
				return errors.New("want names of layers or classes, with commas between them")
			}
			o.solids = append(o.solids, name)
		}
		return nil
	})
	return o
}

// newGame starts the game that the options ask for.
func (o *options) newGame() (*game.Game, error) {
	lv, err := o.loadLevel()
	if err != nil {
		return nil, fmt.Errorf("cannot play %s: %w", o.level, err)
	}
	s, err := survey.New(lv, o.solids)
	if err != nil {
		return nil, cli.FlagError("-solid: " + err.Error())
	}
	if o.level != "" && o.solids == nil {
		guess := cmp.Or(strings.Join(s.Solids, ","), "nothing")
		if err := o.Print("solid: " + guess + " (a guess; choose with -solid)\n"); err != nil {
			return nil, err
		}
	}
	g, err := game.New(s)
	if err != nil {
		return nil, fmt.Errorf("cannot play %s: %w", o.level, err)
	}
	if g.Misfit != nil {
		return g, o.Print(fmt.Sprintf("playing only the solids: %v\n", g.Misfit))
	}
	return g, nil
}

func (o *options) loadLevel() (*level.Level, error) {
	if o.level == "" {
		return level.Load(levels.Files, levels.First)
	}
	// The level's tilesets may lie anywhere, so it is given the whole disk.
	path, err := filepath.Abs(o.level)
	if err != nil {
		return nil, err
	}
	root := filepath.VolumeName(path) + string(filepath.Separator)
	return level.Load(os.DirFS(root), strings.TrimPrefix(path, root))
}
