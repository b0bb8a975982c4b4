package game

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

const (
	walkSpeed   = 0.035
	stompBounce = 0.27
)

// A Walker paces up and down, and turns at walls and edges. Feet or a sword put an end to it.
type Walker struct {
	Thing
	heading float64 // -1 or 1
	falls   float64 // tiles a frame
}

func init() {
	meta.Register[Walker]()
	collide.OnTouch(collide.Global, func(f *Feet, w *Walker, _ *collide.Contact) {
		if f.hero.falling {
			f.hero.Legs.bounce(stompBounce)
			w.game.Stomps++
			w.perish()
		}
	})
	collide.OnBegin(collide.Global, func(_ *Sword, w *Walker, _ *collide.Contact) {
		w.game.Cuts++
		w.perish()
	})
}

func (*Walker) hazard() {}

func (w *Walker) start() {
	w.stand(0.8, 0.6)
	w.heading = -1
}

// Act walks on.
func (w *Walker) Act() {
	g := w.game
	w.falls = min(w.falls+gravity, fallSpeed)
	result := collide.Slide[Solid](g.World, w, g.Tiles(w.heading*walkSpeed, w.falls), up, collide.OneWay[*Ledge](), collide.MaxSlope(steepest))
	if result.Floor {
		w.falls = 0
	}
	if result.Wall || result.Floor && !w.seesFloorAhead() {
		w.heading = -w.heading
	}
	if g.IsBelowLevel(w.Pos()) {
		w.remove()
	}
}

// Heading returns how far it walks in a frame, until it turns.
func (w *Walker) Heading() mgl64.Vec2 { return w.game.Tiles(w.heading*walkSpeed, 0) }

func (w *Walker) seesFloorAhead() bool {
	g := w.game
	from, down := w.Pos().Add(g.Tiles(w.heading*0.45, 0)), g.Tiles(0, 1.2)
	if _, _, ok := collide.Ray[Solid](g.World, from, down); ok {
		return true
	}
	_, _, ok := collide.Ray[*Ledge](g.World, from, down)
	return ok
}

func (w *Walker) perish() {
	w.game.burst(w.Pos(), ink.Pink, 12)
	w.remove()
}

// Draw shows a beetle.
func (w *Walker) Draw(s ink.Surface) { w.drawBeetle(w.sketch(s), ink.Pink) }

func (w *Walker) drawBeetle(s ink.Surface, tint color.RGBA) {
	ink.Solid(s, here, tint, point{-0.4, 0.15}, point{-0.35, -0.15}, point{-0.15, -0.3}, point{0.15, -0.3}, point{0.35, -0.15}, point{0.4, 0.15})
	s.Line(point{0.1 * w.heading, -0.12}, point{0.25 * w.heading, -0.04}, ink.White)
	stride := 0.08 * math.Sin(float64(w.game.Frame)/3)
	for _, x := range []float64{-0.25, 0, 0.25} {
		s.Line(point{x, 0.15}, point{x + stride, 0.3}, tint)
		stride = -stride
	}
}
