package broad

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/base/parallel"
	"github.com/carom/carom/internal/geometry/geom"
)

// randomBox draws from a grid, so that edges often meet, with a few far or huge boxes.
func randomBox(rng *rand.Rand, side int) geom.Rect {
	at := geom.Vec{X: float64(rng.IntN(side)), Y: float64(rng.IntN(side))}
	size := geom.Vec{X: float64(rng.IntN(3)), Y: float64(rng.IntN(3))}
	switch rng.IntN(60) {
	case 0:
		at.X += 1e9
	case 1:
		size.X = 1e6
	case 2:
		size = size.Scale(20)
	}
	return geom.Rect{Min: at, Max: at.Add(size)}
}

// padded leaves the room for rounding that a sweep relies on.
func padded(r geom.Rect) geom.Rect {
	pad := geom.Vec{X: 1e-6, Y: 1e-6}
	return geom.Rect{Min: r.Min.Sub(pad), Max: r.Max.Add(pad)}
}

func TestCurveNeverJumps(t *testing.T) {
	points := make([][2]int, 1<<(2*axisBits))
	for i := range points {
		x, y := i>>axisBits, i&(1<<axisBits-1)
		points[hilbert(uint32(x), uint32(y))] = [2]int{x, y}
	}
	for i, p := range points[1:] {
		if dx, dy := p[0]-points[i][0], p[1]-points[i][1]; dx*dx+dy*dy != 1 {
			t.Fatalf("the curve jumps from %v to %v", points[i], p)
		}
	}
}

type collector struct {
	walker Walker
	pairs  []Pair
}

func (c *collector) Take(pairs []Pair) bool {
	c.pairs = append(c.pairs, pairs...)
	return true
}

func (*collector) Strip(uint32, geom.Rect) (Strip, bool) { return Strip{}, false }

func sharedPairs(x *Index, size int) map[Pair]int {
	workers, collectors, tickets := &parallel.Workers{}, make([]collector, size), &atomic.Int32{}
	workers.Start(size)
	defer workers.Stop()
	if size == 1 {
		tickets = nil
	}
	parallel.Do(workers, size, x, func(x *Index, i int) { collectors[i].walker.Pairs(x, tickets, &collectors[i]) })
	found := map[Pair]int{}
	for i := range collectors {
		for _, p := range collectors[i].pairs {
			found[Pair{A: min(p.A, p.B), B: max(p.A, p.B)}]++
		}
	}
	return found
}

// groupOf makes group 2 rare, as targets are among bullets.
func groupOf(id uint32) uint8 {
	if id%50 == 0 {
		return 2
	}
	return uint8(id % 2)
}

func TestIndexAgreesWithBruteForce(t *testing.T) {
	deferrals := 0
	defer func() { require.Greater(t, deferrals, 20) }()
	for seed := range uint64(80) {
		rng := rand.New(rand.NewPCG(seed, 5))
		n, side := 1+rng.IntN(1500), 2+rng.IntN(100)
		if side < 20 {
			n = n/8 + 1
		}
		x := &Index{Used: 3, Wants: [][Groups]uint64{{0b011, 0b101, 0b010}, {0b110, 0b001, 0b101}, {0b100, 0b100, 0b011}, {}}[seed%4]}
		x.Reserve(n)
		boxes := map[uint32]geom.Rect{}
		for range 25 {
			var batch Batch
			for _, i := range rng.Perm(n)[:rng.IntN(n+1)>>rng.IntN(8)] {
				if id := uint32(i); rng.IntN(5) == 0 {
					x.Drop(id)
					delete(boxes, id)
				} else {
					boxes[id] = padded(randomBox(rng, side))
					batch = Batch{append(batch.IDs, id), append(batch.Boxes, boxes[id]), append(batch.Groups, groupOf(id))}
				}
			}
			if rng.IntN(2) == 0 {
				x.Update(batch.IDs, func(id uint32) (geom.Rect, uint8, bool) { return boxes[id], groupOf(id), true })
			} else {
				*x.Settle(batch.IDs) = Batch{slices.Clone(batch.IDs), batch.Boxes, batch.Groups}
				x.Renew(nil)
				require.Equal(t, slowPairs(x, boxes, batch.IDs), sharedPairs(x, 1+rng.IntN(3)))
			}
			require.LessOrEqual(t, len(x.trees), 9)
			if x.deferred.groups != 0 {
				deferrals++
			}
			if rng.IntN(2) == 0 {
				continue
			}
			checkQueries(t, x, boxes, padded(randomBox(rng, side)), geom.Vec{X: float64(rng.IntN(41) - 20), Y: float64(rng.IntN(3) - 1)})
		}
	}
}

func slowPairs(x *Index, boxes map[uint32]geom.Rect, fresh []uint32) map[Pair]int {
	want := map[Pair]int{}
	for b, box := range boxes {
		for _, a := range fresh {
			if a != b && x.Wants[groupOf(a)]>>groupOf(b)&1 != 0 && box.Overlaps(boxes[a]) {
				want[Pair{A: min(a, b), B: max(a, b)}] = 1
			}
		}
	}
	return want
}

func checkQueries(t *testing.T, x *Index, boxes map[uint32]geom.Rect, probe geom.Rect, delta geom.Vec) {
	const groups, reach = 0b101, 4
	over, swept, near := map[uint32]bool{}, map[uint32]bool{}, map[uint32]bool{}
	x.Overlap(probe, groups, func(id uint32) { over[id] = true })
	x.Sweep(probe, delta, 1, groups, func(id uint32) float64 { swept[id] = true; return 1 })
	x.Near(probe.Min, reach, groups, func(id uint32) float64 { near[id] = true; return reach })
	for id, box := range boxes {
		wanted, passed := groups>>groupOf(id)&1 != 0, false
		for step := range 9 {
			passed = passed || box.Overlaps(probe.Shift(delta.Scale(float64(step)/8)))
		}
		gap := math.Hypot(max(box.Min.X-probe.Min.X, probe.Min.X-box.Max.X, 0), max(box.Min.Y-probe.Min.Y, probe.Min.Y-box.Max.Y, 0))
		if over[id] != (wanted && box.Overlaps(probe)) || wanted && passed && !swept[id] || wanted && gap <= reach && !near[id] {
			t.Fatalf("item %d at %v against %v by %v", id, box, probe, delta)
		}
		delete(over, id)
		delete(swept, id)
		delete(near, id)
	}
	require.Zero(t, len(over)+len(swept)+len(near), "a dropped item was visited")
}

func TestPairsAcrossAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 6))
		period, n := geom.Vec{X: 100, Y: 60}, 50+rng.IntN(1000)
		x := &Index{Used: 3, Wants: [][Groups]uint64{{0b011, 0b101, 0b010}, {0b100, 0b100, 0b011}}[seed%2]}
		x.Reserve(n)
		ids, boxes := make([]uint32, n), make([]geom.Rect, n)
		for id := range ids {
			at := geom.Vec{X: float64(rng.IntN(100)), Y: float64(rng.IntN(60))}
			ids[id], boxes[id] = uint32(id), geom.Rect{Min: at, Max: at.Add(geom.Vec{X: float64(rng.IntN(3)), Y: float64(rng.IntN(3))})}
		}
		boxes[1] = geom.Rect{Max: period}
		x.Update(ids, func(id uint32) (geom.Rect, uint8, bool) { return boxes[id], groupOf(id), true })
		fresh := ids[:1+rng.IntN(n)]
		batch := x.Settle(fresh)
		for _, id := range fresh {
			batch.add(id, boxes[id], groupOf(id))
		}
		x.Renew(nil)

		var sink collector
		sink.walker.PairsAcross(x, period, &sink)
		found, want := map[Pair]bool{}, map[Pair]bool{}
		for _, p := range sink.pairs {
			found[Pair{A: min(p.A, p.B), B: max(p.A, p.B)}] = true
		}
		for _, a := range fresh {
			for _, b := range ids[a+1:] {
				for image := range 9 {
					shift := geom.Vec{X: float64(image%3-1) * period.X, Y: float64(image/3-1) * period.Y}
					if image != 4 && x.Wants[groupOf(a)]>>groupOf(b)&1 != 0 && boxes[a].Shift(shift).Overlaps(boxes[b]) {
						want[Pair{A: a, B: b}] = true
					}
				}
			}
		}
		require.Equal(t, want, found)
	}
}
