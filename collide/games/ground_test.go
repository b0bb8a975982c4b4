package games

import (
	"testing"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// Floor tells where a slide ended, and not what it met on the way.
func TestJumpThatGrazesARampHasNoFloor(t *testing.T) {
	w := level(t, false, shapes.Part{Shape: must(shapes.NewPolygon([]V{{-5, -1}, {2, -1}, {2, 2}, {0, 0}, {-5, 0}}))}) // a ramp, then a pit
	h := addHero(t, w, shapes.Circle{Radius: 0.5}, V{-1, 0.5})
	r := collide.Slide[*Wall](w, h, V{6, 0.5}, up)
	if _, gap, _ := collide.Nearest[*Wall](w, h.Pos(), 100); r.Floor && gap > 0.5+1e-6 {
		t.Errorf("Floor is true and Ground is set at %v, %.2f from any wall", h.Pos(), gap-0.5)
	}
}

func TestStepFindsTheFloorAtTheFootOfASlope(t *testing.T) {
	w := collide.NewWorld(collide.Wrap(40, 100))
	check(t, w.Add(&Wall{}, must(shapes.NewPolygon([]V{{0, 50}, {7, 52}, {8, 52.5}, {9, 51.5}, {10, 52.5}, {11, 53.5}, {12, 53}, {40, 50}, {40, 20}, {0, 20}})), V{}))
	h := addHero(t, w, must(shapes.NewHull([]V{{-.4, -.3}, {0, -.7}, {.4, -.3}, {.4, .5}, {-.4, .5}}, 0)), V{9.100000000000449, 52.300000000000445})
	touched := false
	collide.OnTouch(w, func(*Hero, *Wall, *collide.Contact) { touched = true })
	r := collide.Slide[*Wall](w, h, V{-0.1, -0.03125}, up)
	check(t, w.Step())
	if r.Floor && !touched {
		t.Errorf("Floor is true at %v, but Step ran no touch", h.Pos())
	}
}

func TestGroundIsUnderMostOfTheFoot(t *testing.T) {
	w := collide.NewWorld()
	put(w, &Wall{}, box(32, 16), V{-16, 8})
	lift := put(w, &Lift{}, box(32, 16), V{16, 8})
	h := put(w, &Hero{}, box(12, 22), V{5.9, -11}) // 11.9 of 12 px on the lift
	if r := collide.Slide[*Wall](w, h, V{0, .5}, screenUp); r.Ground != lift {
		t.Errorf("want the lift, got %T", r.Ground)
	}
}

func TestOneWayHoldsFeetThatAreSlightlyInIt(t *testing.T) {
	w := collide.NewWorld()
	put(w, &Ledge{}, box(100, 6), V{0, 3})
	h := put(w, &Hero{}, box(12, 22), V{0, -11 + 1e-6}) // as after a float32 save
	if !collide.Slide[*Wall](w, h, V{0, .5}, screenUp, collide.OneWay[*Ledge]()).Floor {
		t.Error("sunk 1e-6: want Floor, got falling")
	}
}

func TestStepUpClimbsAOneWayBridge(t *testing.T) {
	w := collide.NewWorld()
	put(w, &Wall{}, box(100, 16), V{0, 8})
	put(w, &Ledge{}, box(100, 6), V{100, 2}) // a bridge, 1 px above the bank
	h := put(w, &Hero{}, box(12, 22), V{0, -11})
	for range 50 {
		collide.Slide[*Wall](w, h, V{2, .5}, screenUp, collide.OneWay[*Ledge](), collide.StepUp(4))
	}
	if h.Pos()[1] > -11 {
		t.Errorf("want y=-12, on the bridge; got %v", h.Pos())
	}
}

func TestOneFrameDropsThroughOneWaySlopeTiles(t *testing.T) {
	w, tile := collide.NewWorld(), hull(V{0, 0}, V{16, 8}, V{16, 0})
	add(w, &Ledge{}, tile, -16, -8)
	add(w, &Ledge{}, tile, 0, 0)
	hero := add(w, &Hero{}, shapes.Box{W: 12, H: 16}, 0, 11) // standing on the slope, over the seam
	collide.Slide[*Wall](w, hero, gravity, up)               // the frame without OneWay
	for range 20 {
		if collide.Slide[*Wall](w, hero, V{0, -2}, up, oneWay).Floor {
			t.Fatalf("stands at %v, 3 below the slope, on the tip of the lower tile", hero.Pos())
		}
	}
}
