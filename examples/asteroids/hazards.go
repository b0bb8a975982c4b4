package main

// Each of these imports adds a kind of hazard to the waves. Delete one and it is gone.
import (
	_ "github.com/carom/carom/examples/asteroids/internal/mine"
)
