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
	status := 2
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = io.WriteString(stdout, usage)
		status = 1
	case err != nil:
		err = fmt.Errorf("%w\nrun with -help to list the flags", err)
	default:
		err, status = play(o, stdout, stderr), 1
	}
	if err == nil {
		return 0
	}
	note(stderr, err.Error())
	return status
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
