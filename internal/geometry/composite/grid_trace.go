package composite

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/geometry/geom"
)

// This file is the grid traversal (DDA) of a ray, a row at a time. A ray that is nearer to horizontal passes a
// run of cells in each row, and one bit mask tells which of them are filled. A steeper ray goes by columns.

// fixed is a coordinate in cells, in fixed point.
type fixed int64

const (
	fixedBits = 30
	oneCell   = 1 << fixedBits
	// longestTrace is how many cells a ray is followed for. The rest is left to the
	// general walk, which skips a whole empty branch at once.
	longestTrace = 2048
	// maxDrift, in cells, is more than fixed point can stray by over that length.
	maxDrift = 0x1p-17
)

// A trace lists the filled cells that a ray may touch. A line is a row or a column,
// whichever the ray runs along more nearly. Coordinates are mirrored so that both grow.
type trace struct {
	steep          uint8 // 1 if the lines are columns
	flip, flipLine int64 // turn a mirrored cell and line into real ones, by exclusive or
	start, end     fixed // of the ray, along the lines
	cut            bool  // it goes on from that end

	firstLine, lastLine int64
	enter, leave, run   fixed // where it enters and leaves the first line, and how much farther on each next one
}

// set reports whether it could trace a ray, in the grid's coordinates, that is taken to be margin wide.
func (t *trace) set(g *Grid, from, delta vec, margin float64) bool {
	if box := &g.root.box; !box.Overlaps(geom.Rect{Min: from, Max: from}) {
		x, y := newAxis(from.X-margin, from.X+margin, delta.X, 1, 1), newAxis(from.Y-margin, from.Y+margin, delta.Y, 1, 1)
		in, out := x.narrow(box.Min.X, box.Max.X, 0, 1)
		in, out = y.narrow(box.Min.Y, box.Max.Y, in, out)
		if in > out {
			t.lastLine = -1
			return true
		}
		from, delta = from.AddScaled(delta, in), delta.Scale(1-in)
	}
	span := int64(branchSide) << (g.level & 63)
	var lanes [2]lane
	lanes[0].set(float64(from.X*g.perCell.X), float64(delta.X*g.perCell.X), g.Cols, span)
	lanes[1].set(float64(from.Y*g.perCell.Y), float64(delta.Y*g.perCell.Y), g.Rows, span)
	t.steep = uint8(math.Float64bits(lanes[0].speed-lanes[1].speed) >> 63)
	along, across := &lanes[t.steep&1], &lanes[^t.steep&1]
	wide := float64(2*margin*(g.perCell.X+g.perCell.Y)) + maxDrift
	if !(along.speed > geom.Tiny && wide < 0.25) {
		return false
	}
	length := along.speed
	if t.cut = length > longestTrace; t.cut {
		length, t.cut = longestTrace, along.from+longestTrace < float64(along.count)
	}
	t.flip, t.flipLine = along.flip, across.flip
	t.start = max(0, fixed((along.from-wide)*oneCell))
	t.end = min(fixed((along.from+length+wide)*oneCell), fixed(along.count)<<fixedBits-1)
	t.firstLine = int64(across.from - wide)
	t.lastLine = min(int64(across.from+geom.Min(across.speed, longestTrace)+wide), across.count-1)
	if t.start > t.end {
		t.lastLine = -1 // it starts at the far side
	}

	run := geom.Min(along.speed/across.speed, oneCell)
	enter := along.from + float64((float64(t.firstLine)-across.from-wide)*run)
	t.enter, t.leave, t.run = fixed(enter*oneCell), fixed((enter+float64((1+float64(2*wide))*run))*oneCell), fixed(run*oneCell)
	return true
}

// A lane is one coordinate of a ray, in cells, and mirrored so that the ray heads up it.
type lane struct {
	from, speed float64
	count       int64 // of the cells up to the grid's far side
	flip        int64
}

// set mirrors within span cells, which is a power of two.
func (l *lane) set(from, delta float64, count int, span int64) {
	back := int64(math.Float64bits(delta)) >> 63 // all ones, or none
	l.from = math.Float64frombits(math.Float64bits(from)^uint64(back)<<63) + float64(span&back)
	l.speed, l.count, l.flip = math.Abs(delta), max(int64(count), span&back), (span-1)&back
}

// onward[d][i] masks the cells of a chunk's row or column that a ray passes from the i-th on. d is 1 for a ray that heads toward lower cells.
var onward = func() (masks [2][2 * chunkSide]uint16) {
	for i := range chunkSide {
		masks[0][i], masks[1][i] = math.MaxUint16<<i, math.MaxUint16>>i
	}
	return masks
}()

// follow takes the ray to the filled cells in their order, for as long as it passes them.
func (t *trace) follow(ray *gridRay) {
	masks, chunk, window := &onward[t.flip&1], &noCells, int64(-1) // the window names the chunk
	enter, leave := t.enter, t.leave
	for line := t.firstLine; line <= t.lastLine && enter <= t.end; line++ {
		last := int64(min(leave, t.end) >> fixedBits)
		for cell := int64(max(enter, t.start) >> fixedBits); ; cell = cell | inChunk + 1 {
			if here := line>>chunkBits<<32 | cell>>chunkBits; here != window {
				window, chunk = here, ray.grid.cellsAt(t.real(cell, line))
			}
			passed := masks[cell&inChunk] &^ masks[min(last, cell|inChunk)&inChunk+1]
			for filled := chunk.lines[t.steep&1][(line^t.flipLine)&inChunk] & passed; filled != 0; {
				nth := t.first(filled)
				if x, y := t.real(cell&^inChunk+int64(nth), line); !ray.passes(chunk, x, y) {
					return
				}
				filled &= masks[nth+1]
			}
			if last <= cell|inChunk {
				break
			}
		}
		enter, leave = enter+t.run, leave+t.run
	}
}

// first returns how many cells of a chunk's row or column the ray passes before the first one in a mask.
func (t *trace) first(cells uint16) int {
	up, down := bits.TrailingZeros16(cells), bits.LeadingZeros16(cells)
	if t.flip != 0 {
		return down
	}
	return up
}

// real returns the column and the row of a cell in a line.
func (t *trace) real(cell, line int64) (x, y int) {
	cell, line = cell^t.flip, line^t.flipLine
	swap := (cell ^ line) & -int64(t.steep)
	return int(cell ^ swap), int(line ^ swap)
}
