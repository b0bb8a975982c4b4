// Package fleet stands in for a game's first package in tests that extend it from outside.
package fleet

import "github.com/carom/carom/dispatch"

// Ship loses a life to an asteroid.
type Ship struct{ Lives int }

// Asteroid is a parent for other packages' types.
type Asteroid struct{ Hits int }

func init() {
	dispatch.Register(func(s *Ship, a *Asteroid) {
		s.Lives--
		a.Hits++
	})
}
