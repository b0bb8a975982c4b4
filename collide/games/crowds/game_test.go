// Package crowds_test plays crowds and rows of crates through the public API.
package crowds_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	vec   = mgl64.Vec2
	wall  struct{ collide.Body }
	enemy struct {
		collide.Body
		weight  float64
		heading vec
	}
)

// The usual enemy, before a game's scale applies.
const radius, speed = 6.0, 1.5

// A game is a world whose lengths are all multiplied by a scale. Its methods take and return unscaled ones.
type game struct {
	*collide.World
	t       *testing.T
	scale   float64
	rng     *rand.Rand
	enemies []*enemy
}

func newGame(t *testing.T, scale float64, opts ...collide.Option) *game {
	return &game{World: collide.NewWorld(opts...), t: t, scale: scale, rng: rand.New(rand.NewPCG(1, math.Float64bits(scale)))}
}

// atScales plays in pixels, and at a tiny and a huge scale.
func atScales(t *testing.T, play func(t *testing.T, g *game)) {
	for _, scale := range []float64{1, 1e-3, 7e4}[:full(3, 2)] {
		t.Run(fmt.Sprint(scale), func(t *testing.T) { play(t, newGame(t, scale)) })
	}
}

// full returns n, or less under -short.
func full(n, short int) int {
	if testing.Short() {
		return short
	}
	return n
}

func (g *game) circle(r float64) shapes.Shape { return shapes.Circle{Radius: r * g.scale} }
func (g *game) box(w, h float64) shapes.Shape { return shapes.Box{W: w * g.scale, H: h * g.scale} }
func (g *game) capsule(half, r float64) shapes.Shape {
	return shapes.Capsule{A: vec{0, -half * g.scale}, B: vec{0, half * g.scale}, Radius: r * g.scale}
}

func (g *game) pos(o collide.Object) vec { return collide.BodyOf(o).Pos().Mul(1 / g.scale) }

func add[T collide.Object](g *game, o T, shape shapes.Shape, at vec) T {
	require.NoError(g.t, g.Add(o, shape, at.Mul(g.scale)))
	return o
}

func (g *game) enemy(shape shapes.Shape, at vec) *enemy {
	e := add(g, &enemy{weight: 1}, shape, at)
	g.enemies = append(g.enemies, e)
	return e
}

// square adds n enemies in rows around a point, each up to jitter out of line. They take turns at the shapes.
func (g *game) square(n int, around vec, spacing, jitter float64, kinds ...shapes.Shape) []*enemy {
	side := int(math.Ceil(math.Sqrt(float64(n))))
	for i := range n {
		at := vec{float64(i%side - side/2), float64(i/side - side/2)}.Mul(spacing)
		g.enemy(kinds[i%len(kinds)], around.Add(at).Add(vec{g.rng.Float64(), g.rng.Float64()}.Mul(jitter)))
	}
	return g.enemies[len(g.enemies)-n:]
}

// play runs frames, and returns how far an enemy went in the last, on average.
func (g *game) play(frames int, move func(*enemy) vec) (moved float64) {
	before := make([]vec, len(g.enemies))
	for range frames {
		for i, e := range g.enemies {
			before[i] = g.pos(e)
		}
		collide.SlideAll[*enemy, *wall](g.World, func(e *enemy) vec { return move(e).Mul(g.scale) },
			collide.Weight(func(e *enemy) float64 { return e.weight }))
		require.NoError(g.t, g.Step())
	}
	for i, e := range g.enemies {
		moved += g.pos(e).Sub(before[i]).Len()
	}
	return moved / float64(len(g.enemies))
}

func ahead(e *enemy) vec { return e.heading }

func (g *game) toward(goal vec) func(*enemy) vec {
	return func(e *enemy) vec {
		way := goal.Sub(g.pos(e))
		return way.Mul(speed / max(way.Len(), speed))
	}
}

// overlaps returns the mean and the greatest depth among enemies that overlap, in usual diameters.
func (g *game) overlaps() (mean, worst float64) {
	count, left := 0, func(e *enemy) float64 { return e.Shape().Bounds(e.Pose()).Min.X() }
	sorted := slices.SortedFunc(slices.Values(g.enemies), func(a, b *enemy) int { return cmp.Compare(left(a), left(b)) })
	for i, a := range sorted {
		right := a.Shape().Bounds(a.Pose()).Max.X()
		for _, b := range sorted[i+1:] {
			if left(b) > right {
				break
			}
			if m, ok := shapes.Contact(a.Shape(), a.Pose(), b.Shape(), b.Pose()); ok {
				depth := m.Depth / (2 * radius * g.scale)
				count, mean, worst = count+1, mean+depth, max(worst, depth)
			}
		}
	}
	return mean / float64(max(count, 1)), worst
}

// spread returns how far the farthest enemy is from a point, over the radius of a perfect packing.
func (g *game) spread(from vec) (far float64) {
	for _, e := range g.enemies {
		far = max(far, g.pos(e).Sub(from).Len())
	}
	return far / (radius * math.Sqrt(float64(len(g.enemies))*math.Sqrt(12)/math.Pi))
}

func (g *game) requireOutOfWalls() {
	for _, e := range g.enemies {
		for _, m := range collide.Overlap[*wall](g.World, e.Shape(), e.Pose()) {
			if m.Depth > 1e-9*g.scale {
				require.Failf(g.t, "in a wall", "by %v at %v", m.Depth/g.scale, g.pos(e))
			}
		}
	}
}

// tiles adds a level of square tiles from the origin, as a grid or as separate bodies.
func (g *game) tiles(cols, rows int, size float64, asGrid bool, solid func(x, y int) bool) {
	tile := g.box(size, size)
	grid, err := shapes.NewGrid(cols, rows, size*g.scale, size*g.scale, func(x, y int) shapes.Shape {
		if !solid(x, y) {
			return nil
		}
		if !asGrid {
			add(g, &wall{}, tile, vec{float64(x) + 0.5, float64(y) + 0.5}.Mul(size))
		}
		return tile
	})
	require.NoError(g.t, err)
	if asGrid {
		add(g, &wall{}, grid, vec{})
	}
}
