package main

import (
	"cmp"
	"errors"
	"io"
	"strconv"

	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/cli"
)

const (
	maxStress    = 100_000
	maxRollback  = 60 * game.Second
	headlessSeed = 1
)

const usage = `Usage: asteroids [flags]

  -headless     open no window: an autopilot plays, and a summary is printed
  -gif FILE     record the game as an animated GIF; implies -headless
  -frames N     stop after N frames, 60 to the second (default: never in a window,
                3600 when headless, 300 when headless with -gif or -stress)
  -seed S       the integer that decides the game (default: random in a window, else 1)
  -stress N     fill the field with N bouncing rocks, up to 100000, and show the step time
  -synctest N   at every frame roll back N frames, up to 3600, play them again, and fail
                if a checksum differs; implies -headless
`

type options struct {
	*cli.Command
	gif      string
	seed     *int64 // nil if not given
	stress   int    // 0 if not given
	rollback int    // the frames of -synctest; 0 if not given
}

func newOptions(stdout, stderr io.Writer) *options {
	o := &options{Command: cli.New("asteroids", usage, stdout, stderr)}
	o.File("gif", &o.gif)
	o.Count("stress", &o.stress, maxStress)
	o.Count("synctest", &o.rollback, maxRollback)
	o.Flags.Func("seed", "", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return errors.New("want a whole number that fits in 64 bits")
		}
		o.seed = &seed
		return nil
	})
	return o
}

// newGame starts the game that the options ask for, with the given seed if they name none.
func (o *options) newGame(seed int64) *game.Game {
	if o.seed != nil {
		seed = *o.seed
	}
	if o.stress > 0 {
		return game.NewStress(seed, o.stress)
	}
	return game.New(seed)
}

func (o *options) headlessFrames() int {
	if o.gif != "" || o.stress > 0 {
		return cmp.Or(o.Frames, 5*game.Second)
	}
	return cmp.Or(o.Frames, 60*game.Second)
}
