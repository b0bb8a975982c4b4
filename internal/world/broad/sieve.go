package broad

import (
	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// A sieve is a grid over a few boxes, which tells at a glance that a small
// box is clear of them all. It never errs that way, since the cell of a
// coordinate only grows with it.
type sieve struct {
	partners []geom.Rect
	kept     Batch
	caught   [sieveBlock]uint8

	bounds geom.Rect
	scale  geom.Vec
	side   int
	// A cell is marked if a partner lies in it or in the next cell along
	// either axis, so that one look serves for a box over two cells by two.
	marked []bool
}

func (s *sieve) add(box geom.Rect, most int) bool {
	s.partners = grow.Append(s.partners, box)
	return len(s.partners) <= most
}

// draw marks the partners, on a grid that costs little beside sieving count
// boxes. It reports false if they cover so much that few would pass.
func (s *sieve) draw(count int) bool {
	s.bounds = nothing
	for _, box := range s.partners {
		s.bounds = s.bounds.Union(box)
	}
	for s.side = 16; s.side*s.side < count && s.side < 512; {
		s.side *= 2
	}
	size, cells := s.bounds.Max.Sub(s.bounds.Min), float64(s.side)-0.5
	s.scale = geom.Vec{X: cells / max(size.X, 1e-100), Y: cells / max(size.Y, 1e-100)}
	s.marked = grow.To(s.marked, s.side*s.side)
	clear(s.marked)
	budget := 2 * len(s.marked)
	for _, box := range s.partners {
		left, top := cell(box.Min, s.bounds.Min, s.scale)
		right, bottom := cell(box.Max, s.bounds.Min, s.scale)
		left, top = max(0, left-1), max(0, top-1)
		if budget -= (right - left + 1) * (bottom - top + 1); budget < 0 {
			return false
		}
		for y := top; y <= bottom; y++ {
			row := s.marked[y*s.side:][left : right+1]
			for x := range row {
				row[x] = true
			}
		}
	}
	return true
}

// cell is for points within the bounds.
func cell(p, origin, scale geom.Vec) (x, y int) {
	return int((p.X - origin.X) * scale.X), int((p.Y - origin.Y) * scale.Y)
}

const sieveBlock = 256

// catch returns the indexes of the boxes that may overlap a partner, or are
// not of the groups to sieve. Whether a cell is marked takes no branch.
func (s *sieve) catch(boxes []geom.Rect, groups []uint8, sieved uint64) []uint8 {
	n, bounds, scale, side, marked := uint64(0), s.bounds, s.scale, s.side, s.marked
	groups = groups[:len(boxes)]
	for i := range boxes {
		box := &boxes[i]
		s.caught[n%sieveBlock] = uint8(i)
		switch {
		case sieved&(1<<(groups[i]%Groups)) == 0:
			n++
		case box.Min.X >= bounds.Min.X && box.Min.Y >= bounds.Min.Y && box.Max.X <= bounds.Max.X && box.Max.Y <= bounds.Max.Y:
			left, top := cell(box.Min, bounds.Min, scale)
			right, bottom := cell(box.Max, bounds.Min, scale)
			n += bit((right-left)|(bottom-top) > 1) | bit(marked[top*side+left])
		case box.Overlaps(bounds):
			n++
		}
	}
	return s.caught[:n]
}
