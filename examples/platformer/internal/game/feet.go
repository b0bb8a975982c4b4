package game

import "github.com/carom/carom/examples/internal/ink"

// Feet are a strip under the hero. They are swept and the hero is not, so on the way
// down they meet an enemy earlier in the step, and their rule runs before the hero's.
type Feet struct {
	Thing
	hero *Hero
}

func (f *Feet) start() { f.SetSwept(true) }

// Draw shows nothing: the hero draws its own legs.
func (*Feet) Draw(ink.Surface) {}
