package broad

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// A curve orders boxes along a Hilbert curve through their centres.
//
// One counting sort puts them in about as many cells as there are boxes. A
// crowded cell is then sorted again within its own bounds, so neither the unit
// nor the distance between crowds matters.
//
// A large box would bloat the leaf that it shares with small ones, and every node
// above that. So the large boxes go last, in a cell of their own.
type curve struct {
	order []uint32 // the result: indexes of boxes

	cells, counts, sorted []uint32
	crowded               [][2]uint32 // spans of the order that are still to sort
}

const (
	axisBits = 10
	crowd    = 2 * width // a cell with more makes leaves that overlap much
	// A box is large if its width plus height is so many times the distance between
	// neighbours, which is about three times that of a leaf.
	largeBox = 16
)

func (c *curve) sort(boxes []geom.Rect) {
	c.order = appendSpan(c.order[:0], 0, len(boxes))
	if len(boxes) <= width {
		return
	}
	c.crowded = append(c.crowded[:0], [2]uint32{0, uint32(len(boxes))})
	for firstPass := true; len(c.crowded) > 0; firstPass = false {
		span := c.crowded[len(c.crowded)-1]
		c.crowded = c.crowded[:len(c.crowded)-1]
		items := c.order[span[0]:span[1]]
		origin, extent := fit(boxes, items, min(1+len(items)/128, 31)) // a sample tells how far a crowd reaches
		if extent < 1e-200 {
			origin, extent = fit(boxes, items, 1)
		}
		if extent < 1e-200 {
			continue
		}
		large := math.Inf(1)
		if firstPass {
			large = largeBox * extent / math.Sqrt(float64(len(items)))
		}
		shift := uint(max(0, 2*axisBits-bits.Len(uint(len(items)*2/3)))) // so many bits of the curve lie within a cell
		c.cells, c.counts = grow.To(c.cells, len(items)), grow.To(c.counts, 1<<(2*axisBits-shift)+1)
		locate(boxes, items, c.cells, origin, (1<<axisBits-0.5)/extent, large, shift)
		c.distribute(items, span[0])
	}
}

// fit returns a square around the centres of every so many items, in doubled coordinates.
func fit(boxes []geom.Rect, items []uint32, stride int) (origin geom.Vec, extent float64) {
	low, negHigh := nothing.Min, nothing.Min // the built-in max costs more than min
	for k := 0; k < len(items); k += stride {
		p := boxes[items[k]].Min.Add(boxes[items[k]].Max)
		low, negHigh = geom.Vec{X: geom.Min(low.X, p.X), Y: geom.Min(low.Y, p.Y)}, geom.Vec{X: geom.Min(negHigh.X, -p.X), Y: geom.Min(negHigh.Y, -p.Y)}
	}
	return low, -min(negHigh.X+low.X, negHigh.Y+low.Y)
}

// locate writes the cell of each item. One that lies off the grid counts as on its edge.
func locate(boxes []geom.Rect, items, cells []uint32, origin geom.Vec, scale, large float64, shift uint) {
	// Past the range of an int32 the side may be wrong, which costs only speed.
	onGrid := func(x float64) uint32 { return uint32(min(max(int32(x), 0), 1<<axisBits-1)) }
	for k, i := range items {
		box := &boxes[i]
		p := box.Min.Add(box.Max).Sub(origin).Scale(scale)
		along := hilbert(onGrid(p.X), onGrid(p.Y))
		if (box.Max.X-box.Min.X)+(box.Max.Y-box.Min.Y) > large {
			along = 1 << (2 * axisBits)
		}
		cells[k] = along >> (shift % 32)
	}
}

// distribute sorts the items, which start at base in the order, by cell.
func (c *curve) distribute(items []uint32, base uint32) {
	c.sorted = grow.To(c.sorted, len(items))
	counts, sorted, sum := c.counts, c.sorted, uint32(0)
	clear(counts)
	for _, cell := range c.cells {
		counts[cell]++
	}
	for cell, n := range counts {
		if n > crowd {
			c.crowded = append(c.crowded, [2]uint32{base + sum, base + sum + n})
		}
		counts[cell], sum = sum, sum+n
	}
	for k, cell := range c.cells {
		sorted[counts[cell]] = items[k]
		counts[cell]++
	}
	copy(items, sorted)
}

// hilbert returns how far along the curve a grid point lies.
func hilbert(x, y uint32) uint32 {
	high := uint32(turns[x&(31<<5)|y>>5&31])
	low := uint32(turns[high&3<<10|(x&31)<<5|y&31])
	return high>>2<<10 | low>>2
}

// turns maps the orientation of a square and five bits of each axis to ten bits
// of the curve and, below them, the orientation of the square that they lead into.
var turns = func() (table [4 << 10]uint16) {
	for i := range table {
		swap, flip, along := i>>10&1, i>>11, 0
		for b := 4; b >= 0; b-- {
			x, y := i>>(5+b)&1^flip, i>>b&1^flip
			if swap == 1 {
				x, y = y, x
			}
			if y == 0 {
				swap, flip = swap^1, flip^x
			}
			along = along<<2 | (3*x ^ y)
		}
		table[i] = uint16(along<<2 | flip<<1 | swap)
	}
	return table
}()
