package bench_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	caveRock struct{ collide.Body }
	caver    struct {
		collide.Body
		velocity mgl64.Vec2
	}
)

const cavernSide, cavers = 256, 2000

// A cavern is unit tiles, of which about two in five are solid, in blobs, with actors in the open.
type cavern struct {
	*collide.World
	grid   *shapes.Grid
	actors []*caver
}

// cavernGrid smooths noise: a cell turns solid if most of the nine around it are.
func cavernGrid(tb testing.TB) *shapes.Grid {
	rng := rand.New(rand.NewPCG(3, 4))
	var solid [cavernSide][cavernSide]bool
	for round := range 5 {
		before := solid
		for i := range cavernSide * cavernSide {
			x, y, around := i%cavernSide, i/cavernSide, 0
			border := min(x, y) == 0 || max(x, y) == cavernSide-1
			for k := 0; !border && k < 9; k++ {
				if before[y+k/3-1][x+k%3-1] {
					around++
				}
			}
			solid[y][x] = border || around > 4 || round == 0 && rng.Float64() < 0.465
		}
	}
	grid, err := shapes.NewGrid(cavernSide, cavernSide, 1, 1, func(x, y int) shapes.Shape {
		if solid[y][x] {
			return shapes.Box{W: 1, H: 1}
		}
		return nil
	})
	require.NoError(tb, err)
	return grid
}

func newCavern(tb testing.TB, asGrid bool, actor shapes.Shape, speed float64) *cavern {
	c, rng := &cavern{World: collide.NewWorld(), grid: cavernGrid(tb)}, rand.New(rand.NewPCG(5, 6))
	if asGrid {
		require.NoError(tb, c.Add(&caveRock{}, c.grid, mgl64.Vec2{}))
	} else {
		for cell, tile := range c.grid.Tiles() {
			require.NoError(tb, c.Add(&caveRock{}, tile, mgl64.Vec2{float64(cell.X) + 0.5, float64(cell.Y) + 0.5}))
		}
	}
	for len(c.actors) < cavers {
		pos := mgl64.Vec2{1 + rng.Float64()*(cavernSide-2), 1 + rng.Float64()*(cavernSide-2)}
		if _, touching := shapes.Contact(actor, shapes.Pose{Pos: pos}, c.grid, shapes.Pose{}); !touching {
			sin, cos := math.Sincos(rng.Float64() * 2 * math.Pi)
			c.actors = append(c.actors, &caver{velocity: mgl64.Vec2{cos, sin}.Mul(speed)})
			require.NoError(tb, c.Add(c.actors[len(c.actors)-1], actor, pos))
		}
	}
	return c
}

// play times frames in which each actor acts once, after 100 in which they settle.
func (c *cavern) play(b *testing.B, act func(a *caver)) {
	frame := func() {
		for _, a := range c.actors {
			act(a)
		}
		if err := c.Step(); err != nil {
			b.Fatal(err)
		}
	}
	for range 100 {
		frame()
	}
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*cavers), "ns/actor")
	for _, a := range c.actors {
		require.False(b, shapes.Contains(c.grid, shapes.Pose{}, a.Pos()), "an actor is in the rock")
	}
}

// turnFrom turns an actor that goes against a normal, as a ball bounces.
func (a *caver) turnFrom(normal mgl64.Vec2) {
	a.velocity = a.velocity.Sub(normal.Mul(2 * min(0, a.velocity.Dot(normal))))
}

// BenchmarkCave has 2,000 actors meet the rock of a cave in each way that a game has.
func BenchmarkCave(b *testing.B) {
	ball, capsule := shapes.Circle{Radius: 0.3}, shapes.Capsule{A: mgl64.Vec2{0, -0.15}, B: mgl64.Vec2{0, 0.15}, Radius: 0.3}
	b.Run("pushed out", func(b *testing.B) {
		c := newCavern(b, true, ball, 0.1)
		collide.OnTouch(c.World, func(a *caver, _ *caveRock, k *collide.Contact) { a.Move(k.Normal.Mul(-k.Depth)) })
		c.play(b, func(a *caver) { a.Move(a.velocity) })
	})
	b.Run("bouncing", func(b *testing.B) {
		c := newCavern(b, true, ball, 1)
		collide.OnTouch(c.World, func(a *caver, _ *caveRock, k *collide.Contact) {
			if a.velocity.Dot(k.Normal) > 0 {
				a.turnFrom(k.Normal.Mul(-1))
				k.Redirect(a, a.velocity)
			}
		})
		for _, a := range c.actors {
			a.SetSwept(true)
		}
		c.play(b, func(a *caver) { a.Move(a.velocity) })
	})
	for _, form := range []string{"grid", "bodies"} {
		b.Run("walking on "+form, func(b *testing.B) {
			c, up := newCavern(b, form == "grid", capsule, 0.1), collide.Up(mgl64.Vec2{0, 1})
			c.play(b, func(a *caver) {
				a.velocity = mgl64.Vec2{math.Copysign(0.1, a.velocity[0]), max(-0.5, a.velocity[1]-0.02)}
				r := collide.Slide[*caveRock](c.World, a, a.velocity, up)
				if r.Floor {
					a.velocity[1] = 0
				}
				if r.Wall {
					a.velocity[0] *= -1
				}
			})
		})
		b.Run("roaming on "+form, func(b *testing.B) {
			c := newCavern(b, form == "grid", ball, 0.1)
			c.play(b, func(a *caver) {
				for _, hit := range collide.Slide[*caveRock](c.World, a, a.velocity).Hits() {
					a.turnFrom(hit.Normal)
				}
			})
		})
		b.Run("rays at "+form, func(b *testing.B) {
			c := newCavern(b, form == "grid", ball, 30)
			c.play(b, func(a *caver) { collide.Ray[*caveRock](c.World, a.Pos(), a.velocity) })
		})
	}
}
