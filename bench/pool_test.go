package bench_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
)

type poolTarget struct {
	value int
	_     [7]int64
}

// poolLookups is one sequence of objects in random order, named in three ways.
type poolLookups struct {
	pool     pool.Pool[poolTarget]
	byID     map[uint32]*poolTarget
	pointers []*poolTarget
	handles  []pool.Handle[poolTarget]
	ids      []uint32
	batch    []*poolTarget
}

func newPoolLookups(objects, lookups int) *poolLookups {
	l := &poolLookups{byID: map[uint32]*poolTarget{}}
	handles := make([]pool.Handle[poolTarget], objects)
	for id := range handles {
		h, target := l.pool.New()
		target.value = id
		handles[id], l.byID[uint32(id)] = h, target
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range lookups {
		id := random.Uint32N(uint32(objects))
		l.ids = append(l.ids, id)
		l.handles = append(l.handles, handles[id])
		l.pointers = append(l.pointers, l.byID[id])
	}
	return l
}

func (l *poolLookups) sumByPointer() (sum int) {
	for _, target := range l.pointers {
		sum += target.value
	}
	return sum
}

func (l *poolLookups) sumByHandle() (sum int) {
	for _, h := range l.handles {
		if target, ok := h.Resolve(&l.pool); ok {
			sum += target.value
		}
	}
	return sum
}

func (l *poolLookups) sumByBatch() (sum int) {
	for handles := range slices.Chunk(l.handles, 256) {
		l.batch = l.pool.ResolveAll(l.batch[:0], handles)
		for _, target := range l.batch {
			if target != nil {
				sum += target.value
			}
		}
	}
	return sum
}

func (l *poolLookups) sumByMap() (sum int) {
	for _, id := range l.ids {
		if target, ok := l.byID[id]; ok {
			sum += target.value
		}
	}
	return sum
}

// BenchmarkPoolHandle reads a field of randomly chosen objects.
func BenchmarkPoolHandle(b *testing.B) {
	const lookups = 100_000
	for _, objects := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(objects), func(b *testing.B) {
			l := newPoolLookups(objects, lookups)
			want := l.sumByPointer()
			checked := func(sum func() int) func() {
				return func() {
					if got := sum(); got != want {
						b.Fatalf("the sum is %d, want %d", got, want)
					}
				}
			}
			t := alternate(b, checked(l.sumByPointer), checked(l.sumByHandle), checked(l.sumByBatch), checked(l.sumByMap))
			for i, name := range []string{"pointer", "handle", "batch", "map"} {
				b.ReportMetric(t[i]/lookups, "ns/"+name)
			}
			b.ReportMetric(t[3]/t[1], "map/handle")
		})
	}
}

// BenchmarkPoolChurn makes an object, releases it and ends the frame.
func BenchmarkPoolChurn(b *testing.B) {
	var p pool.Pool[poolTarget]
	b.ReportAllocs()
	for b.Loop() {
		h, _ := p.New()
		p.Release(h)
		p.EndFrame()
	}
}

// BenchmarkPoolAllocator allocates and frees frames of 100 objects that hold pointers.
func BenchmarkPoolAllocator(b *testing.B) {
	type node struct {
		_ *node
		_ poolTarget
	}
	t := meta.For[node]()
	for _, a := range []pool.Allocator{&pool.Heap{}, &pool.Recycler{}, &pool.Arena{}} {
		b.Run(meta.Of(a).Name(), func(b *testing.B) {
			var blocks [100]pool.Block
			b.ReportAllocs()
			for b.Loop() {
				for i := range blocks {
					var err error
					if blocks[i], err = a.Alloc(t, 1, 0); err != nil {
						b.Fatal(err)
					}
				}
				poolFreeAll(b, a, blocks[:])
			}
		})
	}
}

func poolFreeAll(b *testing.B, a pool.Allocator, blocks []pool.Block) {
	if arena, ok := a.(*pool.Arena); ok {
		arena.Reset()
		return
	}
	for _, block := range blocks {
		if err := a.Free(block); err != nil {
			b.Fatal(err)
		}
	}
}
