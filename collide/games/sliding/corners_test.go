package sliding

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
)

// These are the tight spots that random levels seldom lead into.

// room returns a closed room with the given rows on its floor.
func room(bottom ...string) level {
	l := level{"##########"}
	for len(l) < rows-1-len(bottom) {
		l = append(l, "#        #")
	}
	for _, row := range bottom {
		l = append(l, "#"+row+strings.Repeat(" ", cols-2-len(row))+"#")
	}
	return append(l, "##########")
}

func TestBodyWithNoWidthStaysInTheCornerThatItPushesInto(t *testing.T) {
	corners := []level{room("     A"), room("     7"), room("       g"), room("       /"), room("      # ", "     /"), room("      # ", "     r")}
	proptest.Check(t, 200, func(t *rapid.T) {
		l := corners[drawIndex(t, len(corners))]
		g := newGame(t, l, drawForm(t, allForms), drawView(t, false), drawBody(t, "point", "upright", "flatfish"))
		g.place(vec{3, 1.5})
		for range 8 {
			g.slide(vec{1.37, -1})
		}
		corner := g.pos
		for range 6 {
			r := g.slide(vec{drawNumber(t, 0.1, 4), drawNumber(t, -1, 0)})
			g.step()
			g.expectAt(corner, "it has got through")
			require.True(t, r.Floor && slices.Contains(g.touched, r.Ground), "it has lost the floor")
		}
	})
}

func TestPointDoesNotJumpThroughWhereTwoTilesMeet(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("  7", "   #", "", ""), drawForm(t, allForms), drawView(t, false), bodies["point"])
		g.place(vec{3.5, 3.25})
		for range 8 {
			g.slide(vec{0.64, 0.51})
		}
		g.expectAt(vec{4, 4}, "it has got through")
	})
}

func TestTallCapsuleWalksOverTheJointsOfItsCorridor(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := level{"##########", "##########", "##########", "##########", "#        #", "##########", "##########", "##########"}
		g := newGame(t, l, drawForm(t, allForms), drawView(t, rapid.Bool().Draw(t, "torus")), figure{[]vec{{0, 0.25}, {0, 1.05}}, 0.25})
		g.opts = nil
		x := 5 + rapid.SampledFrom([]float64{0, 0.002, -0.002, 1e-13}).Draw(t, "past the joint")
		g.place(vec{x, 3 - drawNumber(t, 0, 0.1)})
		g.slide(vec{-0.75, -0.5})
		require.InDelta(t, x-0.75, g.pos[0], eps)
	})
}

func TestBoxInAGapThatJustFitsStandsOnATip(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("  # #", "   /#"), drawForm(t, allForms), drawView(t, false), bodies["tile"])
		g.place(vec{4.5, 2.5})
		require.True(t, g.slide(vec{-1, -1}).Floor)
		g.expectAt(vec{4.5, 2}, "it is not on the tip")
	})
}

func TestRecoverySettlesATieUpward(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("  #", "", "", "", "", ""), drawForm(t, solidForms), drawView(t, false), bodies["diamond"])
		g.place(vec{3.25, 5.5})
		g.slide(vec{})
		g.expectAt(vec{2.85, 5.2}, "it took the other way of that length")
	})
}

func TestRecoveryFromAWallRidesUpAOneWayRamp(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("    #", "    #", "     r"), drawForm(t, solidForms), drawView(t, false), bodies["box"])
		g.place(vec{5.8, drawNumber(t, 1.55, 1.7)})
		require.False(t, g.slide(vec{}).Stuck)
		g.expectAt(vec{6.375, 1.75}, "it is not in the corner of the wall and the ramp")
	})
}

func TestCarryUpARampDoesNotLandOnAPlatformOverhead(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("==", "", "", `  \\`), drawForm(t, allForms), drawView(t, false), bodies["upright"])
		g.place(vec{6.25, 1})
		g.slide(vec{}, collide.Carry(g.delta(vec{-4.125, 0})))
		g.expectAt(vec{2.125, 1}, "a walker ends on the floor")
	})
}

func TestPointIsNotCarriedThroughWhereTwoTilesMeet(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room(`  \`, ` #\`), drawForm(t, allForms), drawView(t, false), bodies["point"])
		g.place(vec{3.875, 1.125})
		for range 6 {
			g.slide(vec{}, collide.Carry(g.delta(vec{-0.42, 0})))
		}
		g.expectAt(vec{3, 2}, "it has got through")
	})
}

func TestBodyWithNoWidthPassesACornerThatItOnlyGrazes(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, room("   #"), drawForm(t, allForms), drawView(t, false), drawBody(t, "point", "upright"))
		drawOptions(t)(g)
		move := rapid.SampledFrom([]vec{{2, 0}, {2, 0.5}, {2, 1}}).Draw(t, "move")
		g.place(vec{4, 2}.Sub(move.Mul(0.75)))
		require.False(t, g.slide(move, collide.Snap(0)).Wall)
		g.expectAt(vec{4, 2}.Add(move.Mul(0.25)), "the corner has turned it aside")
	})
}

func TestTipThatIsAHairDownASeamIsOnTheFloor(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		g := newGame(t, room("  gG"), drawForm(t, solidForms), drawView(t, false), bodies["diamond"])
		rounding := 0x1p-46 * (4 + g.origin.Len())
		g.place(vec{4, 1.5 - rounding*drawNumber(t, 0, 4)})
		require.Equal(t, "floor true, wall false, ceiling false, stuck false", state(g.slide(vec{0.25, -0.1})))
		g.expectAt(vec{4.25, 1.625}, "it has not walked on")
	})
}

func TestSharpTipComesOutOfASeamFromAnyDepth(t *testing.T) {
	proptest.Check(t, 500, func(t *rapid.T) {
		half := []float64{0.375, 0.1, 0.03, 0.003}[drawIndex(t, 4)]
		body := figure{points: []vec{{0, 0}, {half, 0.5}, {0, 1}, {-half, 0.5}}}
		floor := []struct {
			row           string
			height, slope float64
		}{{"  ##", 2, 0}, {"  gG", 1.5, 0.5}}[drawIndex(t, 2)]
		g := newGame(t, room(floor.row), drawForm(t, solidForms), drawView(t, false), body)
		rounding := 0x1p-46 * (4 + g.origin.Len())
		depth := min(0.2, math.Ldexp(rounding*drawNumber(t, 0.5, 1), drawIndex(t, 40)))
		g.place(vec{4, floor.height - depth})
		require.Equal(t, "floor true, wall false, ceiling false, stuck false", state(g.slide(vec{0.25, -0.1})))
		g.expectAt(vec{4.25, floor.height + 0.25*floor.slope}, "it has not walked on")
	})
}

func TestBallFallsStraightBetweenTipsThatItJustFits(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		l := room(`   \ g`, "", "", "")
		plain := newGame(t, l, "bodies", view{scale: 1}, bodies["circle"])
		other := newGame(t, l, drawForm(t, allForms), drawView(t, false), bodies["circle"])
		from := vec{5.5 + drawNumber(t, 0.01, 0.1), 4}
		for _, g := range []*game{plain, other} {
			g.place(from)
			g.slide(vec{0, -2})
			require.InDelta(t, 5.5, g.pos[0], eps)
		}
		other.expectAt(plain.pos, "it has left the path")
	})
}

func TestMoveThatEndsInACornerMeetsBothFaces(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("    #"), drawForm(t, allForms), drawView(t, false), bodies["tile"])
		g.place(vec{3, 3})
		require.Equal(t, "floor true, wall true, ceiling false, stuck false", state(g.slide(vec{1.5, -2})))
	})
}

func TestPointedFootRestsOnTheTipOfARamp(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, room("    /"), drawForm(t, allForms), drawView(t, false), bodies["diamond"])
		g.place(vec{5.875, 1.875})
		over := drawNumber(t, 0.05, 0.2)
		require.True(t, g.slide(vec{0.125 + over, -0.1}, collide.StepUp(0.3*g.scale)).Floor)
		g.expectAt(vec{6 + over, 2 - over*4/3}, "its side is not on the tip")
	})
}

func TestSegmentClimbsAPlatformThatItStoppedRightAt(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room(), drawForm(t, allForms), drawView(t, false), bodies["upright"])
		addMachine[ledge](g, rectangle(5, 1.125, 8, 1.25))
		rounding := 0x1p-46 * (5 + g.origin.Len())
		g.place(vec{5 - math.Ldexp(rounding, drawIndex(t, 8)), 1})
		g.slide(vec{0.5, -0.1}, collide.StepUp(0.3*g.scale))
		g.expectAt(vec{5.5, 1.25}, "it is not on the platform")
	})
}

// A platform bars the shortest way out of the ceiling. A longer one would end at a seam of the ceiling.
func TestSeamIsNoWayOut(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		l := room("  ##", "", " =", "", "")
		plain := newGame(t, l, "bodies", view{scale: 1}, bodies["box"])
		other := newGame(t, l, drawForm(t, solidForms), drawView(t, false), bodies["box"])
		plain.place(vec{3.28, 4.14})
		other.place(plain.pos)
		require.Equal(t, state(plain.slide(vec{})), state(other.slide(vec{})))
		other.expectAt(plain.pos, "it took another way out")
	})
}

func TestNudgeTriesEachFaceOfACorner(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("     ##G", ""), drawForm(t, allForms), drawView(t, false), bodies["box"])
		g.opts = nil
		g.place(vec{8.385, 2.88})
		g.slide(vec{-0.1875, -0.5}, collide.Nudge(0.25*g.scale))
		require.InDelta(t, 3, g.pos[1], eps, "it is still on the slope")
	})
}

func TestNudgeCostsAGlancingMoveNothing(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("    #", "", "", ""), drawForm(t, allForms), drawView(t, false), bodies["tile"])
		g.opts = nil
		g.place(vec{6.3, 3})
		g.slide(vec{0.1, 1e-4}, collide.Nudge(0.25*g.scale))
		g.expectAt(vec{6.6, 3.0001}, "it has lost some of its move")
	})
}

func TestPointIsNudgedRoundTheTipOfARampAndOntoIt(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("      g", ""), drawForm(t, allForms), drawView(t, false), bodies["point"])
		g.place(vec{7.1, 1.96})
		require.True(t, g.slide(vec{0.4, 0.16}, collide.Nudge(0.35*g.scale)).Floor)
		g.expectAt(vec{7.3, 2.15}, "it is not on the ramp")
	})
}

func TestRoundShoulderIsNudgedByLessThanCanBeSeen(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room(" #", "", "", "", "", ""), drawForm(t, allForms), drawView(t, false), bodies["rounded"])
		g.place(vec{3.375, 5.2499712})
		g.slide(vec{-1, 0.0625}, collide.Nudge(0.25*g.scale))
		g.expectAt(vec{3.375, 5.3124712}, "it has slid round the corner")
	})
}

func TestSecondNudgeDoesNotUndoTheFirst(t *testing.T) {
	proptest.Check(t, 50, func(t *rapid.T) {
		g := newGame(t, room("  7"), drawForm(t, allForms), drawView(t, false), bodies["point"])
		g.opts = nil
		g.place(vec{2.1, 2.2})
		g.slide(vec{1.5, -0.375}, collide.Nudge(0.25*g.scale))
		require.InDelta(t, 2, g.pos[1], eps, "it has gone back round the tip")
	})
}

func TestStepFindsTheGroundUnderTheVeryCornerOfAFoot(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		l := slices.Concat(emptyLevel[1:], level{"r#########"})
		g := newGame(t, l, drawForm(t, allForms), drawView(t, rapid.Bool().Draw(t, "torus")), bodies["box"])
		g.place(vec{1.625, 1})
		r := g.slide(vec{-1, -0.8})
		g.step()
		require.True(t, !r.Floor || slices.Contains(g.touched, r.Ground))
	})
}

func TestPressThatJustReachesTheFloorPushesNothingThrough(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		g := newGame(t, room(), drawForm(t, allForms), drawView(t, false), drawBody(t, "point", "flatfish"))
		g.place(vec{1.5, 1.25})
		press := addMachine[wall](g, rectangle(drawNumber(t, 0, 1), 2, 3, 4))
		for _, stroke := range []float64{0, 0, -1, 0, 0} {
			press.move(g, vec{0, stroke})
			g.slide(vec{-0.5, -0.5})
			g.endFrame()
			require.True(t, g.isClear(), "it is in the level")
		}
	})
}

func TestFlatSegmentStaysUnderAPinchInTheCeiling(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, room("   AAA", "", ""), drawForm(t, allForms), drawView(t, false), bodies["flatfish"])
		g.place(vec{4.75, 2.875})
		for x := range 3 {
			require.False(t, g.slide(vec{0.25, 0.25}).Stuck)
			g.expectAt(vec{5 + 0.25*float64(x), 3}, "it has left the ceiling")
		}
	})
}

func TestFootOnTheCornerOfAChainDoesNotStandInsideIt(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		g := newGame(t, room("A", "A", "", "", "", ""), drawForm(t, allForms), drawView(t, false), bodies["hull"])
		g.place(vec{2.592678341, 4.783255493})
		for range 3 {
			g.slide(vec{-0.5686211759058315, 0.23206088547969328}, collide.StepUp(0.3*g.scale))
		}
		require.False(t, g.slide(vec{-3.5, -1.8919502755247972}, collide.StepUp(0.3*g.scale)).Floor)
	})
}
