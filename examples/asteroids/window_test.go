//go:build !js

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/internal/window"
)

func TestHoldingRRewindsUpToTenSeconds(t *testing.T) {
	g := game.New(3)
	p := newPlayer(g)
	hold := func(keys window.Keys, frames int) {
		for range frames {
			require.NoError(t, p.Update(keys))
		}
	}
	fight := window.Keys{Left: true, Up: true, Space: true}

	hold(window.Keys{R: true}, 5)
	assert.Zero(t, g.Frame, "there is nothing before the start")

	hold(fight, 2*game.Second)
	early := g.Checksum()
	hold(fight, 10*game.Second)
	late, summary := g.Checksum(), g.Summary()

	hold(window.Keys{R: true}, 11*game.Second)
	assert.Equal(t, 2*game.Second, g.Frame)
	assert.Equal(t, early, g.Checksum())

	hold(fight, 10*game.Second)
	assert.Equal(t, late, g.Checksum())
	assert.Equal(t, summary, g.Summary())
}
