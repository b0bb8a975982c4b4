package collide_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

var (
	ball  = shapes.Circle{Radius: 0.5}
	plank = shapes.Box{W: 1, H: 20}
)

// serve adds a swept ball, and moves it.
func serve(s *scene, name string, from, move vec) *bullet {
	b := put[bullet](s, name, ball, from[0], from[1])
	b.SetSwept(true)
	b.Move(move)
	return b
}

func assertAt(t *testing.T, want vec, o collide.Object) {
	t.Helper()
	got := collide.BodyOf(o).Pos()
	assert.InDeltaSlice(t, want[:], got[:], 1e-9)
}

// logThen returns a handler that logs as note does, and then acts.
func logThen(s *scene, label string, act func(*bullet, *collide.Contact)) func(*bullet, *wall, *collide.Contact) {
	return func(b *bullet, w *wall, c *collide.Contact) {
		note[*bullet, *wall](s, label)(b, w, c)
		act(b, c)
	}
}

func redirectTo(move vec) func(*bullet, *collide.Contact) {
	return func(b *bullet, c *collide.Contact) { c.Redirect(b, move) }
}

func idle(*bullet, *collide.Contact) {}

// onWalls gives bullets and walls a begin, a touch and an end, all of which log.
func onWalls(s *scene, begin, touch func(*bullet, *collide.Contact)) {
	collide.OnBegin(s, logThen(s, "begin", begin))
	collide.OnTouch(s, logThen(s, "touch", touch))
	collide.OnEnd(s, logThen(s, "end", redirectTo(vec{0, 99}))) // which must do nothing
}

func TestRedirectHitsWhatLiesOnTheNewLegInTimeOrder(t *testing.T) {
	s := newScene(t)
	var fractions []float64
	onWalls(s, func(b *bullet, c *collide.Contact) {
		c.Redirect(b, vec{-20, 0})
		assertAt(t, vec{-10, 0}, b)
	}, idle)
	collide.OnBegin(s, func(b *bullet, r *rock, c *collide.Contact) {
		note[*bullet, *rock](s, "takes")(b, r, c)
		fractions = append(fractions, c.Fraction)
	})
	put[wall](s, "w", plank, 6, 0)
	put[rock](s, "ahead", ball, 9, 0)
	put[rock](s, "behind", ball, -6, 0)
	put[rock](s, "twice", ball, 2, 0)
	put[rock](s, "aside", ball, 11, 50)
	serve(s, "b", vec{}, vec{20, 0})
	serve(s, "other", vec{0, 50}, vec{20, 0})
	s.step("takes b twice, begin b w, touch b w, end b w, takes b twice, takes other aside, takes b behind")
	assert.InDeltaSlice(t, []float64{0.05, 0.35, 0.5, 0.75}, fractions, 1e-12)
	s.step("")
}

func TestRedirectWorksInEachKindOfHandler(t *testing.T) {
	for name, register := range map[string]func(collide.Scope, func(*bullet, *wall, *collide.Contact)){
		"observer": func(s collide.Scope, fn func(*bullet, *wall, *collide.Contact)) { collide.Observe(s, fn) },
		"begin":    func(s collide.Scope, fn func(*bullet, *wall, *collide.Contact)) { collide.OnBegin(s, fn) },
		"touch":    func(s collide.Scope, fn func(*bullet, *wall, *collide.Contact)) { collide.OnTouch(s, fn) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			register(s, logThen(s, "hit", redirectTo(vec{-4, 8})))
			put[wall](s, "w", plank, 6, 0)
			b := serve(s, "b", vec{}, vec{20, 0})
			s.step("hit b w")
			assertAt(t, vec{2, 6}, b)
		})
	}
}

func TestLastRedirectOrRewindWins(t *testing.T) {
	rewind := func(_ *bullet, c *collide.Contact) { c.Rewind() }
	back, up := redirectTo(vec{-20, 0}), redirectTo(vec{-4, 8})
	for name, test := range map[string]struct {
		begin, touch func(*bullet, *collide.Contact)
		want         vec
		log          string
	}{
		"two redirects":    {back, up, vec{2, 6}, "begin b w, touch b w, end b w"},
		"redirect, rewind": {back, rewind, vec{5, 0}, "begin b w, touch b w"},
		"rewind, redirect": {rewind, up, vec{2, 6}, "begin b w, touch b w, end b w"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			onWalls(s, test.begin, test.touch)
			put[wall](s, "w", plank, 6, 0)
			put[wall](s, "never", plank, -6, 0)
			put[wall](s, "nor", plank, 9, 0)
			b := serve(s, "b", vec{}, vec{20, 0})
			s.step(test.log)
			assertAt(t, test.want, b)
		})
	}
}

func TestBodyThatStaysOnTheSurfaceKeepsItsMeeting(t *testing.T) {
	for _, move := range []vec{{}, {0, 4}} {
		s := newScene(t)
		onWalls(s, redirectTo(move), idle)
		put[wall](s, "w", plank, 6, 0)
		b := serve(s, "b", vec{}, vec{20, 0})
		s.step("begin b w, touch b w")
		assertAt(t, vec{5, 0.75 * move[1]}, b)
		s.step("touch b w")
		b.Move(vec{-1, 0})
		s.step("end b w")
	}

	s := newScene(t)
	onWalls(s, redirectTo(vec{0, 40}), idle)
	put[wall](s, "w", plank, 6, 0)
	serve(s, "b", vec{}, vec{20, 0})
	s.step("begin b w, touch b w, end b w") // it slid off the end
}

func TestRedirectIntoTheSolidPassesThroughInOneMeeting(t *testing.T) {
	s := newScene(t)
	onWalls(s, redirectTo(vec{10, 0}), idle)
	put[wall](s, "w", plank, 6, 0)
	b := serve(s, "b", vec{}, vec{20, 0})
	s.step("begin b w, touch b w, end b w")
	assertAt(t, vec{12.5, 0}, b)
}

func TestAnotherFaceOfTheSameShapeIsANewMeeting(t *testing.T) {
	corner := must(shapes.NewChain([]vec{{5.5, -10}, {5.5, 10.5}, {-10, 10.5}}))
	slide := func(b *bullet, c *collide.Contact) {
		if c.Normal[0] > 0 {
			c.Redirect(b, vec{0, 8})
		} else {
			c.Redirect(b, vec{})
		}
	}
	s := newScene(t)
	onWalls(s, slide, idle)
	put[wall](s, "w", corner, 0, 0)
	b := serve(s, "b", vec{0, 6}, vec{20, 0})
	s.step("begin b w, touch b w, end b w, begin b w, touch b w")
	assertAt(t, vec{5, 10}, b)

	// The same, when it reaches the other face only in a later step.
	b.SetPos(vec{})
	s.step("end b w")
	b.Move(vec{20, 0})
	s.step("begin b w, touch b w")
	b.Move(vec{0, 8})
	s.step("end b w, begin b w, touch b w")
	assertAt(t, vec{5, 10}, b)
}

func TestSolidsMetAtOneMomentEachBegin(t *testing.T) {
	s := newScene(t)
	onWalls(s, redirectTo(vec{-20, 0}), idle)
	put[wall](s, "upper", plank, 6, 10)
	put[wall](s, "lower", plank, 6, -10)
	b := serve(s, "b", vec{}, vec{20, 0})
	s.step("begin b upper, touch b upper, end b upper, begin b lower, touch b lower, end b lower")
	assertAt(t, vec{-10, 0}, b)
}

func TestTouchRunsOnceInAStepOfBounces(t *testing.T) {
	s := newScene(t)
	noteAll[*bullet, *rock](s)
	collide.OnBegin(s, func(b *bullet, _ *wall, c *collide.Contact) { c.Redirect(b, c.Normal.Mul(-50)) })
	put[rock](s, "water", shapes.Box{W: 40, H: 40}, 0, 0)
	put[wall](s, "right", plank, 6, 0)
	put[wall](s, "left", plank, -6, 0)
	b := serve(s, "b", vec{}, vec{50, 0})
	s.step("begin b water, touch b water")
	b.Move(vec{50, 0})
	s.step("touch b water")
}

func TestBodyStaysAtItsLastImpactAfter64Legs(t *testing.T) {
	s, bounces := newScene(t), 0
	collide.OnBegin(s, func(b *bullet, _ *wall, c *collide.Contact) {
		bounces++
		c.Redirect(b, c.Normal.Mul(-1e4))
	})
	put[wall](s, "right", plank, 6, 0)
	put[wall](s, "left", plank, -6, 0)
	b := serve(s, "b", vec{}, vec{1e4, 0})
	s.step("")
	assert.Equal(t, 64, bounces)
	assertAt(t, vec{-5, 0}, b)
}

func TestRedirectOfABodyAtRest(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(cue, struck *bullet, c *collide.Contact) { c.Redirect(struck, vec{0, 8}) })
	cue, struck := serve(s, "cue", vec{}, vec{4, 0}), serve(s, "struck", vec{2, 0}, vec{})
	s.step("")
	assertAt(t, vec{4, 0}, cue)
	assertAt(t, vec{2, 6}, struck)

	// At a fraction of 1 no time is left.
	s = newScene(t)
	collide.OnTouch(s, logThen(s, "touch", redirectTo(vec{-5, 0})))
	put[wall](s, "w", plank, 0.9, 0)
	b := serve(s, "b", vec{}, vec{})
	s.step("touch b w")
	s.step("touch b w")
	assertAt(t, vec{}, b)
}

func TestRedirectCarriesSweptChildren(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, logThen(s, "bounce", redirectTo(vec{-20, 0})))
	collide.OnBegin(s, note[*ship, *rock](s, "takes"))
	put[wall](s, "w", plank, 6, 0)
	put[rock](s, "ahead", ball, 9, 3)
	put[rock](s, "behind", ball, -6, 3)
	b, hand := serve(s, "b", vec{}, vec{}), put[ship](s, "hand", ball, 0, 0)
	hand.SetSwept(true)
	require.NoError(t, s.Attach(hand, b, shapes.Pose{Pos: vec{0, 3}}))
	b.Move(vec{20, 0})
	s.step("bounce b w, takes hand behind")
	assertAt(t, vec{-10, 3}, hand)
}

func TestBadRedirectIsAnErrorAndChangesNothing(t *testing.T) {
	for want, redirect := range map[string]func(*bullet, *wall, *collide.Contact){
		"NaN":            func(b *bullet, _ *wall, c *collide.Contact) { c.Redirect(b, vec{math.NaN(), 0}) },
		"round the toru": func(b *bullet, _ *wall, c *collide.Contact) { c.Redirect(b, vec{1e9, 0}) },
		"not swept":      func(_ *bullet, w *wall, c *collide.Contact) { c.Redirect(w, vec{1, 0}) },
		"not one of":     func(_ *bullet, _ *wall, c *collide.Contact) { c.Redirect(&bullet{}, vec{1, 0}) },
		"nil":            func(_ *bullet, _ *wall, c *collide.Contact) { c.Redirect(nil, vec{1, 0}) },
	} {
		s := newScene(t, collide.Wrap(100, 100))
		collide.OnBegin(s, redirect)
		w, b := put[wall](s, "w", plank, 6, 0), serve(s, "b", vec{}, vec{20, 0})
		err := s.Step()
		if err == nil {
			err = s.Step()
		}
		require.ErrorContains(t, err, "Redirect was ignored")
		require.ErrorContains(t, err, want)
		assertAt(t, vec{20, 0}, b)
		assertAt(t, vec{6, 0}, w)
	}
}

func TestRedirectDoesNothingInCollideOrToARemovedBody(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, logThen(s, "hit", func(b *bullet, c *collide.Contact) {
		if c.Fraction < 1 {
			s.Remove(b)
		}
		c.Redirect(b, vec{-20, 0})
	}))
	w, b := put[wall](s, "w", plank, 6, 0), serve(s, "b", vec{}, vec{6, 0})
	s.collide(b, w, true, "hit b w")
	s.step("hit b w")
	s.step("")
	assertAt(t, vec{6, 0}, b)
}

func TestPanicLosesNoLeg(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(b *bullet, _ *wall, c *collide.Contact) {
		c.Redirect(b, vec{-20, 0})
		panic("boom")
	})
	collide.OnBegin(s, note[*bullet, *rock](s, "takes"))
	put[wall](s, "w", plank, 6, 0)
	put[rock](s, "behind", ball, -6, 0)
	serve(s, "b", vec{}, vec{20, 0})
	assert.Panics(t, func() { _ = s.Step() })
	s.step("takes b behind")
}

func TestBouncesAndSwingsAllocateNothing(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(b *bullet, _ *wall, c *collide.Contact) { c.Redirect(b, c.Normal.Mul(-50)) })
	collide.OnBegin(s, func(*ship, *wall, *collide.Contact) {})
	for _, x := range []float64{-6, 6} {
		put[wall](s, "upper", plank, x, 10)
		put[wall](s, "lower", plank, x, -10)
	}
	b, hero, sword := serve(s, "b", vec{}, vec{}), put[rock](s, "hero", ball, 0, 5), put[ship](s, "sword", shapes.Box{W: 6, H: 0.2}, 0, 0)
	sword.SetSwept(true)
	require.NoError(t, s.Attach(sword, hero, shapes.Pose{Pos: vec{3, 0}}))
	frame := func() {
		b.Move(vec{50, 0})
		collide.Turn(hero, 2)
		_ = s.Step()
	}
	for range 20 {
		frame()
	}
	assert.Zero(t, testing.AllocsPerRun(20, frame))
}

func TestBodyMayChangeFurtherAfterItsRedirect(t *testing.T) {
	s := newScene(t)
	onWalls(s, func(b *bullet, c *collide.Contact) {
		c.Redirect(b, vec{-20, 0})
		b.SetAngle(math.Pi) // to face the new way
	}, idle)
	put[wall](s, "upper", plank, 6, 10)
	put[wall](s, "lower", plank, 6, -10)
	b := serve(s, "b", vec{}, vec{20, 0})
	s.step("begin b upper, touch b upper, end b upper, begin b lower, touch b lower, end b lower")
	assertAt(t, vec{-10, 0}, b)
}

func TestBallDigsItsWayThroughAGrid(t *testing.T) {
	s := newScene(t)
	bricks := must(shapes.NewGrid(9, 1, 1, 1, func(x, _ int) shapes.Shape {
		return []shapes.Shape{shapes.Box{W: 1, H: 1}, nil}[x/3%2]
	}))
	var dug []int
	var now float64
	velocity := vec{30, 0}
	collide.OnBegin(s, func(b *bullet, w *wall, c *collide.Contact) {
		velocity = velocity.Mul(-1)
		c.Redirect(b, velocity)
		bricks, dug, now = must(bricks.With(c.PartB, 0, nil)), append(dug, c.PartB), c.Fraction
		w.SetShape(bricks)
	})
	collide.OnTouch(s, func(_ *bullet, _ *wall, c *collide.Contact) { assert.InDelta(t, now, c.Fraction, 0) })
	put[wall](s, "w", bricks, 0, 0)
	b := serve(s, "b", vec{4.5, 0.5}, velocity)
	s.step("")
	assert.Equal(t, []int{6, 2, 7, 1, 8, 0}, dug)
	assertAt(t, vec{1.5 + 30 - (1 + 2 + 3 + 4 + 5 + 6), 0.5}, b)
}

func TestImpactThatAHandlerPutsOffWaitsForItsTurn(t *testing.T) {
	s := newScene(t)
	far := must(shapes.NewCompound(shapes.Part{Shape: plank, Pose: shapes.Pose{Pos: vec{10, 0}}}))
	both := must(shapes.NewCompound(shapes.Part{Shape: plank}, shapes.Part{Shape: far}))
	bricks := put[wall](s, "bricks", both, 6, 0)
	put[wall](s, "between", plank, 11, 0)
	collide.OnBegin(s, logThen(s, "bounce", func(b *bullet, c *collide.Contact) {
		c.Redirect(b, vec{-1, 0})
		bricks.SetShape(far)
	}))
	serve(s, "first", vec{0, 3}, vec{40, 0})
	serve(s, "second", vec{}, vec{20, 0})
	s.step("bounce first bricks, bounce second between")
}
