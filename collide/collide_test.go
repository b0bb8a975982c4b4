package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A remote holds its Body behind a pointer, so Collide never takes its fast path for one.
type remote struct{ *thing }

func TestCollideAgreesWithItsSlowPath(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	kinds := []shapes.Shape{
		nil, unit, shapes.Circle{Radius: 6}, shapes.Box{W: 7, H: 1}, shapes.Box{W: 19, H: 15},
		shapes.Segment{A: vec{3, 1}, B: vec{5, -2}}, shapes.Capsule{A: vec{-4, 0}, B: vec{1, 1}, Radius: 2},
		must(shapes.NewHull([]vec{{2, 2}, {6, 2}, {3, 5}}, 0.5)),
		must(shapes.NewPolygon([]vec{{0, 0}, {6, 0}, {1, 1}, {0, 6}})),
		must(shapes.NewCompound(shapes.Part{Shape: unit, Pose: shapes.Pose{Pos: vec{5, 0}}})),
		must(shapes.NewGrid(3, 2, 2, 2, func(int, int) shapes.Shape { return shapes.Circle{Radius: 2} })),
	}
	for _, s := range []*scene{newScene(t), newScene(t, collide.Wrap(20, 16))} {
		var fast, slow []collide.Object
		for i := range 120 {
			shape, angle, at := kinds[i%len(kinds)], float64(random.IntN(3)), vec{float64(random.IntN(50) - 10), float64(random.IntN(24) - 4)}
			fast, slow = append(fast, &ice{}), append(slow, &remote{&thing{}})
			for _, o := range []collide.Object{fast[i], slow[i]} {
				b := collide.BodyOf(o)
				b.SetAngle(angle)
				b.SetPos(at)
				if shape != nil {
					b.SetShape(shape)
				}
				if i%2 == 0 {
					_ = s.Add(o, shape, at) // Those that are refused are tested all the same.
				}
			}
		}
		hits := 0
		for i := range fast {
			for j := range fast {
				got, gotErr := s.Collide(fast[i], fast[j])
				want, wantErr := s.Collide(slow[i], slow[j])
				if got != want || (gotErr == nil) != (wantErr == nil) {
					t.Fatalf("%d and %d: got %v, %v; want %v, %v", i, j, got, gotErr, want, wantErr)
				}
				if got {
					hits++
				}
			}
		}
		assert.Greater(t, hits, 200)
	}
}

func TestCollideReportsOnObjectsThatAreFarApart(t *testing.T) {
	s := newScene(t)
	a, b, loose := put[ship](s, "a", unit, 0, 0), put[ship](s, "b", unit, 100, 0), &ice{}
	loose.SetPos(vec{50, 0})
	s.collide(a, b, false, "")
	s.collide(a, &remote{&b.thing}, false, "")

	s.collide(&loose.rock, a, false, "")
	assert.Same(t, &loose.rock, loose.Object())
	s.collide(loose, a, false, "")
	assert.Same(t, loose, loose.Object())

	for _, o := range []named{b, loose} {
		o.self().SetPos(vec{math.NaN(), 0})
		_, err := s.Collide(a, o)
		assert.ErrorContains(t, err, "SetPos was ignored")
		s.collide(a, o, false, "")
	}
	for _, o := range []collide.Object{nil, (*ship)(nil), &remote{}} {
		_, err := s.Collide(a, o)
		assert.ErrorContains(t, err, "is nil")
	}
	_, err := collide.NewWorld(collide.Workers(-1)).Collide(a, b)
	require.ErrorContains(t, err, "Workers")
	duplicate := *b
	assert.Contains(t, panicText(func() { _, _ = s.Collide(a, &duplicate) }), "copied by value")
	assert.Contains(t, panicText(func() { _, _ = new(collide.World).Collide(a, b) }), "NewWorld")
}
