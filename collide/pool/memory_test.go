package pool_test

import (
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
)

// tangle holds the only reference to values of many kinds, between plain fields.
type tangle struct {
	_       byte
	pointer *[32]int
	text    string
	_       [3]float64
	list    []int
	table   map[int]int
	nested  [2]struct{ boxed any }
	closure func() int
}

func (g *tangle) fill(n int) {
	g.pointer, g.text = &[32]int{n}, strconv.Itoa(n)
	g.list, g.table = []int{n}, map[int]int{0: n}
	g.nested[1].boxed, g.closure = &n, func() int { return n }
}

func (g *tangle) holds(n int) bool {
	return g.pointer[0] == n && g.text == strconv.Itoa(n) && g.list[0] == n &&
		g.table[0] == n && *g.nested[1].boxed.(*int) == n && g.closure() == n
}

func TestPointersSurviveCollectorPressure(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(5))
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		for range 5 {
			var blocks []pool.Block
			for n := range 200 {
				block, tangles := alloc[tangle](t, a, 1+n%5, 0)
				for i := range tangles {
					require.Zero(t, tangles[i])
					tangles[i].fill(n)
				}
				blocks = append(blocks, block)
			}
			runtime.GC()
			decoys := make([]tangle, 1000) // these would take over whatever was wrongly collected
			for i := range decoys {
				decoys[i].fill(-1)
			}
			for n, block := range blocks {
				for i := range block.Len() {
					require.True(t, block.At(i).(*tangle).holds(n))
				}
			}
			endFrame(t, a, blocks...)
		}
	})
}

func TestFreedBlocksKeepNothingAlive(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		var blocks []pool.Block
		var watched []weak.Pointer[[32]int]
		for n := range 100 {
			block, tangles := alloc[tangle](t, a, 3, 0)
			tangles[2].fill(n)
			blocks, watched = append(blocks, block), append(watched, weak.Make(tangles[2].pointer))
		}
		runtime.GC()
		for _, w := range watched {
			require.NotNil(t, w.Value())
		}
		endFrame(t, a, blocks...)
		runtime.GC()
		for _, w := range watched {
			require.Nil(t, w.Value())
		}
		runtime.KeepAlive(a)
	})
}

func TestOnlyTypesWithoutPointersTakeWideAlignment(t *testing.T) {
	var heap pool.Heap
	for _, of := range []*meta.Type{
		meta.For[struct{ _ *int }](), meta.For[[]int](), meta.For[string](), meta.For[map[int]int](),
		meta.For[chan int](), meta.For[func()](), meta.For[unsafe.Pointer](), meta.For[[2][1]any](),
	} {
		_, err := heap.Alloc(of, 1, 32)
		assert.ErrorContains(t, err, "holds pointers", of)
	}
	for _, of := range []*meta.Type{meta.For[uintptr](), meta.For[[0]*int](), meta.For[complex128](), meta.For[Spark]()} {
		_, err := heap.Alloc(of, 1, 32)
		assert.NoError(t, err, of)
	}
}

func TestGrowingRequestsDoNotPileUp(t *testing.T) {
	forEachAllocator(t, func(t *testing.T, a pool.Allocator) {
		const largest = 200_000
		before := heapInUse()
		for n := 1; n < largest; n += 500 {
			block, _ := alloc[byte](t, a, n, 0)
			endFrame(t, a, block)
		}
		assert.Less(t, heapInUse()-before, int64(4*largest))
		runtime.KeepAlive(a)
	})
}
