package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// These are the box tests in plain Go. The assembly file beside this has their
// AVX2 twins. They take no branch on a comparison, which could not be
// predicted, and their loops over lanes are written out, since every jump is
// dear in WebAssembly.

// bit turns a comparison into a number. The compiler makes no branch of it.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// overlapBoxGo sets bit j if r overlaps lane j.
func overlapBoxGo(n *node, r *geom.Rect) uint64 {
	minX, minY, maxX, maxY := r.Min.X, r.Min.Y, r.Max.X, r.Max.Y
	lane := func(j int) uint64 {
		return (bit(n.minX[j] <= maxX) & bit(n.minY[j] <= maxY) & bit(minX <= n.maxX[j]) & bit(minY <= n.maxY[j])) << j
	}
	return lane(0) | lane(1) | lane(2) | lane(3) | lane(4) | lane(5) | lane(6) | lane(7)
}

// lanesOf lists the set bits of each mask.
var lanesOf = func() (table [1 << width][width]uint8) {
	for mask := range table {
		for i, rest := 0, uint(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			table[mask][i] = uint8(bits.TrailingZeros(rest))
		}
	}
	return table
}()

// overlapProbesGo lists the lanes that each probe overlaps, and returns how
// many. It may write a node's width past them.
func overlapProbesGo(nodes []node, boxes []geom.Rect, block []probe, hits *[(probeBlock + 1) * width]hit) (count int) {
	for i, p := range block {
		mask := uint8(overlapBoxGo(&nodes[p.target], &boxes[p.item]))
		out, lanes, first, found := (*[width]hit)(hits[count:]), &lanesOf[mask], hit(i*width), bits.OnesCount8(mask)
		out[0], out[1], out[2] = first+hit(lanes[0]), first+hit(lanes[1]), first+hit(lanes[2])
		for k := 3; k < found; k++ {
			out[k] = first + hit(lanes[k])
		}
		count += found
	}
	return count
}
