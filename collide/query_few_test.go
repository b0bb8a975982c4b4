package collide_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

// A query for very few bodies does without the index. Walls that are out of reach
// make it use the index, and must change no answer.
func TestFarBodiesChangeNoAnswer(t *testing.T) {
	solids := []shapes.Shape{
		shapes.Box{W: 2, H: 2}, shapes.Box{W: 8, H: 1},
		must(shapes.NewGrid(3, 3, 1, 1, func(x, y int) shapes.Shape {
			return []shapes.Shape{nil, shapes.Box{W: 1, H: 1}}[min(1, x*y)]
		})),
		unit, shapes.Segment{A: vec{-2, 0}, B: vec{2, 0}},
	}
	proptest.Check(t, 200, func(r *rapid.T) {
		// On halves, most rays meet a corner or a seam. On the other pitch few do.
		pitch, number := rapid.SampledFrom([]float64{0.5, 0.4321}).Draw(r, "pitch"), rapid.IntRange(-8, 8)
		point := func() vec { return vec{float64(number.Draw(r, "x")), float64(number.Draw(r, "y"))}.Mul(pitch) }
		few, many := newYard(t, 0), newYard(t, 20)
		for range 12 {
			turn := yardTurn{
				wall: rapid.IntRange(0, len(few.walls)-1).Draw(r, "wall"), change: rapid.IntRange(0, 7).Draw(r, "change"),
				shape: rapid.SampledFrom(solids).Draw(r, "shape"), to: point(), from: point(), delta: point().Mul(2),
			}
			require.Equal(r, many.play(turn), few.play(turn))
		}
	})
}

func TestRayHitsTheOlderOfTwoAtOnePlace(t *testing.T) {
	s, box := newScene(t), shapes.Box{W: 2, H: 2}
	put[rock](s, "far", box, 100, 100)
	put[ice](s, "older", box, 5, 0)
	put[rock](s, "newer", box, 5, 0)
	first, _, ok := collide.Ray[*rock](s.World, vec{0, 0.1}, vec{10, 0.2})
	require.True(t, ok)
	require.Equal(t, "older", first.name)
}

// A yard has a hero, and up to four walls within its reach.
type yard struct {
	*scene
	hero  *ship
	walls [4]*wall
}

// A yardTurn changes one wall, and then asks about a way.
type yardTurn struct {
	wall, change    int
	shape           shapes.Shape
	to, from, delta vec
}

func newYard(t *testing.T, farWalls int) *yard {
	y := &yard{scene: newScene(t)}
	y.hero = put[ship](y.scene, "hero", shapes.Box{W: 1, H: 1}, 0, 0)
	for i := range farWalls {
		put[wall](y.scene, "far", unit, 1000, float64(3*i))
	}
	return y
}

func (y *yard) change(turn yardTurn) {
	switch w := y.walls[turn.wall]; {
	case w == nil:
		y.walls[turn.wall] = put[wall](y.scene, fmt.Sprint(turn.wall), turn.shape, turn.to[0], turn.to[1])
	case turn.change == 0:
		y.Remove(w)
		y.walls[turn.wall] = nil
	case turn.change == 1:
		w.SetFilter(collide.Filter{Disabled: !w.Filter().Disabled})
	case turn.change == 2:
		w.SetFilter(collide.Filter{Layers: 1})
	case turn.change == 3:
		require.NoError(y.t, y.Step())
	case turn.change == 4:
		w.SetPos(turn.to)
	default:
		w.SetSwept(true)
		w.Move(turn.to.Sub(w.Pos()))
	}
}

func (y *yard) play(turn yardTurn) (answers []string) {
	y.change(turn)
	note := func(values ...any) { answers = append(answers, fmt.Sprintln(values...)) }
	for _, opts := range [][]collide.QueryOption{nil, {collide.SkipTouching()}, {collide.ExcludeLayers(1)}} {
		if w, hit, ok := collide.Ray[*wall](y.World, turn.from, turn.delta, opts...); ok {
			note("first", w.name, hit)
		}
		for w, hit := range collide.RayAll[*wall](y.World, turn.from, turn.delta, opts...) {
			note("ray", w.name, hit)
		}
		for w, manifold := range collide.Overlap[*wall](y.World, unit, shapes.Pose{Pos: turn.from}, opts...) {
			note("overlap", w.name, manifold)
		}
		for w := range collide.At[*wall](y.World, turn.from, opts...) {
			note("at", w.name)
		}
	}
	r := collide.Slide[*wall](y.World, y.hero, turn.from.Sub(y.hero.Pos()), collide.Up(vec{0, 1}))
	note("slide", r.Moved, r.Floor, r.Wall, r.Ceiling, r.Stuck)
	for w, hit := range r.Hits() {
		note("slide", nameOf(w), hit)
	}
	return answers
}
