// Asteroids is a vector arcade game in which every collision goes through Carom.
//
// Run it with no flags to play, or with -help to list them. With no display, an
// autopilot plays a short game and prints a summary.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/carom/carom/examples/asteroids/internal/window"
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status: 2 for a bad command line, and 1 for any other failure.
func run(args []string, stdout, stderr io.Writer) int {
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage)
	case err != nil:
		note(stderr, err.Error()+"\nRun with -help to list the flags.")
		return 2
	default:
		err = play(o, stdout, stderr)
	}
	if err != nil {
		note(stderr, err.Error())
		return 1
	}
	return 0
}

func play(o options, stdout, stderr io.Writer) error {
	if !o.headless {
		err := window.Play(o.newGame(rand.Int64()), o.frames, o.stress > 0)
		if !errors.Is(err, window.ErrNoDisplay) {
			return err
		}
		note(stderr, fmt.Sprintf("%v\nThe autopilot plays a short headless game instead.", err))
	}
	return playHeadless(o, stdout, stderr)
}

// note writes to standard error, whose own failure there is nowhere to report.
func note(stderr io.Writer, text string) { _, _ = fmt.Fprintln(stderr, "asteroids:", text) }
