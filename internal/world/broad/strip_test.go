package broad

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

// segments is a sink whose items are line segments.
type segments struct {
	collector
	ends [][2]geom.Vec
}

func (s *segments) Strip(id uint32, box geom.Rect) (Strip, bool) {
	return StripOf(box, func(axis geom.Vec) (low, high float64) {
		a, b := s.ends[id][0].Dot(axis), s.ends[id][1].Dot(axis)
		return min(a, b), max(a, b)
	})
}

const long = 40 // the first so many segments are long, and a group of their own

func (s *segments) Group(id uint32) (uint8, bool) { return uint8(bit(id < long)), true }

func (s *segments) Proxy(id uint32) geom.Rect { return geom.Around(s.ends[id][:]...) }

// meets is exact for whole coordinates: a segment misses a box that its own box
// overlaps only if all four corners lie to one side of it.
func meets(ends [2]geom.Vec, box geom.Rect) bool {
	left, right := 0, 0
	for _, corner := range []geom.Vec{box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y}} {
		side := ends[1].Sub(ends[0]).Cross(corner.Sub(ends[0]))
		left, right = left+int(bit(side > 0)), right+int(bit(side < 0))
	}
	return geom.Around(ends[:]...).Overlaps(box) && left < 4 && right < 4
}

func TestStripsLeaveOutOnlyWhatIsClear(t *testing.T) {
	const short, side = 4000, 200
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 9))
		offset := geom.Vec{X: float64(seed%2) * 1e9}
		sink, ids := &segments{}, make([]uint32, long+short)
		for id := range ids {
			from := offset.Add(geom.Vec{X: float64(rng.IntN(side)), Y: float64(rng.IntN(side))})
			half := geom.Vec{X: 1}
			if id < long {
				half = geom.Vec{X: float64(50 + rng.IntN(50)), Y: float64((50 + rng.IntN(50)) * (1 - 2*rng.IntN(2)))}
			}
			sink.ends, ids[id] = append(sink.ends, [2]geom.Vec{from.Sub(half), from.Add(half)}), uint32(id)
		}
		x, s := &Index{Source: sink}, &Search{}
		x.Reserve(len(ids))
		x.Update(ids)
		moving := [][]uint32{ids[:long], ids[long:], ids, ids[long : long+short/4]}[seed/2%4]
		renew(x, moving)
		s.Plan(x, &[Groups]uint64{0b10, 0b01}, sink)
		sink.walker.Pairs(s, sink)

		found := map[Pair]int{}
		for _, p := range sink.pairs {
			found[Pair{A: min(p.A, p.B), B: max(p.A, p.B)}]++
		}
		require.Len(t, found, len(sink.pairs), "a pair came twice")
		overlapping := 0
		for _, a := range ids[:long] {
			box := sink.Proxy(a)
			for _, b := range ids[long:] {
				if moving[0] == long && b > moving[len(moving)-1] {
					break // both are at rest
				}
				other := sink.Proxy(b)
				overlapping += int(bit(box.Overlaps(other)))
				if meets(sink.ends[a], other) && found[Pair{A: a, B: b}] != 1 {
					t.Fatalf("seed %d: %v is missed by %v", seed, other, sink.ends[a])
				}
			}
		}
		require.Less(t, len(found), overlapping/3, "seed %d", seed)
	}
}
