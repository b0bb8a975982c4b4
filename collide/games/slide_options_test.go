package games

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func requireAt(t *testing.T, want V, o collide.Object) {
	t.Helper()
	got := collide.BodyOf(o).Pos()
	require.InDeltaSlice(t, want[:], got[:], eps, "at %v, want %v", got, want)
}

func TestSolidNarrowsWhatStopsASlide(t *testing.T) {
	w := collide.NewWorld()
	var walls []*Wall
	for i := range 7 {
		walls = append(walls, add(w, &Wall{}, box(2, 20), 10*float64(i+1), 0))
		walls[i].SetFilter(collide.Filter{Layers: 1 << i})
	}
	hero, skip := add(w, &Hero{}, box(2, 2), 0, 0), collide.Skip
	for want, opts := range map[float64][]collide.SlideOption{
		8:   {collide.Solid()},
		18:  {collide.Solid(skip(walls[0]))},
		28:  {collide.Solid(skip(walls[0])), collide.Solid(collide.ExcludeLayers(2))},
		38:  {collide.Solid(collide.Where(func(o *Wall) bool { return o.Pos()[0] > 35 }))},
		48:  {collide.Solid(collide.OnlyLayers(16))},
		68:  {collide.Solid(skip(walls[0]), skip(walls[1]), skip(walls[2]), skip(walls[3]), skip(walls[4]), skip(walls[5]))},
		100: {collide.Solid(collide.OnlyLayers(0))},
	} {
		hero.SetPos(V{})
		collide.Slide[*Wall](w, hero, V{100, 0}, opts...)
		requireAt(t, V{want, 0}, hero)
	}
}

func TestSolidDropsThroughOnePlatformAndIsNotPushedByIt(t *testing.T) {
	w := collide.NewWorld()
	upper := add(w, swept(&Ledge{}), box(20, 2), 0, -1)
	lower := add(w, &Ledge{}, box(20, 2), 0, -11)
	hero := add(w, &Hero{}, box(2, 2), 0, 1)
	upper.Move(V{0, 5})
	r := collide.Slide[*Wall](w, hero, V{0, -20}, up, oneWay, collide.Solid(collide.Skip(upper)))
	require.Same(t, lower, r.Ground)
}

func TestRideFollowsThePointUnderTheFoot(t *testing.T) {
	w := collide.NewWorld()
	deck := add(w, swept(&Lift{}), box(100, 4), 0, -2)
	hero := add(w, &Hero{}, shapes.Circle{Radius: 2}, 30, 2)
	deck.Move(V{3, 1})
	collide.Turn(deck, 0.1)
	r := collide.Slide[*Wall](w, hero, V{}, up, collide.Ride(deck), collide.Carry(V{1, 0}))
	require.Same(t, deck, r.Ground)
	require.InDelta(t, deck.Pose().Apply(V{30, 2})[0]+1, hero.Pos()[0], eps)
	require.Zero(t, hero.Angle())

	r = collide.Slide[*Wall](w, hero, V{}, up, collide.Ride(deck))
	require.InDelta(t, 0, r.Moved.Len(), eps, "motion counts once")
}

func TestRideFromAboveOnATurntable(t *testing.T) {
	w := collide.NewWorld()
	table := add(w, swept(&Zone{}), shapes.Circle{Radius: 50}, 5, 5)
	hero := add(w, &Hero{}, box(2, 2), 25, 5)
	for range 10 {
		collide.Turn(table, math.Pi/20)
		collide.Slide[*Wall](w, hero, V{}, collide.Ride(table))
		check(t, w.Step())
	}
	requireAt(t, V{5, 25}, hero)
}

func TestRideOnTheGondolaOfAWheel(t *testing.T) {
	w := collide.NewWorld()
	wheel := add(w, &Zone{}, shapes.Circle{Radius: 1}, 0, 0)
	gondola := add(w, swept(&Lift{}), box(20, 2), 0, 0)
	check(t, w.Attach(gondola, wheel, shapes.Pose{Pos: V{40, 0}}))
	hero := add(w, &Hero{}, box(4, 8), 43, 5)
	for range 70 {
		collide.Turn(wheel, 0.1)
		collide.Turn(gondola, -0.1)
		r := collide.Slide[*Wall](w, hero, gravity, up, collide.Ride(gondola))
		check(t, w.Step())
		require.True(t, r.Floor && !r.Stuck)
		requireAt(t, gondola.Pos().Add(V{3, 5}), hero)
	}
}

func TestRideOfAGroundThatGivesNothing(t *testing.T) {
	w := collide.NewWorld()
	hero := add(w, swept(&Hero{}), box(2, 2), 0, 0)
	unswept, removed := add(w, &Lift{}, box(2, 2), 9, 9), add(w, swept(&Lift{}), box(2, 2), 9, 9)
	for _, o := range []collide.Object{unswept, removed, hero} {
		collide.BodyOf(o).Move(V{1, 0})
	}
	w.Remove(removed)
	for _, ground := range []collide.Object{nil, (*Lift)(nil), &Lift{}, unswept, removed, hero} {
		require.Zero(t, collide.Slide[*Wall](w, hero, V{}, up, collide.Ride(ground)).Moved)
	}
	check(t, w.Step())
}

func TestNudgeClearsACeilingsCorner(t *testing.T) {
	for _, shape := range []shapes.Shape{box(8, 8), shapes.Circle{Radius: 4}} {
		for _, c := range []struct {
			x, nudge float64
			clears   bool
		}{{-2, 3, true}, {-1, 3, true}, {-3.9, 3, true}, {-0.5, 3, false}, {-2, 0, false}} {
			w := level(t, false, part(box(16, 16), 8, 24), part(box(16, 16), 24, 24))
			hero := add(w, &Hero{}, shape, c.x, 10)
			r := collide.Slide[*Wall](w, hero, V{0, 9}, up, collide.Nudge(c.nudge))
			require.Equal(t, !c.clears, r.Ceiling || r.Wall, "%T, %+v", shape, c)
			if c.clears {
				requireAt(t, V{-4, 19}, hero)
			}
		}
	}
}

func TestNudgeWithUpLeavesWallsAndFloorsAlone(t *testing.T) {
	w := level(t, false, part(box(16, 16), 8, 8))
	hero := add(w, &Hero{}, box(8, 8), -6, 19)
	require.True(t, collide.Slide[*Wall](w, hero, V{5, 0.1}, up, collide.Nudge(3)).Wall)
	hero.SetPos(V{-3, 22})
	require.True(t, collide.Slide[*Wall](w, hero, V{0, -5}, up, collide.Nudge(3)).Floor)
	requireAt(t, V{-3, 20}, hero)
}

func TestNudgeFromAboveFindsADoorway(t *testing.T) {
	for _, shape := range []shapes.Shape{box(8, 8), shapes.Circle{Radius: 4}} {
		w := level(t, true, part(box(16, 16), 8, 12), part(box(16, 16), 8, -12), part(box(16, 16), 8, 28))
		hero := add(w, &Hero{}, shape, -6, 2)
		require.False(t, collide.Slide[*Wall](w, hero, V{10, 0}, collide.Nudge(3)).Wall)
		requireAt(t, V{4, 0}, hero)

		hero.SetPos(V{-6, 17}) // beside a seam, which is no corner
		require.True(t, collide.Slide[*Wall](w, hero, V{10, 0}, collide.Nudge(3)).Wall)
		requireAt(t, V{-4, 17}, hero)
	}
}

func TestAFamilyNeverBlocksItself(t *testing.T) {
	w := level(t, false, part(box(2, 20), 21, 0))
	hero := add(w, &Hero{}, box(2, 2), 0, 0)
	shield, hand := add(w, swept(&Wall{}), box(2, 8), 0, 0), add(w, &Hero{}, box(2, 2), 0, 0)
	check(t, w.Attach(shield, hero, shapes.Pose{Pos: V{1, 0}}))
	check(t, w.Attach(hand, hero, shapes.Pose{Pos: V{-3, 0}}))
	require.False(t, collide.Slide[*Wall](w, hero, V{30, 0}).Stuck)
	requireAt(t, V{19, 0}, hero) // the root slides by its own shape
	requireAt(t, V{20, 0}, shield)

	require.True(t, collide.Slide[*Wall](w, hand, V{30, 0}).Wall)
	requireAt(t, V{19, 0}, hero)
	hero.Move(V{-5, 0})
	requireAt(t, V{14, 0}, hand) // its slide has changed its offset
}

func TestBadSlideOptionsChangeNothing(t *testing.T) {
	w := collide.NewWorld()
	hero := add(w, &Hero{}, box(2, 2), 0, 0)
	stranger := add(collide.NewWorld(), swept(&Lift{}), box(2, 2), 0, 0)
	for want, opt := range map[string]collide.SlideOption{
		"Nudge(-1) needs":     collide.Nudge(-1),
		"Nudge(NaN) needs":    collide.Nudge(math.NaN()),
		"Nudge(+Inf) needs":   collide.Nudge(math.Inf(1)),
		"is in another world": collide.Ride(stranger),
	} {
		require.Zero(t, collide.Slide[*Wall](w, hero, V{1, 0}, opt))
		require.Zero(t, hero.Pos())
		require.ErrorContains(t, w.Step(), want)
	}
}

func TestSolidWhoseFunctionRemovesTheFloorIsAnError(t *testing.T) {
	w := collide.NewWorld()
	hero := add(w, &Hero{}, box(2, 2), 0, 1)
	var last *Wall
	for _, x := range []float64{-0.5, 0, 0.5} {
		add(w, &Wall{}, box(8, 2), x, -1)
	}
	keep := func(o *Wall) bool {
		w.Remove(last)
		last = o
		return true
	}
	require.Zero(t, collide.Slide[*Wall](w, hero, V{1, -1}, up, collide.Solid(collide.Where(keep))))
	require.ErrorContains(t, w.Step(), "Where changed the world")
}

func TestSlideAllocatesNothingOnceWarm(t *testing.T) {
	w := level(t, true, part(box(16, 16), 8, 24), part(box(16, 16), 24, 24))
	hub, deck := add(w, &Zone{}, box(1, 1), 0, -2), add(w, swept(&Lift{}), box(100, 4), 0, 0)
	check(t, w.Attach(deck, hub, shapes.Pose{}))
	hero, turn := add(w, &Hero{}, box(8, 8), 0, 0), 0.01
	frame := func() {
		hero.SetPos(V{-2, 3})
		turn = -turn
		collide.Turn(hub, turn)
		solid := collide.Solid(collide.Skip(hub), collide.Where(func(*Ledge) bool { return true }))
		collide.Slide[*Wall](w, hero, V{0, 12}, up, oneWay, collide.Ride(deck), collide.Nudge(3), collide.StepUp(2), solid)
		check(t, w.EndFrame())
	}
	for range 20 {
		frame()
	}
	require.Zero(t, testing.AllocsPerRun(20, frame))
}

// A capsule jumps at the corner of a ceiling, and holds toward it. It either bumps its head or keeps rising.
func TestNudgeDoesNotEatTheJumpOfARoundBody(t *testing.T) {
	for _, k := range []float64{1, 0.01, 100} {
		for x := 82.0; x < 88; x += 0.5 {
			w := level(t, false, part(box(16*k, 160*k), 72*k, 0)) // its corner is at 80, 80
			hero := add(w, &Hero{}, shapes.Capsule{A: V{0, -4 * k}, B: V{0, 4 * k}, Radius: 6 * k}, x*k, 92*k)
			for frame := range 6 {
				move := V{-2, -8 + float64(frame)/2}.Mul(k)
				r := collide.Slide[*Wall](w, hero, move, screenUp, collide.Nudge(4*k))
				require.True(t, r.Ceiling || r.Moved.Y() <= move.Y()/2, "scale %v, from %v, frame %d: moved %v of %v", k, x, frame, r.Moved, move)
			}
		}
	}
}

// A fast lift comes in level with the floor, at the foot of a thin wall.
func TestRideDoesNotCrossAWallOfTheLevel(t *testing.T) {
	for _, compound := range []bool{false, true} {
		w := level(t, compound, part(box(100, 16), 50, 8), part(box(1, 40), 0.5, -20))
		lift := add(w, swept(&Lift{}), box(60, 4), -30, 2)
		hero := add(w, &Hero{}, box(8, 16), -4.5, -8)
		lift.Move(V{10, 0})
		collide.Slide[*Wall](w, hero, V{0, 0.5}, screenUp, collide.Ride(lift))
		requireAt(t, V{-4, -8}, hero)
	}
}

// A hero walks into the end of a line that is level with the seam between its own parts, or with its inner corner.
func TestSlideStopsAtALineLevelWithItsOwnSeam(t *testing.T) {
	for _, line := range []shapes.Shape{shapes.Segment{B: V{40, 0}}, must(shapes.NewChain([]V{{0, 0}, {20, 0}, {40, 0}}))} {
		for shape, stop := range map[shapes.Shape]float64{
			box(10, 16): 5,
			must(shapes.NewCompound(part(box(10, 8), 0, -4), part(box(10, 8), 0, 4))):        5,
			must(shapes.NewPolygon([]V{{-5, -8}, {0, -8}, {0, 0}, {5, 0}, {5, 8}, {-5, 8}})): 10,
		} {
			w := level(t, false, part(box(200, 2), 0, 9), part(line, 10, 0))
			hero := add(w, &Hero{}, shape, 0, 0)
			r := collide.Slide[*Wall](w, hero, V{30, 1}, screenUp)
			require.True(t, r.Wall, "%T at a %T", shape, line)
			requireAt(t, V{stop, 0}, hero)
		}
	}
}
