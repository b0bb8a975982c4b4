package pool_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
)

func forEachAllocator(t *testing.T, test func(*testing.T, pool.Allocator)) {
	for _, a := range []pool.Allocator{&pool.Heap{}, &pool.Recycler{}, &pool.Arena{}} {
		t.Run(meta.Of(a).Name(), func(t *testing.T) { test(t, a) })
	}
}

func alloc[T any](t *testing.T, a pool.Allocator, n, align int) (pool.Block, []T) {
	t.Helper()
	block, err := a.Alloc(meta.For[T](), n, align)
	require.NoError(t, err)
	objects, err := pool.Slice[T](block)
	require.NoError(t, err)
	require.Len(t, objects, n)
	return block, objects
}

// endFrame frees blocks in the way that suits the allocator.
func endFrame(t *testing.T, a pool.Allocator, blocks ...pool.Block) {
	if arena, ok := a.(*pool.Arena); ok {
		arena.Reset()
		return
	}
	for _, block := range blocks {
		require.NoError(t, a.Free(block))
	}
}

// exercise fills each block with its own mark, so that an overlap shows, and
// counts usage by hand.
func exercise[T comparable](t *testing.T, a pool.Allocator, aligns []int, mark func(int) T) {
	type held struct {
		block   pool.Block
		objects []T
		mark    T
	}
	var live []held
	var zero T
	typ, count := meta.For[T](), int64(0)
	random := rand.New(rand.NewPCG(1, 2))
	for step := 1; step <= 2000; step++ {
		n, align := random.IntN(1<<random.IntN(8)+1), aligns[random.IntN(len(aligns))]
		block, objects := alloc[T](t, a, n, align)
		require.Zero(t, reflect.ValueOf(objects).Pointer()%max(uintptr(align), typ.Align()))
		require.Equal(t, slices.Repeat([]T{zero}, n), objects)
		copy(objects, slices.Repeat([]T{mark(step)}, n))
		live, count = append(live, held{block, objects, mark(step)}), count+int64(n)

		for len(live) > 0 && (random.IntN(5) < 2 || step%250 == 0) {
			i := random.IntN(len(live))
			h := live[i]
			require.Equal(t, slices.Repeat([]T{h.mark}, h.block.Len()), h.objects)
			require.NoError(t, a.Free(h.block))
			live, count = slices.Delete(live, i, i+1), count-int64(h.block.Len())
		}
		if len(live) == 0 {
			endFrame(t, a)
		}
		var want []pool.Usage
		if count > 0 {
			want = []pool.Usage{{Type: typ, Objects: count, Bytes: count * int64(typ.Size())}}
		}
		require.Equal(t, want, a.Usage())
	}
}

func TestBlocksAreZeroedAlignedApartAndCounted(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		wide := []int{0, 1, 16, 32, 64}
		exercise(t, a, wide, func(i int) [3]byte { return [3]byte{1, byte(i), byte(i >> 8)} })
		exercise(t, a, wide, func(i int) float64 { return float64(i) })
		exercise(t, a, wide, func(int) struct{} { return struct{}{} })
		exercise(t, a, []int{0, 4}, func(i int) string { return fmt.Sprint(i) })
	})
}

func TestBadRequests(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		for _, bad := range []struct {
			of       *meta.Type
			n, align int
			want     string
		}{
			{nil, 1, 0, "needs a type"},
			{&meta.Type{}, 1, 0, "needs a type"},
			{meta.For[error](), 1, 0, "error is an interface"},
			{meta.For[int](), -1, 0, "negative"},
			{meta.For[int64](), 1<<26 + 1, 0, "over the limit"},
			{meta.For[int64](), math.MaxInt, 0, "over the limit"},
			{meta.For[struct{}](), math.MaxInt, 0, "over the limit"},
			{meta.For[[1<<29 + 1]byte](), 0, 0, "over the limit"},
			{meta.For[int](), 1, 24, "power of two"},
			{meta.For[int](), 1, 128, "power of two"},
			{meta.For[int](), 1, math.MinInt, "power of two"},
			{meta.For[string](), 1, 16, "string to 16 bytes, because it holds pointers"},
		} {
			block, err := a.Alloc(bad.of, bad.n, bad.align)
			assert.ErrorContains(t, err, bad.want)
			assert.Zero(t, block)
		}
		assert.Empty(t, a.Usage())
	})
}

func TestBadFrees(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		first, _ := alloc[int32](t, a, 1, 0)
		endFrame(t, a, first)
		alloc[int32](t, a, 1, 0) // may have the same address
		child := pool.NewRecycler(a)
		foreign, _ := alloc[int32](t, child, 1, 0)

		assert.ErrorContains(t, a.Free(first), "int32 has already been freed")
		assert.ErrorContains(t, a.Free(foreign), "int32 came from another allocator")
		assert.ErrorContains(t, a.Free(pool.Block{}), "zero Block")
		assert.Equal(t, []pool.Usage{{Type: meta.For[int32](), Objects: 2, Bytes: 8}}, a.Usage())
		assert.NoError(t, child.Free(foreign))
	})
}

func TestBlockAccess(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		block, rocks := alloc[Rock](t, a, 3, 0)
		assert.Same(t, meta.For[Rock](), block.Type())
		assert.Same(t, &rocks[2], block.At(2))
		assert.Equal(t, 3, cap(rocks))
		assert.PanicsWithError(t, "pool: index 3 is outside a block of 3 pool_test.Rock", func() { block.At(3) })
		assert.Panics(t, func() { block.At(-1) })
		_, err := pool.Slice[*Rock](block)
		assert.EqualError(t, err, "pool: the block holds pool_test.Rock, not *pool_test.Rock")

		endFrame(t, a, block)
		_, err = pool.Slice[Rock](block)
		require.ErrorContains(t, err, "already been freed")
		assert.PanicsWithError(t, err.Error(), func() { block.At(0) })
	})
	assert.Nil(t, pool.Block{}.Type())
}

func TestUsageRollsUpFromManyGoroutines(t *testing.T) {
	root := pool.NewHeap(nil)
	middle := pool.NewRecycler(root)
	alloc[int8](t, root, 5, 0)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			leaf := pool.NewArena(middle)
			for range 100 {
				leaf.Reset()
				_, err := leaf.Alloc(meta.For[int16](), 10, 0)
				assert.NoError(t, err)
				assert.Len(t, root.Usage(), 2)
			}
		})
	}
	group.Wait()
	leaves := pool.Usage{Type: meta.For[int16](), Objects: 40, Bytes: 80}
	assert.Equal(t, []pool.Usage{leaves}, middle.Usage())
	assert.Equal(t, []pool.Usage{leaves, {Type: meta.For[int8](), Objects: 5, Bytes: 5}}, root.Usage())
}

func TestWarmAllocatorsDoNotAllocate(t *testing.T) {
	for _, a := range []pool.Allocator{pool.NewRecycler(&pool.Heap{}), pool.NewArena(&pool.Heap{})} {
		types := []*meta.Type{meta.For[string](), meta.For[Rock]()}
		blocks := make([]pool.Block, 200)
		frame := func() {
			for i := range blocks {
				blocks[i], _ = a.Alloc(types[i%2], 1+i%7, 0)
				blocks[i].At(0)
			}
			endFrame(t, a, blocks...)
		}
		frame()
		frame()
		assert.Zero(t, testing.AllocsPerRun(1, frame), "%T", a)
	}
}
