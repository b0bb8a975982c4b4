package game

import (
	"fmt"
	"slices"

	"github.com/carom/carom/collide"
)

var ruleNames []string

// Counted returns a handler that runs fn and counts the call for the summary.
// A game with no summary to print would register fn itself.
func Counted[A, B Entity](name string, fn func(A, B, *collide.Contact)) func(A, B, *collide.Contact) {
	ruleNames = append(ruleNames, name)
	return func(a A, b B, c *collide.Contact) {
		a.Base().Game.calls[name]++
		fn(a, b, c)
	}
}

// Summary reports the score and how often each handler has run.
func (g *Game) Summary() string {
	text := fmt.Sprintf("frames %d\nscore %d\nbest %d\nwave %d\nlives %d\ncalls per handler:\n",
		g.Frame, g.Score, g.Best, g.Wave, g.Lives)
	for _, name := range slices.Sorted(slices.Values(ruleNames)) {
		text += fmt.Sprintf("%8d  %s\n", g.calls[name], name)
	}
	return text
}
