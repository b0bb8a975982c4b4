package game

import (
	"strings"

	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// A Sign shows what a text object says. No rule names it, so Carom never tests it.
type Sign struct {
	Thing
	Item level.Item
}

func init() { meta.Register[Sign]() }

// Draw writes the text.
func (n *Sign) Draw(s ink.Surface) {
	const height = 0.5 // of a tile, which a phone can still show
	for i, line := range strings.Split(n.Item.Text, "\n") {
		ink.Centred(n.sketch(s), point{0, (float64(i)*1.6 - 1) * height}, height, ink.Fade(ink.Grey, 0.75), line)
	}
}
