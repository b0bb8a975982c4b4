package games

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// An egg is an ellipse that is known only by its support function.
type egg struct{}

func (egg) Support(dir V) V {
	scaled := V{0.4 * dir[0], dir[1]}.Normalize()
	return V{0.4 * scaled[0], scaled[1]}
}

func (egg) Bounds(p shapes.Pose) shapes.AABB {
	return shapes.AABB{Min: p.Pos.Sub(V{1, 1}), Max: p.Pos.Add(V{1, 1})}
}

// oddHeroes reach 1 below their position, and 0.4 to each side.
var oddHeroes = map[string]shapes.Shape{
	"compound": must(shapes.NewCompound(part(box(0.8, 1), 0, 0.5), part(shapes.Circle{Radius: 0.4}, 0, -0.6))),
	"polygon":  must(shapes.NewPolygon([]V{{-0.4, -1}, {0, -0.5}, {0.4, -1}, {0.4, 1}, {-0.4, 1}})),
	"chain":    must(shapes.NewChain([]V{{-0.4, -1}, {0.4, -1}, {0.4, 1}, {-0.4, 1}, {-0.4, -1}})),
	"custom":   egg{},
}

func tileRoom(t *testing.T, compound bool) *collide.World {
	var parts []shapes.Part
	for i := range 12 {
		parts = append(parts, part(box(1, 1), float64(i)-0.5, -0.5), part(box(1, 1), 10.5, float64(i)+0.5))
	}
	return level(t, compound, parts...)
}

func TestAnyShapeWalksOverSeamsToAWall(t *testing.T) {
	for name, shape := range oddHeroes {
		t.Run(name, func(t *testing.T) {
			for _, compound := range []bool{false, true} {
				w := tileRoom(t, compound)
				hero := add(w, &Hero{}, shape, 1, 0.9) // a little way into the floor
				for i := range 50 {
					r := collide.Slide[*Wall](w, hero, V{0.2, -0.1}, up)
					requireAt(t, V{min(1.2+0.2*float64(i), 9.6), 1}, hero)
					require.True(t, r.Floor && !r.Stuck && must(w.Collide(hero, r.Ground)), "frame %d", i)
				}
			}
		})
	}
}

func TestAnyShapeIsPushedLiftedAndCrushed(t *testing.T) {
	for name, shape := range oddHeroes {
		t.Run(name, func(t *testing.T) {
			w := tileRoom(t, false)
			hero := add(w, &Hero{}, shape, 3, 1)
			piston, lift := add(w, swept(&Wall{}), box(0.1, 20), 0, 0), add(w, swept(&Ledge{}), box(20, 0.1), 0, -1.05)
			frame := func() collide.SlideResult {
				defer func() { check(t, w.Step()) }()
				return collide.Slide[*Wall](w, hero, gravity, up, oneWay)
			}
			piston.Move(V{5.05, 0})
			require.False(t, frame().Stuck)
			requireAt(t, V{5.5, 1}, hero)
			lift.Move(V{0, 4})
			require.Same(t, lift, frame().Ground)
			requireAt(t, V{5.5, 4}, hero)
			piston.Move(V{4.5, 0})
			require.True(t, frame().Stuck)
			requireAt(t, V{9.6, 4}, hero)
		})
	}
}

func TestHeroWalksRoundAPlanet(t *testing.T) {
	for _, shape := range []shapes.Shape{shapes.Circle{Radius: 1}, box(2, 2)} {
		w := level(t, false, part(shapes.Circle{Radius: 20}, 0, 0))
		hero := add(w, &Hero{}, shape, 0, 21)
		for range 300 {
			out := hero.Pos().Normalize()
			hero.SetAngle(math.Atan2(out[1], out[0]))
			require.True(t, collide.Slide[*Wall](w, hero, V{out[1], -out[0]}.Mul(0.5).Sub(out.Mul(0.1)), collide.Up(out)).Floor)
			require.InDelta(t, 21, hero.Pos().Len(), 0.02)
		}
		require.InDelta(t, 0, hero.Pos().Sub(V{math.Sin(150.0 / 21), math.Cos(150.0 / 21)}.Mul(21)).Len(), 0.1)
	}
}

func TestLiftOfThinTilesRaisesAHeroAsOne(t *testing.T) {
	w := collide.NewWorld()
	hero := add(w, &Hero{}, box(12, 12), 0, 7)
	for _, x := range []float64{-8, 8} {
		add(w, swept(&Lift{}), box(16, 1), x, -0.5).Move(V{0, 40})
	}
	r := collide.Slide[*Wall](w, hero, gravity, up)
	require.True(t, r.Floor && !r.Stuck)
	requireAt(t, V{0, 46}, hero)
}

func TestRiderStepsUpFromItsLift(t *testing.T) {
	w := level(t, false, part(box(40, 2), 30, 1))
	lift, hero := add(w, swept(&Lift{}), box(100, 2), 0, -1), add(w, &Hero{}, box(8, 8), 0, 4)
	lift.Move(V{8, 0})
	r := collide.Slide[*Wall](w, hero, gravity, up, collide.Ride(lift), collide.StepUp(3))
	require.True(t, r.Floor && !r.Wall)
	requireAt(t, V{8, 6}, hero)
}

func TestPressThatComesDownToTheFloorKeepsItsVictimThere(t *testing.T) {
	for _, isSwept := range []bool{false, true} {
		for _, floor := range []float64{2, 16} {
			w := level(t, false, part(box(400, floor), 0, -floor/2))
			hero, press := add(w, &Hero{}, box(16, 16), 0, 8), add(w, &Wall{}, box(96, 48), 0, 40)
			press.SetSwept(isSwept)
			for depth := 1; depth < 16 || isSwept && depth < 24; depth++ {
				press.Move(V{0, -1})
				require.True(t, collide.Slide[*Wall](w, hero, gravity, up).Stuck, "swept %t, depth %d", isSwept, depth)
				requireAt(t, V{0, 8}, hero)
				check(t, w.Step())
			}
		}
	}
}

func TestFastFallAndLongDashStopAtTheFirstSolid(t *testing.T) {
	w := tileRoom(t, false)
	hero := add(w, &Hero{}, box(1, 1), 3, 1e6)
	require.True(t, collide.Slide[*Wall](w, hero, V{0, -1e30}, up).Floor)
	requireAt(t, V{3, 0.5}, hero)
	require.True(t, collide.Slide[*Wall](w, hero, V{1e30, -1}, up).Wall)
	requireAt(t, V{9.5, 0.5}, hero)
}
