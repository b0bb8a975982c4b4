package queue

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestQueueAgreesWithASortedList(t *testing.T) {
	rng, less := rand.New(rand.NewPCG(1, 2)), func(a, b *int) bool { return *a < *b }
	var q Queue[int]
	var want []int
	for range 5000 {
		if len(want) == 0 || rng.IntN(5) < 3 {
			item := rng.IntN(300)
			q.Push(item, less)
			want = append(want, item)
			slices.Sort(want)
			continue
		}
		require.Equal(t, want[0], q.Pop(less))
		want = want[1:]
		require.Len(t, q, len(want))
	}
}
