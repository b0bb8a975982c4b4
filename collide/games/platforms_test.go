package games

import (
	"testing"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func TestCrushedBodyStaysAboveTheFloor(t *testing.T) {
	w := collide.NewWorld()
	add(w, &Wall{}, shapes.Box{W: 200, H: 16}, 0, -8)
	hero := add(w, &Hero{}, shapes.Box{W: 16, H: 16}, 0, 8)
	press := add(w, &Wall{}, shapes.Box{W: 96, H: 48}, 0, 40) // on its head
	press.Move(V{0, -9})                                      // past its middle
	r := collide.Slide[*Wall](w, hero, gravity, up)
	if !r.Stuck || hero.Pos()[1] < 0 {
		t.Errorf("at %v, Stuck %v; want above the floor, and Stuck", hero.Pos(), r.Stuck)
	}
}

func TestThinSweptPistonPushesAHero(t *testing.T) {
	w := collide.NewWorld()
	put(w, &Wall{}, box(2000, 16), V{0, 8})
	p := put(w, swept(&Wall{}), box(4, 64), V{-30, -32})
	h := put(w, &Hero{}, box(12, 22), V{0, -11})
	for range 10 {
		p.Move(V{12, 0})
		collide.Slide[*Wall](w, h, V{0, .5}, screenUp)
		check(t, w.Step())
	}
	if h.Pos()[0] < p.Pos()[0] {
		t.Errorf("want the hero ahead of the piston at %v, got %v", p.Pos(), h.Pos())
	}
}

func TestRisingOneWayLiftCatchesABodyThatRisesSlower(t *testing.T) {
	w := collide.NewWorld()
	lift := add(w, &Ledge{}, shapes.Box{W: 64, H: 4}, 0, -2)
	lift.SetSwept(true)
	hero := add(w, &Hero{}, shapes.Box{W: 16, H: 16}, 0, 9) // feet 1 above it, near the top of a jump
	var r collide.SlideResult
	for _, rise := range []float64{0.5, 0, -0.5, -1} {
		lift.Move(V{0, 2})
		r = collide.Slide[*Wall](w, hero, V{0, rise}, up, oneWay)
		check(t, w.Step())
	}
	if feet := hero.Pos()[1] - 8; !r.Floor || !near(feet, 8) {
		t.Errorf("feet at %v, Floor %v; want on the lift, at 8", feet, r.Floor)
	}
}

func TestRiderStaysOnAFastThinLift(t *testing.T) {
	w := collide.NewWorld()
	lift := add(w, &Wall{}, shapes.Box{W: 64, H: 2}, 0, -1)
	hero := add(w, &Hero{}, shapes.Box{W: 8, H: 8}, 0, 4)
	move := V{0, 6} // past the middle of the hero
	lift.Move(move)
	r := collide.Slide[*Wall](w, hero, gravity, up, collide.Carry(move))
	if !r.Floor || !near(hero.Pos()[1], 10) {
		t.Errorf("at %v, Floor %v; want on the lift, at y 10", hero.Pos(), r.Floor)
	}
}

func TestCarriedBodyMeetsAWallAsAWalkerDoes(t *testing.T) {
	carry := func(wall shapes.Shape) (*Hero, collide.SlideResult) {
		w := collide.NewWorld()
		lift := add(w, &Wall{}, shapes.Box{W: 64, H: 4}, 0, -2)
		add(w, &Wall{}, wall, 0, 0)
		hero := add(w, &Hero{}, shapes.Box{W: 16, H: 16}, 0, 8)
		move := V{3, 0}
		lift.Move(move)
		return hero, collide.Slide[*Wall](w, hero, gravity, up, collide.Carry(move))
	}
	t.Run("reports it", func(t *testing.T) {
		if hero, r := carry(hull(V{9, 0}, V{9, 32}, V{25, 32}, V{25, 0})); !r.Wall {
			t.Errorf("stopped at %v, but Wall is false", hero.Pos())
		}
	})
	t.Run("does not climb a steep one", func(t *testing.T) {
		if hero, r := carry(hull(V{9, 0}, V{25, 32}, V{25, 0})); !r.Floor || !near(hero.Pos()[1], 8) {
			t.Errorf("at %v, Floor %v; want on the floor at [1 8]", hero.Pos(), r.Floor)
		}
	})
}

func TestLandingOnARisingSlopeDoesNotShiftSideways(t *testing.T) {
	w := collide.NewWorld()
	lift := add(w, &Wall{}, hull(V{-32, -16}, V{32, 16}, V{32, -16}), 0, 0)
	hero := add(w, &Hero{}, shapes.Box{W: 16, H: 16}, 0, 12.5) // in the air, 0.5 above it
	lift.Move(V{0, 3})
	collide.Slide[*Wall](w, hero, gravity, up)
	if hero.Pos().Sub(V{0, 15}).Len() > eps {
		t.Errorf("at %v, want [0 15]", hero.Pos())
	}
}

func TestTiltingOneWayKeepsItsRider(t *testing.T) {
	w := collide.NewWorld()
	l := put(w, swept(&Ledge{}), box(100, 6), V{0, 3})
	h := put(w, &Hero{}, box(12, 22), V{-30, -11})
	check(t, w.Step())
	before := l.Pose()
	l.SetAngle(0.0075)
	foot := V{-30, 0}
	carry := l.Pose().Apply(foot.Sub(before.Pos)).Sub(foot)
	if r := collide.Slide[*Wall](w, h, V{0, .5}, screenUp, collide.OneWay[*Ledge](), collide.Carry(carry)); !r.Floor {
		t.Errorf("tilt of 0.4 degrees, swept and carried: want Floor, got falling at %v", h.Pos())
	}
}
