package main

import (
	"fmt"

	"github.com/carom/carom/examples/asteroids/internal/game"
)

// A syncTest plays as a game with rollback netcode does at its worst: after
// every frame it goes back, and plays the last few again. They must come out
// the same, so it finds any state that a rollback does not restore.
type syncTest struct {
	game    *game.Game
	history *game.History
	played  []playedFrame // those in the history, from the oldest
}

type playedFrame struct {
	input    game.Input
	checksum uint64
}

func newSyncTest(g *game.Game, frames int) *syncTest {
	return &syncTest{game: g, history: game.NewHistory(g, frames)}
}

func (s *syncTest) update(in game.Input) error {
	if err := s.history.Update(in); err != nil {
		return err
	}
	s.played = append(s.played, playedFrame{in, s.game.Checksum()})
	s.played = s.played[len(s.played)-s.history.Len():]

	from := s.game.Frame
	if err := s.history.Rewind(len(s.played)); err != nil {
		return err
	}
	for _, first := range s.played {
		if err := s.history.Update(first.input); err != nil {
			return err
		}
		if again := s.game.Checksum(); again != first.checksum {
			return fmt.Errorf("out of sync at frame %d: its checksum was %016x, and is %016x after a rollback from frame %d",
				s.game.Frame, first.checksum, again, from)
		}
	}
	return nil
}
