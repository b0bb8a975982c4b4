package window

import (
	"fmt"
	"slices"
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

// The overlay's panel has two blocks of text, the legend and the counts, each of this size.
const (
	letter, rowHeight       = 8, 13
	blockWidth, blockHeight = 22 * letter, 10 * rowHeight
)

// dealColors has debugdraw choose how each known type looks, in the order of their
// names. Otherwise that would depend on what is in play when the overlay is opened.
func dealColors() {
	var types []*meta.Type
	for id := meta.ID(1); meta.ByID(id) != nil; id++ {
		if t := meta.ByID(id); t.IsA(meta.For[collide.Body]()) && t != meta.For[collide.Body]() {
			types = append(types, t)
		}
	}
	for _, t := range slices.SortedFunc(slices.Values(types), byName) {
		debugdraw.Color(t)
	}
}

// drawPanel shows the legend and the counts, side by side or one below the other.
func drawPanel(c ink.Canvas, in Inspection, wide bool) {
	at := mgl64.Vec2{letter, letter}
	height := drawLegend(c, at, in.World)
	if wide {
		at[0] += blockWidth
	} else {
		at[1] += height + rowHeight
	}
	for _, row := range counts(in) {
		ink.Text(c, at, letter, ink.Green, row)
		at[1] += rowHeight
	}
}

// drawLegend names each type beside a line of its kind, in two columns, and returns their height.
func drawLegend(c ink.Canvas, topLeft mgl64.Vec2, world *collide.World) float64 {
	var types []*meta.Type
	for o := range collide.All[collide.Object](world) { // one type after another
		if t := meta.Of(o); len(types) == 0 || t != types[len(types)-1] {
			types = append(types, t)
		}
	}
	slices.SortFunc(types, byName)
	rows := (len(types) + 1) / 2
	for i, t := range types {
		at := topLeft.Add(mgl64.Vec2{float64(i/rows) * 10.5 * letter, float64(i % rows * rowHeight)})
		debugdraw.Swatch(c, t, at.Add(mgl64.Vec2{0, letter / 2}), at.Add(mgl64.Vec2{3 * letter, letter / 2}))
		ink.Text(c, at.Add(mgl64.Vec2{3.7 * letter, 0}), letter, debugdraw.Color(t), shortName(t))
	}
	return float64(rows * rowHeight)
}

// counts returns those of the last step, and the handler calls for each pair of types.
func counts(in Inspection) (rows []string) {
	if in.StepTime > 0 {
		rows = append(rows, fmt.Sprintf("step ms    %9.3f", in.StepTime.Seconds()*1000))
	}
	count := func(name string, n int) { rows = append(rows, fmt.Sprintf("%-14s%6d", name, n)) }
	stats := in.World.Stats()
	count("bodies", stats.Bodies)
	count("moved", stats.Moved)
	count("candidates", stats.Candidates)
	count("contacts", stats.Contacts)
	for _, pair := range stats.Calls {
		count(shortName(pair.A)+"+"+shortName(pair.B), pair.Count)
	}
	return rows
}

func byName(a, b *meta.Type) int { return strings.Compare(a.Name(), b.Name()) }

func shortName(t *meta.Type) string {
	name := t.Name()
	return name[strings.LastIndex(name, ".")+1:]
}
