package collide_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A score is an object and its fraction, depth or distance.
type score struct {
	name  string
	value float64
}

// slowScores tries every image of every rock with the public shape queries,
// and keeps each rock's lowest value.
func slowScores(s *scene, rocks []*rock, try func(shapes.Shape, shapes.Pose) (float64, bool)) (scores []score) {
	size, wraps := s.Size()
	laps := 0.0
	if wraps {
		laps = 3
	}
	for _, r := range rocks {
		best := math.Inf(1)
		for x := -laps; x <= laps; x++ {
			for y := -laps; y <= laps; y++ {
				pose := shapes.Pose{Pos: r.Pos().Add(vec{x * size.X(), y * size.Y()}), Angle: r.Angle()}
				if value, ok := try(r.Shape(), pose); ok {
					best = min(best, value)
				}
			}
		}
		if !math.IsInf(best, 1) {
			scores = append(scores, score{r.name, best})
		}
	}
	return scores
}

func byValue(scores []score) []score {
	slices.SortStableFunc(scores, func(a, b score) int { return cmp.Compare(a.value, b.value) })
	return scores
}

func firstScore(r *rock, value float64, ok bool) []score {
	if !ok {
		return nil
	}
	return []score{{r.name, value}}
}

func TestQueriesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(24) {
		g := &game{rng: rand.New(rand.NewPCG(seed, 9))}
		s := newScene(t, [][]collide.Option{nil, {collide.Wrap(32, 16)}}[seed%2]...)
		var rocks []*rock
		for i := range 60 {
			put[ship](s, "other", g.shape(), g.number(31), g.number(15))
			rocks = append(rocks, &put[ice](s, fmt.Sprint(i), g.shape(), g.number(31), g.number(15)).rock)
		}
		for round := range 25 {
			for range 1 << g.rng.IntN(6) {
				r := rocks[g.rng.IntN(len(rocks))]
				r.Move(vec{g.number(4) - 2, g.number(4) - 2})
				r.SetAngle(g.number(1))
			}
			if round%5 == 0 {
				s.step("")
				s.Remove(rocks[0])
				rocks = rocks[1:]
			}
			checkQueries(s, rocks, g.shape(), vec{g.number(31), g.number(15)}, vec{g.number(60) - 30, g.number(40) - 20})
		}
	}
}

func checkQueries(s *scene, rocks []*rock, probe shapes.Shape, from, delta vec) {
	t, w, pose := s.t, s.World, shapes.Pose{Pos: from}
	head := func(scores []score) []score { return append([]score(nil), byValue(scores)[:min(1, len(scores))]...) }
	var all, overlaps []score

	rays := slowScores(s, rocks, func(b shapes.Shape, pb shapes.Pose) (float64, bool) {
		hit, ok := shapes.Ray(b, pb, from, delta)
		return hit.Fraction, ok
	})
	for r, hit := range collide.RayAll[*rock](w, from, delta) {
		all = append(all, score{r.name, hit.Fraction})
	}
	require.Equal(t, byValue(rays), all)
	r, hit, ok := collide.Ray[*rock](w, from, delta)
	require.Equal(t, head(rays), firstScore(r, hit.Fraction, ok))

	r, hit, ok = collide.Cast[*rock](w, probe, pose, delta)
	require.Equal(t, head(slowScores(s, rocks, func(b shapes.Shape, pb shapes.Pose) (float64, bool) {
		hit, ok := shapes.Cast(probe, pose, delta, b, pb)
		return hit.Fraction, ok
	})), firstScore(r, hit.Fraction, ok))

	for r, m := range collide.Overlap[*rock](w, probe, pose) {
		overlaps = append(overlaps, score{r.name, -m.Depth})
	}
	require.Equal(t, slowScores(s, rocks, func(b shapes.Shape, pb shapes.Pose) (float64, bool) {
		m, ok := shapes.Contact(probe, pose, b, pb)
		return -m.Depth, ok
	}), overlaps)

	var inside []string
	for _, found := range slowScores(s, rocks, func(b shapes.Shape, pb shapes.Pose) (float64, bool) { return 0, shapes.Contains(b, pb, from) }) {
		inside = append(inside, found.name)
	}
	require.Equal(t, inside, names(collide.At[*rock](w, from)))

	for _, within := range []float64{0.5, math.Inf(1)} {
		require.Equal(t, head(slowScores(s, rocks, func(b shapes.Shape, pb shapes.Pose) (float64, bool) {
			d, _, _ := shapes.Distance(shapes.Circle{}, pose, b, pb)
			return d, d <= within
		})), firstScore(collide.Nearest[*rock](w, from, within)))
	}
}

func TestQueriesNestAndSkipTheRemoved(t *testing.T) {
	s := newScene(t)
	var rocks []*rock
	for i := range 3 {
		rocks = append(rocks, put[rock](s, fmt.Sprint(i), unit, 1.5*float64(i), 0))
	}
	var seen []string
	for r := range collide.RayAll[*rock](s.World, vec{-5, 0}, vec{20, 0}) {
		seen = append(seen, fmt.Sprint(r.name, names(collide.At[*rock](s.World, r.Pos().Add(vec{0.75, 0})))))
		s.Remove(rocks[1])
		put[rock](s, "late", unit, 9, 0)
	}
	assert.Equal(t, []string{"0[0 1]", "2[2]"}, seen)
}

func TestBadQueryFindsNothingAndIsReported(t *testing.T) {
	s := newScene(t, collide.Wrap(10, 10))
	put[rock](s, "r", unit, 0, 0)
	for want, query := range map[string]func() bool{
		"Ray found nothing: the position (NaN": func() bool { _, _, ok := collide.Ray[*rock](s.World, vec{math.NaN(), 0}, vec{}); return ok },
		"more than 1024 times":                 func() bool { _, _, ok := collide.Ray[*rock](s.World, vec{}, vec{1e30, 1}); return ok },
		"Cast found nothing":                   func() bool { _, _, ok := collide.Cast[*rock](s.World, nil, shapes.Pose{}, vec{}); return ok },
		"too large for a torus": func() bool {
			_, _, ok := collide.Cast[*rock](s.World, shapes.Circle{Radius: 1e9}, shapes.Pose{}, vec{})
			return ok
		},
		"within is -1": func() bool { _, _, ok := collide.Nearest[*rock](s.World, vec{}, -1); return ok },
	} {
		assert.False(t, query())
		assert.ErrorContains(t, s.Step(), want)
	}
	s.step("")
}
