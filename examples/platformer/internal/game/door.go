package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

const doorSpeed = 0.05

// A Door slides up once all its switches are flipped.
type Door struct {
	Thing
	switches []*Switch
	toRise   float64
}

func init() { meta.Register[Door]() }

func (*Door) solid() {}

func (d *Door) start() {
	for s := range collide.All[*Switch](d.game.World) {
		if s.Opens == d {
			d.switches = append(d.switches, s)
		}
	}
	if d.switches == nil { // it is from another game's level, and would stay shut for ever
		d.remove()
	}
	d.toRise = d.bounds().Max.Y() - d.bounds().Min.Y()
	d.SetSwept(true)
}

func (d *Door) locked() bool {
	return slices.ContainsFunc(d.switches, func(s *Switch) bool { return !s.flipped })
}

// Travel rises by the door's own height.
func (d *Door) Travel() {
	if rise := min(d.toRise, float64(doorSpeed*d.game.Tile)); rise > 0 && !d.locked() {
		d.toRise -= rise
		d.Move(mgl64.Vec2{0, -rise})
	}
}

// Draw shows it in the colour of its switches.
func (d *Door) Draw(s ink.Surface) {
	tint := ink.Green
	if d.locked() {
		tint = ink.Pink
	}
	d.drawBox(s, tint)
	ink.Ring(s, d.Pose(), tint, 0.2*d.game.Tile, 4)
}
