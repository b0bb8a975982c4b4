package broad

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

func TestDeferredItemsGetATreeOnlyWhenAskedFor(t *testing.T) {
	const bullets, targets = 0b01, 0b10
	x := &Index{Used: 2, Wants: [Groups]uint64{targets, bullets}}
	x.Reserve(1000)
	batch := x.Settle(nil)
	for id := range uint32(1000) {
		at := geom.Vec{X: float64(id)}
		batch.add(id, geom.Rect{Min: at, Max: at}, uint8(bit(id%100 == 0)))
	}
	x.Renew(nil)
	count := func(groups uint64) (n int) {
		x.Overlap(geom.Rect{Max: geom.Vec{X: 1000}}, groups, func(uint32) { n++ })
		return n
	}
	x.Update([]uint32{51}, func(uint32) (geom.Rect, uint8, bool) { return geom.Rect{}, 0, false })
	require.Equal(t, 10, count(targets))
	require.False(t, x.deferred.built.Load())

	var queries sync.WaitGroup
	for range 4 {
		queries.Go(func() { assert.Equal(t, 10, count(targets)) })
		queries.Go(func() { assert.Equal(t, 989, count(bullets)) })
	}
	queries.Wait()
	require.True(t, x.deferred.built.Load())
}

func TestNearAgreesWithItsTwinAndMissesNoPartner(t *testing.T) {
	rng, cleared := rand.New(rand.NewPCG(7, 7)), 0
	for range 500 {
		var o occupancy
		for range rng.IntN(20) {
			o.add(geom.Around(randomBox(rng, 40).Min).Grow(float64(rng.IntN(3))), 20)
		}
		if !o.mark(rng.IntN(5000), geom.Vec{X: 2 * rng.Float64(), Y: 2 * rng.Float64()}) {
			continue
		}
		var b Batch
		for range occupancyBlock {
			b.add(0, randomBox(rng, 60).Shift(geom.Vec{X: -10, Y: -10}), uint8(rng.IntN(Groups)))
		}
		deferrable := rng.Uint64() | rng.Uint64()
		near := o.near(b.Boxes, b.Groups, deferrable)
		require.Equal(t, nearGo(&o, b.Boxes, b.Groups, deferrable), near)
		for i, box := range b.Boxes {
			if near>>i&1 == 0 {
				cleared++
				require.NotZero(t, deferrable>>b.Groups[i]&1)
				require.False(t, slices.ContainsFunc(o.partners, box.Overlaps))
			}
		}
	}
	require.Greater(t, cleared, 5000)
}
