package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// Bullets and debris are many, do not pair with each other, and are mostly far from
// the few things that they do pair with. A sieve spares them the rows: it marks where
// their partners are on a coarse grid, and one look tells that a small box is clear of all.
type sieve struct {
	scale geom.Vec // cells in a unit
	shift uint     // the grid has 1<<shift cells each way, and repeats over the plane
	// A cell is marked if a partner lies in it or in the next along either
	// axis, so that one look serves for a box over two cells by two.
	marks []uint8
}

// loners chooses some of the groups, the largest first, so that no two of their items pair with each other.
func (s *Search) loners(open uint64) (chosen uint64) {
	for open != 0 {
		largest := bits.TrailingZeros64(open)
		for rest := open; rest != 0; rest &= rest - 1 {
			if group := bits.TrailingZeros64(rest); s.census.counts[group] > s.census.counts[largest] {
				largest = group
			}
		}
		if open &^= 1 << largest; s.wants[largest]>>largest&1 == 0 {
			chosen, open = chosen|1<<largest, open&^s.wants[largest]
		}
	}
	return chosen
}

// listMembers lists the items of the active groups, but for the loners that a sieve
// shows to have no pair. It returns the least size that the cells of the rows should have.
func (s *Search) listMembers(active, loners uint64) (least geom.Vec) {
	const outnumber = 3 // a sieve pays if the loners are so many times as many as the rest
	boxes, count, sifts := s.batch.Boxes, s.census.of(loners), false
	if count >= 256 && count >= outnumber*s.census.of(active&^loners) {
		s.members = s.itemsOf(active&^loners, s.members[:0])
		partner, loner := usualSize(boxes, len(s.members), s.member), usualSize(boxes, len(boxes), func(i int) int { return i })
		least = partner.Scale(0.25)
		sifts = s.sieve.mark(boxes, s.members, count, geom.Vec{X: max(1.25*loner.X, least.X), Y: max(1.25*loner.Y, least.Y)})
	}
	if s.members = s.members[:0]; !sifts {
		s.members = s.itemsOf(active, s.members)
		return least
	}
	for lo, hi := range runs(s.batch.Groups) {
		switch group, n := uint64(1)<<(s.batch.Groups[lo]%Groups), len(s.members); {
		case loners&group != 0:
			s.members = grow.To(s.members, n+hi-lo)
			s.members = s.members[:n+s.sieve.sift(boxes[lo:hi], uint32(lo), s.members[n:])]
		case active&group != 0:
			s.members = appendSpan(s.members, lo, hi)
		}
	}
	return least
}

func (s *Search) member(i int) int { return int(s.members[i]) }

// mark readies the sieve for so many boxes. It reports false if the partners
// cover so much that few would be clear, or lie so far out that rounding spans cells.
func (v *sieve) mark(boxes []geom.Rect, partners []uint32, count int, cell geom.Vec) bool {
	v.scale, v.shift = geom.Vec{X: 1 / cell.X, Y: 1 / cell.Y}, uint(min(9, bits.Len(uint(count))/2+1))
	v.marks = grow.To(v.marks, 1<<(2*v.shift))
	clear(v.marks)
	side, budget := uint64(1)<<v.shift-1, uint64(2*len(v.marks))
	for _, i := range partners {
		b := &boxes[i]
		x0, y0 := quantum(b.Min.X, v.scale.X)-1, quantum(b.Min.Y, v.scale.Y)-1
		w, h := min(quantum(b.Max.X, v.scale.X)-x0, side)+1, min(quantum(b.Max.Y, v.scale.Y)-y0, side)+1
		if w*h > budget || b.Reach() > 0x1p44*min(cell.X, cell.Y) {
			return false
		}
		budget -= w * h
		for y := range h {
			row := v.marks[(y0+y)&side<<v.shift:]
			for x := range w {
				row[(x0+x)&side] = 1
			}
		}
	}
	return true
}

// sift lists the boxes that may overlap a partner, counting from first, and returns how many they are.
func (v *sieve) sift(boxes []geom.Rect, first uint32, out []uint32) (kept int) {
	sx, sy, shift, side, marks := v.scale.X, v.scale.Y, v.shift%32, uint64(1)<<(v.shift%32)-1, v.marks
	small := geom.Vec{X: 0.95 / sx, Y: 0.95 / sy}
	for i := range boxes {
		b := &boxes[i]
		out[kept] = first + uint32(i)
		if b.Max.X-b.Min.X < small.X && b.Max.Y-b.Min.Y < small.Y {
			kept += int(marks[quantum(b.Min.Y, sy)&side<<shift|quantum(b.Min.X, sx)&side])
		} else {
			kept++
		}
	}
	return kept
}
