package sliding

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
)

var emptyLevel = level(slices.Repeat([]string{"          "}, rows))

// A machine is a swept lift or press.
type machine struct {
	collide.Object
	figure // where it is now
}

func addMachine[T any, P object[T]](g *game, f figure) *machine {
	middle := f.points[0].Add(f.points[2]).Mul(0.5)
	o := add[T, P](g, g.shape(f, middle.Mul(-1)), middle)
	collide.BodyOf(o).SetSwept(true)
	g.t.Logf("machine %T: %v", o, f.points)
	return &machine{o, f}
}

func (m *machine) move(g *game, delta vec) {
	g.t.Logf("machine moves by %v", delta)
	collide.BodyOf(m.Object).Move(g.delta(delta))
	m.figure = m.at(delta)
}

func (g *game) endFrame() {
	if rapid.Bool().Draw(g.t, "EndFrame") {
		require.NoError(g.t, g.EndFrame())
	} else {
		g.step()
	}
}

var thicknesses = rapid.SampledFrom([]float64{0.5, 0.001, 0.125})

func TestSweptSolidPushesTheWayItTravels(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, emptyLevel, "bodies", drawView(t, false), drawBody(t))
		g.place(vec{})
		thickness, way := thicknesses.Draw(t, "thickness"), rapid.SampledFrom([]vec{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}).Draw(t, "way")
		aside := vec{math.Abs(way[1]), math.Abs(way[0])}
		half := aside.Mul(500).Add(vec{1, 1}.Sub(aside).Mul(thickness / 2))
		room := drawNumber(t, 0, 2) + 0.001
		back := g.body.reach(way.Mul(-1)) + room + thickness/2
		press := addMachine[wall](g, rectangle(-half[0], -half[1], half[0], half[1]).at(way.Mul(-back)))
		slant := drawNumber(t, -1, 1)
		for range 3 {
			advance := drawNumber(t, 0, 1) * rapid.SampledFrom([]float64{1, 0.125, 30}).Draw(t, "speed")
			press.move(g, way.Add(aside.Mul(slant)).Mul(advance))
			push := way.Add(aside.Mul(slant))
			if way[1] > 0 {
				push = way // a floor
			}
			want := g.pos.Add(push.Mul(max(0, advance-room)))
			room = max(0, room-advance)
			for range 2 { // the second slide is not pushed again
				require.False(t, g.slide(vec{}).Stuck)
				g.expectAt(want, "it was not pushed until clear")
			}
			g.endFrame()
		}
	})
}

func TestMotionBeforeATeleportDoesNotPush(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, emptyLevel, "bodies", drawView(t, rapid.Bool().Draw(t, "torus")), drawBody(t))
		press := addMachine[wall](g, rectangle(1, 1, 1+thicknesses.Draw(t, "thickness"), 7))
		press.move(g, vec{drawNumber(t, 5, 7), 0})
		at := vec{drawNumber(t, 2.5, 5), 3}
		g.place(at)
		if rapid.Bool().Draw(t, "add again") {
			g.Remove(g.hero)
			require.NoError(t, g.Add(g.hero, g.hero.Shape(), g.hero.Pos()))
		}
		require.False(t, g.slide(vec{}).Stuck)
		g.expectAt(at, "it was pushed")
	})
}

func TestPressNeverPushesABodyIntoTheLevel(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := drawGame(t, anyTile, allForms)
		drawOptions(t)(g)
		g.placeClear()
		size := vec{drawNumber(t, 0.125, 3), drawNumber(t, 0.125, 3)}
		press := addMachine[wall](g, rectangle(0, 0, size[0], size[1]).at(drawPlace(t)))
		if gap(g.body.at(g.pos), g.near([]figure{press.figure})[0]) < 0.01 {
			t.Skip("it starts in the press")
		}
		for _, move := range drawMoves(t) {
			aim := g.pos.Sub(g.near([]figure{press.figure})[0].points[0].Add(size.Mul(0.5)))
			stroke := rapid.SampledFrom([]vec{{aim[0], 0}, {0, aim[1]}, aim}).Draw(t, "stroke")
			press.move(g, stroke.Mul(drawNumber(t, 0, 1)))
			r := g.slide(move)
			g.endFrame()
			require.True(t, g.isClear(), "it is in the level")
			if r.Stuck {
				return
			}
			require.True(t, isClear(g.body.at(g.pos), g.near([]figure{press.figure})), "it is in the press, and not Stuck")
		}
	})
}

func TestCrushedBodyIsStuckOnTheFloor(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, drawLevel(t, " ", true), drawForm(t, allForms), drawView(t, false), drawBody(t, withArea...))
		at := vec{drawNumber(t, 3, 7), 1}
		g.place(at)
		height := g.body.reach(vec{0, 1})
		press := addMachine[wall](g, rectangle(0, 3, 10, 3+thicknesses.Draw(t, "thickness")))
		for stride := drawNumber(t, 0.125, 3); press.points[0][1] > 1.01; {
			press.move(g, vec{0, -min(stride, press.points[0][1]-1)})
			r := g.slide(vec{0, -0.1})
			g.endFrame()
			g.expectAt(at, "it has moved")
			require.Equal(t, press.points[0][1] < 1+height-eps, r.Stuck)
		}
	})
}

func TestOneWayPlatformGoesByRelativeMotion(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, emptyLevel, "bodies", drawView(t, false), drawBody(t))
		lift := addMachine[ledge](g, rectangle(-50, -thicknesses.Draw(t, "thickness"), 50, 0))
		g.place(vec{0, drawNumber(t, 0, 1)})
		for range 6 {
			rise, move := drawNumber(t, -1, 2), vec{drawNumber(t, -1, 1), drawNumber(t, -2, 1)}
			lift.move(g, vec{drawNumber(t, -1, 1), rise})
			top, want := lift.reach(vec{0, 1}), g.pos.Add(move)
			r := g.slide(move, collide.Snap(0))
			g.endFrame()
			require.True(t, r.Floor || want[1] > top-eps, "it has no floor")
			g.expectAt(vec{want[0], max(want[1], top)}, "the platform catches feet that it passes, and no others")
		}
	})
}

func TestOneWayPlatformHoldsAndLetsGo(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := slices.Clone(emptyLevel)
		l[3] = "=========="
		g := newGame(t, l, drawForm(t, solidForms), drawView(t, false), drawBody(t, withArea...))
		height, x := g.body.reach(vec{0, 1}), drawNumber(t, 3, 7)
		g.place(vec{x, 5 - drawNumber(t, 0, 1)*height/100_000})
		require.True(t, g.slide(vec{0, -0.01}).Floor)
		g.expectAt(vec{x, 5}, "it is not on top")

		// Gravity of 20 heights a second each second, at 240 frames a second.
		gravity, run := 20*height/(240*240), drawNumber(t, -1, 1)/16
		// Far from the origin, so short a drop is a float32 rounding, which the platform holds.
		rounding := min(0x1p-23*g.origin.Len(), height/100)
		collide.Slide[*wall](g.World, g.hero, g.delta(vec{run, -gravity - rounding}), g.opts[0])
		for frame := 2.0; frame < 30; frame++ {
			require.False(t, g.slide(vec{run, -gravity * frame}).Floor)
		}
	})
}

func TestStepUpClimbsAtAnySpeed(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := slices.Clone(emptyLevel)
		l[7] = "##########"
		g := newGame(t, l, drawForm(t, allForms), drawView(t, false), drawBody(t))
		height := drawNumber(t, 0.03, 0.5)
		if step := rectangle(5, 1+height-thicknesses.Draw(t, "thickness"), 10, 1+height); rapid.Bool().Draw(t, "one-way") && g.body.reach(vec{0, 1}) > 0 {
			addMachine[ledge](g, step)
		} else {
			addMachine[wall](g, rectangle(5, 1, 10, 1+height))
		}
		speed := rapid.SampledFrom([]float64{0.125, 0.01, 0.7, 1.5}).Draw(t, "speed")
		gravity := rapid.SampledFrom([]float64{0.01, 0, 0.5}).Draw(t, "gravity")
		stepUp := collide.StepUp(rapid.SampledFrom([]float64{0.5, height}).Draw(t, "StepUp") * g.scale)
		g.place(vec{4.25, 1})
		for x := 4.25; x < 5.75; {
			x += speed
			require.True(t, g.slide(vec{speed, -gravity}, stepUp).Floor)
			require.InDelta(t, x, g.pos[0], eps, "it has lost speed")
		}
		require.InDelta(t, 1+height, g.pos[1], eps)
	})
}

func TestCarriedBodyMeetsTheWorldAsAWalkerDoes(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l, f, v, body := drawLevel(t, anyTile, true), drawForm(t, allForms), drawView(t, false), drawBody(t)
		walker, rider := newGame(t, l, f, v, body), newGame(t, l, f, v, body)
		stepUp := collide.StepUp(rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "StepUp") * v.scale)
		walker.placeClear()
		if !walker.slide(vec{0, -9}).Floor {
			t.Skip("it has not landed")
		}
		// The ground is a belt: it carries, and stays where it is.
		rider.place(walker.pos)
		for _, move := range drawComparableMoves(t, body) {
			want := walker.slide(vec{move[0], 0}, stepUp)
			if walker.isInPlatform() {
				return
			}
			got := rider.slide(vec{}, stepUp, collide.Carry(v.delta(vec{move[0], 0})))
			rider.expectAt(walker.pos, "the carry ended elsewhere")
			walker.expectState(want, got)
			if !want.Floor {
				return
			}
		}
	})
}

// A level that moves as one, with its rider, plays as one that stands still.
func TestOwnGroundNeverBlocksTheCarry(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		torus := rapid.Bool().Draw(t, "torus")
		l, f, v, body := drawLevel(t, anyTile, !torus), drawForm(t, allForms), drawView(t, torus), drawBody(t)
		still, moving := newGame(t, l, f, v, body), newGame(t, l, f, v, body)
		still.placeClear()
		moving.place(still.pos)
		ride, shift := rapid.Bool().Draw(t, "Ride"), vec{}
		for _, o := range moving.terrain {
			collide.BodyOf(o).SetSwept(true)
		}
		for _, move := range drawComparableMoves(t, body) {
			if still.isInPlatform() {
				return
			}
			carry := vec{drawNumber(t, -2, 2), drawNumber(t, -2, 2)}
			t.Logf("the level moves by %v", carry)
			for _, o := range moving.terrain {
				collide.BodyOf(o).Move(v.delta(carry))
			}
			shift = shift.Add(carry)
			option := collide.Carry(v.delta(carry))
			if ride {
				option = collide.Ride(moving.terrain[0])
			}
			want, got := still.slide(move, collide.Snap(0)), moving.slide(move, collide.Snap(0), option)
			moving.endFrame()
			moving.expectAt(still.pos.Add(shift), "it has not kept its place in the level")
			still.expectState(want, got)
		}
	})
}

func TestRiderKeepsItsPlaceOnALift(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, emptyLevel, "bodies", drawView(t, rapid.Bool().Draw(t, "torus")), drawBody(t))
		deck := rectangle(2, 2-thicknesses.Draw(t, "thickness"), 8, 2)
		deck.points[2][1] += drawNumber(t, 0, 2)
		lift := rapid.SampledFrom([]func(*game, figure) *machine{addMachine[wall], addMachine[ledge]}).Draw(t, "kind")(g, deck)
		isSwept := rapid.Bool().Draw(t, "swept")
		collide.BodyOf(lift.Object).SetSwept(isSwept)
		g.place(vec{drawNumber(t, 2.01, 7.99), 5})
		r := g.slide(vec{0, -4})
		for range 8 {
			if !r.Floor {
				t.Skip("it has missed the lift")
			}
			carry := vec{drawNumber(t, -1, 1), drawNumber(t, -1, 1)}.Mul(rapid.SampledFrom([]float64{1, 0.01, 6}).Draw(t, "speed"))
			lift.move(g, carry)
			want, option := g.pos.Add(carry), collide.Carry(g.delta(carry))
			if isSwept && rapid.Bool().Draw(t, "Ride") {
				option = collide.Ride(r.Ground)
			}
			r = g.slide(vec{0, -0.1}, option)
			g.step()
			require.Equal(t, "floor true, wall false, ceiling false, stuck false", state(r))
			require.True(t, slices.Contains(g.touched, r.Ground), "the step did not find the lift")
			g.expectAt(want, "it has slipped")
		}
	})
}

func TestRiderStaysOnASeesaw(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, emptyLevel, "bodies", drawView(t, false), drawBody(t))
		kind := rapid.SampledFrom([]func(*game, figure) *machine{addMachine[wall], addMachine[ledge]}).Draw(t, "kind")
		plank := kind(g, rectangle(-9, -thicknesses.Draw(t, "thickness"), 9, 0))
		g.place(vec{drawNumber(t, -3, 3), 0})
		ground, tilt := plank.Object, 0.0
		if rapid.Bool().Draw(t, "walks by itself") {
			ground = nil
		}
		for range 8 {
			turn := drawNumber(t, -1, 1) * rapid.SampledFrom([]float64{0.01, 0.2}).Draw(t, "speed")
			turn = max(-0.6, min(0.6, tilt+turn)) - tilt
			tilt += turn
			t.Logf("the plank moves by %v radians", turn)
			collide.Turn(plank.Object, turn)
			x := g.pos[0]
			r := g.slide(vec{0, -2}, collide.Ride(ground))
			g.endFrame()
			require.Equal(t, "floor true, wall false, ceiling false, stuck false", state(r))
			require.InDelta(t, -math.Sin(tilt), g.unturn(r.GroundNormal)[0], eps)
			if ground == nil {
				require.InDelta(t, x, g.pos[0], eps, "a floor never pushes sideways")
			}
		}
	})
}

func TestTurningBarSweepsABodyAlong(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, emptyLevel, "bodies", drawView(t, false), drawBody(t))
		g.opts = nil
		half := thicknesses.Draw(t, "thickness") / 2
		bar, angle := addMachine[wall](g, rectangle(-50, -half, 50, half)), 0.0
		g.place(vec{drawNumber(t, 2, 5), drawNumber(t, 0.5, 2)})
		for range 4 {
			turn := drawNumber(t, 0, 1) * rapid.SampledFrom([]float64{0.1, 1, 3}).Draw(t, "speed")
			angle += turn
			t.Logf("the bar moves by %v radians", turn)
			collide.Turn(bar.Object, turn)
			r := g.slide(vec{})
			g.endFrame()
			back := vec{math.Sin(angle), -math.Cos(angle)}
			room := -g.body.at(g.pos).reach(back) - half
			require.False(t, r.Stuck)
			require.Greater(t, room, -eps, "the bar has passed it")
			require.True(t, room < eps || g.undelta(r.Moved).Len() < eps, "it was pushed too far")
		}
	})
}

// A ramp that is driven under a body lifts it, however it is built.
func TestMovingRampPushesStraightUp(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := level{"          ", "          ", "          ", "          ", "       /##", "      /###", "    gG####", "  gG######"}
		g := newGame(t, l, drawForm(t, allForms), drawView(t, false), drawBody(t))
		for _, o := range g.terrain {
			collide.BodyOf(o).SetSwept(true)
		}
		g.place(vec{1, 0.25})
		for shift := 0.0; shift < 6; {
			stride := drawNumber(t, 0.125, 2)
			shift += stride
			t.Logf("the ramp moves by %v", -stride)
			for _, o := range g.terrain {
				collide.BodyOf(o).Move(g.delta(vec{-stride, 0}))
			}
			require.False(t, g.slide(vec{}).Stuck)
			g.endFrame()
			rest := firstTime(4, func(y float64) bool { return clearance(g.body.at(vec{1 + shift, 0.25 + y}), g.solids) > eps/100 })
			g.expectAt(vec{1, 0.25 + rest}, "it is not on the ramp")
		}
	})
}
