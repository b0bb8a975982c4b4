package bench_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	roomWall  struct{ collide.Body }
	swordsman struct{ collide.Body }
	weapon    struct{ collide.Body }
	pinball   struct {
		collide.Body
		velocity mgl64.Vec2
	}
)

// roomTiles is the side of a room, in tiles of 16 by 16, with its left and top walls.
const roomTiles = 10

// newRooms returns a world with a square of closed rooms, and the centres of so many of them.
func newRooms(b *testing.B, rooms int, asGrid bool) (*collide.World, []mgl64.Vec2) {
	across := 1
	for across*across < rooms {
		across++
	}
	world, side := collide.NewWorld(collide.Workers(1)), across*roomTiles+1
	tile := func(x, y int) shapes.Shape {
		if x%roomTiles == 0 || y%roomTiles == 0 {
			return shapes.Box{W: 16, H: 16}
		}
		return nil
	}
	if asGrid {
		grid, err := shapes.NewGrid(side, side, 16, 16, tile)
		require.NoError(b, err)
		require.NoError(b, world.Add(&roomWall{}, grid, mgl64.Vec2{-8, -8}))
	}
	for i := 0; i < side*side && !asGrid; i++ {
		if shape := tile(i%side, i/side); shape != nil {
			require.NoError(b, world.Add(&roomWall{}, shape, mgl64.Vec2{float64(i % side), float64(i / side)}.Mul(16)))
		}
	}
	centres := make([]mgl64.Vec2, rooms)
	for i := range centres {
		centres[i] = mgl64.Vec2{float64(i%across) + 0.5, float64(i/across) + 0.5}.Mul(16 * roomTiles)
	}
	return world, centres
}

// inRooms runs a game with one actor in each room, at two sizes, and reports the time for one actor.
func inRooms(b *testing.B, start func(b *testing.B, world *collide.World, centres []mgl64.Vec2) (move func())) {
	for _, form := range []string{"bodies", "grid"} {
		for _, actors := range []int{100, 1000} {
			b.Run(fmt.Sprint(form, "/", actors), func(b *testing.B) {
				world, centres := newRooms(b, actors, form == "grid")
				move := start(b, world, centres)
				frame := func() {
					move()
					if err := world.Step(); err != nil {
						b.Fatal(err)
					}
				}
				for range warmSteps {
					frame()
				}
				for b.Loop() {
					frame()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*actors), "ns/actor")
			})
		}
	}
}

// BenchmarkBounces has balls that cross a room in about a step, so each bounces about once in it.
func BenchmarkBounces(b *testing.B) {
	inRooms(b, func(b *testing.B, world *collide.World, centres []mgl64.Vec2) func() {
		collide.OnBegin(world, func(ball *pinball, _ *roomWall, c *collide.Contact) {
			if into := ball.velocity.Dot(c.Normal); into > 0 {
				ball.velocity = ball.velocity.Sub(c.Normal.Mul(2 * into))
				c.Redirect(ball, ball.velocity)
			}
		})
		rng := rand.New(rand.NewPCG(1, 1))
		for _, at := range centres {
			ball := &pinball{velocity: shapes.Pose{Angle: 7 * rng.Float64()}.Apply(mgl64.Vec2{110, 0})}
			ball.SetSwept(true)
			require.NoError(b, world.Add(ball, shapes.Circle{Radius: 3}, at))
		}
		return func() {
			for ball := range collide.All[*pinball](world) {
				ball.Move(ball.velocity)
			}
		}
	})
}

// BenchmarkSwings has fighters who stand on a floor and whirl an attached sword through it.
func BenchmarkSwings(b *testing.B) {
	inRooms(b, func(b *testing.B, world *collide.World, centres []mgl64.Vec2) func() {
		collide.OnBegin(world, func(*weapon, *roomWall, *collide.Contact) {})
		for i, at := range centres {
			hero, sword := &swordsman{}, &weapon{}
			hero.SetAngle(float64(i))
			sword.SetSwept(true)
			require.NoError(b, world.Add(hero, shapes.Box{W: 10, H: 14}, at.Add(mgl64.Vec2{0, 65})))
			require.NoError(b, world.Add(sword, shapes.Capsule{B: mgl64.Vec2{22, 0}, Radius: 1}, at))
			require.NoError(b, world.Attach(sword, hero, shapes.Pose{}))
		}
		return func() {
			for hero := range collide.All[*swordsman](world) {
				collide.Turn(hero, 0.3)
			}
		}
	})
}

// BenchmarkChainOfLinks has a rope of attached links, which passes a few walls.
func BenchmarkChainOfLinks(b *testing.B) {
	for _, game := range []struct {
		name             string
		swept, linksTurn bool
	}{{"swept", true, false}, {"turning", false, true}, {"swept and turning", true, true}} {
		for _, length := range []int{100, 1000} {
			b.Run(fmt.Sprint(game.name, "/", length), func(b *testing.B) {
				world, links := collide.NewWorld(collide.Workers(1)), make([]*weapon, length)
				collide.OnBegin(world, func(*weapon, *roomWall, *collide.Contact) {})
				for i := range links {
					links[i] = &weapon{}
					links[i].SetSwept(game.swept)
					require.NoError(b, world.Add(links[i], shapes.Box{W: 4, H: 1}, mgl64.Vec2{}))
					if i > 0 {
						require.NoError(b, world.Attach(links[i], links[i-1], shapes.Pose{Pos: mgl64.Vec2{4, 0}}))
					}
				}
				for _, x := range []float64{20, 100, 200} {
					require.NoError(b, world.Add(&roomWall{}, shapes.Box{W: 4, H: 4}, mgl64.Vec2{x, 4}))
				}
				for way := 1.0; b.Loop(); way = -way {
					links[0].Move(mgl64.Vec2{0, way})
					collide.Turn(links[0], way/100)
					for i := 1; i < length && game.linksTurn; i++ {
						collide.Turn(links[i], way/10_000)
					}
					if err := world.Step(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkPushOut has balls that are pressed into a corner, and pushed out of both its walls by a touch rule.
func BenchmarkPushOut(b *testing.B) {
	for _, swept := range []bool{false, true} {
		b.Run(fmt.Sprint("swept=", swept), func(b *testing.B) {
			inRooms(b, func(b *testing.B, world *collide.World, centres []mgl64.Vec2) func() {
				collide.OnTouch(world, func(ball *pinball, _ *roomWall, c *collide.Contact) { ball.Move(c.Normal.Mul(-c.Depth)) })
				for _, at := range centres {
					ball := &pinball{}
					ball.SetSwept(swept)
					require.NoError(b, world.Add(ball, shapes.Circle{Radius: 5}, at.Add(mgl64.Vec2{67, 67})))
				}
				return func() {
					for ball := range collide.All[*pinball](world) {
						ball.Move(mgl64.Vec2{0.5, 1})
					}
				}
			})
		})
	}
}
