package game

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/shapes"
)

// Draw shows the field, the score and any announcement.
func (g *Game) Draw(c ink.Canvas) {
	var field ink.Canvas = wrapped{c}
	for e := range collide.All[Entity](g.World) {
		e.Draw(field)
	}
	if !g.stress {
		g.drawScore(c)
	}
}

func (g *Game) drawScore(c ink.Canvas) {
	ink.Text(c, mgl64.Vec2{24, 24}, 27, ink.White, fmt.Sprintf("%05d", g.Score))
	for i := range g.Lives {
		ink.Loop(c, shapes.Pose{Pos: mgl64.Vec2{36 + 32*float64(i), 84}, Angle: -math.Pi / 2}, ink.Grey, shipOutline...)
	}
	ink.Centred(c, mgl64.Vec2{Width - 90, 24}, 18, ink.Grey, fmt.Sprintf("wave %d", g.Wave))
	headline := mgl64.Vec2{Width / 2, 220}
	switch {
	case g.Over():
		ink.Announce(c, headline, "game over", fmt.Sprint("best ", g.Best), ink.Again)
	case g.waveIn < wavePause:
		ink.Announce(c, headline, fmt.Sprintf("wave %d", g.Wave+1), "get ready")
	}
}

// wrapped is a canvas that repeats what hangs over an edge of the field at the
// opposite edge, so that no entity has to.
type wrapped struct{ ink.Canvas }

func (w wrapped) Line(a, b mgl64.Vec2, tint color.RGBA) {
	for x := math.Floor(min(a[0], b[0])/Width) * Width; x <= max(a[0], b[0]); x += Width {
		for y := math.Floor(min(a[1], b[1])/Height) * Height; y <= max(a[1], b[1]); y += Height {
			w.Canvas.Line(a.Sub(mgl64.Vec2{x, y}), b.Sub(mgl64.Vec2{x, y}), tint)
		}
	}
}
