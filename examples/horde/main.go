// Horde is a survivors game: last one night in a cave, among thousands of enemies
// that never pile up. This file starts it in a window, or plays it with no display.
package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/cli"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/examples/internal/window"
	"github.com/carom/carom/shapes"
)

const usage = `Usage: horde [flags]

  -headless   open no window: an autopilot plays, and a summary is printed
  -frames N   stop after N frames, 60 to the second (default when headless: 3600)
  -seed N     the number, from 1, that decides the cave (default: random in a window, else 1)
`

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status.
func run(args []string, stdout, stderr io.Writer) int {
	c, g, seed := cli.New("horde", usage, stdout, stderr), &Game{}, 0
	c.Count("seed", &seed, math.MaxInt32)
	inWindow := func() error {
		if err := g.start(cmp.Or(uint64(seed), rand.Uint64())); err != nil {
			return err
		}
		size, help := mgl64.Vec2{width, height}, "< > ^ _ move  space dash  enter restart"
		return window.Play(g, window.Options{Title: "Carom horde", Size: size, Help: help, Frames: c.Frames})
	}
	headless := func() error {
		err := g.start(cmp.Or(uint64(seed), 1))
		for err == nil && g.frame < cmp.Or(c.Frames, 60*second) && !g.over() {
			err = g.Update(autopilot(g))
		}
		if err != nil {
			return err
		}
		return c.Print(fmt.Sprintf("frames %d\nenemies %d\nslain %d\nlevel %d\nhealth %.0f\n", g.frame, g.enemies, g.kills, g.hero.level, g.hero.health))
	}
	return c.Run(args, func() error { return c.Play(inWindow, headless) })
}

// autopilot looks a little way in each direction, and goes where there are few enemies and a pickup is near.
func autopilot(g *Game) (best window.Keys) {
	h, least := &g.hero, math.Inf(1)
	for x := -1; x <= 1; x++ {
		for y := -1; y <= 1; y++ {
			keys := window.Keys{Left: x < 0, Right: x > 0, Up: y < 0, Down: y > 0, Space: g.frame-h.hurtAt < 5}
			step := vec.Resize(keys.Direction(), 30)
			if _, _, blocked := collide.Cast[*Rock](g.world, h.Shape(), h.Pose(), step); blocked {
				continue
			}
			ahead, cost := shapes.Pose{Pos: h.Pos().Add(step)}, 0.0
			if _, distance, ok := collide.Nearest[*Gift](g.world, ahead.Pos, math.Inf(1)); ok {
				cost = 3 * distance
			} else if _, distance, ok := collide.Nearest[*Pickup](g.world, ahead.Pos, math.Inf(1)); ok {
				cost = distance
			}
			for _, m := range collide.Overlap[*Enemy](g.world, shapes.Circle{Radius: 45}, ahead) {
				cost += m.Depth
			}
			if cost < least {
				best, least = keys, cost
			}
		}
	}
	return best
}
