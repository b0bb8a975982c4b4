package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	slanted struct{ collide.Body }
	speck   struct{ collide.Body }
)

// A step follows a long, slanted body and not its box. It must still find all
// that a cast against each other body finds.
func TestSlantedBodiesMeetAllThatTheyTouch(t *testing.T) {
	const side = 100
	bent, err := shapes.NewChain([]mgl64.Vec2{{0, 0}, {20, 21}, {45, 44}})
	require.NoError(t, err)
	forms := []shapes.Shape{shapes.Circle{Radius: 0.3}, shapes.Box{W: 40, H: 0.5}, shapes.Capsule{B: mgl64.Vec2{40, 0}, Radius: 0.2}, bent}
	for seed := range uint64(16) {
		rng := rand.New(rand.NewPCG(seed, 1))
		point := func() mgl64.Vec2 { return mgl64.Vec2{rng.Float64(), rng.Float64()}.Mul(side) }
		w := collide.NewWorld()
		if seed&4 != 0 {
			w = collide.NewWorld(collide.Wrap(2*side, 2*side))
		}
		for range 12_000 {
			_, err := collide.Spawn[speck](w, shapes.Circle{Radius: 0.4}, point().Sub(mgl64.Vec2{side / 2, side / 2}))
			require.NoError(t, err)
		}
		met := map[*speck]bool{}
		collide.OnBegin(w, func(_ *slanted, s *speck, _ *collide.Contact) { met[s] = true })
		if seed&8 != 0 {
			require.NoError(t, w.Step()) // so that the specks are in an older tree
		}

		shape, from := forms[seed%4], shapes.Pose{Pos: mgl64.Vec2{-25, -25 + rng.Float64()}, Angle: math.Pi / 4}
		if shape == shapes.Shape(bent) {
			from.Angle = 0
		}
		body, err := collide.Spawn[slanted](w, shape, from.Pos)
		require.NoError(t, err)
		body.SetAngle(from.Angle)
		body.SetSwept(true)
		move := mgl64.Vec2{40, 41}
		body.Move(move)
		require.NoError(t, w.Step())

		want := map[*speck]bool{}
		for s := range collide.All[*speck](w) {
			at := s.Pose()
			for axis, x := range at.Pos {
				at.Pos[axis] = math.Remainder(x, 2*side)
			}
			if _, hit := shapes.Cast(shape, from, move, s.Shape(), at); hit {
				want[s] = true
			}
		}
		require.NotEmpty(t, want)
		require.Equal(t, want, met, "seed %d", seed)
		require.Less(t, w.Stats().Candidates, len(want)+1000, "seed %d: even the smallest box covers 2,000", seed)
	}
}
