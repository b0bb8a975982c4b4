package slots

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTableAgreesWithLists(t *testing.T) {
	var table Table
	var live, stale []Ref
	var expired, free []uint32
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		switch op := random.IntN(20); {
		case op < 10:
			want := uint32(table.Len())
			if len(free) > 0 {
				slices.Sort(free)
				want, free = free[0], free[1:]
			}
			ref := table.Take()
			require.Equal(t, want, ref.Index)
			require.Equal(t, ref, table.Ref(ref.Index))
			live = append(live, ref)
		case op < 19 && len(live) > 0:
			i := random.IntN(len(live))
			table.Expire(live[i].Index)
			stale, expired = append(stale, live[i]), append(expired, live[i].Index)
			live = slices.Delete(live, i, i+1)
		default:
			for _, index := range expired {
				table.Recycle(index)
			}
			free, expired = append(free, expired...), nil
		}
		require.False(t, slices.ContainsFunc(stale, table.Live))
		require.False(t, slices.ContainsFunc(live, func(r Ref) bool { return !table.Live(r) }))
		require.False(t, table.Live(Ref{}))
		require.False(t, table.Live(Ref{uint32(table.Len()), 1}))
	}
}

func TestSlotRetiresBeforeItsGenerationWraps(t *testing.T) {
	var table Table
	table.Take()
	table.gens[0] = retired - 3 // two tenancies from the end
	refs := []Ref{{}, {0, 1}, table.Ref(0)}
	for _, want := range []uint32{0, 1, 1} {
		last := refs[len(refs)-1]
		table.Expire(last.Index)
		table.Recycle(last.Index)
		next := table.Take()
		assert.Equal(t, want, next.Index)
		assert.False(t, slices.ContainsFunc(refs, table.Live))
		refs = append(refs, next)
	}
}

func TestSetAgreesWithBooleans(t *testing.T) {
	const size = 3*4096 + 100
	random := rand.New(rand.NewPCG(1, 2))
	var set Set
	var members [size + 1]bool
	for range 400 {
		// Stretches of all lengths leave both empty words and full ones.
		start, add := random.Uint32N(size), random.IntN(3) == 0
		end := min(start+random.Uint32N(2<<random.IntN(14)), size)
		for i := start; i < end; i++ {
			members[i] = add
			if add {
				set.Add(i)
			} else {
				set.Remove(i)
			}
		}
		for _, from := range []uint32{0, start, end, start &^ 63, random.Uint32N(size), size} {
			next, ok := set.Next(from)
			want := slices.Index(members[from:], true)
			require.Equal(t, want >= 0, ok)
			if ok {
				require.Equal(t, from+uint32(want), next)
			}
			limit := from + random.Uint32N(5000)
			require.Equal(t, min(from+uint32(slices.Index(members[from:], false)), limit), set.Gap(from, limit))
		}
	}
}
