package game

import (
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
)

// A Block is solid until the sword hits it, or the hero's head does.
type Block struct{ Thing }

func init() {
	meta.Register[Block]()
	collide.OnBegin(collide.Global, func(_ *Sword, b *Block, _ *collide.Contact) { b.smash() })
}

func (*Block) solid() {}

func (b *Block) smash() {
	if b.game.World.Remove(b) {
		b.game.Blocks++
		b.game.burst(b.Pos(), ink.Orange, 12)
	}
}

// Draw shows a crate.
func (b *Block) Draw(s ink.Surface) {
	b.drawBox(s, ink.Orange)
	corners := ink.Corners(b.Shape().Bounds(here))
	ink.Path(s, b.Pose(), ink.Fade(ink.Orange, 0.5), corners[0], corners[2])
	ink.Path(s, b.Pose(), ink.Fade(ink.Orange, 0.5), corners[1], corners[3])
}
