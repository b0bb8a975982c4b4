package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/carom/carom/examples/asteroids/internal/film"
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/asteroids/internal/pilot"
)

const gifScale = 2.0 / 3

// playHeadless lets the autopilot play. What it prints to stdout is the same
// in every run, so the step time goes to stderr.
func (o *options) playHeadless() error {
	g := o.newGame(headlessSeed)
	var err error
	if o.gif != "" {
		err = record(g, o.headlessFrames(), o.gif)
	} else {
		err = autoplay(g, o.headlessFrames())
	}
	if err != nil {
		return err
	}
	if o.stress > 0 {
		o.Note("%d rocks, step time %v", o.stress, g.StepTime)
	}
	return o.Print(g.Summary())
}

// autoplay plays until the game has reached a frame.
func autoplay(g *game.Game, until int) error {
	for g.Frame < until {
		if err := g.Update(pilot.Play(g)); err != nil {
			return err
		}
	}
	return nil
}

// record is autoplay into a GIF file.
func record(g *game.Game, until int, path string) (err error) {
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("cannot record the GIF: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()

	movie := film.New(file)
	for g.Frame < until {
		if err := autoplay(g, min(until, g.Frame+game.Second/film.FPS)); err != nil {
			return err
		}
		frame := film.NewFrame(game.Width, game.Height, gifScale)
		g.Draw(frame)
		if err := movie.Add(frame); err != nil {
			return err
		}
	}
	return movie.End()
}
