package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// scatterJagged adds concave rocks at random within a square.
func scatterJagged(s *scene, rng *rand.Rand, count int, side float64) []*rock {
	rocks := make([]*rock, count)
	for i := range rocks {
		points := make([]vec, 10)
		for k := range points {
			points[k] = shapes.Pose{Angle: float64(k) * math.Pi / 5}.Apply(vec{0.4 + 0.6*rng.Float64(), 0})
		}
		shape, err := shapes.NewPolygon(points)
		require.NoError(s.t, err)
		rocks[i] = put[rock](s, fmt.Sprint(i), shape, side*rng.Float64(), side*rng.Float64())
	}
	return rocks
}

// A world puts off the manifolds of concave pairs that have no touch rule. One
// whose touch rule does nothing works them all out at once, and must be no different.
func TestUnreadManifoldsAreThereWhenRead(t *testing.T) {
	play := func(eager bool, opts ...collide.Option) []string {
		s, rng := newScene(t, opts...), rand.New(rand.NewPCG(3, 4))
		record := func(a, b *rock, c *collide.Contact) {
			s.log = append(s.log, fmt.Sprint(a.name, b.name, c.Manifold, c.Fraction))
		}
		collide.OnBegin(s.World, record)
		collide.OnEnd(s.World, record)
		if eager {
			collide.OnTouch(s.World, func(_, _ named, _ *collide.Contact) {})
		}
		rocks := scatterJagged(s, rng, 24, 7)
		var saved collide.Snapshot
		for frame := range 40 {
			for _, r := range rocks[frame/4:] {
				r.Move(vec{rng.Float64() - 0.5, rng.Float64() - 0.5}.Mul(0.3))
			}
			require.NoError(t, s.Step())
			switch frame {
			case 5:
				s.Remove(rocks[0])
			case 10:
				for pair, m := range s.Contacts() {
					s.log = append(s.log, fmt.Sprint(nameOf(pair[0]), nameOf(pair[1]), m))
				}
			case 15:
				require.NoError(t, s.Save(&saved))
			case 20:
				require.NoError(t, s.Restore(&saved))
			case 25:
				for _, r := range rocks[16:] {
					r.SetSwept(true)
				}
			case 35:
				collide.OnTouch(s.World, record)
			}
			s.log = append(s.log, fmt.Sprint(s.Checksum()))
		}
		return s.log
	}
	assert.Equal(t, play(true), play(false))
	assert.Equal(t, play(true, collide.Wrap(7, 7)), play(false, collide.Wrap(7, 7)))
}

// In a pile, a step counts the contacts before it measures any.
func TestPileOfConcaveShapesGetsEveryManifold(t *testing.T) {
	const count = 60
	for _, limit := range []int{count * (count - 1) / 2, count*(count-1)/2 - 1} {
		s, calls := newScene(t, collide.MaxContacts(limit)), 0
		scatterJagged(s, rand.New(rand.NewPCG(5, 6)), count, 0.3)
		collide.OnTouch(s.World, func(a, b *rock, c *collide.Contact) {
			want, _ := shapes.Contact(a.Shape(), a.Pose(), b.Shape(), b.Pose())
			require.Equal(t, want, c.Manifold)
			calls++
		})
		if err := s.Step(); limit < count*(count-1)/2 {
			assert.ErrorIs(t, err, collide.ErrTooManyContacts)
		} else {
			require.NoError(t, err)
			assert.Equal(t, [2]int{limit, limit}, [2]int{calls, s.Stats().Candidates})
		}
	}
}
