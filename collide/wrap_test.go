package collide_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func TestPositionsWrap(t *testing.T) {
	s := newScene(t, collide.Wrap(100, 50))
	a := put[ship](s, "s", unit, -1, 50)
	assert.Equal(t, vec{99, 0}, a.Pos())
	a.Move(vec{203, -1e-30})
	assert.Equal(t, vec{2, 0}, a.Pos())
	a.SetPos(vec{-100, -151})
	assert.Equal(t, shapes.Pose{Pos: vec{0, 49}}, a.Pose())
	assert.Equal(t, vec{-10, 3}, s.Between(a.Pos(), vec{90, 2}))
	assert.Equal(t, vec{90, -47}, collide.NewWorld().Between(a.Pos(), vec{90, 2}))
}

func TestContactsCrossTheSeam(t *testing.T) {
	s := newScene(t, collide.Wrap(100, 50))
	noteAll[*ship, *rock](s)
	var seen shapes.Manifold
	collide.Observe(s, func(_ *ship, _ *rock, c *collide.Contact) { seen = c.Manifold })
	r := put[rock](s, "r", shapes.Circle{Radius: 5}, 99, 49)
	s.step("")
	s.step("")
	a := put[ship](s, "s", unit, 2, 3) // clear of the seam itself
	s.step("begin s r, touch s r")
	assert.InDeltaSlice(t, []float64{-0.6, -0.8, 1, 1.7, 2.6}, []float64{seen.Normal[0], seen.Normal[1], seen.Depth, seen.Points[0][0], seen.Points[0][1]}, 1e-9)
	for range 8 {
		a.Move(vec{-0.5, -0.5})
		s.step("touch s r")
	}
	a.SetPos(vec{2, 3})
	s.collide(r, a, true, "")
}

func TestSweepsCrossTheSeamManyTimes(t *testing.T) {
	s := newScene(t, collide.Wrap(100, 50))
	collide.OnBegin(s, func(_ *bullet, _ *rock, c *collide.Contact) { c.Rewind() })
	put[rock](s, "r", unit, 10, 26)
	b := fire(s, "b", 90, 0)
	b.Move(vec{500, 25})
	b.Move(vec{500, 25})
	s.step("")
	assert.InDelta(t, 1.125, b.Pos().Sub(vec{10, 26}).Len(), 1e-9)
	assert.Less(t, b.Pos().X(), 10.0)

	b.Move(vec{1e9, 0})
	assert.ErrorContains(t, s.Step(), "more than 1024 times")
}

func TestBodyTooLargeForTheTorus(t *testing.T) {
	s := newScene(t, collide.Wrap(100, 50))
	assert.ErrorContains(t, s.Add(&rock{}, shapes.Circle{Radius: 26}, vec{}), "52 by 52, too large for a torus of 100 by 50")
	floor := put[wall](s, "w", shapes.Box{W: 100, H: 1}, 50, 0)
	floor.SetAngle(math.Pi / 2)
	assert.ErrorContains(t, s.Step(), "too large")
	floor.SetShape(shapes.Box{W: 101, H: 1})
	assert.ErrorContains(t, s.Step(), "too large")
	assert.Equal(t, shapes.Box{W: 100, H: 1}, floor.Shape())
	assert.Zero(t, floor.Angle())
}

func TestSlideCrossesTheSeam(t *testing.T) {
	s := newScene(t, collide.Wrap(10, 10))
	for x := range 10 {
		put[wall](s, "tile", shapes.Box{W: 1, H: 1}, float64(x), 9.5)
	}
	put[wall](s, "post", shapes.Box{W: 1, H: 4}, 3, 1)
	hero := put[ship](s, "hero", shapes.Box{W: 1, H: 1}, 6, 0.5)
	var last collide.SlideResult
	for range 30 {
		last = collide.Slide[*wall](s.World, hero, vec{0.3, -0.7}, collide.Up(vec{0, 1}))
		require.True(t, last.Floor)
	}
	assert.True(t, last.Wall)
	assert.InDelta(t, 0, hero.Pos().Sub(vec{2, 0.5}).Len(), 1e-9)
}

func TestSlideAlongABodyThatSpansTheTorus(t *testing.T) {
	s := newScene(t, collide.Wrap(320, 240))
	put[wall](s, "w", shapes.Box{W: 16, H: 240}, 8, 120)
	hero := put[ship](s, "hero", shapes.Box{W: 12, H: 16}, 22, 100)
	for range 400 {
		require.Equal(t, vec{0, -2}, collide.Slide[*wall](s.World, hero, vec{-3, -2}, collide.Up(vec{0, 1})).Moved)
	}
}

func TestSweptBodyKeepsMovingInAGameThatNeverSteps(t *testing.T) {
	s := newScene(t, collide.Wrap(10, 10))
	b := fire(s, "b", 0, 0)
	for range 3001 {
		b.Move(vec{7, 0})
	}
	assert.Equal(t, vec{7, 0}, b.Pos())
	s.step("")
}
