package pool_test

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/carom/carom/collide/pool"
)

// On a 32-bit target each of these takes 12 bytes, so blocks laid end to end would be
// misaligned by turns, and the atomic operation would panic.
type (
	plainCounter struct {
		count int64
		_     int32
	}
	linkedCounter struct {
		count int64
		next  *linkedCounter
	}
)

func TestFirstWordOfABlockTakesAtomics(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		for range 3 {
			var blocks []pool.Block
			for i := range 200 {
				plainBlock, plain := alloc[plainCounter](t, a, 1+i%3, 0)
				linkedBlock, linked := alloc[linkedCounter](t, a, 1+i%3, 0)
				assert.EqualValues(t, 1, atomic.AddInt64(&plain[0].count, 1))
				assert.EqualValues(t, 1, atomic.AddInt64(&linked[0].count, 1))
				assert.Nil(t, linked[0].next)
				linked[0].next = &linked[0]
				blocks = append(blocks, plainBlock, linkedBlock)
			}
			endFrame(t, a, blocks...)
		}
	})
}
