package crowds_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type boss struct{ enemy }

func east(*enemy) vec { return vec{1, 0} }

func TestMoveIsCalledOnceForEachInOrderBeforeAnyMoves(t *testing.T) {
	g := newGame(t, 1)
	first, big := g.enemy(g.circle(1), vec{}), add(g, &boss{}, g.circle(1), vec{0, 10})
	asleep, last := g.enemy(g.circle(1), vec{0, 20}), g.enemy(g.circle(0), vec{0, 30})
	asleep.SetFilter(collide.Filter{Disabled: true})
	collide.OnTouch(g.World, func(_, _ *enemy, _ *collide.Contact) { t.Error("a handler ran") })
	var asked []*enemy
	collide.SlideAll[*enemy, *wall](g.World, func(e *enemy) vec {
		asked = append(asked, e)
		assert.True(t, collide.Any[*enemy](g.World, shapes.Circle{}, shapes.Pose{Pos: vec{-0.5, 0}}))
		return east(e)
	})
	assert.Equal(t, []*enemy{first, last, &big.enemy}, asked)
	assert.Equal(t, []vec{{1, 0}, {1, 10}, {0, 20}, {1, 30}}, []vec{first.Pos(), big.Pos(), asleep.Pos(), last.Pos()})
}

func TestMembersAreNotSolidToEachOther(t *testing.T) {
	g := newGame(t, 1)
	a, b := g.enemy(g.circle(1), vec{}), g.enemy(g.circle(1), vec{3, 0})
	add(g, &hero{}, g.box(2, 20), vec{20, 0})
	add(g, &wall{}, g.box(100, 2), vec{0, 2}) // so that both have to slide
	door := add(g, &wall{}, g.box(2, 20), vec{10, 0})
	for range 10 {
		collide.SlideAll[*enemy, collide.Object](g.World, east, collide.Solid(collide.Skip(door)))
	}
	g.requireAt(a, vec{10, 0})
	for range 10 {
		collide.SlideAll[*enemy, collide.Object](g.World, east, collide.Solid(collide.Skip(door)))
	}
	g.requireAt(b, vec{18, 0})
	assert.Less(t, a.Pos().X(), 16.1)
}

func TestCrowdEndsInTouchWithWhatStopsIt(t *testing.T) {
	atScales(t, func(t *testing.T, g *game) {
		add(g, &wall{}, g.box(33, 1000), vec{50.1, 0}).SetAngle(0.01)
		floor := must(shapes.NewGrid(40, 1, 16.1*g.scale, 16.1*g.scale, func(int, int) shapes.Shape { return g.box(16.1, 16.1) }))
		add(g, &wall{}, floor, vec{-1000.3, 900})
		for i := range 20 {
			g.enemy(g.circle(radius), vec{0.1 * float64(i), 13 * float64(i)}).heading = vec{1, 0}
			g.enemy(g.circle(radius), vec{-900 + 13*float64(i), 880}).heading = vec{0.7, 1}
		}
		touches := 0
		collide.OnTouch(g.World, func(*enemy, *wall, *collide.Contact) { touches++ })
		g.play(30, ahead)
		touches = 0
		g.play(50, ahead)
		assert.Equal(t, 50*40, touches)
	})
}

func TestFiltersAndFamiliesLetMembersOverlap(t *testing.T) {
	g := newGame(t, 1)
	ghost, other := g.enemy(g.circle(5), vec{}), g.enemy(g.circle(5), vec{1, 0})
	ghost.SetFilter(collide.Filter{Excludes: 1})
	other.SetFilter(collide.Filter{Layers: 1})
	tail, body, head := g.enemy(g.circle(5), vec{}), g.enemy(g.box(9, 9), vec{}), g.enemy(g.circle(5), vec{0, 50})
	shield := add(g, &wall{}, g.box(2, 20), vec{})
	require.NoError(t, g.Attach(shield, head, shapes.Pose{Pos: vec{4, 0}}))
	require.NoError(t, g.Attach(body, head, shapes.Pose{Pos: vec{-2, 0}}))
	require.NoError(t, g.Attach(tail, body, shapes.Pose{Pos: vec{-2, 0}}))
	head.heading, tail.heading = vec{1, 0}, vec{0, 0.1}
	g.play(10, ahead)
	for o, want := range map[collide.Object]vec{ghost: {}, other: {1, 0}, head: {10, 50}, shield: {14, 50}, body: {8, 50}, tail: {6, 51}} {
		g.requireAt(o, want)
	}
}

func TestLastWeightThatAppliesCounts(t *testing.T) {
	g := newGame(t, 1)
	small, big := g.enemy(g.circle(5), vec{}), add(g, &boss{}, g.circle(5), vec{8, 0})
	collide.SlideAll[*enemy, *wall](g.World, ahead,
		collide.Weight(func(collide.Object) float64 { return 3 }), collide.Weight(func(*boss) float64 { return math.Inf(1) }))
	g.requireAt(small, vec{-2, 0})
	g.requireAt(big, vec{8, 0})
}

func TestBadMoveOrWeightIsReportedAndTheOthersMove(t *testing.T) {
	for want, spoil := range map[string]func(*enemy){
		"its move in SlideAll was ignored: the delta (NaN, 0)":  func(e *enemy) { e.heading[0] = math.NaN() },
		"its move in SlideAll was ignored: the delta (+Inf, 0)": func(e *enemy) { e.heading[0] = math.Inf(1) },
		"its Weight is 0, and must be above 0":                  func(e *enemy) { e.weight = 0 },
		"its Weight is -2":                                      func(e *enemy) { e.weight = -2 },
		"its Weight is NaN":                                     func(e *enemy) { e.weight = math.NaN() },
	} {
		g := newGame(t, 1)
		bad, good := g.enemy(g.circle(1), vec{}), g.enemy(g.circle(1), vec{0, 2})
		bad.heading, good.heading = vec{1, 0}, vec{1, 0}
		spoil(bad)
		collide.SlideAll[*enemy, *wall](g.World, ahead, collide.Weight(func(e *enemy) float64 { return e.weight }))
		require.ErrorContains(t, g.Step(), want)
		g.requireAt(bad, vec{})
		g.requireAt(good, vec{1, 2})
	}
}

func TestBadCallMovesNothing(t *testing.T) {
	g := newGame(t, 1)
	e := g.enemy(g.circle(1), vec{})
	for want, opt := range map[string]collide.SlideOption{
		"Up is an option of Slide":            up,
		"Push is an option of Slide":          collide.Push[*crate](),
		"the function given to Weight is nil": collide.Weight[*enemy](nil),
		"OnlyType was given a nil type":       collide.Solid(collide.OnlyType(nil)),
	} {
		collide.SlideAll[*enemy, *wall](g.World, east, opt)
		require.ErrorContains(t, g.Step(), want)
	}
	collide.SlideAll[*enemy, *wall](g.World, nil)
	require.ErrorContains(t, g.Step(), "its move function is nil")
	collide.Slide[*wall](g.World, e, vec{1, 0}, collide.Weight(func(*enemy) float64 { return 1 }))
	require.ErrorContains(t, g.Step(), "Weight is an option of SlideAll")
	g.requireAt(e, vec{})
}

func TestMoveThatRemovesAMemberIsReported(t *testing.T) {
	g := newGame(t, 1)
	gone, stays := g.enemy(g.circle(1), vec{}), g.enemy(g.circle(1), vec{0, 1})
	collide.SlideAll[*enemy, *wall](g.World, func(e *enemy) vec {
		g.Remove(gone)
		return east(e)
	})
	require.ErrorContains(t, g.Step(), "removed a body")
	g.requireAt(gone, vec{})
	g.requireAt(stays, vec{1, 1})
}

func TestSizesAndPlacesOfAnyMagnitudeMix(t *testing.T) {
	g := newGame(t, 1)
	g.enemy(g.circle(1e9), vec{0, 2e9})
	g.enemy(g.circle(1), vec{1e50, -1e50})
	g.enemy(g.circle(1e-30), vec{1e9, 0})
	g.enemy(shapes.Segment{B: vec{0, 1}}, vec{-1e9, 0})
	near, far := g.square(2, vec{}, 0, 0, g.circle(1e-2)), g.square(2, vec{1e9, -1e9}, 0, 0, g.circle(5))
	g.play(30, ahead)
	assert.InEpsilon(t, 2e-2, near[0].Pos().Sub(near[1].Pos()).Len(), 1e-3)
	assert.InEpsilon(t, 10, far[0].Pos().Sub(far[1].Pos()).Len(), 1e-3)
	assert.False(t, slices.ContainsFunc(g.enemies, func(e *enemy) bool { return math.IsNaN(e.Pos().Len()) }))
}

func TestWarmCrowdsAndPushesAllocateNothing(t *testing.T) {
	g := newGame(t, 1)
	g.tiles(20, 1, 16, true, func(int, int) bool { return true })
	g.square(100, vec{160, -100}, 15, 0, g.circle(radius), g.box(9, 9))
	h := add(g, &hero{}, g.box(10, 10), vec{0, 100})
	g.row(3, g.box(10, 10), vec{10, 100}, vec{10, 0})
	frame := func() {
		collide.SlideAll[*enemy, collide.Object](g.World, func(*enemy) vec { return vec{0, speed} },
			collide.Weight(func(e *enemy) float64 { return e.weight }), collide.Solid(collide.Skip(h)))
		collide.Slide[*wall](g.World, h, vec{1, 0}, collide.Push[*crate]())
		if err := g.Step(); err != nil {
			t.Error(err)
		}
	}
	for range 150 {
		frame()
	}
	assert.Zero(t, testing.AllocsPerRun(20, frame))
}
