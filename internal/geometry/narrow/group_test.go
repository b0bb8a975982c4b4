package narrow_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var ball = shapes.Circle{Radius: 1}

var kinds = []shapes.Shape{
	shapes.Box{W: 2, H: 2}, shapes.Box{W: 2, H: 2}, shapes.Box{W: 4, H: 2}, shapes.Box{W: 1, H: 1},
	ball,
	shapes.Segment{A: mgl64.Vec2{-1, 1}, B: mgl64.Vec2{1, 1}},
	must(shapes.NewHull([]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}}, 0)),
	must(shapes.NewPolygon([]mgl64.Vec2{{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}})),
}

// A group builds its surface for each query, near where that looks. A compound keeps all of its own, merged.
func TestGroupAnswersAsTheCompoundOfItsShapes(t *testing.T) {
	var group narrow.Group // used again and again, as in a world
	var s narrow.Scratch
	proptest.Check(t, 300, func(t *rapid.T) {
		const eps = 1e-9
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		angle := float64(r.IntN(2)) * 7 * r.Float64()
		rot, parts := geom.NewRot(angle), make([]shapes.Part, 1+r.IntN(12))
		group.Reset()
		round := false
		for i := range parts {
			pos := rot.Apply(geom.Vec{X: float64(2*r.IntN(4) - 3), Y: float64(2*r.IntN(4) - 3)})
			parts[i] = shapes.Part{Shape: kinds[r.IntN(len(kinds))], Pose: shapes.Pose{Pos: pos.Array(), Angle: angle}}
			group.Add(&narrow.Placed{Shape: parts[i].Shape, Pos: pos, Rot: rot, Angle: angle})
			round = round || parts[i].Shape == ball
		}
		both := [2]narrow.Placed{{Shape: must(shapes.NewCompound(parts...)), Rot: geom.Identity}, group.Placed()}
		somewhere := func() geom.Vec { return geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64()}.Scale(4) }
		for range 8 {
			turn := 7 * r.Float64()
			probe := narrow.Placed{Shape: kinds[r.IntN(len(kinds))], Pos: somewhere(), Rot: geom.NewRot(turn), Angle: turn}
			delta := somewhere().Sub(probe.Pos)
			same := func(query string, ask func(p *narrow.Placed) []float64) {
				want, got := ask(&both[0]), ask(&both[1])
				require.Len(t, got, len(want), "%s of %+v by %v", query, probe, delta)
				require.InDeltaSlice(t, want, got, eps, "%s of %+v by %v: %v, and not %v", query, probe, delta, got, want)
			}
			var h geom.Hit
			numbersOf := func(hit bool) []float64 {
				switch {
				case !hit:
					return nil
				case h.Inside: // two ways out may tie
					return []float64{h.Fraction}
				}
				return []float64{h.Fraction, h.Normal.X, h.Normal.Y}
			}
			same("Ray", func(p *narrow.Placed) []float64 { return numbersOf(narrow.Ray(&s, p, probe.Pos, delta, &h)) })
			same("Cast", func(p *narrow.Placed) []float64 { return numbersOf(narrow.Cast(&s, &probe, delta, p, &h)) })
			same("Contact", func(p *narrow.Placed) []float64 {
				var m geom.Manifold
				switch {
				case !narrow.Contact(&s, p, &probe, &m):
					return nil
				case round: // what a round part hides is judged at one point of each edge, and the two cut their edges differently
					return []float64{0}
				}
				return []float64{m.Depth}
			})
			same("Distance", func(p *narrow.Placed) []float64 {
				d, _, _ := narrow.Distance(&s, p, &probe)
				return []float64{d}
			})
			seam := rot.Apply(geom.Vec{X: float64(2*r.IntN(3) - 2), Y: probe.Pos.Y})
			require.Equal(t, narrow.ContainsStrictly(&s, &both[0], seam), narrow.ContainsStrictly(&s, &both[1], seam), "ContainsStrictly %v", seam)
		}
	})
}

// A stick crosses a wall just under a ceiling, which its bounds do not reach. The way over the wall's top is closed.
func TestContactSeesANeighbourBeyondItsBounds(t *testing.T) {
	wall := must(shapes.NewPolygon([]mgl64.Vec2{{0, 0}, {4, 0}, {4, 4}, {2, 3}, {0, 4}}))
	stick := narrow.Placed{Shape: shapes.Segment{A: mgl64.Vec2{-2, 3.8}, B: mgl64.Vec2{1, 3.2}}, Rot: geom.Identity}
	var group narrow.Group
	group.Add(&narrow.Placed{Shape: wall, Rot: geom.Identity})
	group.Add(&narrow.Placed{Shape: shapes.Box{W: 20, H: 2}, Pos: geom.Vec{Y: 5}, Rot: geom.Identity})
	var m geom.Manifold
	require.True(t, narrow.Contact(new(narrow.Scratch), new(group.Placed()), &stick, &m))
	require.Equal(t, geom.Vec{X: -1}, m.Normal)
	require.InDelta(t, 1, m.Depth, 1e-9)
}
