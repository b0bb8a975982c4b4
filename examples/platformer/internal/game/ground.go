package game

import "github.com/carom/carom/examples/internal/ink"

// Ground is all that is solid and still, slopes too. The level's cells are merged
// into a grid, so there is one Ground for each layer, and one for all solid objects.
type Ground struct {
	Thing
	terrain ink.Terrain
}

func (*Ground) solid() {}

func (ground *Ground) start() { ground.terrain = ink.NewTerrain(ground.Shape(), ground.Pose()) }

// Draw shows the part that is in view.
func (ground *Ground) Draw(s ink.Surface) {
	view, at := ground.game.view()
	ground.terrain.Draw(s, ink.Green, view, at)
}
