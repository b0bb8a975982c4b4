package broad

import (
	"math/bits"

	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/grow"
	"github.com/carom/carom/internal/team"
)

// A curve orders boxes along a Hilbert curve through their centres.
//
// One counting sort puts them in about as many cells as there are boxes. A
// crowded cell is then sorted again within its own bounds, so neither the unit
// nor the distance between crowds matters.
type curve struct {
	order []uint32 // the result: indexes of boxes

	boxes   []geom.Rect
	items   []uint32 // the part of the order that is being sorted
	cells   []uint32 // the cell of each item
	counts  []uint32
	sorted  []uint32
	crowded [][2]uint32 // spans of the order that are still to sort

	origin geom.Vec // in doubled coordinates, like every centre here
	scale  float64
	shift  uint
}

const (
	axisBits = 10
	sample   = 128       // items are enough to tell how far a crowd reaches
	crowd    = 2 * width // a cell with more makes leaves that overlap much
)

func (c *curve) sort(boxes []geom.Rect, workers *team.Team) {
	c.boxes, c.order = boxes, grow.To(c.order, len(boxes))
	for i := range c.order {
		c.order[i] = uint32(i)
	}
	if len(boxes) <= width {
		return
	}
	c.crowded = append(c.crowded[:0], [2]uint32{0, uint32(len(boxes))})
	for len(c.crowded) > 0 {
		span := c.crowded[len(c.crowded)-1]
		c.crowded = c.crowded[:len(c.crowded)-1]
		c.items = c.order[span[0]:span[1]]
		if c.fit(1+len(c.items)/sample) || c.fit(1) {
			c.cells = grow.To(c.cells, len(c.items))
			team.Do(workers, team.Tasks(len(c.items)), c, (*curve).locate)
			c.distribute(span[0])
		}
	}
}

// fit lays a square grid over every so many items; the others may fall outside,
// and count as on its edge. It reports false if those share one centre.
func (c *curve) fit(stride int) bool {
	low, high := nothing.Min, nothing.Max
	for k := 0; k < len(c.items); k += min(stride, 31) {
		i := c.items[k]
		// A new extreme is rare, so branches beat min and max here.
		p := c.boxes[i].Min.Add(c.boxes[i].Max)
		if p.X < low.X {
			low.X = p.X
		}
		if p.X > high.X {
			high.X = p.X
		}
		if p.Y < low.Y {
			low.Y = p.Y
		}
		if p.Y > high.Y {
			high.Y = p.Y
		}
	}
	extent := max(high.X-low.X, high.Y-low.Y)
	c.origin, c.scale = low, (1<<axisBits-0.5)/extent
	c.shift = uint(max(0, 2*axisBits-bits.Len(uint(len(c.items)*2/3))))
	return extent > 1e-200
}

func (c *curve) locate(task int) {
	lo, hi := team.Span(task, len(c.items))
	boxes, cells, origin, scale, shift := c.boxes, c.cells[lo:hi], c.origin, c.scale, c.shift&31
	for k, i := range c.items[lo:hi][:len(cells)] {
		box := &boxes[i]
		p := box.Min.Add(box.Max).Sub(origin).Scale(scale)
		x, y := uint64(int64(p.X)), uint64(int64(p.Y))
		if x|y >= 1<<axisBits {
			x, y = onGrid(x), onGrid(y)
		}
		cells[k] = hilbert(uint32(x), uint32(y)) >> shift
	}
}

// distribute sorts the items, which start at base in the order, by cell.
func (c *curve) distribute(base uint32) {
	c.counts = grow.To(c.counts, 1<<(2*axisBits-c.shift))
	counts, sum := c.counts, uint32(0)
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
	// In the first pass each item is its own index, which spares a second buffer.
	if len(c.items) == len(c.boxes) {
		for i, cell := range c.cells {
			c.items[counts[cell]] = uint32(i)
			counts[cell]++
		}
		return
	}
	c.sorted = grow.To(c.sorted, len(c.items))
	for k, cell := range c.cells {
		c.sorted[counts[cell]] = c.items[k]
		counts[cell]++
	}
	copy(c.items, c.sorted)
}

// onGrid clamps. Past the range of an int the side may be wrong, which costs only speed.
func onGrid(x uint64) uint64 { return uint64(min(max(int64(x), 0), 1<<axisBits-1)) }

// hilbert returns how far along the curve a grid point lies.
func hilbert(x, y uint32) uint32 {
	high := uint32(turns[x&(31<<5)|y>>5&31])
	low := uint32(turns[high&3<<10|(x&31)<<5|y&31])
	return high>>2<<10 | low>>2
}

// turns maps an orientation and five bits of each axis to ten bits of the
// curve and, below them, the orientation of the square that they lead into.
var turns = func() (table [4 << 10]uint16) {
	for i := range table {
		swap, flip, along := i>>10&1, i>>11, 0
		for b := 4; b >= 0; b-- {
			x, y := i>>(5+b)&1^flip, i>>b&1^flip
			if swap == 1 {
				x, y = y, x
			}
			along = along<<2 | (3*x ^ y)
			if y == 0 {
				swap, flip = swap^1, flip^x
			}
		}
		table[i] = uint16(along<<2 | flip<<1 | swap)
	}
	return table
}()
