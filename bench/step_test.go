package bench_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
)

// BenchmarkStep times a warm step of each scene on one worker, moves and
// handler included.
func BenchmarkStep(b *testing.B) {
	for _, spec := range append([]scene.Spec{scene.Pushed}, scene.All...) {
		b.Run(spec.Name, func(b *testing.B) {
			g := warmGame(b, spec.Build(spec.Full), 1)
			b.ReportAllocs()
			for b.Loop() {
				g.step()
			}
			b.ReportMetric(float64(g.last.Pairs), "pairs")
			b.ReportMetric(float64(g.World.Stats().Candidates), "candidates")
		})
	}
}

// BenchmarkMotion times the part of a step that is the scene's own, which
// every engine pays alike.
func BenchmarkMotion(b *testing.B) {
	for _, name := range []string{"swarm10k", "erratic"} {
		b.Run(name, func(b *testing.B) {
			m := scene.NewMotion(scene.Named(name))
			for b.Loop() {
				m.Advance()
			}
		})
	}
}

// BenchmarkCliff times each awkward scene beside the plain swarm of as many bodies.
func BenchmarkCliff(b *testing.B) {
	for _, spec := range scene.Cliffs {
		b.Run(spec.Name, func(b *testing.B) {
			awkward, plain := warmGame(b, spec.Build(spec.Full), 1), warmGame(b, scene.Swarm(spec.Full), 1)
			t := alternate(b, awkward.step, plain.step)
			b.ReportMetric(t[0]/1e6, "ms/step")
			b.ReportMetric(t[0]/t[1], "scene/swarm")
		})
	}
}

// BenchmarkWorkers times one worker beside two, and needs two idle cores. For
// swarm1k it shows what workers cost a small world.
func BenchmarkWorkers(b *testing.B) {
	for _, name := range []string{"swarm1k", "swarm100k", "mixed"} {
		b.Run(name, func(b *testing.B) {
			s := scene.Named(name)
			one, two := warmGame(b, s, 1), warmGame(b, s, 2)
			t := alternate(b, one.step, two.step)
			require.Equal(b, one.last, two.last)
			b.ReportMetric(t[0]/1e6, "ms/one")
			b.ReportMetric(t[1]/1e6, "ms/two")
			b.ReportMetric(t[0]/t[1], "one/two")
		})
	}
}

// BenchmarkRest steps 100,000 circles that never move. With a touch rule, the
// handler is all that should cost; with only a begin rule, nothing should.
func BenchmarkRest(b *testing.B) {
	moving, still := scene.Swarm(100_000), scene.Rest(100_000)

	touch, begin := warmGame(b, still, 1), newGame(b, still, 1)
	begin.Rule.Remove()
	begun := 0
	collide.OnBegin(begin.World, func(_, _ *drive.Piece, _ *collide.Contact) { begun++ })
	for range warmSteps {
		begin.step()
	}

	t := alternate(b, touch.step, begin.step, warmGame(b, moving, 1).step)
	require.Equal(b, touch.last.Pairs, begun)
	b.ReportMetric(t[0]/float64(begun), "ns/touch")
	b.ReportMetric(t[1], "ns/step-without-touch")
	b.ReportMetric(t[0]/t[2], "rest/moving")
}
