package game

import (
	"math"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/examples/internal/ink"
	"github.com/carom/carom/examples/internal/vec"
)

// Magma is a rock that overrides one rule: when shot, it also throws out
// shrapnel, which breaks other hazards.
type Magma struct{ Rock }

func init() {
	meta.Register[Magma](meta.Constructor(func() *Magma { return &Magma{Rock{tint: ink.Orange}} }))

	collide.OnBegin(collide.Global, Counted("bullet bursts magma", func(b *Bullet, m *Magma, c *collide.Contact) {
		c.Next() // the rule for (*Bullet, *Rock) scores and splits

		pieces := 2 + int(m.radius)/10
		for i := range pieces {
			// It starts beyond the rim, or the two halves would soak it all up.
			rim := m.Pose().Apply(vec.Spoke(i, pieces, m.radius*1.2))
			shard := m.Game.shoot(rim, vec.Resize(m.Toward(rim), 7))
			shard.life, shard.hostile = 16, b.hostile
		}
	}))
}

// Draw adds a throbbing core to the rock.
func (m *Magma) Draw(c ink.Canvas) {
	throb := 0.25 + 0.06*math.Sin(float64(m.Age)/7)
	ink.Ring(c, m.Pose(), ink.Red, m.radius*throb, 5)
	m.Rock.Draw(c)
}
