package main

import (
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/asteroids/internal/pilot"
	"github.com/carom/carom/examples/internal/film"
)

const gifScale = 2.0 / 3

// playHeadless lets the autopilot play. What it prints to stdout is the same
// in every run, so the step time goes to stderr.
func (o *options) playHeadless() error {
	g := o.newGame(headlessSeed)
	auto := autopilot{g, g.Update}
	if o.rollback > 0 {
		auto.update = newSyncTest(g, o.rollback).update
	}
	var err error
	if o.gif != "" {
		err = auto.record(o.headlessFrames(), o.gif)
	} else {
		err = auto.play(o.headlessFrames())
	}
	if err != nil {
		return err
	}
	if o.stress > 0 {
		o.Note("%d rocks, step time %v", o.stress, g.StepTime)
	}
	return o.Print(g.Summary())
}

// An autopilot chooses a game's input, and gives it to the function that plays a frame.
type autopilot struct {
	game   *game.Game
	update func(game.Input) error
}

// play goes on until the game has reached a frame.
func (a autopilot) play(until int) error {
	for a.game.Frame < until {
		if err := a.update(pilot.Play(a.game)); err != nil {
			return err
		}
	}
	return nil
}

// record is play into a GIF file.
func (a autopilot) record(until int, path string) error {
	return film.Record(path, until, func(reach int) (*film.Frame, error) {
		err := a.play(reach)
		frame := film.NewFrame(game.Width, game.Height, gifScale)
		a.game.Draw(frame)
		return frame, err
	})
}
