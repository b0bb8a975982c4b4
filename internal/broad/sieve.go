package broad

import (
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/grow"
)

// A sieve is a grid over a few boxes, which tells at a glance that a small
// box is clear of them all. It never errs that way, since the cell of a
// coordinate only grows with it.
type sieve struct {
	partners []geom.Rect
	kept     Batch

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
	for s.side = 16; s.side*s.side < 2*count && s.side < 512; {
		s.side *= 2
	}
	size, cells := s.bounds.Max.Sub(s.bounds.Min), float64(s.side)-0.5
	s.scale = geom.Vec{X: cells / max(size.X, 1e-100), Y: cells / max(size.Y, 1e-100)}
	s.marked = grow.To(s.marked, s.side*s.side)
	clear(s.marked)
	budget := 2 * len(s.marked)
	for _, box := range s.partners {
		left, top := s.cell(box.Min)
		right, bottom := s.cell(box.Max)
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
func (s *sieve) cell(p geom.Vec) (x, y int) {
	return int((p.X - s.bounds.Min.X) * s.scale.X), int((p.Y - s.bounds.Min.Y) * s.scale.Y)
}

// catches reports whether box may overlap a partner.
func (s *sieve) catches(box *geom.Rect) bool {
	if !(box.Min.X >= s.bounds.Min.X && box.Min.Y >= s.bounds.Min.Y && box.Max.X <= s.bounds.Max.X && box.Max.Y <= s.bounds.Max.Y) {
		return box.Overlaps(s.bounds)
	}
	left, top := s.cell(box.Min)
	right, bottom := s.cell(box.Max)
	return (right-left)|(bottom-top) > 1 || s.marked[top*s.side+left]
}
