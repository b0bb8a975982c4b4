package game

import (
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// A Ledge holds what lands on it, and lets the hero jump up through it or drop
// down. It is no [Solid]: those who walk name it in [collide.OneWay].
type Ledge struct{ Thing }

func init() { meta.Register[Ledge]() }

// Draw shows a shelf on struts.
func (l *Ledge) Draw(s ink.Surface) {
	b := l.bounds()
	corners, middle := ink.Corners(b), point{(b.Min.X() + b.Max.X()) / 2, b.Max.Y()}
	s.Line(corners[0], corners[1], ink.Green)
	ink.Path(s, here, ink.Fade(ink.Green, 0.45), corners[0], middle, corners[1])
}
