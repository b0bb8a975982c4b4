package main

import (
	"cmp"

	"github.com/carom/carom/examples/internal/film"
	"github.com/carom/carom/examples/platformer/internal/game"
	"github.com/carom/carom/examples/platformer/internal/pilot"
)

const gifScale = 0.6

// playHeadless lets the autopilot play, and prints the summary.
func (o *options) playHeadless(g *game.Game) error {
	var auto pilot.Pilot
	playUntil := func(frame int) (err error) {
		for g.Frame < frame && err == nil {
			err = g.Update(auto.Play(g))
		}
		return err
	}
	var err error
	if o.gif == "" {
		err = playUntil(cmp.Or(o.Frames, 60*game.Second))
	} else {
		err = film.Record(o.gif, cmp.Or(o.Frames, 8*game.Second), func(reach int) (*film.Frame, error) {
			err := playUntil(reach)
			frame := film.NewFrame(game.Width, game.Height, gifScale)
			g.Draw(frame)
			return frame, err
		})
	}
	if err != nil {
		return err
	}
	return o.Print(g.Summary())
}
