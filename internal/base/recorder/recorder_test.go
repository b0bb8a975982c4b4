package recorder

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/base/slots"
)

func TestOwnersShareALogInParallel(t *testing.T) {
	var log Log
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			owner := NewOwner()
			for range 10 {
				for i := range uint32(6) {
					log.Note(owner, slots.Ref{Index: i % 2, Gen: 1}, i < 5)
				}
				log.EndFrame(owner)
			}
		})
	}
	group.Wait()

	tallies := log.Tallies()
	require.Len(t, tallies, 1)
	assert.Equal(t, Tally{Place: tallies[0].Place, Hits: 200, Misses: 40, Repeats: 160}, tallies[0])
	assert.Contains(t, tallies[0].File, "recorder_test.go")
	assert.Empty(t, log.seen, "an ended frame must leave nothing behind")
}

func TestTalliesWithEqualRepeatsComeInLineOrder(t *testing.T) {
	var log Log
	log.Note(1, slots.Ref{}, true)
	log.Note(2, slots.Ref{}, false)
	tallies := log.Tallies()
	require.Len(t, tallies, 2)
	assert.Equal(t, tallies[0].Line+1, tallies[1].Line)
}
