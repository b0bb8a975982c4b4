package bench_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// latticeSide is the number of boxes along each side of a lattice.
const latticeSide = 100

// newLattice returns a world of small boxes at the whole coordinates, with
// clear lanes along its diagonals, and 100 pieces that must hit none.
func newLattice(b *testing.B, piece shapes.Shape) (*collide.World, []*drive.Piece) {
	w := collide.NewWorld(collide.Workers(1))
	for i := range latticeSide * latticeSide {
		_, err := collide.Spawn[drive.Target](w, shapes.Box{W: 0.2, H: 0.2}, mgl64.Vec2{float64(i % latticeSide), float64(i / latticeSide)})
		require.NoError(b, err)
	}
	pieces := make([]*drive.Piece, 100)
	for i := range pieces {
		var err error
		pieces[i], err = collide.Spawn[drive.Piece](w, piece, laneStart(i))
		require.NoError(b, err)
	}
	collide.OnBegin(w, func(*drive.Piece, *drive.Target, *collide.Contact) { b.Fatal("a piece left its lane") })
	return w, pieces
}

func laneStart(i int) mgl64.Vec2 { return mgl64.Vec2{float64(i%20) - 9.5, -0.001 * float64(i)} }

// BenchmarkDiagonal has 100 bodies whose boxes cover nearly all of 10,000
// others, though they touch none: bullets that cross them diagonally in one
// step, and long beams that lie that way. It also times the bullets as casts.
func BenchmarkDiagonal(b *testing.B) {
	across := mgl64.Vec2{latticeSide, latticeSide}
	b.Run("bullets", func(b *testing.B) {
		var shape shapes.Shape = shapes.Circle{Radius: 0.05}
		w, bullets := newLattice(b, shape)
		step := func() {
			for i, bullet := range bullets {
				bullet.SetSwept(true)
				bullet.SetPos(laneStart(i))
				bullet.Move(across)
			}
			require.NoError(b, w.Step())
		}
		casts := func() {
			for i := range bullets {
				if _, _, hit := collide.Cast[*drive.Target](w, shape, shapes.Pose{Pos: laneStart(i)}, across); hit {
					b.Fatal("a cast left its lane")
				}
			}
		}
		t := alternate(b, step, casts)
		b.ReportMetric(t[0]/1e3, "µs/step")
		b.ReportMetric(t[0]/t[1], "step/casts")
	})
	b.Run("beams", func(b *testing.B) {
		w, beams := newLattice(b, shapes.Capsule{B: mgl64.Vec2{across.Len(), 0}, Radius: 0.05})
		for _, beam := range beams {
			beam.SetAngle(math.Pi / 4)
		}
		along := mgl64.Vec2{1, 1}
		t := alternate(b, func() {
			for _, beam := range beams {
				beam.Move(along)
			}
			along = along.Mul(-1)
			require.NoError(b, w.Step())
		})
		b.ReportMetric(t[0]/1e3, "µs/step")
	})
}

// travel plays a scene with Move, which a swept body is tested along.
func travel(b *testing.B, s *scene.Scene, swept bool) func() {
	g, motion := newGame(b, s, 1), scene.NewMotion(s)
	for i, body := range g.Bodies {
		body.SetSwept(swept && s.Bodies[i].Type == 0)
	}
	step := func() {
		motion.Advance()
		for i, body := range g.Bodies {
			to, from := &motion.States[i].Pos, body.Pos()
			body.Move(mgl64.Vec2{to[0] - from[0], to[1] - from[1]})
		}
		if err := g.World.Step(); err != nil {
			b.Fatal(err)
		}
	}
	for range warmSteps {
		step()
	}
	return step
}

// BenchmarkSweptBullets steps 10,000 swept bullets among 200 hexagons, beside
// the same bullets unswept.
func BenchmarkSweptBullets(b *testing.B) {
	s := scene.Bullets(10_000, 200)
	t := alternate(b, travel(b, s, true), travel(b, s, false))
	b.ReportMetric(t[0]/1e3, "µs/step")
	b.ReportMetric(t[0]/t[1], "swept/unswept")
}

// BenchmarkBulletsAndRay casts one ray a frame at the hexagons of the scene
// bullets, beside the same scene with no ray.
func BenchmarkBulletsAndRay(b *testing.B) {
	s := scene.Named("bullets")
	aimed, plain := warmGame(b, s, 1), warmGame(b, s, 1)
	ray := []scene.Ray{{Delta: scene.Vec{s.Side, s.Side}}}
	t := alternate(b, func() {
		aimed.step()
		aimed.Cast(ray)
	}, plain.step)
	b.ReportMetric(t[0]/1e3, "µs/frame")
	b.ReportMetric(t[0]/t[1], "ray/none")
}
