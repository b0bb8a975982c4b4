package bench_test

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// BenchmarkScale gives the time and the memory per circle of ever larger swarms.
// The memory includes the Body, the contacts and the spare capacity.
func BenchmarkScale(b *testing.B) {
	for n := 100; n <= 1_000_000; n *= 10 {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g := warmGame(b, scene.Swarm(n), 1)
			t := alternate(b, g.step)
			b.ReportMetric(t[0]/float64(n), "ns/body")
			b.ReportMetric(float64(g.dropWorld())/float64(n), "B/body")
		})
	}
}

// dropWorld returns the bytes that only the world held, which leaves out the
// scene and its motion.
func (g *game) dropWorld() int64 {
	with := liveBytes()
	g.World, g.Rule = nil, nil
	clear(g.Bodies)
	without := liveBytes()
	runtime.KeepAlive(g)
	return with - without
}

func liveBytes() int64 {
	runtime.GC()
	runtime.GC() // a sync.Pool lets go only at the second
	return int64(memStats().HeapAlloc)
}

func memStats() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// If anything kept the world alive, it would seem to take no memory.
func TestDropWorldFreesTheBodies(t *testing.T) {
	const n = 2000
	bodies := n * int64(reflect.TypeFor[drive.Piece]().Size())
	require.Greater(t, warmGame(t, scene.Swarm(n), 1).dropWorld(), bodies)
}

// BenchmarkAllocs counts the allocations of a warm step, with spawning and removal in
// churn. The figure is not rounded down as allocs/op is, so it shows a buffer
// that grows when the contacts reach a new peak.
func BenchmarkAllocs(b *testing.B) {
	for _, spec := range scene.All {
		b.Run(spec.Name, func(b *testing.B) {
			g := warmGame(b, spec.Build(spec.Full), 1)
			before := memStats().Mallocs
			for b.Loop() {
				g.step()
			}
			b.ReportMetric(float64(memStats().Mallocs-before)/float64(b.N), "allocs/step")
		})
	}
}

// Only Spawn may allocate, once in 16 calls.
func TestWarmStepsDoNotAllocate(t *testing.T) {
	for _, spec := range scene.All {
		g := warmGame(t, spec.Build(spec.Small), 1)
		allocs := testing.AllocsPerRun(50, g.step)
		require.LessOrEqual(t, allocs, float64(g.Spawned())/16, spec.Name)
	}
}

// BenchmarkSpawnRemove spawns 100 objects and removes them, in a world of
// 10,000 others, and ends the frame.
func BenchmarkSpawnRemove(b *testing.B) {
	w := warmGame(b, scene.Named("rest"), 1).World
	var shape shapes.Shape = shapes.Circle{Radius: 0.5}
	var pieces [100]*drive.Piece
	frame := func() {
		var err error
		for i := range pieces {
			if pieces[i], err = collide.Spawn[drive.Piece](w, shape, mgl64.Vec2{float64(i), 0}); err != nil {
				b.Fatal(err)
			}
		}
		for _, p := range pieces {
			if !w.Remove(p) {
				b.Fatal("a spawned object was not in the world")
			}
		}
		if err := w.EndFrame(); err != nil {
			b.Fatal(err)
		}
	}
	for range 500 { // the world's lists go on growing for a while when no Step comes
		frame()
	}
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(pieces)), "ns/object")
}
