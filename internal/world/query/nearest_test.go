package query_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/world/query"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

type neighbour struct {
	slot     uint32
	distance float64
}

// nearestAll reads objects from the nearest, for as long as more returns true.
func nearestAll(s *scene, point vec, within float64, opts []query.Option, more func(n neighbour) bool) []neighbour {
	return ask(s, func(q *query.Query) (list []neighbour) {
		q.AimNear(point, within)
		q.NearestAll(opts, func(slot uint32, distance float64) bool {
			list = append(list, neighbour{slot, distance})
			return more(neighbour{slot, distance})
		})
		return list
	})
}

// It also holds the fast paths for boxes and circles to the bits of shapes.Distance.
func TestNearestAllSortsAsBruteForceDoes(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(0, 15), rapid.Map(rapid.IntRange(0, 30), func(i int) float64 { return float64(i) / 2 }))
	proptest.Check(t, 100, func(t *rapid.T) {
		draw := func() float64 { return number.Draw(t, "number") }
		torus := rapid.SampledFrom([]vec{{}, {X: 16, Y: 16}}).Draw(t, "torus")
		s, point := newScene(torus), vec{X: draw(), Y: draw()}
		within := rapid.SampledFrom([]float64{0, 3, math.Inf(1)}).Draw(t, "within")
		var want []neighbour
		for i := range rapid.IntRange(0, 80).Draw(t, "count") {
			shape := []shapes.Shape{shapes.Box{W: draw() / 2, H: draw() / 4}, shapes.Circle{Radius: draw() / 4}, hull(vec{X: 1}, vec{Y: 1}, vec{})}[i%3]
			at, angle := vec{X: draw(), Y: draw()}, float64(i%2)*draw()
			b := s.add(shape, at)
			b.SetAngle(angle)
			least := math.Inf(1)
			for image := range 9 {
				shifted := at.Add(vec{X: float64(image%3-1) * torus.X, Y: float64(image/3-1) * torus.Y})
				d, _, _ := shapes.Distance(shapes.Circle{}, shapes.Pose{Pos: point.Array()}, shape, shapes.Pose{Pos: shifted.Array(), Angle: angle})
				least = min(least, d)
			}
			if least <= within {
				want = append(want, neighbour{b.Slot(), least})
			}
		}
		slices.SortStableFunc(want, func(a, b neighbour) int { return cmp.Compare(a.distance, b.distance) })
		require.Equal(t, want, nearestAll(s, point, within, nil, func(neighbour) bool { return true }))
	})
}

func newField(side int) *scene {
	s := newScene(vec{})
	for i := range side * side {
		s.add(shapes.Circle{Radius: 0.3}, vec{X: float64(i % side), Y: float64(i / side)})
	}
	return s
}

func TestSearchesLookAtLittleMoreThanIsRead(t *testing.T) {
	s, looks := newField(100), 0
	counting := []query.Option{{Where: query.Where(func(*solid) bool {
		looks++
		return true
	})}}
	for _, read := range []int{1, 10, 100} {
		left := read
		looks = 0
		nearestAll(s, vec{X: 40.2, Y: 61.1}, math.Inf(1), counting, func(neighbour) bool {
			left--
			return left > 0
		})
		assert.LessOrEqual(t, looks, 8*read)
	}
	looks = 0
	assert.True(t, ask(s, func(q *query.Query) bool {
		return q.AimShape(shapes.Box{W: 1000, H: 1000}, space.Pose{}, vec{}) && q.Any(counting)
	}))
	assert.Equal(t, 1, looks)
}

func TestNearestAllOutlivesChangesInItsLoop(t *testing.T) {
	s, seen := newField(20), map[uint32]int{}
	const removed = 399
	nearestAll(s, vec{}, math.Inf(1), nil, func(n neighbour) bool {
		seen[n.slot]++
		b := s.store.Intact(n.slot)
		b.GoTo(b.At().Pos.Add(vec{X: 5, Y: 5}), store.Teleport) // knocked back, in among those to come
		s.add(shapes.Circle{}, vec{X: 30})
		if len(seen) == 390 {
			s.store.Remove(s.store.Intact(removed))
		}
		return true
	})
	assert.Len(t, seen, removed)
	for slot := range uint32(removed) {
		assert.Equal(t, 1, seen[slot])
	}
}
