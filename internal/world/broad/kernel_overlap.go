package broad

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// These are the box tests in plain Go. The assembly file beside this has their
// AVX2 twins. They take no branch on a comparison, which could not be predicted.

// bit turns a comparison into a number. The compiler makes no branch of it.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// overlapBoxGo sets bit j if r overlaps lane j. It goes by the signs of differences,
// which take fewer instructions than comparisons. Adding zero keeps a tie from giving a negative zero.
func overlapBoxGo(n *node, r *geom.Rect) (mask uint64) {
	backX, backY, maxX, maxY := 0-r.Min.X, 0-r.Min.Y, r.Max.X+0, r.Max.Y+0
	apart := func(j int) uint64 {
		return (math.Float64bits(maxX-n.minX[j]) | math.Float64bits(maxY-n.minY[j]) | math.Float64bits(n.maxX[j]+backX) | math.Float64bits(n.maxY[j]+backY)) >> 63
	}
	for j := width - 2; j >= 0; j -= 2 {
		mask = 4*mask + 2*apart(j+1) + apart(j)
	}
	return mask ^ (1<<width - 1)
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
