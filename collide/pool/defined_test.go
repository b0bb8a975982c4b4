package pool_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
)

func TestAllocatedObjectsHaveTheirDefinedType(t *testing.T) {
	type beast struct{ meta.Tag }
	ghoul, err := meta.Define[beast]("allocated ghoul")
	require.NoError(t, err)
	for _, a := range []pool.Allocator{pool.NewHeap(nil), pool.NewRecycler(nil), pool.NewArena(nil)} {
		block, err := a.Alloc(ghoul, 3, 0)
		require.NoError(t, err)
		assert.Same(t, ghoul, meta.Of(block.At(2)))
	}
}
