package bench_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// rockOutline returns a jagged outline of twelve vertices around the origin.
func rockOutline(rng *rand.Rand) []mgl64.Vec2 {
	points := make([]mgl64.Vec2, 12)
	for i := range points {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / float64(len(points)))
		points[i] = mgl64.Vec2{cos, sin}.Mul(0.55 + 0.45*rng.Float64())
	}
	return points
}

func concaveRock(points []mgl64.Vec2) (shapes.Shape, error) { return shapes.NewPolygon(points) }

func convexRock(points []mgl64.Vec2) (shapes.Shape, error) { return shapes.NewHull(points, 0) }

// A rockField is rocks that drift and spin in a square room.
type rockField struct {
	tb     testing.TB
	world  *collide.World
	rocks  []*drive.Piece
	states []scene.State
	side   float64
}

func newRockField(tb testing.TB, n int, shape func([]mgl64.Vec2) (shapes.Shape, error)) *rockField {
	f := &rockField{tb: tb, world: collide.NewWorld(collide.Workers(1)), side: 3 * math.Sqrt(float64(n))}
	rng := rand.New(rand.NewPCG(1, 2))
	for range n {
		s, err := shape(rockOutline(rng))
		require.NoError(tb, err)
		rock, err := collide.Spawn[drive.Piece](f.world, s, mgl64.Vec2{rng.Float64(), rng.Float64()}.Mul(f.side))
		require.NoError(tb, err)
		f.rocks = append(f.rocks, rock)
		f.states = append(f.states, scene.State{Vel: scene.Vec{6*rng.Float64() - 3, 6*rng.Float64() - 3}, Spin: 2*rng.Float64() - 1})
	}
	return f
}

func (f *rockField) step() {
	for i, rock := range f.rocks {
		s := &f.states[i]
		for axis, x := range rock.Pos() {
			if x < 0 && s.Vel[axis] < 0 || x > f.side && s.Vel[axis] > 0 {
				s.Vel[axis] = -s.Vel[axis]
			}
		}
		rock.Move(mgl64.Vec2(s.Vel).Mul(scene.DT))
		rock.SetAngle(rock.Angle() + s.Spin*scene.DT)
	}
	if err := f.world.Step(); err != nil {
		f.tb.Fatal(err)
	}
}

// BenchmarkRocks steps 1,000 concave rocks beside their convex hulls. They
// either pass through each other, with only a begin rule or with an end rule
// too, or are pushed apart by a touch rule.
func BenchmarkRocks(b *testing.B) {
	run := func(name string, addRules func(*collide.World)) {
		b.Run(name, func(b *testing.B) {
			rocks, hulls := newRockField(b, 1000, concaveRock), newRockField(b, 1000, convexRock)
			for _, f := range []*rockField{rocks, hulls} {
				addRules(f.world)
				for range warmSteps {
					f.step()
				}
			}
			t := alternate(b, rocks.step, hulls.step)
			b.ReportMetric(t[0]/1e3, "µs/step")
			b.ReportMetric(t[0]/t[1], "rocks/hulls")
		})
	}
	depths := 0.0
	read := func(_, _ *drive.Piece, c *collide.Contact) { depths += c.Depth }
	run("begin", func(w *collide.World) { collide.OnBegin(w, read) })
	run("begin-end", func(w *collide.World) {
		collide.OnBegin(w, read)
		collide.OnEnd(w, read)
	})
	run("pushed", func(w *collide.World) {
		collide.OnTouch(w, func(a, b *drive.Piece, c *collide.Contact) {
			a.Move(c.Normal.Mul(-c.Depth / 2))
			b.Move(c.Normal.Mul(c.Depth / 2))
		})
	})
}

// BenchmarkPile times how long 5,000 concave rocks on one spot take to reach
// the limit on contacts.
func BenchmarkPile(b *testing.B) {
	f := newRockField(b, 5000, concaveRock)
	for i, rock := range f.rocks {
		rock.SetPos(mgl64.Vec2(f.states[i].Vel).Mul(0.1))
	}
	collide.OnTouch(f.world, func(_, _ *drive.Piece, _ *collide.Contact) {})
	for b.Loop() {
		require.ErrorIs(b, f.world.Step(), collide.ErrTooManyContacts)
	}
}
