package pool_test

import (
	"fmt"

	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/dispatch/meta"
)

type Rock struct{ X, Speed float64 }

type Spark struct {
	Self pool.Handle[Spark]
	Life int
}

func ExamplePool() {
	var rocks pool.Pool[Rock]
	target, rock := rocks.New()
	rock.X = 7

	if rock, ok := target.Resolve(&rocks); ok {
		fmt.Println("aiming at", rock.X)
	}

	rocks.Release(target)
	_, ok := target.Resolve(&rocks)
	fmt.Println(ok, rock.X) // the handle is stale, the pointer still good
	rocks.EndFrame()
	// Output:
	// aiming at 7
	// false 7
}

func ExamplePool_ResolveAll() {
	var rocks pool.Pool[Rock]
	first, _ := rocks.New()
	second, _ := rocks.New()
	rocks.Release(first)

	targets := rocks.ResolveAll(nil, []pool.Handle[Rock]{first, second})
	fmt.Println(targets[0], targets[1])
	// Output: <nil> &{0 0}
}

func ExamplePool_Runs() {
	var rocks pool.Pool[Rock]
	for x := range 4 {
		h, rock := rocks.New()
		rock.X = float64(x)
		if x == 2 {
			rocks.Release(h)
		}
	}

	for run := range rocks.Runs() {
		fmt.Println(run)
	}
	// Output:
	// [{0 0} {1 0}]
	// [{3 0}]
}

func ExampleRecorder() {
	var rocks pool.Pool[Rock]
	target, _ := rocks.New()

	var recorder pool.Recorder
	rocks.Record(&recorder)
	for range 3 {
		target.Resolve(&rocks)
	}
	for _, site := range recorder.Sites() {
		fmt.Println(site.Hits, "hits,", site.Misses, "misses,", site.Repeats, "repeats")
	}
	// Output: 3 hits, 0 misses, 2 repeats
}

func ExampleBuckets() {
	var game pool.Buckets
	rocks := pool.AddBucket(&game, func(run []Rock) {
		for i := range run {
			run[i].X += run[i].Speed
		}
	})
	sparks := pool.AddBucket(&game, func(run []Spark) {
		for i := range run {
			run[i].Life--
			if run[i].Life == 0 {
				pool.Bucket[Spark](&game).Release(run[i].Self)
			}
		}
	})

	_, rock := rocks.New()
	rock.Speed = 2
	self, spark := sparks.New()
	*spark = Spark{Self: self, Life: 2}

	for range 3 {
		game.Update()
		game.EndFrame()
	}
	fmt.Println(rock.X, sparks.Len())
	// Output: 6 0
}

func ExampleAllocator() {
	var allocator pool.Allocator = &pool.Recycler{}
	block, err := allocator.Alloc(meta.For[Rock](), 1, 0)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%T\n", block.At(0))
	fmt.Println(allocator.Free(block))
	fmt.Println(allocator.Free(block))
	// Output:
	// *pool_test.Rock
	// <nil>
	// pool: this block of pool_test.Rock has already been freed
}

func ExampleArena() {
	total := pool.NewHeap(nil)
	frame := pool.NewArena(total)

	block, err := frame.Alloc(meta.For[float32](), 100, 64) // on a 64-byte boundary
	if err != nil {
		panic(err)
	}
	depths, _ := pool.Slice[float32](block)
	fmt.Println(len(depths), total.Usage())

	frame.Reset()
	fmt.Println(total.Usage())
	// Output:
	// 100 [{float32 100 400}]
	// []
}
