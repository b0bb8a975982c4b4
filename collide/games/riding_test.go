package games

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A liftGame has a hero who stands at the origin on a one-way lift.
type liftGame struct {
	*collide.World
	lift *Ledge
	hero *Hero
}

func newLiftGame(isSwept bool) *liftGame {
	w := collide.NewWorld()
	g := &liftGame{w, add(w, &Ledge{}, box(40, 4), 0, -10), add(w, &Hero{}, box(8, 16), 0, 0)}
	g.lift.SetSwept(isSwept)
	g.ride()
	return g
}

func (g *liftGame) ride(opts ...collide.SlideOption) collide.SlideResult {
	return collide.Slide[*Wall](g.World, g.hero, V{0, -2}, append(opts, up, oneWay, collide.Ride(g.lift))...)
}

func TestRideFollowsALiftHoweverItIsMoved(t *testing.T) {
	for _, isSwept := range []bool{false, true} {
		for _, before := range []int{0, 5, 12} { // of 12 substeps, how many come before the hero's slide
			t.Run(fmt.Sprint(isSwept, before), func(t *testing.T) {
				g := newLiftGame(isSwept)
				bystander := add(g.World, &Hero{}, box(1, 1), 500, 0)
				substeps := func(n int) {
					for range n {
						g.lift.Move(V{0.25, 0.125})
						collide.Slide[*Wall](g.World, bystander, V{1, 0})
					}
				}
				for range 20 {
					substeps(before)
					require.Same(t, g.lift, g.ride().Ground)
					requireAt(t, g.lift.Pos().Add(V{0, 10}), g.hero)
					substeps(12 - before)
					check(t, g.Step())
				}
			})
		}
	}
}

func TestRideFollowsNoTeleport(t *testing.T) {
	for name, c := range map[string]struct {
		jump func(*liftGame)
		want float64
	}{
		"none":               {func(*liftGame) {}, 3},
		"of the lift":        {func(g *liftGame) { g.lift.SetPos(V{5, -10}) }, 2},
		"of the lift, by 0":  {func(g *liftGame) { g.lift.SetPos(g.lift.Pos()) }, 2},
		"of the hero":        {func(g *liftGame) { g.hero.SetPos(V{-5, 0}) }, -3},
		"of the lift's turn": {func(g *liftGame) { collide.Turn(g.lift, 1); g.lift.SetAngle(0) }, 3},
		"of the lift's parent": {func(g *liftGame) {
			parent := add(g.World, &Zone{}, box(1, 1), 1, 0)
			check(t, g.Attach(g.lift, parent, shapes.Pose{Pos: V{0, -10}}))
			parent.Move(V{1, 0})
			parent.SetPos(V{7, 0})
		}, 2},
	} {
		for _, isSwept := range []bool{false, true} {
			g := newLiftGame(isSwept)
			g.lift.Move(V{1, 0})
			c.jump(g)
			g.lift.Move(V{2, 0})
			g.ride()
			require.InDelta(t, c.want, g.hero.Pos()[0], eps, "%s, swept: %v", name, isSwept)
		}
	}
}

func TestCarryReplacesTheRideOfAGroundThatIsNotSwept(t *testing.T) {
	for isSwept, want := range map[bool]float64{false: 3, true: 6} {
		g := newLiftGame(isSwept)
		g.lift.Move(V{3, 0})
		g.ride(collide.Carry(V{3, 0}))
		g.ride()
		requireAt(t, V{want, 0}, g.hero)
	}
}

func TestRideIsSavedAndChecksummed(t *testing.T) {
	g, stranger := newLiftGame(false), newLiftGame(false)
	g.lift.Move(V{3, 0})
	stranger.lift.SetPos(V{3, -10})
	require.NotEqual(t, g.Checksum(), stranger.Checksum())

	var saved collide.Snapshot
	check(t, g.Save(&saved))
	state, err := g.AppendState(nil)
	check(t, err)
	loaded := &liftGame{collide.NewWorld(), &Ledge{}, &Hero{}}
	check(t, loaded.LoadState(state, func(id collide.ID, _ string) (collide.Object, error) {
		return []collide.Object{loaded.lift, loaded.hero}[id-1], nil
	}))
	require.Equal(t, g.Checksum(), loaded.Checksum())
	g.Remove(g.lift)
	g.ride()
	check(t, g.Restore(&saved))
	for _, g := range []*liftGame{g, loaded} {
		g.ride()
		requireAt(t, V{3, 0}, g.hero)
	}
}

func TestEveryOneWayApplies(t *testing.T) {
	w := collide.NewWorld()
	ledge, lift := add(w, &Ledge{}, box(40, 2), 0, -10), add(w, &Lift{}, box(40, 2), 50, -10)
	for _, want := range []collide.Object{ledge, lift} {
		hero := add(w, &Hero{}, box(2, 2), collide.BodyOf(want).Pos()[0], 0)
		require.Same(t, want, collide.Slide[*Wall](w, hero, V{0, -20}, up, oneWay, collide.OneWay[*Lift]()).Ground)
	}
}

func TestOneWayHoldsAHeroKeptInFloat32(t *testing.T) {
	for _, y := range []float64{0.3, 5000, -300_000} {
		for i := range 50 {
			w, height := collide.NewWorld(), 12+float64(i)/5
			add(w, &Ledge{}, box(100, 8), 0, y-4)
			hero := add(w, &Hero{}, box(10, height), 0, y+height/2+1)
			for range 4 {
				hero.SetPos(V{0, float64(float32(hero.Pos()[1]))})
				require.True(t, collide.Slide[*Wall](w, hero, V{0, -2}, up, oneWay).Floor, "at %v, %v high", y, height)
			}
			hero.Move(V{0, -0.011 * height})
			require.False(t, collide.Slide[*Wall](w, hero, V{0, -2}, up, oneWay).Floor, "feet that are over 1% in drop through")
		}
	}
}

func TestRiderKeepsItsPlaceInAFastCageThatIsNotSwept(t *testing.T) {
	cage := must(shapes.NewChain([]V{{-6, -8}, {6, -8}, {6, 10}, {-6, 10}, {-6, -8}}))
	for _, move := range []V{{30, 0}, {-7, 25}, {3, -40}} {
		w := collide.NewWorld()
		lift, hero := put(w, &Lift{}, cage, V{}), put(w, &Hero{}, box(8, 16), V{})
		for range 4 {
			r := collide.Slide[*Wall](w, hero, gravity, up, collide.Ride(lift))
			require.True(t, r.Floor && !r.Stuck)
			requireAt(t, lift.Pos(), hero)
			lift.Move(move)
			check(t, w.Step())
		}
	}
}
