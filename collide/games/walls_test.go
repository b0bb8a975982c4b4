package games

import (
	"testing"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A hero that overlaps one part of a shape still meets its other parts.
func TestSqueezedHeroStopsAtTheEndWall(t *testing.T) {
	for _, kind := range []string{"separate", "compound", "chain"} {
		for _, excess := range []float64{1e-11, 1e-7, 0.01} { // 1e-7 is the rounding of a float32
			// A corridor 1 high, closed at x = 10.
			parts := []shapes.Part{part(shapes.Box{W: 60, H: 2}, 0, -1.5), part(shapes.Box{W: 60, H: 2}, 0, 1.5), part(shapes.Box{W: 2, H: 1}, 11, 0)}
			if kind == "chain" {
				parts = []shapes.Part{{Shape: must(shapes.NewChain([]V{{-30, -0.5}, {10, -0.5}, {10, 0.5}, {-30, 0.5}}))}}
			}
			w := level(t, kind == "compound", parts...)
			h := addHero(t, w, shapes.Box{W: 1, H: 1 + excess}, V{7, 0})
			r := collide.Slide[*Wall](w, h, V{8, 0})
			if h.Pos()[0] > 9.5+1e-6 {
				t.Errorf("%s, too tall by %g: at %v, Wall %v, Stuck %v; want to stop at x = 9.5", kind, excess, h.Pos(), r.Wall, r.Stuck)
			}
		}
	}
}

func TestSlideDownARampRestsInTheCorner(t *testing.T) {
	s := 0.1
	room := must(shapes.NewChain([]V{{0, 0}, {14 * s, 0}, {14 * s, 14 * s}, {0, 14 * s}, {0, 0}}))
	ramp := must(shapes.NewHull([]V{{-s / 2, -s / 2}, {s / 2, -s / 2}, {-s / 2, s / 2}}, 0))
	for _, compound := range []bool{false, true} {
		w := level(t, compound, part(room, 0, 0), part(ramp, 12.5*s, 1.5*s), part(shapes.Box{W: s, H: s}, 13.5*s, 0.5*s))
		h := addHero(t, w, shapes.Box{W: s, H: s}, V{1.342043259864393, 0.15795674013560662})
		for frame := range 2 {
			r := collide.Slide[*Wall](w, h, V{-0.06846553123122812, -0.1105087910956212})
			if p := h.Pos(); p[1] < 0.15-1e-9 || p[0] > 1.35+1e-9 {
				t.Errorf("compound %v, frame %d: at %v, Stuck %v; want to rest at (1.35, 0.15)", compound, frame, p, r.Stuck)
			}
		}
	}
}

func TestHeroWithNoWidthStandsOnASeam(t *testing.T) {
	for _, compound := range []bool{false, true} {
		for _, s := range []shapes.Shape{shapes.Circle{}, shapes.Segment{B: V{0, 8}}} {
			w := level(t, compound, part(shapes.Box{W: 16, H: 16}, 8, -8), part(shapes.Box{W: 16, H: 16}, 24, -8))
			h := addHero(t, w, s, V{10, 0})
			for range 3 { // it walks to the seam
				collide.Slide[*Wall](w, h, V{2, -1}, up)
			}
			for range 30 { // and stands there
				collide.Slide[*Wall](w, h, V{0, -1}, up)
			}
			if h.Pos()[1] < -1e-6 {
				t.Errorf("compound %v, %T: at %v, under the floor", compound, s, h.Pos())
			}
		}
	}
}

// A box that is pushed against the tips of two ramps either falls or has a floor.
func TestBoxDoesNotClingToRampTips(t *testing.T) {
	for _, compound := range []bool{false, true} {
		w := level(t, compound,
			shapes.Part{Shape: must(shapes.NewHull([]V{{48, 128}, {64, 128}, {64, 144}}, 0))},
			shapes.Part{Shape: must(shapes.NewHull([]V{{48, 144}, {64, 160}, {48, 160}}, 0))},
			part(shapes.Box{W: 16, H: 16}, 88, 136))
		h := addHero(t, w, shapes.Box{W: 16, H: 16}, V{72, 152})
		var r collide.SlideResult
		for range 60 {
			r = collide.Slide[*Wall](w, h, V{-2, -1}, up)
		}
		if h.Pos() == (V{72, 152}) && !r.Floor {
			t.Errorf("compound %v: not moved in 60 frames, with Floor %v, Wall %v, Ceiling %v, Stuck %v", compound, r.Floor, r.Wall, r.Ceiling, r.Stuck)
		}
	}
}
