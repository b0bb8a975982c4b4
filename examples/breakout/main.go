// Breakout is the smallest whole game here, and the one to read first. The game
// is in game.go; this file starts it in a window, or plays it with no display.
package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/cli"
	"github.com/carom/carom/examples/internal/window"
)

const usage = `Usage: breakout [flags]

  -headless   open no window: an autopilot plays, and the score is printed
  -frames N   stop after N frames, 60 to the second (default when headless: 3600)
`

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status.
func run(args []string, stdout, stderr io.Writer) int {
	c, g := cli.New("breakout", usage, stdout, stderr), &Game{}
	inWindow := func() error {
		size, help := mgl64.Vec2{width, height}, "< > move  space serve  enter restart"
		return window.Play(g, window.Options{Title: "Carom breakout", Size: size, Help: help, Frames: c.Frames})
	}
	headless := func() error {
		frames := cmp.Or(c.Frames, 3600)
		for frame := range frames {
			if err := g.Update(autopilot(g, frame)); err != nil {
				return err
			}
		}
		return c.Print(fmt.Sprintf("frames %d\nscore %d\nballs %d\nbricks %d\n", frames, g.score, g.lives, g.bricks()))
	}
	return c.Run(args, func() error {
		if err := g.start(); err != nil {
			return err
		}
		return c.Play(inWindow, headless)
	})
}

// autopilot follows the ball, and changes the part of the paddle that it plays with.
func autopilot(g *Game, frame int) window.Keys {
	gap := g.ball.Pos().X() - g.paddle.Pos().X() + float64(frame/100%5-2)*12
	return window.Keys{Left: gap < -paddleSpeed, Right: gap > paddleSpeed, Space: true}
}
