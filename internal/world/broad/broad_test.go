package broad

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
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

// boxMap is a Source.
type boxMap map[uint32]geom.Rect

func (m boxMap) Group(id uint32) (uint8, bool) {
	_, ok := m[id]
	return groupOf(id), ok
}

func (m boxMap) Proxy(id uint32) geom.Rect { return m[id] }

// renew starts a step in which the IDs have moved or gone.
func renew(x *Index, ids []uint32) {
	batch := x.Settle(ids)
	for _, id := range ids {
		if group, ok := x.Source.Group(id); ok {
			batch.add(id, x.Source.Proxy(id), group)
		} else {
			x.Drop(id)
		}
	}
	x.Renew()
}

func sharedPairs(s *Search, size int) map[Pair]int {
	workers, collectors := &parallel.Workers{}, make([]collector, size)
	workers.Start(size)
	defer workers.Stop()
	parallel.Do(workers, size, s, func(s *Search, i int) { collectors[i].walker.Pairs(s, &collectors[i]) })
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
	ways := map[string]int{}
	for seed := range uint64(100) {
		rng := rand.New(rand.NewPCG(seed, 5))
		n, side := 1+rng.IntN(1200), 1+rng.IntN(100)
		if side < 20 {
			n = n/3 + 1
		}
		wants := &[][Groups]uint64{{0b011, 0b101, 0b010}, {0b110, 0b001, 0b101}, {0b100, 0b100, 0b011}, {0b111, 0b111, 0b111}, {}}[seed%5]
		boxes, s := boxMap{}, &Search{}
		x := &Index{Source: boxes}
		x.Reserve(n)
		for range 20 {
			var changed []uint32
			for _, i := range rng.Perm(n)[:rng.IntN(n+1)>>max(0, rng.IntN(10)-3)] {
				changed, boxes[uint32(i)] = append(changed, uint32(i)), padded(randomBox(rng, side))
				if rng.IntN(5) == 0 {
					delete(boxes, uint32(i))
				}
			}
			if rng.IntN(2) == 0 {
				x.Update(changed)
			} else {
				renew(x, changed)
				s.Plan(x, wants, &collector{})
				require.Equal(t, slowPairs(wants, boxes, changed), sharedPairs(s, 1+rng.IntN(3)))
				for way, count := range map[string]int{
					"rows": s.rows.count, "probed": len(s.probed), "joined": len(s.joined), "lazy": len(s.lazy), "sieve": len(s.sieve.marks),
				} {
					ways[way] += min(count, 1)
				}
			}
			require.LessOrEqual(t, len(x.trees), 9)
			if rng.IntN(2) == 0 {
				checkQueries(t, x, boxes, 1+rng.Uint64N(7), padded(randomBox(rng, side)), geom.Vec{X: float64(rng.IntN(41) - 20), Y: float64(rng.IntN(3) - 1)})
			}
		}
	}
	for way, count := range ways {
		require.Greater(t, count, 10, way)
	}
}

// Each layout is hard on one part of the rows: their table, their lanes, or their rounding.
func TestAwkwardLayoutsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	square := func(x, y, side float64) geom.Rect {
		return geom.Rect{Min: geom.Vec{X: x, Y: y}, Max: geom.Vec{X: x + side, Y: y + side}}
	}
	within := func(side float64) float64 { return rng.Float64() * side }
	for name, box := range map[string]func(i float64) geom.Rect{
		"a row":      func(i float64) geom.Rect { return square(i, 0, 1) },
		"a column":   func(i float64) geom.Rect { return square(0, -i, 1) },
		"one spot":   func(i float64) geom.Rect { return square(math.Floor(i/400), 5, 0.5) },
		"points":     func(float64) geom.Rect { return square(math.Floor(within(40)), math.Floor(within(40)), 0) },
		"far crowds": func(i float64) geom.Rect { return square(within(9)+1e6*math.Mod(i, 30), within(9), 1) },
		"all sizes":  func(float64) geom.Rect { return square(within(900), within(900), math.Pow(400, within(1)*within(1))) },
		"far out": func(i float64) geom.Rect {
			return square(math.Ldexp(math.Mod(i, 2)-0.5, 44+rng.IntN(12))+within(20), within(20), 1)
		},
	} {
		boxes, ids := boxMap{}, make([]uint32, 1500)
		for i := range ids {
			ids[i], boxes[uint32(i)] = uint32(i), box(float64(i))
		}
		for _, wants := range [][Groups]uint64{{0b111, 0b111, 0b111}, {0b100, 0b100, 0b011}} {
			x, s := &Index{Source: boxes}, &Search{}
			x.Reserve(len(ids))
			renew(x, ids)
			s.Plan(x, &wants, &collector{})
			want := slowPairs(&wants, boxes, ids)
			require.NotEmpty(t, want, name)
			got := sharedPairs(s, 1)
			maps.DeleteFunc(got, func(p Pair, _ int) bool { return boxes[p.A].Min.Sub(boxes[p.B].Min).Reach() > 0x1p31 })
			require.True(t, maps.Equal(want, got), name)
		}
	}
}

func TestOnlyTheGroupsThatAreAskedForGetATree(t *testing.T) {
	boxes, ids := boxMap{}, make([]uint32, 1000)
	for i := range ids {
		ids[i], boxes[uint32(i)] = uint32(i), geom.Around(geom.Vec{X: float64(i)})
	}
	x := &Index{Source: boxes}
	x.Reserve(len(ids))
	renew(x, ids)
	x.Update(ids[:500])
	var readers sync.WaitGroup
	var found [4]int
	for i := range found {
		readers.Go(func() { x.Overlap(geom.Rect{Max: geom.Vec{X: 1000}}, 0b100, func(uint32) { found[i]++ }) })
	}
	readers.Wait()
	require.Equal(t, [4]int{20, 20, 20, 20}, found)
	x.Update(ids[:10])
	require.Len(t, x.trees, 2)
	require.Equal(t, 20, x.trees[0].live+x.trees[1].live)
}

func slowPairs(wants *[Groups]uint64, boxes map[uint32]geom.Rect, fresh []uint32) map[Pair]int {
	want := map[Pair]int{}
	all := slices.Collect(maps.Keys(boxes))
	list := make([]geom.Rect, len(all))
	for i, id := range all {
		list[i] = boxes[id]
	}
	for _, a := range fresh {
		own, ok := boxes[a]
		for i, b := range all {
			if ok && a != b && list[i].Overlaps(own) && wants[groupOf(a)]>>groupOf(b)&1 != 0 {
				want[Pair{A: min(a, b), B: max(a, b)}] = 1
			}
		}
	}
	return want
}

func checkQueries(t *testing.T, x *Index, boxes map[uint32]geom.Rect, groups uint64, probe geom.Rect, delta geom.Vec) {
	const reach = 4
	over, swept, near := map[uint32]bool{}, map[uint32]bool{}, map[uint32]bool{}
	x.Overlap(probe, groups, func(id uint32) { over[id] = !over[id] }) // a second visit undoes the first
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
		wants := &[][Groups]uint64{{0b011, 0b101, 0b010}, {0b100, 0b100, 0b011}}[seed%2]
		ids, boxes := make([]uint32, n), boxMap{}
		x := &Index{Source: boxes}
		x.Reserve(n)
		for id := range ids {
			at := geom.Vec{X: float64(rng.IntN(100)), Y: float64(rng.IntN(60))}
			ids[id], boxes[uint32(id)] = uint32(id), geom.Rect{Min: at, Max: at.Add(geom.Vec{X: float64(rng.IntN(3)), Y: float64(rng.IntN(3))})}
		}
		if seed%4 < 2 {
			boxes[1] = geom.Rect{Min: geom.Vec{X: 30}, Max: period.Add(geom.Vec{X: 30})}
		}
		x.Update(ids)
		fresh := ids[:1+rng.IntN(n)]
		renew(x, fresh)

		var sink collector
		var s Search
		s.Plan(x, wants, &sink)
		sink.walker.PairsAcross(&s, period, &sink)
		found, want := map[Pair]bool{}, map[Pair]bool{}
		for _, p := range sink.pairs {
			found[Pair{A: min(p.A, p.B), B: max(p.A, p.B)}] = true
		}
		for _, a := range fresh {
			for _, b := range ids[a+1:] {
				for image := range 9 {
					shift := geom.Vec{X: float64(image%3-1) * period.X, Y: float64(image/3-1) * period.Y}
					if image != 4 && wants[groupOf(a)]>>groupOf(b)&1 != 0 && boxes[a].Shift(shift).Overlaps(boxes[b]) {
						want[Pair{A: a, B: b}] = true
					}
				}
			}
		}
		require.Equal(t, want, found)
	}
}
