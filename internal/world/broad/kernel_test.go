package broad

import (
	"math/rand/v2"
	"slices"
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
		a, b, box := randomNode(rng), randomNode(rng), randomBox(rng, 6)
		var want uint64
		for k := range width * width {
			want |= bit(a.box(k/width).Overlaps(b.box(k%width))) << k
		}
		require.Equal(t, want, overlapNodesGo(a, b))
		require.Equal(t, want, overlapNodes(a, b))
		require.Equal(t, overlapBoxGo(a, &box), overlapBox(a, &box))

		const later = 0x0080C0E0F0F8FCFE // bit 8i+j for i < j
		require.Equal(t, overlapNodesGo(a, a)&later, overlapWithinGo(a))
		require.Equal(t, overlapWithinGo(a), overlapWithin(a))

		var fast, plain geom.Rect
		bounds(a, &fast)
		boundsGo(a, &plain)
		require.Equal(t, plain, fast)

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
		nodes[i].has, nodes[i].wants = rng.Uint64()&rng.Uint64(), rng.Uint64()&rng.Uint64()
	}
	return nodes
}

func TestProbesAgreeWithTheirTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		nodes, block := randomNodes(rng), make([]probe, rng.IntN(probeBlock+1))
		want := []hit{}
		for i := range block {
			holder, lane, target := rng.IntN(len(nodes)), rng.IntN(width), rng.IntN(len(nodes))
			block[i] = probe{laneOf(uint32(holder), lane), uint32(target)}
			for j := range width {
				if nodes[holder].box(lane).Overlaps(nodes[target].box(j)) {
					want = append(want, hit(i*width+j))
				}
			}
		}
		var hits [(probeBlock + 1) * width]hit
		require.Equal(t, want, hits[:overlapProbes(nodes, block, &hits)])
		require.Equal(t, want, hits[:overlapProbesGo(nodes, block, &hits)])
	}
}

func TestBuildingAgreesWithItsTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		var batch Batch
		var wants [Groups]uint64
		items := make([]uint32, 3*width)
		for i := range Groups {
			batch.add(rng.Uint32(), randomBox(rng, 100), uint8(rng.IntN(Groups)))
			wants[i], items[i%len(items)] = 1<<rng.IntN(Groups), uint32(rng.IntN(Groups))
		}
		var fast, plain node
		gather(&fast, (*[width]uint32)(items), (*[width]uint32)(items[width:]), &batch, &wants)
		gatherGo(&plain, (*[width]uint32)(items), nil, &batch, &wants)
		require.Equal(t, plain, fast)

		// Some centres lie off the grid on each side, and none past the range of an int32.
		on := grid{origin: geom.Vec{X: 20, Y: 30}, scale: 8 * rng.Float64(), shift: uint64(rng.IntN(2*axisBits - 2))}
		for i := range batch.Boxes {
			batch.Boxes[i].Min.X, batch.Boxes[i].Max.X = min(batch.Boxes[i].Min.X, 1e6), min(batch.Boxes[i].Max.X, 1e6)
		}
		fastCells, plainCells := make([]uint32, len(items)), make([]uint32, len(items))
		locate(&on, batch.Boxes, items, fastCells)
		locateGo(&on, batch.Boxes, items, plainCells)
		require.Equal(t, plainCells, fastCells)

		fastNodes, children := randomNodes(rng), []uint32{3, 1, 4, 15, 9, 2, 6, 5}[:1+rng.IntN(width)]
		plainNodes := slices.Clone(fastNodes)
		enclose(&fast, fastNodes, children)
		encloseGo(&plain, plainNodes, children)
		require.Equal(t, plain, fast)
		require.Equal(t, plainNodes, fastNodes)
	}
}
