package collide_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

var blade = shapes.Capsule{B: vec{4, 0}, Radius: 0.1}

func polar(radius, angle float64) vec { return shapes.Pose{Angle: angle}.Apply(vec{radius, 0}) }

func draw(s *scene, shape shapes.Shape) *ship {
	sword := put[ship](s, "sword", shape, 0, 0)
	sword.SetSwept(true)
	return sword
}

func putRock(s *scene, name string, shape shapes.Shape, at vec) {
	put[rock](s, name, shape, at[0], at[1])
}

func TestSwordHitsAllThatItPassesInOrder(t *testing.T) {
	for _, shape := range []shapes.Shape{blade, shapes.Segment{B: vec{4, 0}}} {
		s := newScene(t)
		collide.OnBegin(s, note[*ship, *rock](s, "cuts"))
		putRock(s, "third", pellet, polar(1, 3))
		putRock(s, "second", shapes.Circle{}, polar(3.9, 2))
		putRock(s, "first", shapes.Segment{B: vec{0.1, 0.2}}, polar(3, 0.5))
		putRock(s, "too far", pellet, polar(4.24, 1))
		putRock(s, "behind", pellet, polar(3, -1))
		collide.Turn(draw(s, shape), math.Pi)
		s.step("cuts sword first, cuts sword second, cuts sword third")
	}
}

func TestTurnsAddUpAndSettersForgetThem(t *testing.T) {
	for name, test := range map[string]struct {
		act  func(*ship)
		want string
	}{
		"two turns":      {func(o *ship) { collide.Turn(o, 0.7); collide.Turn(o, 2.3) }, "cuts sword on the arc"},
		"there and back": {func(o *ship) { collide.Turn(o, 3); collide.Turn(o, -3) }, ""},
		"a whole turn":   {func(o *ship) { collide.Turn(o, -2*math.Pi) }, "cuts sword on the arc"},
		"SetAngle":       {func(o *ship) { collide.Turn(o, 2); o.Move(vec{0, -9}); o.SetAngle(3) }, "cuts sword on the way"},
		"SetPos":         {func(o *ship) { collide.Turn(o, 3); o.Move(vec{0, -9}); o.SetPos(vec{}) }, ""},
		"not swept":      {func(o *ship) { o.SetSwept(false); collide.Turn(o, 3) }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			collide.OnBegin(s, note[*ship, *rock](s, "cuts"))
			putRock(s, "on the arc", pellet, polar(3, 1.5))
			putRock(s, "on the way", pellet, vec{-2, -6})
			test.act(draw(s, blade))
			s.step(test.want)
		})
	}
}

func TestRewindAndRedirectRestoreTheAngleOfTheImpact(t *testing.T) {
	for _, redirect := range []bool{false, true} {
		s := newScene(t)
		collide.OnTouch(s, func(sword *ship, w *wall, c *collide.Contact) {
			note[*ship, *wall](s, "clang")(sword, w, c)
			if redirect {
				c.Redirect(sword, vec{})
			} else {
				c.Rewind()
			}
		})
		put[wall](s, "ceiling", shapes.Box{W: 20, H: 2}, 0, 3.1)
		put[wall](s, "farther", unit, -3, 0)
		sword := draw(s, blade)
		for range 3 {
			collide.Turn(sword, 3)
			s.step("clang sword ceiling")
			assert.InDelta(t, math.Pi/6, sword.Angle(), 1e-9)
			assertAt(t, vec{}, sword)
		}
		collide.Turn(sword, -1)
		s.step("")
		assert.InDelta(t, math.Pi/6-1, sword.Angle(), 1e-9)
	}
}

func TestBadTurnIsAnErrorAndChangesNothing(t *testing.T) {
	for want, turns := range map[string][]float64{
		"NaN": {1, math.NaN()}, "+Inf": {1, math.Inf(1)}, "1024 times": {1, 1e4}, "more than 1024": {1, 6433},
	} {
		s := newScene(t)
		sword := draw(s, blade)
		for _, turn := range turns {
			collide.Turn(sword, turn)
		}
		require.ErrorContains(t, s.Step(), want)
		assert.InDelta(t, 1, sword.Angle(), 0)
	}
}

// A swing is a blade on an arm, and a target, each of which may move and turn.
type swing struct {
	blade, target          shapes.Shape
	onArm                  bool
	grip                   shapes.Pose
	armMove, targetMove    vec
	armTurn, bladeTurn     float64
	targetAt, origin       vec
	targetTurn, bladeWidth float64
}

func drawSwing(t *rapid.T) swing {
	number := func(limit float64) float64 { return limit * float64(rapid.IntRange(-1000, 1000).Draw(t, "n")) / 1000 }
	maybe := func(limit float64) float64 { return number(limit) * float64(rapid.IntRange(0, 1).Draw(t, "on")) }
	forms := rapid.SampledFrom([]shapes.Shape{blade, shapes.Box{W: 5, H: 0.3}, wedge, hook, pellet, shapes.Segment{B: vec{3, 1}}})
	s := swing{
		blade: forms.Draw(t, "blade"), target: forms.Draw(t, "target"), onArm: rapid.Bool().Draw(t, "on an arm"),
		armMove: vec{maybe(9), maybe(9)}, armTurn: number(7), targetAt: vec{number(6), number(6)},
		targetMove: vec{maybe(9), 0}, targetTurn: maybe(3), origin: vec{maybe(500), 1},
	}
	if s.onArm {
		s.grip, s.bladeTurn = shapes.Pose{Pos: vec{number(3), number(1)}, Angle: number(3)}, maybe(3)
	}
	box := s.blade.Bounds(shapes.Pose{})
	s.bladeWidth = box.Max.Sub(box.Min).Len()
	return s
}

// at returns the poses of the blade and the target at a fraction of the step.
func (s *swing) at(f float64) (blade, target shapes.Pose) {
	arm := shapes.Pose{Pos: s.origin.Add(s.armMove.Mul(f)), Angle: s.armTurn * f}
	blade = shapes.Pose{Pos: arm.Apply(s.grip.Pos), Angle: arm.Angle + s.grip.Angle + s.bladeTurn*f}
	return blade, shapes.Pose{Pos: s.origin.Add(s.targetAt).Add(s.targetMove.Mul(f)), Angle: s.targetTurn * f}
}

// play returns the fractions at which one step has the two begin.
func (s *swing) play(t *rapid.T, opts ...collide.Option) (begins []float64) {
	w, arm, sword, target := collide.NewWorld(opts...), &wall{}, &ship{}, &rock{}
	collide.OnBegin(w, func(_ *ship, _ *rock, c *collide.Contact) { begins = append(begins, c.Fraction) })
	sword.SetSwept(true)
	target.SetSwept(true)
	require.NoError(t, w.Add(sword, s.blade, s.origin))
	require.NoError(t, w.Add(target, s.target, s.origin.Add(s.targetAt)))
	root := &sword.Body
	if s.onArm {
		require.NoError(t, w.Add(arm, unit, s.origin))
		require.NoError(t, w.Attach(sword, arm, s.grip))
		root = &arm.Body
		collide.Turn(sword, s.bladeTurn)
	}
	root.Move(s.armMove)
	collide.Turn(root, s.armTurn)
	target.Move(s.targetMove)
	collide.Turn(target, s.targetTurn)
	require.NoError(t, w.Step())
	return begins
}

func TestTurnAgreesWithManySmallSteps(t *testing.T) {
	const steps = 600
	met := 0
	proptest.Check(t, 200, func(t *rapid.T) {
		s := drawSwing(t)
		var opts []collide.Option
		if rapid.Bool().Draw(t, "on a torus") {
			opts = append(opts, collide.Wrap(64, 64))
		}
		begins := s.play(t, opts...)
		require.LessOrEqual(t, len(begins), 1)
		until := slices.Min(append(begins, 1))
		startsInside := false
		for i := 0; float64(i) <= until*steps; i++ {
			a, b := s.at(float64(i) / steps)
			m, _ := shapes.Contact(s.blade, a, s.target, b)
			// One that starts in a part may meet another first. One that only just touches, and leaves, is a tie.
			startsInside = startsInside || i == 0 && m.Depth > 1e-9
			if startsInside {
				require.NotEmpty(t, begins)
				break
			}
			require.LessOrEqual(t, m.Depth, s.bladeWidth/1000, "missed at step %d; met at %v", i, begins)
		}
		for _, fraction := range begins {
			a, b := s.at(fraction)
			gap, _, _ := shapes.Distance(s.blade, a, s.target, b)
			require.LessOrEqual(t, gap, s.bladeWidth/1000, "hit from afar at %v", fraction)
			met++
		}
	})
	assert.Greater(t, met, 20)
}
