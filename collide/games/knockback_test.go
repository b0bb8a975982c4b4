package games

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// These games move a body from inside a handler.

func pushOut(b *Ball, c *collide.Contact) { b.Move(c.Normal.Mul(-c.Depth)) }

func TestPushedOutBallRestsInACorner(t *testing.T) {
	eachRoom(t, func(t *testing.T, r room) {
		collide.OnTouch(r, func(b *Ball, _ *Wall, c *collide.Contact) { pushOut(b, c) })
		ball := r.ball(18, 46)
		for range 6 {
			ball.Move(r.dir(-0.75, 0.5))
			check(t, r.Step())
			requireAt(t, r.frame.Apply(V{18, 46}), ball)
		}
	})
}

func TestOnlyAPushOutRunsAgainForTheNextFace(t *testing.T) {
	corner := must(shapes.NewChain([]V{{0, 9}, {0, 0}, {9, 0}}))
	for name, test := range map[string]struct {
		act  func(*Ball, *collide.Contact)
		want int
	}{
		"push out":    {pushOut, 2},
		"nothing":     {func(*Ball, *collide.Contact) {}, 1},
		"conveyor":    {func(b *Ball, c *collide.Contact) { b.Move(V{-c.Normal[1], c.Normal[0]}.Mul(0.1)) }, 1},
		"half a push": {func(b *Ball, c *collide.Contact) { b.Move(c.Normal.Mul(-c.Depth / 2)) }, 1},
		"SetPos":      {func(b *Ball, c *collide.Contact) { b.SetPos(b.Pos().Sub(c.Normal.Mul(c.Depth))) }, 1},
		"Rewind":      {func(b *Ball, c *collide.Contact) { c.Rewind(); pushOut(b, c) }, 1},
	} {
		for _, isSwept := range []bool{false, true} {
			w, calls := collide.NewWorld(), 0
			add(w, &Wall{}, corner, 0, 0)
			add(w, &Ball{}, shapes.Circle{Radius: 2}, 1.5, 1.25).SetSwept(isSwept)
			collide.OnTouch(w, func(b *Ball, _ *Wall, c *collide.Contact) { calls++; test.act(b, c) })
			check(t, w.Step())
			assert.Equal(t, test.want, calls, "%s, swept: %v", name, isSwept)
		}
	}
}

func TestPushOutGetsAtMostFourFaces(t *testing.T) {
	w, calls := collide.NewWorld(), 0
	add(w, &Wall{}, must(shapes.NewChain([]V{{-5, 50}, {0, 0}, {5, 50}})), 0, 0)
	add(w, &Ball{}, shapes.Circle{Radius: 2}, 0.1, 17)
	collide.OnTouch(w, func(b *Ball, _ *Wall, c *collide.Contact) { calls++; pushOut(b, c) })
	check(t, w.Step())
	assert.LessOrEqual(t, calls, 4)
	assert.Positive(t, calls)
}

func TestKnockBackNeverLeavesTheRoom(t *testing.T) {
	for name, c := range map[string]struct{ from, walk, knock, want V }{
		"across":          {V{40, 30}, V{}, V{500, 0}, V{110, 30}},
		"along the floor": {V{40, 46}, V{}, V{500, 0}, V{110, 46}},
		"into its wall":   {V{110, 30}, V{}, V{500, 0}, V{110, 30}},
		"after its walk":  {V{40, 20}, V{0, 20}, V{-500, 0}, V{18, 40}},
		"after the wall":  {V{40, 30}, V{0, 90}, V{-500, 0}, V{40, 46}},
	} {
		t.Run(name, func(t *testing.T) {
			eachRoom(t, func(t *testing.T, r room) {
				rewindOnTouch(r.World)
				ball, knocks := swept(r.ball(c.from[0], c.from[1])), 0
				check(t, r.Step())
				collide.OnTouch(r, func(b *Ball, _ *Zone, _ *collide.Contact) { knocks++; b.Move(r.dir(c.knock[0], c.knock[1])) })
				put(r.World, &Zone{}, shapes.Circle{Radius: 1}, ball.Pos())
				ball.Move(r.dir(c.walk[0], c.walk[1]))
				check(t, r.Step())
				requireAt(t, r.frame.Apply(c.want), ball)
				require.Equal(t, 1, knocks)
			})
		})
	}
}

func TestKnockBackMeetsWhatItPassesInOrder(t *testing.T) {
	w := collide.NewWorld()
	var met []float64
	collide.OnBegin(w, func(h *Hero, _ *Zone, _ *collide.Contact) { h.Move(V{30, 0}); collide.Turn(h, math.Pi) })
	collide.OnBegin(w, func(_ *Ball, wall *Wall, c *collide.Contact) { met = append(met, wall.Pos()[0], c.Fraction) })
	add(w, &Zone{}, box(1, 1), 0, 0)
	hero, hand := add(w, &Hero{}, box(1, 1), 0, 0), add(w, swept(&Ball{}), box(1, 1), 0, 0)
	check(t, w.Attach(hand, hero, shapes.Pose{Pos: V{0, -5}}))
	add(w, &Wall{}, box(1, 1), 20, 0) // on the arc of the hand, half way
	add(w, &Wall{}, box(1, 1), 11, -3.5)
	add(w, &Wall{}, box(1, 1), 15, 0) // on the line between its ends
	check(t, w.Step())
	assert.Equal(t, []float64{11, 1, 20, 1}, met)
}

func TestMovesOfHandlersCountAsLegs(t *testing.T) {
	w, bumps := collide.NewWorld(), 0
	collide.OnBegin(w, func(b *Ball, _ *Wall, c *collide.Contact) {
		bumps++
		c.Rewind()
		b.Move(c.Normal.Mul(-100))
	})
	add(w, &Wall{}, box(2, 20), -7, 0)
	add(w, &Wall{}, box(2, 20), 7, 0)
	ball := add(w, swept(&Ball{}), shapes.Circle{Radius: 1}, 0, 0)
	ball.Move(V{100, 0})
	check(t, w.Step())
	assert.Equal(t, 64, bumps)
	requireAt(t, V{-5, 0}, ball)
}

func TestMoveOfABodyThatAHandlerAddedIsSweptInTheNextStep(t *testing.T) {
	w, shot := collide.NewWorld(), swept(&Ball{})
	rewindOnTouch(w)
	collide.OnBegin(w, func(*Hero, *Zone, *collide.Contact) { add(w, shot, box(2, 2), 0, 0).Move(V{50, 0}) })
	add(w, &Hero{}, box(1, 1), 0, 0)
	add(w, &Zone{}, box(1, 1), 0, 0)
	add(w, &Wall{}, box(2, 20), 10, 0)
	check(t, w.Step())
	check(t, w.Step())
	requireAt(t, V{8, 0}, shot)
}

func TestMoveToIsSweptAndLandsExactly(t *testing.T) {
	for _, c := range []struct {
		opts []collide.Option
		wall float64
	}{{nil, 40}, {[]collide.Option{collide.Wrap(100, 100)}, 90}} { // on the torus, the way across the edge is shorter
		w, hits, to := collide.NewWorld(c.opts...), 0, V{0.1, 0.3}
		collide.OnBegin(w, func(*Ball, *Wall, *collide.Contact) { hits++ })
		add(w, &Wall{}, box(1, 20), c.wall, 0)
		ball := add(w, swept(&Ball{}), box(1, 1), 77.7, 1)
		collide.MoveTo(ball, to)
		check(t, w.Step())
		assert.Equal(t, to, ball.Pos())
		assert.Equal(t, 1, hits)

		collide.MoveTo(ball, V{math.NaN(), 0})
		require.ErrorContains(t, w.Step(), "NaN")
		assert.Equal(t, to, ball.Pos())
	}
}
