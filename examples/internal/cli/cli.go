// Package cli is the command line that the games share: the flags -headless,
// -frames and -help, and the exit status.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/carom/carom/examples/internal/window"
)

// A Command is one run of a game.
type Command struct {
	Flags    *flag.FlagSet
	Headless bool
	Frames   int // 0 if not given

	usage          string
	stdout, stderr io.Writer
}

// New returns a command, to which a game may add flags before it calls Run.
func New(name, usage string, stdout, stderr io.Writer) *Command {
	c := &Command{Flags: flag.NewFlagSet(name, flag.ContinueOnError), usage: usage, stdout: stdout, stderr: stderr}
	c.Flags.SetOutput(io.Discard)
	c.Flags.BoolVar(&c.Headless, "headless", false, "")
	c.Count("frames", &c.Frames, math.MaxInt32)
	return c
}

// Count adds a flag whose value is a whole number from 1 to limit.
func (c *Command) Count(name string, n *int, limit int) {
	c.Flags.Func(name, "", func(text string) (err error) {
		*n, err = strconv.Atoi(text)
		if err != nil || *n < 1 || *n > limit {
			return fmt.Errorf("want a whole number from 1 to %d", limit)
		}
		return nil
	})
}

// File adds a flag whose value names a file.
func (c *Command) File(name string, path *string) {
	c.Flags.Func(name, "", func(text string) error {
		if text == "" || text[0] == '-' { // most likely the next flag
			return errors.New("want the name of a file")
		}
		*path = text
		return nil
	})
}

// A FlagError is a mistake on the command line.
type FlagError string

func (e FlagError) Error() string { return string(e) }

// Run parses the arguments and calls play. It returns the exit status: 2 for a
// [FlagError], and 1 for any other failure.
func (c *Command) Run(args []string, play func() error) int {
	err := c.Flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		err = c.Print(c.usage)
	case err != nil:
		err = FlagError(err.Error())
	case c.Flags.NArg() > 0:
		err = FlagError(fmt.Sprintf("unexpected argument %q", c.Flags.Arg(0)))
	default:
		err = play()
	}
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(FlagError)):
		c.Note("%v\nRun with -help to list the flags.", err)
		return 2
	default:
		c.Note("%v", err)
		return 1
	}
}

// Play calls inWindow, or else headless if the flag says so or there is no display.
func (c *Command) Play(inWindow, headless func() error) error {
	if !c.Headless {
		err := inWindow()
		if !errors.Is(err, window.ErrNoDisplay) {
			return err
		}
		c.Note("%v\nThe autopilot plays a short headless game instead.", err)
	}
	return headless()
}

// Print writes to standard output.
func (c *Command) Print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// Note writes a line to standard error, whose own failure there is nowhere to report.
func (c *Command) Note(format string, args ...any) {
	_, _ = fmt.Fprintf(c.stderr, "%s: %s\n", c.Flags.Name(), fmt.Sprintf(format, args...))
}
