package game

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
	"github.com/carom/carom/shapes"
)

// Debris is a tumbling line that fades. No rule names it, so Carom never tests it.
type Debris struct {
	Thing
	line shapes.Segment
	tint color.RGBA
	life int
}

// Explode removes the thing, and sends each edge of its outline flying.
func (t *Thing) Explode(outline []mgl64.Vec2, tint color.RGBA) {
	for i, corner := range outline {
		a, b := t.Pose().Apply(corner), t.Pose().Apply(outline[(i+1)%len(outline)])
		half := vec.Scale(b.Sub(a), 0.5)
		d := t.Game.debris(a.Add(half), vec.Scale(half, 0.7), tint)
		d.Vel = vec.Scale(t.Vel, 0.5).Add(vec.Resize(t.Toward(d.Pos()), t.Game.Between(0.6, 2.2)))
		d.Spin = t.Game.Between(-0.12, 0.12)
	}
	t.Remove()
}

func (g *Game) sparks(at mgl64.Vec2, count int, tint color.RGBA) {
	for range count {
		vel := g.Scatter(1, 4)
		g.debris(at, vec.Scale(vel, 0.6), tint).Vel = vel
	}
}

// debris makes a line that reaches half to either side of a point.
func (g *Game) debris(at, half mgl64.Vec2, tint color.RGBA) *Debris {
	line := shapes.Segment{A: vec.Scale(half, -1), B: half}
	d := spawn[Debris](g, line, at)
	d.line, d.tint, d.life = line, tint, 18+g.random.IntN(22)
	return d
}

// Update tumbles until the line has faded.
func (d *Debris) Update() {
	d.Thing.Update()
	if d.Age >= d.life {
		d.Remove()
	}
}

// Draw shows the line.
func (d *Debris) Draw(c ink.Canvas) {
	ink.Path(c, d.Pose(), ink.Fade(d.tint, 1-float64(d.Age)/float64(d.life)), d.line.A, d.line.B)
}
