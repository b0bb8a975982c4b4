package mover

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// A list is a Source with no world and no index: it has every solid, whatever it is asked for.
type list struct {
	solids  []Solid
	motions []Motion
}

func (l *list) Near(to []Solid, _ geom.Rect, _ vec) []Solid { return append(to, l.solids...) }
func (l *list) Moving(to []Motion, _ geom.Rect) []Motion    { return append(to, l.motions...) }

func placed(shape shapes.Shape, x, y float64) narrow.Placed {
	return narrow.Placed{Shape: shape, Pos: vec{X: x, Y: y}, Rot: geom.Identity}
}

func (l *list) add(shape shapes.Shape, x, y float64) Solid {
	solid := Solid{At: new(placed(shape, x, y)), Age: uint64(len(l.solids) + 1)}
	l.solids = append(l.solids, solid)
	return solid
}

// room returns a floor of tiles with its top at 0, and a wall with its face at 5.
func room() *list {
	l := &list{}
	for i := range 10 {
		l.add(shapes.Box{W: 1, H: 1}, float64(i)-4.5, -0.5)
		l.add(shapes.Box{W: 1, H: 1}, 5.5, float64(i)+0.5)
	}
	return l
}

func request(body narrow.Placed, delta vec) *Request {
	return &Request{Body: body, Delta: delta, Up: vec{Y: 1}, Steepest: defaultSteepest, Snap: -1}
}

func TestSlideLandsAndStopsAtAWall(t *testing.T) {
	r := new(Mover).Slide(room(), request(placed(shapes.Box{W: 1, H: 2}, 0.5, 2), vec{X: 8, Y: -4}))
	require.Equal(t, vec{X: 4.5, Y: 1}, r.Pos)
	require.True(t, r.Floor && r.Wall && !r.Ceiling && !r.Stuck)
	require.Equal(t, vec{X: 4.5, Y: -0.5}, r.Ground.Solid.At.Pos)
	require.Len(t, r.Hits, 2)
	require.Equal(t, []vec{{Y: 1}, {X: -1}}, []vec{r.Hits[0].Normal, r.Hits[1].Normal})
	require.Equal(t, []float64{0.25, 0.5}, []float64{r.Hits[0].Fraction, r.Hits[1].Fraction})
}

func TestThinPistonPushesAndThenCrushes(t *testing.T) {
	for end, stuck := range map[float64]bool{3: false, 4.5: true} {
		l := room()
		path := space.Path{Leg: space.Leg{From: vec{X: -4, Y: 1}, To: vec{X: end, Y: 1}}}
		l.motions = []Motion{{l.add(shapes.Box{H: 2}, end, 1), path}}
		r := new(Mover).Slide(l, request(placed(shapes.Circle{Radius: 0.5}, 0, 0.5), vec{Y: -1}))
		require.Equal(t, stuck, r.Stuck)
		require.InDelta(t, 0, r.Pos.Sub(vec{X: min(end+0.5, 4.5), Y: 0.5}).Len(), 1e-9)
	}
}

func TestNeitherOrderNorEarlierSlidesChangeAResult(t *testing.T) {
	rng, used := rand.New(rand.NewPCG(1, 2)), new(Mover)
	plain, mixed := room(), room()
	mixed.solids = append(mixed.solids, mixed.solids[:7]...)
	for i := range 300 {
		rng.Shuffle(len(mixed.solids), func(i, j int) { mixed.solids[i], mixed.solids[j] = mixed.solids[j], mixed.solids[i] })
		shape := []shapes.Shape{shapes.Circle{}, shapes.Circle{Radius: 0.5}, shapes.Box{W: 1, H: 2}}[i%3]
		req := request(placed(shape, 3+3*rng.Float64(), 3*rng.Float64()-1), vec{X: rng.NormFloat64(), Y: rng.NormFloat64()})
		want, got := new(Mover).Slide(plain, req), used.Slide(mixed, req)
		require.Equal(t, want.Pos, got.Pos)
		require.Equal(t, want.Ground.Solid.Age, got.Ground.Solid.Age)
	}
}
