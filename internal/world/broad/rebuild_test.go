package broad

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

// A swarm is unit boxes in an index, which all pair with each other.
type swarm struct {
	Index
	rng   *rand.Rand
	ids   []uint32
	boxes map[uint32]geom.Rect
}

const swarmSide = 60

func newSwarm(n int) *swarm {
	s := &swarm{Index: Index{Used: 3, Wants: [Groups]uint64{7, 7, 7}}, rng: rand.New(rand.NewPCG(3, 3)), boxes: map[uint32]geom.Rect{}}
	s.Reserve(n)
	for id := range uint32(n) {
		s.ids = append(s.ids, id)
	}
	s.scatter()
	return s
}

func (s *swarm) scatter() {
	for _, id := range s.ids {
		s.boxes[id] = geom.Around(geom.Vec{X: s.rng.Float64(), Y: s.rng.Float64()}.Scale(swarmSide)).Grow(0.5)
	}
}

func (s *swarm) renew(ids []uint32) {
	batch := s.Settle(ids)
	for _, id := range ids {
		batch.add(id, s.boxes[id], groupOf(id))
	}
	s.Renew(nil)
}

// largeLeaves counts the leaves that reach across the swarm.
func (s *swarm) largeLeaves(t *tree) (n int) {
	for _, leaf := range t.nodes[:parents(t.size)] {
		n += int(bit(s.nodes[leaf].size > swarmSide))
	}
	return n
}

func TestAnOrderIsKeptOnlyWhileItIsGood(t *testing.T) {
	s := newSwarm(500)
	s.renew(s.ids)
	best, sorts := s.leafSize(s.newest), 0
	for step := range 40 {
		for _, id := range s.ids {
			s.boxes[id] = s.boxes[id].Shift(geom.Vec{X: float64(id%3) - 1, Y: float64(id%5)/2 - 1}.Scale(0.1))
		}
		if step == 38 {
			s.scatter()
		}
		before := slices.Clone(s.kept.order)
		s.renew(s.ids)
		sorts += int(bit(!slices.Equal(before, s.kept.order)))
		require.Less(t, s.leafSize(s.newest), 1.25*best, "step %d", step)
		if step%6 == 2 {
			require.Equal(t, slowPairs(&s.Index, s.boxes, s.ids), sharedPairs(&s.Index, 1))
		}
	}
	require.Greater(t, sorts, 2)
	require.Less(t, sorts, 15)
}

func TestLargeBoxesBloatNoLeavesOfSmallOnes(t *testing.T) {
	s, large := newSwarm(2000), 5*width
	for _, id := range s.ids[:large] {
		s.boxes[id] = s.boxes[id].Grow(swarmSide / 2)
	}
	s.renew(s.ids)
	require.Equal(t, large/width, s.largeLeaves(s.newest))

	s.renew(s.ids[:large])
	require.Zero(t, s.largeLeaves(&s.named[s.home[large]]), "the small ones rest, and the large ones have moved on")
}
