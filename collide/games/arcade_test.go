package games

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// Each game here is played in one long step, and must end where many short ones do.

type Brick struct{ Wall }

func sameEnd(t *testing.T, play func(rng *rand.Rand, steps int) []V) {
	t.Helper()
	for seed := range uint64(shots() / 2) {
		want, got := play(rand.New(rand.NewPCG(seed, 8)), 100), play(rand.New(rand.NewPCG(seed, 8)), 1)
		require.Len(t, got, len(want), "seed %d", seed)
		for i := range want {
			require.InDelta(t, 0, got[i].Sub(want[i]).Len(), 1e-5, "seed %d, object %d", seed, i)
		}
	}
}

func positions[T collide.Object](w *collide.World) (at []V) {
	for o := range collide.All[T](w) {
		at = append(at, collide.BodyOf(o).Pos())
	}
	return at
}

func TestSeveralBallsBreakBricks(t *testing.T) {
	for _, asGrid := range []bool{false, true} {
		sameEnd(t, func(rng *rand.Rand, steps int) []V {
			g := newTable(t)
			put(g.World, &Wall{}, rooms["chain"]()[0].Shape, V{})
			grid := must(shapes.NewGrid(8, 3, 1, 1, func(int, int) shapes.Shape { return box(1, 1) }))
			for i := 0; i < 24 && !asGrid; i++ {
				add(g.World, &Brick{}, box(1, 1), float64(i%8)+0.5, float64(i/8)+5.5)
			}
			if asGrid {
				add(g.World, &Brick{}, grid, 0, 5)
			}
			collide.OnBegin(g, func(_ *Ball, brick *Brick, c *collide.Contact) {
				c.Next()
				if asGrid {
					grid = must(grid.With(c.PartB%8, c.PartB/8, nil))
					brick.SetShape(grid)
				} else {
					g.Remove(brick)
				}
			})
			for range 3 {
				velocity := V{rng.Float64() - 0.5, rng.Float64()}.Mul(50 / float64(steps))
				add(g.World, swept(&Ball{vel: velocity}), shapes.Circle{Radius: 0.2}, 1+6*rng.Float64(), 1+3*rng.Float64())
			}
			for range steps {
				g.play()
			}
			return positions[collide.Object](g.World)
		})
	}
}

func TestFlipperBatsABall(t *testing.T) {
	sameEnd(t, func(rng *rand.Rand, steps int) []V {
		g, turn := newTable(t), (1+2*rng.Float64())/float64(steps)
		flipper := add(g.World, swept(&Ledge{}), shapes.Capsule{B: V{6, 0}, Radius: 0.1}, 0, 0)
		collide.OnBegin(g, func(b *Ball, _ *Ledge, c *collide.Contact) {
			surface := V{-c.Points[0][1], c.Points[0][0]}.Mul(turn)
			if into := b.vel.Sub(surface).Dot(c.Normal); into > 0 {
				b.vel = b.vel.Sub(c.Normal.Mul(2 * into))
				c.Redirect(b, b.vel)
			}
		})
		at := shapes.Pose{Angle: 0.3 + rng.Float64()}.Apply(V{2 + 2*rng.Float64(), 0})
		add(g.World, swept(&Ball{vel: V{-rng.Float64(), -rng.Float64()}.Mul(1 / float64(steps))}), shapes.Circle{Radius: 0.2}, at[0], at[1])
		for range steps {
			collide.Turn(flipper, turn)
			g.play()
		}
		ball := positions[*Ball](g.World)
		if behind := math.Remainder(math.Atan2(ball[0][1], ball[0][0])-flipper.Angle(), 2*math.Pi) < 0; behind {
			require.Greater(t, ball[0].Len(), 6.0, "the flipper has passed through the ball")
		}
		return ball
	})
}
