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

	boxes   []geom.Rect
	items   []uint32 // the part of the order that is being sorted
	cells   []uint32 // the cell of each item
	counts  []uint32
	sorted  []uint32
	crowded [][2]uint32 // spans of the order that are still to sort

	grid
	firstPass bool    // each item is still its own index, and large boxes are to be set apart
	large     float64 // the width plus height from which a box is large
}

// A grid gives a box its cell. The assembly kernel reads it.
type grid struct {
	origin geom.Vec // in doubled coordinates, like every centre here
	scale  float64
	shift  uint64 // how many bits of the curve lie within a cell
}

const (
	axisBits = 10
	sample   = 128       // items are enough to tell how far a crowd reaches
	crowd    = 2 * width // a cell with more makes leaves that overlap much
	// A box is large if its width plus height is so many times the distance between
	// neighbours, which is about three times that of a leaf.
	largeBox = 16
)

func (c *curve) sort(boxes []geom.Rect) {
	c.boxes, c.order = boxes, grow.To(c.order, len(boxes))
	for i := range c.order {
		c.order[i] = uint32(i)
	}
	if len(boxes) <= width {
		return
	}
	c.crowded = append(c.crowded[:0], [2]uint32{0, uint32(len(boxes))})
	for c.firstPass = true; len(c.crowded) > 0; c.firstPass = false {
		span := c.crowded[len(c.crowded)-1]
		c.crowded = c.crowded[:len(c.crowded)-1]
		c.items = c.order[span[0]:span[1]]
		if c.fit(1+len(c.items)/sample) || c.fit(1) {
			c.cells = grow.To(c.cells, len(c.items))
			c.locate()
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
	c.shift = uint64(max(0, 2*axisBits-bits.Len(uint(len(c.items)*2/3))))
	c.large = largeBox * extent / math.Sqrt(float64(len(c.items)))
	return extent > 1e-200
}

func (c *curve) locate() {
	whole := len(c.items) / width * width
	locate(&c.grid, c.boxes, c.items[:whole], c.cells[:whole])
	locateGo(&c.grid, c.boxes, c.items[whole:], c.cells[whole:])
	if !c.firstPass {
		return
	}
	boxes, cells, large, last := c.boxes, c.cells[:len(c.boxes)], c.large, c.cellCount()
	for i := range boxes {
		if box := &boxes[i]; (box.Max.X-box.Min.X)+(box.Max.Y-box.Min.Y) > large {
			cells[i] = last
		}
	}
}

// cellCount returns how many cells the grid has. That of the large boxes comes after them.
func (g *grid) cellCount() uint32 { return 1 << (2*axisBits - g.shift) }

// distribute sorts the items, which start at base in the order, by cell.
func (c *curve) distribute(base uint32) {
	c.counts = grow.To(c.counts, int(c.cellCount())+1)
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
	if c.firstPass { // it needs no second buffer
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
