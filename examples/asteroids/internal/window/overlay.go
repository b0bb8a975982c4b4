package window

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/asteroids/internal/ink"
)

// The layout of the overlay's text.
const left, top, letter, rowHeight = 24, 124, 12, 20

// dimmed is a canvas that pushes the game into the background, behind the overlay.
type dimmed struct{ ink.Canvas }

func (d dimmed) Line(a, b mgl64.Vec2, tint color.RGBA) { d.Canvas.Line(a, b, ink.Fade(tint, 0.3)) }

// drawStats shows the counts of the last step, and the handler calls for each pair of types.
func drawStats(c *canvas, g *game.Game) {
	stats := g.World.Stats()
	rows := []string{
		fmt.Sprintf("step ms    %8.3f", g.StepTime.Seconds()*1000),
		fmt.Sprintf("bodies     %8d", stats.Bodies),
		fmt.Sprintf("moved      %8d", stats.Moved),
		fmt.Sprintf("candidates %8d", stats.Candidates),
		fmt.Sprintf("contacts   %8d", stats.Contacts),
	}
	for _, pair := range stats.Calls {
		rows = append(rows, fmt.Sprintf("%-13s%6d", shortName(pair.A)+"+"+shortName(pair.B), pair.Count))
	}
	c.shade(left-letter, top-letter, float64(len(rows[0])+2)*letter, float64(len(rows)*rowHeight)+letter+4, 0.9)
	for i, row := range rows {
		ink.Text(c, mgl64.Vec2{left, float64(top + i*rowHeight)}, letter, ink.Green, row)
	}
}

// drawLegend names each type in the field, in the colour that debugdraw gives it.
func drawLegend(c ink.Canvas, w *collide.World) {
	var last *meta.Type
	at := mgl64.Vec2{game.Width - 120, top}
	for o := range collide.All[collide.Object](w) { // one type after another
		if t := meta.Of(o); t != last {
			ink.Text(c, at, letter, debugdraw.Color(t), shortName(t))
			last, at[1] = t, at[1]+rowHeight
		}
	}
}

func shortName(t *meta.Type) string {
	_, name, _ := strings.Cut(t.Name(), ".")
	return name
}
