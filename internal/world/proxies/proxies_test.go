package proxies_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/broad"
	"github.com/carom/carom/internal/world/rig"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

const allGroups = math.MaxUint64

var (
	disc = shapes.Circle{Radius: 0.5}
	beam = shapes.Capsule{B: mgl64.Vec2{30, 0}, Radius: 0.1}
)

// renew runs the index's part of a step, and shows look the new proxies while the paths still stand.
func renew(r *rig.Rig, look func(*broad.Batch)) error {
	return r.Step(func() {
		batch, _ := r.Index.Renew(r.Store.BeginExamination(), nil, &r.Faults)
		r.Index.EndWalk()
		look(batch)
	})
}

// at returns the slots whose proxies hold a point.
func at(r *rig.Rig, p geom.Vec) (slots []uint32) {
	r.Index.Along(geom.Around(p), geom.Vec{}, allGroups, func(slot uint32) { slots = append(slots, slot) })
	return slots
}

func between(rng *rand.Rand, low, high float64) geom.Vec {
	return geom.Vec{X: low + rng.Float64()*(high-low), Y: low + rng.Float64()*(high-low)}
}

func TestQuickProxiesAreThoseOfBox(t *testing.T) {
	for _, torus := range []space.Torus{{}, {Size: geom.Vec{X: 100, Y: 80}}} {
		r, rng := rig.New(t, torus), rand.New(rand.NewPCG(1, 1))
		var bodies []*store.Body
		for i := range 1500 {
			shape := shapes.Shape(disc)
			if i > 700 { // the first are a row of plain circles
				shape = []shapes.Shape{disc, shapes.Circle{}, beam, shapes.Box{W: 2, H: 1}}[rng.IntN(4)]
			}
			b := r.AddBall(shape, between(rng, 0, 80))
			b.SetSwept(i > 700 && rng.IntN(2) == 0)
			bodies = append(bodies, b)
		}
		for range 4 {
			for _, b := range bodies {
				b.GoTo(b.At().Pos.Add(between(rng, -5, 5)), store.Travel)
				b.SetAngle(rng.Float64())
			}
			require.NoError(t, renew(r, func(batch *broad.Batch) {
				require.Len(t, batch.IDs, len(bodies))
				for i, slot := range batch.IDs {
					got, want := batch.Boxes[i], r.Index.Box(r.Store.Intact(slot))
					require.Less(t, got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len(), 1e-8, "slot %d", slot)
				}
			}))
		}
	}
}

func TestAQueryFindsABodyWhereItNowIs(t *testing.T) {
	r := rig.New(t, space.Torus{Size: geom.Vec{X: 100, Y: 100}})
	b := r.AddBall(disc, geom.Vec{X: 5, Y: 5})
	require.Equal(t, []uint32{b.Slot()}, at(r, geom.Vec{X: 5, Y: 5}), "before any step")

	b.GoTo(geom.Vec{X: 99.9, Y: 50}, store.Teleport)
	require.Empty(t, at(r, geom.Vec{X: 5, Y: 5}))
	require.Equal(t, []uint32{b.Slot()}, at(r, geom.Vec{X: 0.2, Y: 50}), "across the seam")
	require.NoError(t, renew(r, func(batch *broad.Batch) {
		require.Equal(t, []uint32{b.Slot()}, batch.IDs, "the query hides no change from the step")
	}))
	require.NoError(t, renew(r, func(batch *broad.Batch) { require.Empty(t, batch.IDs) }))
}

func TestWhatCannotTouchLeavesTheIndex(t *testing.T) {
	r := rig.New(t, space.Torus{})
	var bodies [4]*store.Body
	for i := range bodies {
		bodies[i] = r.AddBall(disc, geom.Vec{})
	}
	faulty, disabled, removed, overwritten := bodies[0], bodies[1], bodies[2], bodies[3]
	require.NoError(t, renew(r, func(*broad.Batch) {}))

	faulty.SetAngle(math.NaN())
	disabled.SetFilter(store.Filter{}, true)
	r.Store.Remove(removed)
	*overwritten = store.Body{}
	err := renew(r, func(*broad.Batch) {})
	require.ErrorContains(t, err, "SetAngle was ignored")
	require.ErrorContains(t, err, "overwritten")
	require.Equal(t, []uint32{faulty.Slot()}, at(r, geom.Vec{}))
}

func TestAStripHoldsABeamAlongItsWholePath(t *testing.T) {
	rng, strips := rand.New(rand.NewPCG(2, 2)), 0
	for range 300 {
		r := rig.New(t, space.Torus{})
		start, angle := between(rng, -50, 50), 7*rng.Float64()
		move, turn := between(rng, -1, 1), float64(rng.IntN(3)-1)*rng.Float64()/10
		b := r.AddBall(beam, start)
		b.SetAngle(angle)
		b.SetSwept(true)
		b.GoTo(start.Add(move), store.Travel)
		b.Turn(turn)
		strip, ok := r.Index.Strip(b.Slot(), r.Index.Box(b), &space.Path{})
		if !ok {
			continue
		}
		strips++
		for _, share := range []float64{0, 0.3, 0.7, 1} {
			base := start.AddScaled(move, share)
			tip := base.AddScaled(geom.Vec{X: math.Cos(angle + share*turn), Y: math.Sin(angle + share*turn)}, beam.B[0])
			for _, end := range []geom.Vec{base, tip} {
				require.LessOrEqual(t, strip.Low, strip.Axis.Dot(end)-beam.Radius)
				require.GreaterOrEqual(t, strip.High, strip.Axis.Dot(end)+beam.Radius)
			}
		}
	}
	require.Greater(t, strips, 150)
}
