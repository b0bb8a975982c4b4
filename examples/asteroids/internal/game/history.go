package game

import (
	"fmt"
	"hash/fnv"
	"maps"

	"github.com/carom/carom/collide"
)

// A History holds the last few frames of a game, so that it can go back to them.
type History struct {
	game        *Game
	ring        []moment
	next, count int
}

// A moment is the whole of a game. The world's snapshot has every entity with
// all its fields, so only what lies outside the world needs saving by hand.
type moment struct {
	world collide.Snapshot
	state state
}

// NewHistory returns an empty history, with room for a number of frames.
func NewHistory(g *Game, frames int) *History {
	return &History{game: g, ring: make([]moment, frames)}
}

// Len returns how many frames the game can go back.
func (h *History) Len() int { return h.count }

// Update saves the game, over the oldest frame if there is no room, and then plays one.
func (h *History) Update(in Input) error {
	m := &h.ring[h.next]
	if err := h.game.World.Save(&m.world); err != nil {
		return err
	}
	m.state = h.game.clone()
	h.next, h.count = (h.next+1)%len(h.ring), min(h.count+1, len(h.ring))
	return h.game.Update(in)
}

// Rewind undoes a number of frames, or as many as it has.
func (h *History) Rewind(frames int) error {
	frames = min(frames, h.count)
	if frames == 0 {
		return nil
	}
	back := (h.next - frames + len(h.ring)) % len(h.ring)
	if err := h.game.World.Restore(&h.ring[back].world); err != nil {
		return err
	}
	h.game.state = h.ring[back].state.clone()
	h.next, h.count = back, h.count-frames
	return nil
}

func (s state) clone() state {
	s.calls = maps.Clone(s.calls)
	return s
}

// Checksum sums up the world, the score and the random numbers. Two games that
// have played alike have the same one.
func (g *Game) Checksum() uint64 {
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, g.World.Checksum(), g.dice, g.Score, g.Lives) // a hash never fails to write
	return sum.Sum64()
}
