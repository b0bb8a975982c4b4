package bench_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/rounds"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	// A fighter has the fields of a typical game's object.
	fighter struct {
		collide.Body
		velocity mgl64.Vec2
		hits     int
		target   collide.Handle[*fighter]
		items    []int
	}
	scenery struct{ collide.Body }
)

// A match is a game that keeps all its state in its world, so that it can roll back.
type match struct {
	*collide.World
	tb       testing.TB
	fighters []*fighter
	side     float64
}

// A matchSpec says what a match has. room is the area for each fighter, whose radius is 1.
type matchSpec struct {
	name               string
	fighters           int
	room               float64
	swept, items, grid bool
	concave            bool // and with only a begin rule, so that the Step is as cheap as it can be
	tiles              int  // bodies that never move
}

var matchSpecs = []matchSpec{
	{name: "2k", fighters: 2000, room: 12},
	{name: "2k-sparse", fighters: 2000, room: 200},
	{name: "2k-slices", fighters: 2000, room: 12, items: true},
	{name: "2k-swept", fighters: 2000, room: 12, swept: true},
	{name: "2k-concave", fighters: 2000, room: 12, concave: true},
	{name: "2k-grid", fighters: 2000, room: 12, grid: true},
	{name: "2k-100k-tiles", fighters: 2000, room: 12, tiles: 100_000},
	{name: "20k", fighters: 20_000, room: 12},
}

func newMatch(tb testing.TB, spec matchSpec) *match {
	m := &match{World: collide.NewWorld(collide.Workers(1)), tb: tb, side: math.Sqrt(float64(spec.fighters) * spec.room)}
	var shape shapes.Shape = shapes.Circle{Radius: 1}
	on := collide.OnTouch[*fighter, *fighter]
	if spec.concave {
		dart, err := shapes.NewPolygon([]mgl64.Vec2{{1, 0}, {-1, 1}, {-0.3, 0}, {-1, -1}})
		m.check(err)
		shape, on = dart, collide.OnBegin[*fighter, *fighter]
	}
	on(m, func(a, _ *fighter, _ *collide.Contact) { a.hits++ })
	collide.OnBegin(m, func(a *fighter, _ *scenery, _ *collide.Contact) { a.hits++ })
	tile, rng := shapes.Box{W: 1, H: 1}, rand.New(rand.NewPCG(1, 2))
	for i := range spec.tiles {
		m.check(m.Add(&scenery{}, tile, mgl64.Vec2{float64(i % 1000), float64(-1 - i/1000)}))
	}
	if spec.grid {
		grid, err := shapes.NewGrid(1000, 1000, 1, 1, func(int, int) shapes.Shape { return tile })
		m.check(err)
		m.check(m.Add(&scenery{}, grid, mgl64.Vec2{0, -1000}))
	}
	for range spec.fighters {
		f, err := collide.Spawn[fighter](m.World, shape, mgl64.Vec2{rng.Float64(), rng.Float64()}.Mul(m.side))
		m.check(err)
		f.velocity = mgl64.Vec2{rng.Float64() - 0.5, rng.Float64() - 0.5}.Mul(0.2)
		f.target = collide.HandleOf(f)
		f.SetSwept(spec.swept)
		if spec.items {
			f.items = make([]int, 24)
		}
		m.fighters = append(m.fighters, f)
	}
	for range warmSteps {
		m.frame()
	}
	return m
}

func (m *match) check(err error) {
	if err != nil {
		m.tb.Fatal(err)
	}
}

func (m *match) move() {
	for _, f := range m.fighters {
		for axis, at := range f.Pos() {
			if at < 0 && f.velocity[axis] < 0 || at > m.side && f.velocity[axis] > 0 {
				f.velocity[axis] = -f.velocity[axis]
			}
		}
		f.Move(f.velocity)
	}
}

func (m *match) step() { m.check(m.Step()) }

func (m *match) frame() {
	m.move()
	m.step()
}

// inSequence runs the phases of a frame in order, over and over, and returns each one's median time in nanoseconds.
func inSequence(b *testing.B, phases ...func()) (medians []float64) {
	times := make([][]float64, len(phases))
	for b.Loop() {
		for i, run := range phases {
			start := time.Now()
			run()
			times[i] = append(times[i], float64(time.Since(start)))
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, t := range times {
		medians = append(medians, rounds.Median(t))
	}
	return medians
}

// BenchmarkSnapshot times Save, Checksum and Restore beside the Step of the same
// world, which leaves out the game's moves. Each Restore undoes a frame.
func BenchmarkSnapshot(b *testing.B) {
	for _, spec := range matchSpecs {
		b.Run(spec.name, func(b *testing.B) {
			m, saved := newMatch(b, spec), new(collide.Snapshot)
			t := inSequence(b, m.move, m.step, func() { m.check(m.Save(saved)) }, func() { m.Checksum() },
				m.frame, func() { m.check(m.Restore(saved)) })
			b.ReportMetric(t[1]/1e3, "µs/step")
			b.ReportMetric(t[2]/t[1], "save/step")
			b.ReportMetric(t[3]/t[1], "checksum/step")
			b.ReportMetric(t[5]/t[1], "restore/step")
		})
	}
}

// BenchmarkRollback times a frame that goes back 8 frames and plays and saves
// them again, beside 9 plain frames.
func BenchmarkRollback(b *testing.B) {
	const depth = 8
	for _, spec := range matchSpecs {
		b.Run(spec.name, func(b *testing.B) {
			plain, m := newMatch(b, spec), newMatch(b, spec)
			var ring [depth + 1]collide.Snapshot
			playFrom := func(first int) {
				for frame := first; frame <= first+depth; frame++ {
					m.check(m.Save(&ring[frame%len(ring)]))
					m.frame()
				}
			}
			playFrom(0)
			oldest := 0
			t := alternate(b, func() {
				oldest++
				m.check(m.Restore(&ring[oldest%len(ring)]))
				playFrom(oldest)
			}, func() {
				for range depth + 1 {
					plain.frame()
				}
			})
			b.ReportMetric(t[0]/1e6, "ms/frame")
			b.ReportMetric(t[0]/t[1], "rollback/plain")
		})
	}
}

// BenchmarkState times AppendState, and LoadState into a new world.
func BenchmarkState(b *testing.B) {
	for _, spec := range matchSpecs {
		b.Run(spec.name, func(b *testing.B) {
			m := newMatch(b, spec)
			var data []byte
			t := alternate(b, func() {
				var err error
				data, err = m.AppendState(data[:0])
				m.check(err)
			}, func() {
				m.check(collide.NewWorld().LoadState(data, func(_ collide.ID, typeName string) (collide.Object, error) {
					if typeName == "bench_test.scenery" {
						return &scenery{}, nil
					}
					return &fighter{}, nil
				}))
			})
			b.ReportMetric(t[0]/1e6, "ms/append")
			b.ReportMetric(t[1]/1e6, "ms/load")
			b.ReportMetric(float64(len(data))/float64(m.Len()), "B/object")
		})
	}
}

func TestAWarmRollbackAllocatesNothing(t *testing.T) {
	m, saved := newMatch(t, matchSpec{fighters: 300, room: 12, items: true, swept: true}), new(collide.Snapshot)
	m.move()
	frame := func() {
		m.check(m.Save(saved))
		m.step()
		m.Remove(m.fighters[0])
		_, err := collide.Spawn[fighter](m.World, shapes.Circle{Radius: 1}, mgl64.Vec2{})
		m.check(err)
		m.step()
		m.Checksum()
		m.check(m.Restore(saved))
	}
	frame()
	require.Zero(t, testing.AllocsPerRun(1, frame))
}
