package crowd

import (
	"math"
	"math/bits"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// A grid is a spatial hash of discs, by the square cell that each centre lies in.
// The cells of a row have consecutive buckets, so a stretch of a row is one run of the list.
//
// The world's own index would list every pair in a pile, and that takes quadratic time.
type grid struct {
	added  []disc
	widest float64 // the largest radius

	discs    []disc  // by bucket, and within one as they were added
	starts   []int32 // of each bucket in discs, and then their end
	perCell  float64 // 1 over the width of a cell
	rowPitch uint32  // in buckets
	mask     uint32
}

// A disc holds a member and its reach.
type disc struct {
	centre   vec
	radius   float64
	member   int32
	plain    bool // the member is a circle with no filter or family
	col, row uint32
}

func (g *grid) reset() { g.added, g.widest = g.added[:0], 0 }

func (g *grid) add(d disc) {
	g.added = append(g.added, d)
	if d.radius > g.widest {
		g.widest = d.radius
	}
}

// line returns the number of the row or the column that a coordinate lies in. The
// numbers end where coordinates are too coarse to tell cells apart, so none overflows.
func (g *grid) line(x float64) int64 {
	const last = 1 << 53
	if x = float64(x * g.perCell); math.Abs(x) > last {
		x = math.Copysign(last, x)
	}
	return int64(math.Floor(x))
}

func (g *grid) bucket(col, row uint32) uint32 { return (row*g.rowPitch + col) & g.mask }

// sort puts the discs into cells of about the given width, by a counting sort.
func (g *grid) sort(width float64) {
	g.perCell = 1 / max(width, geom.Tiny)
	buckets := 1 << bits.Len(uint(len(g.added)+16))
	// A pitch in the golden ratio keeps rows out of each other's buckets, whatever the crowd's shape.
	g.mask, g.rowPitch = uint32(buckets-1), uint32(float64(buckets)/math.Phi)|1
	g.starts, g.discs = grow.To(g.starts, buckets+2), grow.To(g.discs, len(g.added))
	clear(g.starts)
	for i := range g.added {
		d := &g.added[i]
		d.col, d.row = uint32(g.line(d.centre.X)), uint32(g.line(d.centre.Y))
		g.starts[g.bucket(d.col, d.row)+2]++
	}
	total := int32(0)
	for i, count := range g.starts {
		total += count
		g.starts[i] = total
	}
	for i := range g.added {
		d := &g.added[i]
		next := &g.starts[g.bucket(d.col, d.row)+1]
		g.discs[*next] = *d
		*next++
	}
}

// run returns the range of discs in some cells of a row from col on, mixed with those that share their
// buckets. It covers fewer cells than asked for where the buckets end, and returns how many.
func (g *grid) run(col, row, cells int64) (from, to int32, covered int64) {
	first := int64(g.bucket(uint32(col), uint32(row)))
	cells = min(cells, int64(g.mask)+1-first)
	return g.starts[first], g.starts[first+cells], cells
}
