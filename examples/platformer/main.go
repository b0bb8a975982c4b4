// Platformer is a game of running, jumping and swordplay, in a Tiled level.
//
// Run it with no flags to play, or with -help to list them. With no display, an
// autopilot plays and prints a summary.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/examples/platformer/internal/game"
)

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status.
func run(args []string, stdout, stderr io.Writer) int {
	o := newOptions(stdout, stderr)
	return o.Run(args, func() error {
		g, err := o.newGame()
		if err != nil {
			return err
		}
		o.Headless = o.Headless || o.gif != ""
		err = o.Play(func() error { return o.playInWindow(g) }, func() error { return o.playHeadless(g) })
		if err != nil || o.svg == "" {
			return err
		}
		return writeSVG(g, o.svg)
	})
}

func writeSVG(g *game.Game, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("cannot write the SVG: %w", err)
	}
	return errors.Join(debugdraw.WriteSVG(file, g.World), file.Close())
}
