package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// Ice has no rules of its own. It embeds Rock, so it falls back to a rock's:
// it bounces, splits and hurts the ship.
type Ice struct{ Rock }

func init() {
	meta.Register[Ice](meta.Constructor(func() *Ice { return &Ice{Rock{tint: ink.Blue}} }))
}

// Draw adds facets to the rock.
func (i *Ice) Draw(c ink.Canvas) {
	heart := mgl64.Vec2{i.radius / 6, 0}
	for corner := 0; corner < len(i.outline)-1; corner += 4 {
		ink.Path(c, i.Pose(), ink.Fade(i.tint, 0.45), heart, i.outline[corner])
	}
	i.Rock.Draw(c)
}
