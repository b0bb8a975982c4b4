package collide_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

var (
	pellet = shapes.Circle{Radius: 0.125}
	sheet  = shapes.Box{W: 0.001, H: 10}
)

func fire(s *scene, name string, x, y float64) *bullet {
	b := put[bullet](s, name, pellet, x, y)
	b.SetSwept(true)
	return b
}

func TestFastBulletHitsThinWall(t *testing.T) {
	s := newScene(t)
	noteAll[*bullet, *wall](s)
	var seen collide.Contact
	collide.Observe(s, func(_ *bullet, _ *wall, c *collide.Contact) { seen = *c })
	put[wall](s, "w", sheet, 0, 0)
	b := fire(s, "b", -250, 1)
	b.Move(vec{1000, 0})
	s.step("begin b w, touch b w, end b w")
	assert.InDelta(t, (250-0.1255)/1000, seen.Fraction, 1e-12)
	assert.Equal(t, vec{1, 0}, seen.Normal)
	assert.InDeltaSlice(t, []float64{-0.0005, 1}, seen.Points[0][:], 1e-9)
	s.step("")

	b.SetPos(vec{-250, 1})
	s.step("")
	b.SetSwept(false)
	b.Move(vec{1000, 0})
	s.step("")
}

func TestBulletBreaksOnlyTheNearestRock(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(b *bullet, r *rock, c *collide.Contact) {
		note[*bullet, *rock](s, "breaks")(b, r, c)
		s.Remove(b)
	})
	put[rock](s, "far", unit, 1000, 0)
	put[rock](s, "near", unit, 300, 1)
	fire(s, "b", 0, 0).Move(vec{1000, 0})
	s.step("breaks b near")
}

func TestPathIsTheSumOfMovesAtTheFinalAngle(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*bullet, *rock](s, "hit"))
	put[rock](s, "on the detour", unit, 0, 20)
	put[rock](s, "beside the line", unit, 10, 3)
	mover := put[rock](s, "that left", unit, 15, 0)
	b := fire(s, "b", 0, 0)
	b.SetShape(shapes.Box{W: 5, H: 0.1})
	s.step("")
	b.Move(vec{0, 20})
	b.Move(vec{20, -20})
	b.SetAngle(1.5)
	mover.Move(vec{0, -30})
	s.step("hit b beside the line")
}

func TestSweptBodiesMeetByRelativeMotion(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(a, b *bullet, c *collide.Contact) {
		note[*bullet, *bullet](s, "meet")(a, b, c)
		c.Rewind()
		c.Rewind()
	})
	a, b, late := fire(s, "a", -100, 0), fire(s, "b", 300, 0), fire(s, "late", -50, -90)
	a.Move(vec{200, 0})
	b.Move(vec{-600, 0})
	late.Move(vec{0, 100}) // crosses both paths, long after they have gone by
	s.step("meet a b")
	assert.InDelta(t, 0.25, b.Pos().X()-a.Pos().X(), 1e-9)
	assert.InDelta(t, -0.0625, a.Pos().X(), 1e-9)
}

func TestRewoundBodyStaysInContactAndCanLeave(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		s := newScene(t)
		collide.OnBegin(s, note[*bullet, *wall](s, "begin"))
		collide.OnEnd(s, note[*bullet, *wall](s, "end"))
		collide.OnTouch(s, func(_ *bullet, _ *wall, c *collide.Contact) { c.Rewind() })
		x := 10 * rng.Float64()
		put[wall](s, "w", sheet, x, 0).SetAngle(rng.Float64() - 0.5)
		put[wall](s, "behind", sheet, 50, 0)
		b := fire(s, "b", -500*rng.Float64()-5, rng.Float64())
		b.Move(vec{1000, 0})
		s.step("begin b w")
		s.step("")
		b.Move(vec{1000, 0})
		s.step("")
		require.InDelta(t, x, b.Pos().X(), 1)
		b.Move(vec{-20, 0})
		s.step("end b w")
		require.InDelta(t, x-20, b.Pos().X(), 1)
	}
}

func TestSweptBodyLeavesAnOverlapAndHitsTheSameShape(t *testing.T) {
	s := newScene(t)
	cup := must(shapes.NewChain([]vec{{0, 5}, {0, 0}, {10, 0}, {10, 5}}))
	collide.OnTouch(s, func(_ *bullet, _ *wall, c *collide.Contact) { c.Rewind() })
	put[wall](s, "w", cup, 0, 0)
	b := fire(s, "b", 0.1, 3)
	s.step("")
	b.Move(vec{100, 0})
	s.step("")
	assert.InDelta(t, 9.875, b.Pos().X(), 0.03)
}

func TestPanicLosesNoImpact(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(b *bullet, w *wall, c *collide.Contact) {
		note[*bullet, *wall](s, "hit")(b, w, c)
		if b.name == "bomb" {
			panic("boom")
		}
	})
	put[wall](s, "w", sheet, 0, 0)
	fire(s, "bomb", -10, 0).Move(vec{100, 0})
	fire(s, "b", -20, 0).Move(vec{100, 0})
	assert.Panics(t, func() { _ = s.Step() })
	s.step("hit bomb w, hit b w")
}

func TestThinBodyDoesNotSlipDownASeam(t *testing.T) {
	for i := range 8 {
		older, thin := i%2 == 0, []shapes.Shape{shapes.Circle{}, shapes.Box{}, shapes.Segment{B: vec{0, 1}}, shapes.Capsule{A: vec{0, 2}}}[i/2]
		s, b := newScene(t), &bullet{}
		collide.OnBegin(s, func(_ *bullet, _ *wall, c *collide.Contact) {
			if c.Fraction < 1 { // the second tile is met where the first left it
				assert.Equal(t, vec{0, -1}, c.Normal)
			}
			c.Rewind()
		})
		b.SetSwept(true)
		require.NoError(t, s.Add(b, thin, vec{0, 9}))
		put[wall](s, "left", shapes.Box{W: 2, H: 2}, -1, 0)
		put[wall](s, "right", shapes.Box{W: 2, H: 2}, 1, 0)
		if !older {
			s.Remove(b)
			require.NoError(t, s.Add(b, thin, vec{0, 9}))
		}
		b.Move(vec{0, -32})
		s.step("")
		assert.Equal(t, vec{0, 1}, b.Pos())
	}
}
