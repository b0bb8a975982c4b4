package revision

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAMarkNeverOutlivesACount(t *testing.T) {
	var count atomic.Uint64
	var writers sync.WaitGroup
	defer writers.Wait()
	const changesEach = 200_000
	for range 2 {
		writers.Go(func() {
			for range changesEach {
				Note(&count)
			}
		})
	}
	for count.Load() < 2*changesEach {
		mark := Mark()
		kept := count.Load()
		if seen := count.Load(); Now() == mark {
			require.Equal(t, kept, seen)
		}
	}
	writers.Wait()
	require.Equal(t, Now(), Mark())
}
