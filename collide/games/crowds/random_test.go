package crowds_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

const arena = 240

// random returns a point in a square around the origin, with the same bits on every target.
func (g *game) random(side float64) vec {
	return vec{float64((float64(g.rng.Float64()) - 0.5) * side), float64((float64(g.rng.Float64()) - 0.5) * side)}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// randomGame builds a level with every kind of solid. The low bits of the seed say whether it wraps, and what its tiles are.
func randomGame(t *testing.T, seed uint64) (g *game, bodies []shapes.Shape) {
	var opts []collide.Option
	if seed&1 != 0 {
		opts = append(opts, collide.Wrap(arena, arena))
	}
	g = newGame(t, 1, opts...)
	g.rng = rand.New(rand.NewPCG(seed, 0))
	g.tiles(15, 15, 16, seed&2 != 0, func(int, int) bool { return g.rng.IntN(9) == 0 })
	hook := []vec{{0, 0}, {50, 0}, {50, 50}, {30, 25}, {0, 25}}
	for _, shape := range []shapes.Shape{g.circle(15), g.box(50, 2), must(shapes.NewPolygon(hook)), must(shapes.NewChain(hook))} {
		add(g, &wall{}, shape, g.place()).SetAngle(g.random(6)[0])
	}
	dumbbell := must(shapes.NewCompound(shapes.Part{Shape: g.circle(3)}, shapes.Part{Shape: g.box(4, 4), Pose: shapes.Pose{Pos: vec{4, 0}}}))
	return g, []shapes.Shape{g.circle(6), g.circle(6), g.circle(6), g.circle(1.5), g.circle(11), g.box(9, 7), g.capsule(3, 4), dumbbell}
}

func (g *game) place() vec { return g.random(arena).Add(vec{arena / 2, arena / 2}) }

// drop adds an object with one of some shapes, where it touches nothing.
func drop[T collide.Object](g *game, o T, bodies []shapes.Shape) T {
	for {
		if shape, at := bodies[g.rng.IntN(len(bodies))], g.place(); !collide.Any[collide.Object](g.World, shape, shapes.Pose{Pos: at}) {
			return add(g, o, shape, at)
		}
	}
}

// playRandom has a crowd mill about while a hero pushes crates, and calls check after each frame.
func playRandom(t *testing.T, seed uint64, check func(*game)) *game {
	g, bodies := randomGame(t, seed)
	h := drop(g, &hero{}, bodies)
	for i := range 120 {
		if i%3 == 0 {
			drop(g, &crate{}, bodies)
			continue
		}
		e := drop(g, &enemy{weight: []float64{1, 1, 1, 3, 100}[i%5]}, bodies)
		g.enemies = append(g.enemies, e)
		e.SetSwept(i%7 == 0)
	}
	var stride vec
	for frame := range 60 {
		if frame%15 == 0 {
			stride = g.random(30)
			for _, e := range g.enemies {
				e.heading = g.random([]float64{4, 4, 4, 0, 60}[g.rng.IntN(5)])
			}
		}
		g.push(h, stride)
		g.play(1, ahead)
		check(g)
	}
	return g
}

func TestNothingEndsInAWallInRandomGames(t *testing.T) {
	proptest.Check(t, 15, func(rt *rapid.T) {
		playRandom(t, rapid.Uint64().Draw(rt, "seed"), func(g *game) {
			for o := range collide.All[collide.Object](g.World) {
				b := collide.BodyOf(o)
				if _, isWall := o.(*wall); isWall {
					continue
				}
				for _, m := range collide.Overlap[*wall](g.World, b.Shape(), b.Pose()) {
					require.Less(rt, m.Depth, 1e-9, "%T %v at %v", o, b.Shape(), b.Pos())
				}
				if _, isEnemy := o.(*enemy); !isEnemy {
					for _, m := range collide.Overlap[*crate](g.World, b.Shape(), b.Pose(), collide.Skip(o)) {
						require.Less(rt, m.Depth, 1e-9, "%T %v in a crate at %v", o, b.Shape(), b.Pos())
					}
				}
			}
		})
	})
}

// SlideAll spares most members their slide. One that has no neighbours must still go just where Slide
// takes it, also when it starts inside a solid, or a swept one has passed over it.
func TestLoneMemberMovesAsSlideMovesIt(t *testing.T) {
	proptest.Check(t, 40, func(rt *rapid.T) {
		g, bodies := randomGame(t, rapid.Uint64().Draw(rt, "seed"))
		e, twin := g.enemy(bodies[0], vec{}), add(g, &hero{}, bodies[0], vec{})
		blade := add(g, &wall{}, g.box(1, 30), g.place())
		blade.SetSwept(true)
		for range 100 {
			shape, at := bodies[g.rng.IntN(len(bodies))], g.place()
			for _, b := range []*collide.Body{&e.Body, &twin.Body} {
				b.SetShape(shape)
				b.SetPos(at)
			}
			blade.SetPos(g.place())
			blade.Move(g.random(100))
			e.heading = g.random([]float64{0, 3, 3, 50}[g.rng.IntN(4)])
			collide.Slide[*wall](g.World, twin, e.heading)
			g.play(1, ahead)
			require.InDelta(rt, 0, g.Between(twin.Pos(), e.Pos()).Len(), 1e-9, "%v from %v by %v", shape, at, e.heading)
		}
	})
}

// The search for neighbours goes by size and wraps. Whatever it misses stays overlapped, and all pairs show that.
func TestEveryOverlapIsFound(t *testing.T) {
	proptest.Check(t, 30, func(rt *rapid.T) {
		seed := rapid.Uint64().Draw(rt, "seed")
		g := newGame(t, 1, []collide.Option{collide.Wrap(3000, 2000)}[:seed&1]...)
		g.rng = rand.New(rand.NewPCG(seed, 0))
		for range 200 {
			sizes := []float64{0.01, 1, 2, 3, 10, 90}
			a, b, at := sizes[g.rng.IntN(6)], sizes[g.rng.IntN(6)], g.random(3000)
			if !slices.ContainsFunc(g.enemies, func(e *enemy) bool {
				return g.Between(at, e.Pos()).Len() < 3*(a+b+e.Shape().(shapes.Circle).Radius)
			}) {
				g.enemy(g.circle(a), at)
				g.enemy(g.circle(b), at.Add(g.random(1).Normalize().Mul(a+b-0.3*min(a, b))))
			}
		}
		g.play(10, ahead)
		for i, a := range g.enemies {
			for _, b := range g.enemies[:i] {
				require.Greater(rt, 1.000001*g.Between(a.Pos(), b.Pos()).Len(), a.Shape().(shapes.Circle).Radius+b.Shape().(shapes.Circle).Radius)
			}
		}
	})
}

// A change that alters a result on purpose pins a new hash, after checking that the targets agree on it.
func TestPinnedCrowdsAndCrates(t *testing.T) {
	digest := fnv.New64a()
	for seed := range uint64(2) {
		g := playRandom(t, seed+1, func(*game) {})
		g.square(30, g.place(), 0, 0, g.circle(2))
		g.play(5, ahead)
		for o := range collide.All[collide.Object](g.World) {
			require.NoError(t, binary.Write(digest, binary.LittleEndian, collide.BodyOf(o).Pos()))
		}
	}
	assert.Equal(t, "94f3e0ff77066077", fmt.Sprintf("%x", digest.Sum64()))
}
