package slots

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRestoreRevivesSavedReferencesAndIssuesNoneTwice(t *testing.T) {
	type moment struct {
		tenancies []Tenancy
		live      map[Ref]bool
	}
	var table Table
	moments, issued, rng := []moment{{}}, map[Ref]bool{}, rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		switch n, index := rng.IntN(8), rng.Uint32N(6); {
		case n < 3:
			ref := table.Take()
			require.False(t, issued[ref])
			issued[ref] = true
		case n < 6 && table.InUse(index):
			table.Expire(index)
			if n > 3 {
				table.Recycle(index)
			}
		case n == 6:
			m := moment{live: map[Ref]bool{}}
			for i := range uint32(table.Len()) {
				m.tenancies, m.live[table.Ref(i)] = append(m.tenancies, table.Tenancy(i)), table.InUse(i)
			}
			moments = append(moments, m)
		case n == 7:
			m := moments[rng.IntN(len(moments))]
			tenancies := make([]Tenancy, table.Len())
			copy(tenancies, m.tenancies)
			for i, earlier := range tenancies {
				table.Restore(uint32(i), earlier)
			}
			for ref := range issued {
				require.Equal(t, m.live[ref], table.Live(ref))
			}
		}
	}
}
