package window

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/debugdraw"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// An Inspection is what a game gives the debug overlay.
type Inspection struct {
	World    *collide.World
	Camera   ink.Camera
	StepTime time.Duration // 0 if the game does not measure it
}

// The layout of the overlay's text.
const left, top, letter, rowHeight = 24, 124, 12, 20

// drawBodies shows the world as Carom sees it, and names each type in its colour.
func drawBodies(c ink.Surface, in Inspection, size mgl64.Vec2) {
	debugdraw.DrawView(in.Camera.Onto(c), in.World, in.Camera.View(size))

	var last *meta.Type
	at := mgl64.Vec2{size[0] - 120, top}
	for o := range collide.All[collide.Object](in.World) { // one type after another
		if t := meta.Of(o); t != last {
			ink.Shade(c, at.Sub(mgl64.Vec2{letter, 4}), mgl64.Vec2{120, rowHeight}, 0.9)
			ink.Text(c, at, letter, debugdraw.Color(t), shortName(t))
			last, at[1] = t, at[1]+rowHeight
		}
	}
}

// drawStats shows the counts of the last step, and the handler calls for each pair of types.
func drawStats(c ink.Surface, in Inspection) {
	var rows []string
	if in.StepTime > 0 {
		rows = append(rows, fmt.Sprintf("step ms    %8.3f", in.StepTime.Seconds()*1000))
	}
	stats := in.World.Stats()
	rows = append(rows,
		fmt.Sprintf("bodies     %8d", stats.Bodies),
		fmt.Sprintf("moved      %8d", stats.Moved),
		fmt.Sprintf("candidates %8d", stats.Candidates),
		fmt.Sprintf("contacts   %8d", stats.Contacts),
	)
	for _, pair := range stats.Calls {
		rows = append(rows, fmt.Sprintf("%-13s%6d", shortName(pair.A)+"+"+shortName(pair.B), pair.Count))
	}
	size := mgl64.Vec2{float64(len(rows[0])+2) * letter, float64(len(rows)*rowHeight) + letter + 4}
	ink.Shade(c, mgl64.Vec2{left - letter, top - letter}, size, 0.9)
	for i, row := range rows {
		ink.Text(c, mgl64.Vec2{left, float64(top + i*rowHeight)}, letter, ink.Green, row)
	}
}

func shortName(t *meta.Type) string {
	name := t.Name()
	return name[strings.LastIndex(name, ".")+1:]
}
