package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// survey runs every kind of read from one spot, and describes what it found. The
// spot also chooses which comes first, and so finds the index out of date.
func survey(w *collide.World, spot int) string {
	from, delta := vec{float64(spot * 7 % 60), float64(spot * 11 % 60)}, vec{20, float64(spot%9) - 4}
	pose, odd := shapes.Pose{Pos: from}, collide.Where(func(r *rock) bool { return collide.IDOf(r)%2 == 1 })
	first := func(o named, detail any, ok bool) string {
		if !ok {
			return "nothing"
		}
		return fmt.Sprint(nameOf(o), detail)
	}
	reads := []func() string{
		func() string { return first(collide.Ray[named](w, from, delta, odd)) },
		func() string { return first(collide.Ray[*wall](w, from, delta, collide.SkipTouching())) },
		func() string { return first(collide.Cast[*rock](w, unit, pose, delta)) },
		func() string { return first(collide.Nearest[named](w, from, 30, collide.OnlyType(meta.For[bullet]()))) },
		func() string { return describe(collide.RayAll[named](w, from, delta)) },
		func() string { return describe(collide.Overlap[named](w, shapes.Box{W: 6, H: 4}, pose)) },
		func() string { return describe(collide.NearestAll[*bullet](w, from, 5)) },
		func() string { return fmt.Sprint(collide.Any[*ice](w, unit, pose), names(collide.At[named](w, from))) },
		func() string { return fmt.Sprint(len(names(collide.All[*ice](w))), w.Checksum()) },
		func() string { return fmt.Sprint(len(must(w.AppendState(nil)))) },
		func() string {
			o, ok := collide.Find[*rock](w, collide.ID(spot+2))
			if ok {
				o, ok = collide.HandleOf(o).Resolve(w)
			}
			return fmt.Sprint(ok && o.Pos().X() > 30)
		},
	}
	found := make([]string, len(reads))
	for i := range reads {
		found[(i+spot)%len(reads)] = reads[(i+spot)%len(reads)]()
	}
	return strings.Join(found, "\n")
}

func describe[T named, D any](seq func(func(T, D) bool)) (text string) {
	for o, detail := range seq {
		text += fmt.Sprint(nameOf(o), detail)
	}
	return text
}

// busyScene returns a world and a function that changes it. Its bullets are so
// many, and pair with so few, that a Step leaves them unsorted for the first query.
func busyScene(t *testing.T, opts []collide.Option) (*scene, func()) {
	s, rng := newScene(t, opts...), rand.New(rand.NewPCG(7, 8))
	collide.OnTouch(s, func(*bullet, *ice, *collide.Contact) {})
	place := func() float64 { return 60 * rng.Float64() }
	put[wall](s, "grid", must(shapes.NewGrid(60, 3, 1, 1, func(int, int) shapes.Shape { return shapes.Box{W: 1, H: 1} })), 0, 20)
	for i := range 20 {
		put[ice](s, fmt.Sprint("ice", i), unit, place(), place())
		put[wall](s, fmt.Sprint("tile", i), shapes.Box{W: 2, H: 2}, 41, 1+2*float64(i))
	}
	for i := range 400 {
		put[bullet](s, fmt.Sprint("bullet", i), shapes.Circle{Radius: 0.2}, place(), place())
	}
	return s, func() {
		for b := range collide.All[*bullet](s.World) {
			b.Move(vec{rng.Float64(), -rng.Float64()})
		}
		nearest, _, _ := collide.Nearest[*rock](s.World, vec{place(), place()}, math.Inf(1))
		s.Remove(nearest)
		put[rock](s, "new", shapes.Box{W: 3, H: 1}, place(), place()).SetAngle(rng.Float64())
		for r := range collide.All[*rock](s.World) {
			r.Move(vec{0.5, 0})
		}
	}
}

// Run it with -race.
func TestGoroutinesQueryAsOneDoes(t *testing.T) {
	for _, opts := range [][]collide.Option{nil, {collide.Wrap(60, 60)}} {
		shared, changeShared := busyScene(t, opts)
		alone, changeAlone := busyScene(t, opts)
		for round := range 6 {
			if round > 0 {
				changeShared()
				changeAlone()
			}
			if round%2 == 1 {
				shared.step("")
				alone.step("")
			}
			var found [22]string
			var all sync.WaitGroup
			for spot := range found {
				all.Go(func() { found[spot] = survey(shared.World, spot) })
			}
			all.Wait()
			for spot := range found {
				require.Equal(t, survey(alone.World, spot), found[spot], "round %d", round)
			}
		}
	}
}

func TestBadQueriesFromGoroutinesAreAllReported(t *testing.T) {
	s := newScene(t)
	put[rock](s, "r", unit, 0, 0)
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			_, _, ok := collide.Nearest[*rock](s.World, vec{}, float64(-1-i))
			assert.False(t, ok)
			assert.True(t, collide.Any[*rock](s.World, unit, shapes.Pose{}))
		})
	}
	all.Wait()
	err := s.Step()
	for i := range 8 {
		assert.ErrorContains(t, err, fmt.Sprint("within is ", -1-i))
	}
	s.step("")
}
