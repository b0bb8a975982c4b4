package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type ledge struct{ wall }

// A course is a platform level in its own units, one hero tall by two, placed
// in the world at any scale and offset, and either way up.
type course struct {
	*scene
	*testing.T
	scale, flip float64
	origin      vec
	hero        *ship
	opts        []collide.SlideOption
}

var heroes = map[string]func(scale float64) shapes.Shape{
	"box":    func(k float64) shapes.Shape { return shapes.Box{W: k, H: 2 * k} },
	"circle": func(k float64) shapes.Shape { return shapes.Circle{Radius: k} },
	"capsule": func(k float64) shapes.Shape {
		return shapes.Capsule{A: vec{0, -k / 2}, B: vec{0, k / 2}, Radius: k / 2}
	},
	"diamond": func(k float64) shapes.Shape {
		return must(shapes.NewHull([]vec{{0, -k}, {k / 2, 0}, {0, k}, {-k / 2, 0}}, 0))
	},
	"hull": func(k float64) shapes.Shape {
		return must(shapes.NewHull([]vec{{-k / 4, -k}, {k / 4, -k}, {k / 2, 0}, {k / 4, k}, {-k / 4, k}, {-k / 2, 0}}, 0))
	},
}

func eachCourse(t *testing.T, run func(c *course)) {
	for name, hero := range heroes {
		for i, scale := range []float64{1, 16, 0.1, 1e-4, 3333.3} {
			t.Run(fmt.Sprint(name, " ", scale), func(t *testing.T) {
				c := &course{scene: newScene(t), T: t, scale: scale, flip: float64(1 - i%2*2), origin: vec{77.7, -31.3}.Mul(scale * float64(i*i))}
				c.opts = []collide.SlideOption{collide.Up(vec{0, c.flip})}
				c.hero = put[ship](c.scene, "hero", hero(scale), 0, 0)
				run(c)
			})
		}
	}
}

func (c *course) delta(x, y float64) vec { return vec{x * c.scale, y * c.scale * c.flip} }

func (c *course) point(x, y float64) vec { return c.origin.Add(c.delta(x, y)) }

// feet returns where the middle of the hero's underside is.
func (c *course) feet() (x, y float64) {
	p := c.hero.Pos().Sub(c.origin)
	return p.X() / c.scale, p.Y()/c.scale*c.flip - 1
}

func (c *course) place(x, y float64) { c.hero.SetPos(c.point(x, y+1)) }

func (c *course) expectAt(x, y float64) {
	c.Helper()
	gotX, gotY := c.feet()
	require.InDeltaSlice(c, []float64{x, y}, []float64{gotX, gotY}, 1e-7)
}

// tiles fills a rectangle with separate square tiles.
func (c *course) tiles(left, bottom, right, top, size float64) {
	for i := 0.5; left+i*size < right; i++ {
		for j := 0.5; top-j*size > bottom; j++ {
			at := c.point(left+i*size, top-j*size)
			put[wall](c.scene, "tile", shapes.Box{W: size * c.scale, H: size * c.scale}, at.X(), at.Y())
		}
	}
}

// terrain lays one column of ground under each stretch between the points, in several pieces.
func (c *course) terrain(points ...vec) {
	for i, to := range points[1:] {
		for piece := range 7 {
			a, b := lerp(points[i], to, float64(piece)/7), lerp(points[i], to, float64(piece+1)/7)
			column := must(shapes.NewHull([]vec{c.point(a.Elem()), c.point(b.Elem()), c.point(b.X(), -50), c.point(a.X(), -50)}, 0))
			put[wall](c.scene, "ground", column, 0, 0)
		}
	}
}

func lerp(a, b vec, f float64) vec { return a.Add(b.Sub(a).Mul(f)) }

func (c *course) slide(x, y float64, opts ...collide.SlideOption) collide.SlideResult {
	c.Helper()
	before := c.hero.Pos()
	r := collide.Slide[*wall](c.World, c.hero, c.delta(x, y), append(opts, c.opts...)...)
	require.Equal(c, c.hero.Pos().Sub(before), r.Moved)
	for w, m := range collide.Overlap[*wall](c.World, c.hero.Shape(), shapes.Pose{Pos: c.hero.Pos()}) {
		require.True(c, m.Depth < 1e-8*c.scale || w.name == "ledge" || r.Stuck, "sunk by %g", m.Depth/c.scale)
	}
	if r.Floor {
		require.True(c, must(c.Collide(c.hero, r.Ground)), "rules must see it touch its ground")
	}
	return r
}

func state(r collide.SlideResult) string {
	return fmt.Sprintf("floor %t, wall %t, ceiling %t", r.Floor, r.Wall, r.Ceiling)
}

const (
	onFloor = "floor true, wall false, ceiling false"
	onWall  = "floor false, wall true, ceiling false"
	inAir   = "floor false, wall false, ceiling false"
)

func TestSlideRunsOverSeams(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.tiles(-3, -2, 10, 0, 1)
		c.tiles(10, -0.3, 20, 0, 0.1)
		c.tiles(20, -7, 41, 0, 7)
		c.place(0, 0.37)
		require.Equal(c, onFloor, state(c.slide(0, -1)))
		x := 0.0
		for _, speed := range []float64{0.25, -0.5, 0.173, -0.61} {
			for i := range int(30 / math.Abs(speed)) {
				x += speed
				require.Equal(c, onFloor, state(c.slide(speed, -float64(i%3)*0.3)), "at %v", x)
				c.expectAt(x, 0)
			}
		}
	})
}

func TestSlideJumpsAlongWallsAndUnderCeilings(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.tiles(-6, -1, 3, 0, 0.5)
		c.tiles(3, -1, 4, 10, 0.5)
		c.tiles(-6, 9, 3, 10, 0.5)
		c.place(0, 0)
		require.Equal(c, "floor true, wall true, ceiling false", state(c.slide(9, -0.1)))
		x, _ := c.feet()
		for _, rise := range []float64{0.25, -0.25} {
			_, y := c.feet()
			for range 26 + int(4*rise) { // up to below the ceiling, and down to above the floor
				y += rise
				require.Equal(c, onWall, state(c.slide(0.25, rise)))
				c.expectAt(x, y)
			}
		}
		c.place(0, 6)
		for i := range 12 {
			require.Equal(c, "floor false, wall false, ceiling true", state(c.slide(-0.25, 1.5)))
			c.expectAt(-0.25*float64(i+1), 7)
		}
	})
}

func TestSlideFollowsHillsAndDoesNotCreep(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.terrain(vec{-4, 0}, vec{3, 0}, vec{9, 2.2}, vec{13, 6.2}, vec{17, 2.2}, vec{21, 0}, vec{25, 3}, vec{34, 3})
		c.place(0, 0)
		x := 0.0
		for _, speed := range []float64{0.31, -0.9} {
			for range int(28 / math.Abs(speed)) {
				x += speed
				require.Equal(c, onFloor, state(c.slide(speed, -0.01)), "at %v", x)
				gotX, y := c.feet()
				require.InDelta(c, x, gotX, 1e-7)
				for range 3 {
					require.Equal(c, onFloor, state(c.slide(0, -0.4)))
				}
				c.expectAt(x, y)
			}
		}
	})
}

func TestSlideCannotClimbSteepSlopes(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.terrain(vec{-9, 0}, vec{3, 0}, vec{8, 10})
		c.place(0, 0)
		for range 30 {
			require.True(c, c.slide(0.3, -0.05).Floor)
		}
		x, _ := c.feet()
		require.Equal(c, "floor true, wall true, ceiling false", state(c.slide(0.3, -0.05)))
		c.expectAt(x, 0)

		r := c.slide(2, -0.05, collide.MaxSlope(1.2))
		require.Equal(c, onFloor, state(r))
		require.InDelta(c, 4*c.scale*c.flip, r.Moved.Y(), 1e-7*c.scale)
		for range 30 {
			c.slide(0, -0.3)
		}
		_, y := c.feet()
		require.InDelta(c, 0, y, 1e-7, "it slides back down")
	})
}

func TestSlideCrossesNarrowGapsAndFallsIntoWideOnes(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.tiles(-2, -1, 3, 0, 1)
		c.tiles(3.25, -1, 8, 0, 1)
		if strings.Contains(c.Name(), "diamond") {
			c.Skip("a pointed foot fits in any gap")
		}
		c.place(0, 0)
		for range 60 {
			require.True(c, c.slide(0.1, -0.02).Floor)
		}
		c.expectAt(6, 0)
		var r collide.SlideResult
		for range 40 {
			r = c.slide(0.1, -0.02)
		}
		require.Equal(c, inAir, state(r))
	})
}

func TestSlideJumpsLeaveTheFloorAndSnapIsOptional(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.terrain(vec{-4, 0}, vec{2, 0}, vec{12, -5})
		c.place(0, 0)
		require.Equal(c, inAir, state(c.slide(0.1, 0.01)))
		require.Equal(c, inAir, state(c.slide(0, -0.005)), "no snap in the air")
		require.Equal(c, onFloor, state(c.slide(0, -1)))
		require.Equal(c, inAir, state(c.slide(5, 0, collide.Snap(0))))
	})
}

func TestSlideThroughOneWayPlatforms(t *testing.T) {
	eachCourse(t, func(c *course) {
		for x := range 8 {
			at := c.point(float64(x), 2.75)
			put[ledge](c.scene, "ledge", shapes.Box{W: c.scale, H: c.scale / 2}, at.X(), at.Y())
		}
		c.opts = append(c.opts, collide.OneWay[*ledge]())
		c.place(-3, 2)
		require.Equal(c, inAir, state(c.slide(5, 0)))
		require.Equal(c, inAir, state(c.slide(0, -2)), "it falls on from inside")
		for range 8 {
			require.Equal(c, inAir, state(c.slide(0, 0.45)))
		}
		for i := range 9 {
			r := c.slide(0.25, -1)
			require.Equal(c, "ledge", nameOf(r.Ground))
			c.expectAt(2.25+0.25*float64(i), 3)
		}
	})
}

func TestSlideRecoversFromOverlap(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.tiles(-30, -6, 30, 0, 1)
		for _, depth := range []float64{0.001, 0.2, 3.3} {
			c.place(0.1, -depth)
			require.True(c, c.slide(0, -0.1).Floor, "from %v deep", depth)
			_, y := c.feet()
			require.InDelta(c, 0, y, 1e-7)
		}
	})
}

func TestSlideStandsInASteepCrease(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.terrain(vec{-4, 12}, vec{0, 0}, vec{4, 12})
		c.place(0.7, 9)
		for range 30 {
			c.slide(0, -0.5)
		}
		r := c.slide(0, -0.5)
		require.True(c, r.Floor)
		require.InDelta(c, 0, r.Moved.Len(), 1e-7*c.scale)
	})
}

func TestRandomPlayNeverSinks(t *testing.T) {
	eachCourse(t, func(c *course) {
		rng := rand.New(rand.NewPCG(2, 3))
		c.terrain(vec{-12, 40}, vec{-10, 0}, vec{-3, 2}, vec{0, 0}, vec{1, 3}, vec{10, 0}, vec{12, 40})
		c.tiles(-6, 6, 4, 7, 0.5)
		c.place(0, 9)
		fall := 0.0
		for range 400 {
			r := c.slide(float64(rng.IntN(5)-2)*0.25, fall)
			fall -= 0.125
			if r.Floor || r.Ceiling {
				fall = float64(rng.IntN(4)/3) - 0.125
			}
			_, y := c.feet()
			require.False(c, r.Stuck || y < -1e-7)
		}
	})
}

func TestSlideFromAboveReportsWhatItHit(t *testing.T) {
	s := newScene(t)
	put[wall](s, "east", shapes.Box{W: 2, H: 20}, 4, 0)
	put[wall](s, "south", shapes.Box{W: 20, H: 2}, 0, -8)
	put[wall](s, "ghost", unit, 1, -1).SetFilter(collide.Filter{Layers: 1})
	put[rock](s, "not a wall", unit, 2, -2)
	hero := put[wall](s, "hero", unit, 0, 0)
	hero.SetFilter(collide.Filter{Excludes: 1})
	r := collide.Slide[*wall](s.World, hero, vec{8, -8})
	assert.Equal(t, onWall, state(r))
	assert.Equal(t, vec{2, -6}, hero.Pos())
	var hits []string
	for o, hit := range r.Hits() {
		hits = append(hits, fmt.Sprint(nameOf(o), " ", hit.Fraction, hit.Normal.Add(vec{})))
	}
	assert.Equal(t, []string{"east 0.25 [-1 0]", "south 0.75 [0 1]"}, hits)
}

func TestBadSlideIsReportedLikeASetter(t *testing.T) {
	s := newScene(t)
	hero := put[ship](s, "hero", unit, 0, 0)
	for want, opt := range map[string]collide.SlideOption{
		"is not a direction": collide.Up(vec{}),
		"needs radians":      collide.MaxSlope(45),
		"finite distance":    collide.Snap(math.NaN()),
		"finite height":      collide.StepUp(-1),
		"the delta (NaN":     collide.Carry(vec{math.NaN(), 0}),
		"OneWay needs Up":    collide.OneWay[*ledge](),
	} {
		assert.Zero(t, collide.Slide[*wall](s.World, hero, vec{1, 0}, opt))
		assert.ErrorContains(t, s.Step(), want)
	}
	collide.Slide[*wall](s.World, hero, vec{math.Inf(1), 0})
	assert.ErrorContains(t, s.Step(), "*collide_test.ship: Slide was ignored")
	assert.Zero(t, hero.Pos())

	put[wall](s, "mountain", shapes.Box{W: 100, H: 200}, -50, 0)
	put[wall](s, "mountain", shapes.Box{W: 100, H: 200}, 50, 0)
	assert.True(t, collide.Slide[*wall](s.World, hero, vec{1, 0}).Stuck)
}
