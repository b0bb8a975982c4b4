package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/carom/carom/examples/asteroids/internal/game"
)

const (
	maxStress    = 100_000
	headlessSeed = 1
)

const usage = `Usage: asteroids [flags]

  -headless   open no window: an autopilot plays, and a summary is printed
  -gif FILE   record the game as an animated GIF; implies -headless
  -frames N   stop after N frames, 60 to the second (default: never in a window,
              3600 when headless, 300 when headless with -gif or -stress)
  -seed S     the integer that decides the game (default: random in a window, else 1)
  -stress N   fill the field with N bouncing rocks, up to 100000, and show the step time
`

type options struct {
	headless bool
	gif      string
	frames   int    // 0 if not given
	seed     *int64 // nil if not given
	stress   int    // 0 if not given
}

func parseOptions(args []string) (options, error) {
	var o options
	flags := flag.NewFlagSet("asteroids", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.headless, "headless", false, "")
	flags.Func("frames", "", count(&o.frames, math.MaxInt32))
	flags.Func("stress", "", count(&o.stress, maxStress))
	flags.Func("seed", "", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return errors.New("want a whole number that fits in 64 bits")
		}
		o.seed = &seed
		return nil
	})
	flags.Func("gif", "", func(path string) error {
		if path == "" || path[0] == '-' { // most likely the next flag
			return errors.New("want the name of a file")
		}
		o.gif = path
		return nil
	})
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	o.headless = o.headless || o.gif != ""
	return o, nil
}

// count parses a flag's value from 1 to limit into n.
func count(n *int, limit int) func(string) error {
	return func(text string) (err error) {
		if *n, err = strconv.Atoi(text); err != nil || *n < 1 || *n > limit {
			return fmt.Errorf("want a whole number from 1 to %d", limit)
		}
		return nil
	}
}

// newGame starts the game that the options ask for, with the given seed if they name none.
func (o options) newGame(seed int64) *game.Game {
	if o.seed != nil {
		seed = *o.seed
	}
	if o.stress > 0 {
		return game.NewStress(seed, o.stress)
	}
	return game.New(seed)
}

func (o options) headlessFrames() int {
	if o.gif != "" || o.stress > 0 {
		return cmp.Or(o.frames, 5*game.Second)
	}
	return cmp.Or(o.frames, 60*game.Second)
}
