package crowds_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// withShapes plays with circles at every scale, and with other shapes at one each.
func withShapes(t *testing.T, play func(t *testing.T, g *game, kinds ...shapes.Shape)) {
	atScales(t, func(t *testing.T, g *game) { play(t, g, g.circle(radius)) })
	t.Run("boxes", func(t *testing.T) {
		g := newGame(t, 0.01)
		play(t, g, g.box(11, 11))
	})
	t.Run("mixed", func(t *testing.T) {
		g := newGame(t, 30)
		play(t, g, g.circle(radius), g.capsule(2, 4), g.circle(2), g.box(10, 8), g.circle(8))
	})
}

func TestCrowdThatPressesOnAPointStaysApartAndComesToRest(t *testing.T) {
	withShapes(t, func(t *testing.T, g *game, kinds ...shapes.Shape) {
		n := 600
		if g.scale == 1 {
			n = full(5000, n)
		}
		g.square(n, vec{}, 17, 1, kinds...)
		moved := g.play(int(8*math.Sqrt(float64(n)))+100, g.toward(vec{}))
		mean, worst := g.overlaps()
		assert.Less(t, mean, 0.06)
		assert.Less(t, worst, 0.5)
		assert.Less(t, g.spread(vec{}), 1.25)
		assert.Less(t, moved, 0.05*speed)
	})
}

func TestFewThatWantOneSpotDoNotCircleIt(t *testing.T) {
	for _, n := range []int{2, 3, 4, 7, 20} {
		g := newGame(t, 1)
		g.square(n, vec{}, 20, 3, g.circle(radius))
		assert.Less(t, g.play(400, g.toward(vec{})), 0.1*speed, n)
	}
}

func TestCrowdPassesADoorAndIsNeverInAWall(t *testing.T) {
	withShapes(t, func(t *testing.T, g *game, kinds ...shapes.Shape) {
		n := 60
		if g.scale <= 1 && kinds[0] == g.circle(radius) {
			n = full(400, n)
		}
		g.tiles(42, 101, 12, g.scale >= 1, func(x, y int) bool { return x >= 39 && (y < 49 || y > 51) })
		g.square(n, vec{460 - 9*math.Sqrt(float64(n)), 606}, 17, 1, kinds...)
		toDoor := g.toward(vec{492, 606})
		for frame := 0; slices.ContainsFunc(g.enemies, func(e *enemy) bool { return g.pos(e).X() < 504 }); frame += 5 {
			require.Less(t, frame, max(3000*n/400, 600))
			g.play(5, func(e *enemy) vec {
				if g.pos(e).X() < 486 {
					return toDoor(e)
				}
				return vec{speed, 0}
			})
			g.requireOutOfWalls()
		}
	})
}

func TestNothingPressesABodyThroughAThinWall(t *testing.T) {
	withShapes(t, func(t *testing.T, g *game, kinds ...shapes.Shape) {
		for _, y := range []float64{-100, 100} {
			add(g, &wall{}, shapes.Segment{A: vec{-500, y}.Mul(g.scale), B: vec{100, 0}.Mul(g.scale)}, vec{})
		}
		g.square(16, vec{-150, 0}, 17, 0, kinds...)
		press := g.enemy(g.box(40, 300), vec{-250, 0})
		press.weight, press.heading = math.Inf(1), vec{4, 0}
		press.SetFilter(collide.Filter{Excludes: 1})
		for w := range collide.All[*wall](g.World) {
			w.SetFilter(collide.Filter{Layers: 1})
		}
		g.enemies = g.enemies[:16]
		for range 100 {
			g.play(1, ahead)
			g.requireOutOfWalls()
			for _, e := range g.enemies {
				require.Less(t, 6*math.Abs(g.pos(e).Y()), 100-g.pos(e).X())
			}
		}
		g.requireAt(press, vec{150, 0})
	})
}

func TestBodiesOnOneSpotSpreadIntoARoundCrowd(t *testing.T) {
	withShapes(t, func(t *testing.T, g *game, kinds ...shapes.Shape) {
		spot := vec{70, -20}
		g.square(30, spot, 0, 0, kinds...)
		g.play(60, ahead)
		_, worst := g.overlaps()
		assert.Less(t, worst, 0.02)
		assert.Less(t, g.spread(spot), 1.5)
		for turn := range 8 {
			sin, cos := math.Sincos(float64(turn) * math.Pi / 4)
			assert.True(t, slices.ContainsFunc(g.enemies, func(e *enemy) bool { return g.pos(e).Sub(spot).Dot(vec{cos, sin}) > 20 }), turn)
		}
	})
}

func TestLargePileComesApartWhileItPresses(t *testing.T) {
	g := newGame(t, 1)
	g.square(full(1000, 200), vec{}, 0, 0, g.circle(radius))
	g.play(full(400, 150), g.toward(vec{}))
	mean, worst := g.overlaps()
	assert.Less(t, mean, 0.06)
	assert.Less(t, worst, 0.5)
}

func TestHeavyBodyWadesThroughAStandingCrowd(t *testing.T) {
	for _, c := range []struct{ weight, least, most float64 }{{1, 0, 0.25}, {5, 0.3, 0.8}, {100, 0.9, 1}, {math.Inf(1), 1, 1}} {
		atScales(t, func(t *testing.T, g *game) {
			g.square(400, vec{}, 13, 1, g.circle(radius))
			heavy := g.enemy(g.circle(2*radius), vec{-150, 0})
			heavy.weight, heavy.heading = c.weight, vec{speed, 0}
			for range 10 {
				g.play(20, ahead)
				_, worst := g.overlaps()
				require.Less(t, worst, 0.5)
			}
			assert.InDelta(t, (c.least+c.most)/2, (g.pos(heavy).X()+150)/(200*speed), (c.most-c.least)/2+1e-9, "weight %v", c.weight)
		})
	}
}

func TestCrowdOfThreeWeightsStaysApart(t *testing.T) {
	g := newGame(t, 1)
	for i, e := range g.square(full(1500, 400), vec{}, 15, 3, g.circle(radius)) {
		e.weight = []float64{20, 1, 1, 1, 4, 1, 1, 1, 4, 1, 1}[i%11]
	}
	g.play(full(400, 300), g.toward(vec{}))
	mean, worst := g.overlaps()
	assert.Less(t, mean, 0.1)
	assert.Less(t, worst, 0.5)
}

func TestInfiniteWeightNeverGivesWay(t *testing.T) {
	atScales(t, func(_ *testing.T, g *game) {
		g.square(100, vec{100, 0}, 14, 1, g.circle(radius))
		post, ram := g.enemy(g.circle(radius), vec{}), g.enemy(g.circle(radius), vec{-50, 0})
		post.weight, ram.weight = math.Inf(1), math.Inf(1)
		g.play(200, g.toward(vec{}))
		g.requireAt(post, vec{})
		assert.GreaterOrEqual(t, g.pos(ram).Len(), 2*radius-1e-9)
	})
}

func TestCrowdsThatMeetHeadOnGetPast(t *testing.T) {
	for _, c := range []struct {
		n, frames int
		jitter    float64
	}{{1, 100, 0}, {full(100, 25), 1000, 0}, {full(100, 25), 1000, 2}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			withShapes(t, func(t *testing.T, g *game, kinds ...shapes.Shape) {
				from := 9*math.Sqrt(float64(c.n)) + 10
				for _, side := range []float64{-1, 1} {
					for _, e := range g.square(c.n, vec{side * from, 0}, 17, c.jitter, kinds...) {
						e.heading = vec{-side * speed, 0}
					}
				}
				for frame := 0; slices.ContainsFunc(g.enemies, func(e *enemy) bool { return g.pos(e).Dot(e.heading) < from*speed }); frame += 10 {
					require.Less(t, frame, c.frames)
					g.play(10, ahead)
				}
			})
		})
	}
}

func TestPackedCrowdMarchesAtFullSpeed(t *testing.T) {
	withShapes(t, func(t *testing.T, g *game, kinds ...shapes.Shape) {
		g.tiles(100, 1, 16, g.scale >= 1, func(int, int) bool { return true })
		g.square(49, vec{100, -45}, 12, 0, kinds...)
		march := func(*enemy) vec { return vec{speed, 0.1} }
		g.play(200, march)
		assert.Greater(t, g.play(1, march), 0.95*speed, "the seams of the floor hold nobody back")
	})
}

func TestPackedCrowdSetsOffAtOnce(t *testing.T) {
	for _, heading := range []vec{{speed, 0}, {-speed, 0}, {0, speed}, {-0.9, -1.2}} {
		g := newGame(t, 1)
		g.square(400, vec{}, 2*radius, 0, g.circle(radius))
		assert.Greater(t, g.play(1, func(*enemy) vec { return heading }), 0.95*speed, heading)
	}
}

func TestCrowdGathersOverTheCornerOfATorus(t *testing.T) {
	g := newGame(t, 1, collide.Wrap(400, 300))
	g.square(200, vec{200, 150}, 16, 3, g.circle(radius), g.circle(radius), g.box(9, 9))
	add(g, &wall{}, g.box(30, 30), vec{395, 5})
	g.play(400, func(e *enemy) vec { return g.Between(e.Pos(), vec{}).Normalize().Mul(speed) })
	g.requireOutOfWalls()
	for _, e := range g.enemies {
		require.Less(t, g.Between(e.Pos(), vec{}).Len(), 115.0)
		for _, m := range collide.Overlap[*enemy](g.World, e.Shape(), e.Pose(), collide.Skip(e)) {
			require.Less(t, m.Depth, 0.6*radius)
		}
	}
}
