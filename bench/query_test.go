package bench_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/rounds"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// BenchmarkRay casts rays of length 50 in level.
func BenchmarkRay(b *testing.B) {
	s := scene.Named("level")
	g, rays := warmGame(b, s, 1), scene.Rays(s, 1000)
	require.Positive(b, g.Cast(rays).Pairs)
	b.ReportAllocs()
	for b.Loop() {
		g.Cast(rays)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(rays)), "ns/ray")
}

const scoutCount = 1000

// Scouts are some bodies of a swarm that look about them when they have moved.
type scouts struct {
	*game
	batch  int // how many move before they query
	stride mgl64.Vec2
	seen   int
}

func (s *scouts) walk() {
	for batch := range slices.Chunk(s.Bodies[:scoutCount], s.batch) {
		for _, body := range batch {
			body.Move(s.stride)
		}
		for _, body := range batch {
			s.seen += countOverlaps[*drive.Piece](s.World, body)
		}
	}
	s.stride = s.stride.Mul(-1)
}

func countOverlaps[T any](w *collide.World, body *collide.Body) (n int) {
	for range collide.Overlap[T](w, body.Shape(), shapes.Pose{Pos: body.Pos()}) {
		n++
	}
	return n
}

// timeOf returns how many nanoseconds a part of a frame takes.
func timeOf(part func()) float64 {
	start := time.Now()
	part()
	return float64(time.Since(start))
}

// BenchmarkMoveThenQuery moves one body and queries, for each of 1,000 among
// 100,000 that rest or move, beside moving all 1,000 first. An index that was
// rebuilt for each query would show as an each/batched near 1,000. An untimed step
// comes before each walk, so the time includes what a frame's first query costs.
func BenchmarkMoveThenQuery(b *testing.B) {
	run := func(name string, s *scene.Scene) {
		b.Run(name, func(b *testing.B) {
			each := &scouts{game: warmGame(b, s, 1), batch: 1, stride: mgl64.Vec2{0.1, 0.1}}
			batched := &scouts{game: warmGame(b, s, 1), batch: scoutCount, stride: each.stride}
			var times [2][]float64
			for b.Loop() {
				for i, s := range []*scouts{each, batched} {
					s.step()
					times[i] = append(times[i], timeOf(s.walk))
				}
			}
			require.Greater(b, each.seen, b.N*scoutCount, "each finds itself, and some find others")
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(rounds.Median(times[0])/scoutCount, "ns/body")
			b.ReportMetric(rounds.Median(times[0])/rounds.Median(times[1]), "each/batched")
		})
	}
	run("resting", scene.Rest(100_000))
	run("moving", scene.Swarm(100_000))
}

// Walkers are the capsules of a level, as characters that fall and pace to and fro.
type walkers struct {
	*game
	bodies                []*collide.Body
	frames, floors, stuck int
}

func newWalkers(b *testing.B, level *scene.Scene) *walkers {
	g := warmGame(b, level, 1)
	w := &walkers{game: g, bodies: g.Bodies[:level.Moving()]}
	for _, body := range w.bodies {
		for countOverlaps[*drive.Target](w.World, body) > 0 { // most start inside a tile
			body.SetPos(body.Pos().Add(mgl64.Vec2{0, 0.3}))
		}
	}
	return w
}

func (w *walkers) slide() {
	up := collide.Up(mgl64.Vec2{0, 1})
	for i, body := range w.bodies {
		way := float64(1 - 2*((w.frames+i)/60%2))
		result := collide.Slide[*drive.Target](w.World, body.Object(), mgl64.Vec2{0.1 * way, -0.1}, up)
		if result.Floor {
			w.floors++
		}
		if result.Stuck {
			w.stuck++
		}
	}
	w.frames++
}

// frame returns the time of the slides alone.
func (w *walkers) frame() float64 {
	t := timeOf(w.slide)
	require.NoError(w.tb, w.World.Step())
	return t
}

// BenchmarkSlide has 1,000 capsules slide over the 100,000 tiles of level. One
// operation is a frame: a Slide for each, and a Step.
func BenchmarkSlide(b *testing.B) {
	w := newWalkers(b, scene.Named("level"))
	for range 60 { // time to land
		w.frame()
	}
	w.floors = 0
	var times []float64
	for b.Loop() {
		times = append(times, w.frame())
	}
	require.Zero(b, w.stuck)
	b.ReportMetric(rounds.Median(times)/float64(len(w.bodies)), "ns/slide")
	b.ReportMetric(float64(w.floors)/float64(b.N*len(w.bodies)), "floors/slide")
}
