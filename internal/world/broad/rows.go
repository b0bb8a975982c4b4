package broad

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// rows finds the overlaps among boxes of like size. It cuts the plane into rows, a
// few boxes high, and each row into cells about a box wide. A counting sort orders the
// boxes by the cell that they start in, and each is tested against those after it,
// as far as the cell that it ends in. A box that reaches into later rows is in those too.
//
// All rows lie in one circular table, each from its own place on. So the plane needs
// no bounds, and crowds may be any distance apart. Boxes that share a cell
// only in the table cost a test, and no more.
type rows struct {
	scale    geom.Vec // quanta in a unit
	cells    uint64   // in the table; a power of two
	stride   uint64   // what an entry's key grows by from one row to the next
	unsorted []entry
	ends     []uint32 // by cell, where its entries end

	// The sorted entries, blanks, again the entries of the first cells, and blanks.
	boxes, keys []uint64
	count       int // of the sorted ones
}

// An entry is a box in one row.
type entry struct {
	// The box in quanta, as four lanes of 16 bits: minX, minY, ^maxX and ^maxY.
	// Only differences between near boxes count, so a lane may run over into the next.
	box uint64
	// From the top: how many quanta along all the rows it starts, its index in the batch, and its flags.
	key uint64
}

// The flags of an entry. Two are a pair only if they share the first, and no other.
const (
	isBox   = 1 << iota // and no blank
	isGuest             // its box starts in an earlier row
	isResting
	flagBits = iota
)

const (
	cellBits, rowBits = 6, 8    // a cell is 64 quanta wide, and a row 256 high
	widest            = 1 << 13 // quanta; the sizes of two boxes must add up to less than a quarter of a lane
	mostCells         = widest >> cellBits
	itemBits          = 24
	quantumShift      = itemBits + flagBits // of a key
	cellShift         = quantumShift + cellBits
	lookahead         = 4              // so many entries after each are tested with no branch
	block             = 64 / lookahead // so many entries fill a word with their results
)

// quantum rounds a scaled coordinate to the low bits of a word. It never decreases
// with x, except below -2^52, where a box thus gets either no size or a huge one.
func quantum(x, scale float64) uint64 { return math.Float64bits(float64(x*scale) + 0x1.8p52) }

// pack makes the box a quantum wider, to make up for what one half of a word may borrow from the other.
func pack(x0, y0, x1, y1 uint64) uint64 { return uint64(uint32(x0+y0<<16)) | ^(x1+1+y1<<16)<<32 }

// usualSize returns a width and a height that suit some boxes, from a sample.
func usualSize(boxes []geom.Rect, count int, index func(int) int) geom.Vec {
	var widths, heights [32]float64
	n := min(len(widths), 8+count/16)
	for i := range n {
		// The golden ratio is out of step with any pattern in the order of the items.
		box := &boxes[index(int(uint64(uint32(i)*0x9E3779B9)*uint64(count)>>32))]
		widths[i], heights[i] = box.Max.X-box.Min.X, box.Max.Y-box.Min.Y
	}
	return geom.Vec{X: usual(widths[:n]), Y: usual(heights[:n])}
}

// usual returns a length that three quarters of a sample are within. If the rest
// are far longer, it returns the mean, but for the longest, which may be an outlier.
func usual(lengths []float64) float64 {
	slices.Sort(lengths)
	sum := 0.0
	for _, length := range lengths[:len(lengths)-1] {
		sum += length
	}
	return max(lengths[len(lengths)*3/4], sum/float64(len(lengths)), geom.Tiny)
}

// reset empties the rows, and fits them to so many boxes of about the given size.
func (r *rows) reset(count int, size geom.Vec) {
	cells := uint64(min(max(4*mostCells, 1<<bits.Len(uint(count))), 1<<22))
	const quanta = 0.9907 * (1 << cellBits) // no round number, or a round distance could be a whole number of laps of a key
	r.scale = geom.Vec{X: quanta / size.X, Y: quanta / size.Y}
	// The golden ratio spreads any run of rows evenly over the table. The high bit tells rows apart that share a place there.
	r.cells, r.stride = cells, (uint64(0.618034*float64(cells))|1|1<<23)<<cellShift
	r.unsorted, r.ends, r.count = grow.To(r.unsorted, count+count/3+8)[:0], grow.To(r.ends, int(cells+mostCells)), 0
}

// cover returns how many cells a box lies in, and false if it is too large for the rows.
func (r *rows) cover(b geom.Rect) (cells int, ok bool) {
	w, h := quantum(b.Max.X, r.scale.X)-quantum(b.Min.X, r.scale.X), quantum(b.Max.Y, r.scale.Y)-quantum(b.Min.Y, r.scale.Y)
	return int((w>>cellBits + 1) * (h>>rowBits + 1)), max(w, h) < widest-1<<rowBits
}

// add adds a box that is not too large.
func (r *rows) add(b geom.Rect, item uint32, flags uint64) {
	x0, y0, x1, y1 := quantum(b.Min.X, r.scale.X), quantum(b.Min.Y, r.scale.Y), quantum(b.Max.X, r.scale.X), quantum(b.Max.Y, r.scale.Y)
	for row := y0 >> rowBits; row <= y1>>rowBits; row, flags = row+1, flags|isGuest {
		r.unsorted = grow.Append(r.unsorted, entry{pack(x0, y0, x1, y1), row*r.stride + x0<<quantumShift + uint64(item)<<flagBits + flags})
	}
}

// sort readies the rows for sweeping. It reports false, and leaves them empty, if the
// four cells around the average entry hold more than crowded, where a tree is quicker.
func (r *rows) sort(crowded uint64) bool {
	n, ends := len(r.unsorted), r.ends[:r.cells]
	if tally(r.unsorted, ends) > crowded*uint64(n) {
		return false
	}
	// A box near the end of the table goes on at its start, so the first cells come again.
	again := int(ends[mostCells])
	total := n + lookahead + again + len(window{})
	r.boxes, r.keys, r.count = grow.To(r.boxes, total), grow.To(r.keys, total), n
	clear(r.keys[n:])
	clear(r.boxes[n:])
	scatter(r.unsorted, ends, r.boxes, r.keys)
	copy(r.boxes[n+lookahead:], r.boxes[:again])
	copy(r.keys[n+lookahead:], r.keys[:again])
	for i, end := range ends[:mostCells] {
		r.ends[len(ends)+i] = uint32(n+lookahead) + end
	}
	return true
}

// tally writes where the entries of each cell are to start. It returns the sum of the squares of the counts of every four cells.
func tally(entries []entry, starts []uint32) (squares uint64) {
	clear(starts)
	for _, e := range entries {
		starts[e.key>>cellShift&uint64(len(starts)-1)]++
	}
	var sum uint32
	for i := 0; i < len(starts)-3; i += 4 {
		c := (*[4]uint32)(starts[i : i+4])
		first := sum
		c[0], sum = sum, sum+c[0]
		c[1], sum = sum, sum+c[1]
		c[2], sum = sum, sum+c[2]
		c[3], sum = sum, sum+c[3]
		squares += uint64(sum-first) * uint64(sum-first)
	}
	return squares
}

func scatter(entries []entry, starts []uint32, boxes, keys []uint64) {
	keys = keys[:len(boxes)]
	for _, e := range entries {
		next := &starts[e.key>>cellShift&uint64(len(starts)-1)]
		at := *next
		*next, boxes[at], keys[at] = at+1, e.box, e.key
	}
}
