package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// This file finds the pairs in rows that have been sorted.

// sweptAtOnce entries are one task of a walker.
const sweptAtOnce = 1024

// signs has the sign of each lane. Two boxes overlap if subtracting one from the reach of the other sets none.
const signs = 0x8000800080008000

// reachOf returns the lanes maxX, maxY, ^minX and ^minY.
func reachOf(box uint64) uint64 { return ^bits.RotateLeft64(box, 32) }

// lastQuantum returns where an entry ends, which may lie past the table. lap masks the quanta of that.
func lastQuantum(box, key, lap uint64) uint64 {
	return key>>quantumShift&lap + uint64(uint16(reachOf(box)-box))
}

// sweep finds the pairs that some entries come first in. lo is a multiple of block.
func (w *Walker) sweep(lo, hi int) {
	const blocks = sweptAtOnce / block
	r, near, n := &w.search.rows, &w.near, 0
	lap := r.cells<<cellBits - 1
	// The scans come first, as the loops over their bits are mispredicted and would hold them up.
	var hits, more [blocks]uint64
	count := (hi - lo + block - 1) / block
	for k := range count {
		hits[k], more[k] = scan((*window)(r.boxes[lo+k*block:]), (*window)(r.keys[lo+k*block:]), lap)
	}
	if left := uint(hi-lo) % block; left > 0 {
		hits[count-1] %= 1 << (lookahead * left)
		more[count-1] %= 1 << left
	}
	for k := range count {
		first := uint32(lo + k*block)
		for rest := hits[k]; rest != 0; rest &= rest - 1 {
			at := uint32(bits.TrailingZeros64(rest))
			near[n] = Pair{A: first + at/lookahead, B: first + at/lookahead + at%lookahead + 1}
			n++
		}
		if n >= batchSize {
			w.confirm(near[:n])
			n = 0
		}
	}
	for k := range count {
		for rest := more[k]; rest != 0 && !w.stopped; rest &= rest - 1 {
			i := lo + k*block + bits.TrailingZeros64(rest)
			reach := reachOf(r.boxes[i])
			for j, end := i+1+lookahead, int(r.ends[lastQuantum(r.boxes[i], r.keys[i], lap)>>cellBits]); j < end; j++ {
				near[n] = Pair{A: uint32(i), B: uint32(j)}
				if n += int(bit((reach-r.boxes[j])&signs == 0)); n >= batchSize {
					w.confirm(near[:n])
					n = 0
				}
			}
		}
	}
	w.confirm(near[:n])
}

// confirm takes pairs of entries whose lanes overlap, and keeps the wanted ones in the first row that has
// both. It writes each and counts only those, which spares a branch that could not be predicted.
func (w *Walker) confirm(near []Pair) {
	const doubt = 0x0001000200010002 // lanes that differ by less may do so by rounding alone
	s, n := w.search, w.n
	keys, ids := s.rows.keys, s.batch.IDs
	lanes, groups := s.rows.boxes[:len(keys)], s.batch.Groups[:len(ids)]
	for _, pair := range near {
		p, q := keys[pair.A], keys[pair.B]
		i, j := uint32(p)>>flagBits%(1<<itemBits), uint32(q)>>flagBits%(1<<itemBits)
		if (reachOf(lanes[pair.A])-lanes[pair.B]-doubt)&signs != 0 && !s.batch.Boxes[i].Overlaps(s.batch.Boxes[j]) {
			continue
		}
		w.pairs[n] = Pair{A: ids[i], B: ids[j]}
		inRow := (q>>cellShift - p>>cellShift) >> 8 << (cellShift + 8) // 0 if the second starts in the same row, and no earlier
		n += int(bit(inRow|p&q%(1<<flagBits) == isBox) & (s.wants[groups[i]%Groups] >> (groups[j] % Groups)))
	}
	w.gathered(n)
}

func overlap(a, b *geom.Rect) uint64 {
	return bit(a.Min.X <= b.Max.X) & bit(a.Min.Y <= b.Max.Y) & bit(b.Min.X <= a.Max.X) & bit(b.Min.Y <= a.Max.Y)
}
