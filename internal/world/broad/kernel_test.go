package broad

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
)

func randomNode(rng *rand.Rand) *node {
	n := &node{}
	for lane := range width {
		n.setBox(lane, randomBox(rng, 6))
	}
	n.seal(1 + rng.IntN(width))
	return n
}

func both(first, second arrival) [2]arrival { return [2]arrival{first, second} }

func TestKernelsAgreeWithTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		a, box := randomNode(rng), randomBox(rng, 6)
		if rng.IntN(2) == 0 { // for negative zeros
			mirror := func(r geom.Rect) geom.Rect {
				return geom.Rect{Min: geom.Vec{X: -r.Max.X, Y: r.Min.Y}, Max: geom.Vec{X: -r.Min.X, Y: r.Max.Y}}
			}
			a.setBox(0, mirror(a.box(0)))
			if rng.IntN(2) == 0 {
				box = mirror(box)
			}
		}
		var want uint64
		for j := range width {
			want |= bit(a.box(j).Overlaps(box)) << j
		}
		require.Equal(t, [2]uint64{want, want}, [2]uint64{overlapBoxGo(a, &box), overlapBox(a, &box)})

		var s slab
		s.aim(box, geom.Vec{X: float64(rng.IntN(9) - 4), Y: float64(rng.IntN(9) - 4)}, rng.Float64())
		var fastLanes, plainLanes arrivals
		require.Equal(t, both(sweepGo(a, &s, &plainLanes)), both(sweep(a, &s, &fastLanes)))
		require.Equal(t, plainLanes, fastLanes)
		if rng.IntN(2) == 0 {
			require.Equal(t, both(distancesGo(a, &box.Min, &plainLanes)), both(distances(a, &box.Min, &fastLanes)))
		}
		for range width {
			require.Equal(t, plainLanes, fastLanes)
			require.Equal(t, both(earliestGo(&plainLanes)), both(earliest(&fastLanes)))
		}
	}
}

func randomNodes(rng *rand.Rand) []node {
	nodes := make([]node, 20)
	for i := range nodes {
		nodes[i] = *randomNode(rng)
		nodes[i].has = rng.Uint64() & rng.Uint64()
	}
	return nodes
}

func TestProbesAgreeWithTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		nodes, block := randomNodes(rng), make([]probe, rng.IntN(probeBlock+1))
		want, boxes := []hit{}, make([]geom.Rect, len(block))
		for i := range block {
			target := rng.IntN(len(nodes))
			block[i], boxes[i] = probe{uint32(i), uint32(target)}, randomBox(rng, 6)
			for j := range width {
				if boxes[i].Overlaps(nodes[target].box(j)) {
					want = append(want, hit(i*width+j))
				}
			}
		}
		var hits [(probeBlock + 1) * width]hit
		require.Equal(t, want, hits[:overlapProbes(nodes, boxes, block, &hits)])
		require.Equal(t, want, hits[:overlapProbesGo(nodes, boxes, block, &hits)])
	}
}

func TestRowsAgreeWithTheirTwins(t *testing.T) {
	rng, added := rand.New(rand.NewPCG(9, 10)), 0
	for range 300 {
		var fast, plain rows
		boxes, items := make([]geom.Rect, 100), appendSpan(nil, 0, 100)
		for i := range boxes {
			boxes[i] = randomBox(rng, 12).Shift(geom.Vec{X: rng.Float64() - 6, Y: rng.Float64() - 6})
		}
		room := 1 + rng.IntN(len(boxes))
		fast.reset(room, geom.Vec{X: 1, Y: 1})
		plain.reset(room, geom.Vec{X: 1, Y: 1})
		done := addSmall(&fast, boxes, items, isBox)
		require.Equal(t, done, addSmallGo(&plain, boxes, items[:done], isBox))
		require.Equal(t, plain.unsorted, fast.unsorted)
		added += done

		if fast.sort(256); fast.count > 0 {
			boxes, keys, lap := (*window)(fast.boxes), (*window)(fast.keys), fast.cells<<cellBits-1
			hits, more := scan(boxes, keys, lap)
			wantHits, wantMore := scanGo(boxes, keys, lap)
			require.Equal(t, [2]uint64{wantHits, wantMore}, [2]uint64{hits, more})
		}
	}
	require.Greater(t, added, 2000)
}
