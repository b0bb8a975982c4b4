package radix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

type table [][3]float64

func (t table) Key(id uint32, level int) float64 { return t[id][level] }

func TestSortAgreesWithComparisonSort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	draws := []func() float64{
		rng.Float64,
		func() float64 { return 0 },
		func() float64 { return float64(rng.IntN(5) - 2) },
		func() float64 { return math.Ldexp(1, rng.IntN(1200)-1070) },
		func() float64 { return 1 + float64(rng.IntN(50))*0x1p-52 },
	}
	var sorter Sorter
	for range 300 {
		keys := make(table, rng.IntN(1<<rng.IntN(12)))
		items := make([]Item, len(keys))
		first, second := draws[rng.IntN(len(draws))], draws[rng.IntN(len(draws))]
		for i, unique := range rng.Perm(len(keys)) {
			keys[i] = [3]float64{first(), second(), float64(unique)}
			items[i] = Item{Key: keys[i][0], ID: uint32(i)}
		}
		sorter.Sort(items, keys, 0, 3)

		got := make(table, len(keys))
		for i, item := range items {
			got[i] = keys[item.ID]
		}
		slices.SortFunc(keys, func(a, b [3]float64) int { return slices.Compare(a[:], b[:]) })
		require.True(t, slices.Equal(keys, got))
	}
}
