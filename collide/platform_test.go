package collide_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// slab adds a platform whose top has its middle at the given place.
func slab[T any, P interface {
	*T
	named
}](c *course, name string, x, top, width float64) *thing {
	at := c.point(x, top-0.25)
	return put[T, P](c.scene, name, shapes.Box{W: width * c.scale, H: 0.5 * c.scale}, at.X(), at.Y()).self()
}

func TestCarryRidesPlatformsEveryWay(t *testing.T) {
	for _, add := range []func(*course, string, float64, float64, float64) *thing{slab[wall], slab[ledge]} {
		eachCourse(t, func(c *course) {
			c.opts = append(c.opts, collide.OneWay[*ledge]())
			lift, x, y := add(c, "lift", 0, 0, 8), 0.0, 0.0
			c.place(0, 0)
			for i := range 200 {
				dx, dy := 0.13*math.Cos(float64(i)/9), 0.17*math.Sin(float64(i)/9)
				lift.Move(c.delta(dx, dy))
				require.Equal(c, onFloor, state(c.slide(0.01, -0.03, collide.Carry(c.delta(dx, dy)))))
				x, y = x+dx+0.01, y+dy
				c.expectAt(x, y)
			}
		})
	}
}

func TestWallStopsACarriedBody(t *testing.T) {
	eachCourse(t, func(c *course) {
		belt := slab[wall](c, "belt", 0, 0, 40)
		c.tiles(3, 0.5, 4, 4.5, 1)
		c.place(0, 0)
		for range 30 {
			belt.Move(c.delta(0.3, 0))
			require.True(c, c.slide(0, -0.03, collide.Carry(c.delta(0.3, 0))).Floor)
		}
		x, _ := c.feet()
		require.InDelta(c, 2.25, x, 0.2501)
	})
}

func TestRisingOneWayPlatformCatchesAFall(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.opts = append(c.opts, collide.OneWay[*ledge]())
		lift := slab[ledge](c, "ledge", 0, 0, 8)
		lift.SetSwept(true)
		for drop := range 20 {
			lift.SetPos(c.point(0, -0.25))
			c.place(0, 1+0.037*float64(drop))
			for range 10 {
				lift.Move(c.delta(0, 0.15))
				c.slide(0, -0.2)
				c.step("")
			}
			c.expectAt(0, 1.5)
		}
	})
}

func TestOneFrameIsEnoughToDropThrough(t *testing.T) {
	eachCourse(t, func(c *course) {
		for x := range 12 {
			slab[ledge](c, "ledge", float64(x), 0, 1)
		}
		for start := range 16 {
			c.place(1+float64(start)/16, 0)
			collide.Slide[*rock](c.World, c.hero, c.delta(0.2, -0.02), c.opts...)
			for range 8 {
				require.Equal(c, inAir, state(c.slide(0.2, -0.03, collide.OneWay[*ledge]())))
			}
		}
	})
}

func TestSqueezedBodyIsStuckWhereItIs(t *testing.T) {
	eachCourse(t, func(c *course) {
		slab[wall](c, "floor", 0, 0, 9)
		slab[wall](c, "press", 0, 2.45, 9)
		c.place(0, 0)
		r := c.slide(0, -0.1)
		require.True(c, r.Stuck && r.Floor)
		c.expectAt(0, 0)
	})
}

func TestShallowOverlapWithSmallTilesIsUndone(t *testing.T) {
	eachCourse(t, func(c *course) {
		c.tiles(-3, -1, 3, 0, 0.1)
		c.place(0.03, -0.8)
		require.False(c, c.slide(0, -0.1).Stuck)
		_, y := c.feet()
		require.InDelta(c, 0, y, 1e-7)
	})
}

func TestStepUpClimbsStairsButNotWalls(t *testing.T) {
	eachCourse(t, func(c *course) {
		slab[wall](c, "floor", 0, 0, 40)
		for i := range 3 {
			slab[wall](c, "stair", 10+1.5*float64(i), 0.25*float64(i+1), 16)
		}
		c.tiles(9, 0.75, 10, 4.75, 1)
		speed, flat := 0.45, strings.Contains(c.Name(), "box")
		if flat {
			speed = 0.05
		}
		c.place(0, 0)
		for _, leg := range []struct{ speed, x, y float64 }{{speed, 7.2, 0.75}, {-speed, 0, 0}} {
			for range int(math.Round(7.2 / speed)) {
				require.True(c, c.slide(leg.speed, -0.01, collide.StepUp(0.3*c.scale)).Floor)
			}
			if _, y := c.feet(); flat {
				c.expectAt(leg.x, leg.y)
			} else { // it may lose part of a move at an edge
				require.InDelta(c, leg.y, y, 1e-7)
			}
		}
		c.place(7, 0.75)
		require.Equal(c, "floor true, wall true, ceiling false", state(c.slide(3, -0.01, collide.StepUp(0.3*c.scale))))
	})
}

func TestOneWayLevelOfOneShape(t *testing.T) {
	switchback := must(shapes.NewChain([]vec{{-10, 0}, {10, 0}, {-10, 5}}))
	shelves := must(shapes.NewCompound(
		shapes.Part{Shape: shapes.Box{W: 20, H: 1}, Pose: shapes.Pose{Pos: vec{0, -0.5}}},
		shapes.Part{Shape: shapes.Box{W: 2, H: 0.2}, Pose: shapes.Pose{Pos: vec{2, 1.5}}}))
	for _, level := range []shapes.Shape{switchback, shelves} {
		s := newScene(t)
		put[ledge](s, "level", level, 0, 0)
		hero := put[ship](s, "hero", shapes.Box{W: 1, H: 2}, -5, 1)
		for range 100 { // its head goes through the upper part
			require.True(t, collide.Slide[*rock](s.World, hero, vec{0.1, -0.1}, collide.Up(vec{0, 1}), collide.OneWay[*ledge]()).Floor)
		}
		require.InDelta(t, 0, hero.Pos().Sub(vec{5, 1}).Len(), 1e-9)
	}
}

func TestBallEntersACorridorThatJustFits(t *testing.T) {
	for _, outside := range []float64{0, 1e-10, 1.5526931e-9, 1e-8, 1e-3} {
		s := newScene(t)
		put[wall](s, "floor", shapes.Box{W: 0.1, H: 0.1}, 0.1+0.2, 0.1+0.2)
		put[wall](s, "roof", shapes.Box{W: 0.1, H: 0.1}, 0.1+0.2, 0.5)
		ball := put[ship](s, "ball", shapes.Circle{Radius: 0.05}, 0.35+outside, 0.4)
		for range 4 {
			collide.Slide[*wall](s.World, ball, vec{-0.0125, -0.005}, collide.Up(vec{0, 1}))
		}
		require.Less(t, ball.Pos().X(), 0.34)
	}
}

func TestSlideKeepsItsSpeedOnAFineCurve(t *testing.T) {
	s := newScene(t)
	var bowl []vec
	for i := range 4001 {
		x := float64(i) * 0.005
		bowl = append(bowl, vec{x, x * x / 50})
	}
	put[wall](s, "bowl", must(shapes.NewChain(bowl)), 0, 0)
	hero := put[ship](s, "hero", shapes.Box{W: 1, H: 2}, 2, 3)
	require.InDelta(t, 1, collide.Slide[*wall](s.World, hero, vec{0, -5}, collide.Up(vec{0, 1})).GroundNormal.Y(), 0.01)
	require.InDelta(t, 1, collide.Slide[*wall](s.World, hero, vec{1, -0.1}, collide.Up(vec{0, 1})).Moved.X(), 1e-9)
}
