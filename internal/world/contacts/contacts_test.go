package contacts

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/base/slots"
	"github.com/carom/carom/internal/geometry/geom"
)

// Two writers record a random half of some pairs in each round, and what they miss is closed.
func TestSetAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var l Set
	var writers [2]Writer
	ids := map[Pair]uint32{}
	for range 60 {
		writers[0].Start(&l)
		writers[1].Start(&l)
		missed, bodies := maps.Clone(ids), 2+rng.Uint32N(90)
		for k := range bodies * bodies {
			pair, w := Pair{A: k / bodies, B: k % bodies}, &writers[rng.IntN(2)]
			if pair.A == pair.B || rng.IntN(2) == 0 {
				continue
			}
			meeting := geom.Touch{Fraction: rng.Float64()}
			guess := w.Guess([]slots.Pair{{A: pair.A, B: pair.B}}, []uint32{0})[0]
			id, c := w.Record(guess, pair, &meeting)
			if known, ok := ids[pair]; ok {
				require.Equal(t, known, id)
				_, again := w.Record(None, pair, &geom.Touch{})
				require.Nil(t, again)
			}
			require.Equal(t, meeting.Fraction, c.Fraction)
			ids[pair] = id
			delete(missed, pair)
		}
		writers[0].Commit()
		writers[0].Join(&writers[1])
		require.Equal(t, slices.Sorted(maps.Values(missed)), slices.Collect(writers[0].Missed()))
		for pair, id := range missed {
			l.Close(id)
			delete(ids, pair)
			require.EqualValues(t, None, l.Find(pair.A, pair.B))
		}
		require.Equal(t, len(ids), l.Len())
		for pair, id := range ids {
			require.Equal(t, id, l.Find(pair.A, pair.B))
		}
	}
}

// Slots are small and regular, which is hard on a hash.
func TestRegularPairsSpreadEvenly(t *testing.T) {
	const count = 1 << 15 // as full as a table gets
	for name, pair := range map[string]func(i uint32) Pair{
		"one floor":    func(i uint32) Pair { return Pair{A: 0, B: i + 1} },
		"a chain":      func(i uint32) Pair { return Pair{A: i, B: i + 1} },
		"a pile":       func(i uint32) Pair { return Pair{A: i % 128, B: 128 + i/128} },
		"rows of 1024": func(i uint32) Pair { return Pair{A: i << 10, B: (i + 1) << 10} },
	} {
		var l Set
		var w Writer
		w.Start(&l)
		for i := range uint32(count) {
			w.Open(pair(i))
		}
		w.Commit()
		longest := 0
		for _, id := range l.byPair.first {
			for length := 1; id != None; id, length = l.byPair.next[id], length+1 {
				longest = max(longest, length)
			}
		}
		require.LessOrEqual(t, longest, 8, name)
	}
}
