package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// mostSteps is how many cells GridRay crosses before it leaves a ray to the
// general walk, which skips a whole empty branch at once.
const mostSteps = 512

// GridRay is the fast path of Ray for a grid whose tiles keep to their cells. It
// steps from cell to cell, and gives the same bits several times sooner. It is
// not sure of a ray that starts in a tile, comes within rounding of a tile's
// corner, or meets anything but the flat face of a convex tile.
func GridRay(f *Form, pos vec, rot geom.Rot, origin, delta vec, out *geom.Hit) (hit, sure bool) {
	g, tol := f.Grid, geom.Tolerance(origin, 0, pos, f.Reach)
	if g.root == nil {
		return false, true
	}
	var line cellLine
	if g.root.overhang.X > tol || g.root.overhang.Y > tol || !line.set(g, rot.Undo(origin.Sub(pos)), rot.Undo(delta), 256*tol) {
		return false, false
	}
	test := func(chunk *node, c cell) (hit, sure bool) {
		x, y := c.split()
		hit, sure = g.tile(chunk, c.index()).ray(pos.Add(rot.Apply(g.centre(x, y))), rot, origin, delta, tol, out)
		out.Part = int32(y*g.Cols + x)
		return hit, sure
	}
	c, lead := line.first, line.lead
	entered, chunk := c, g.chunkAround(c)
	for range min(line.steps+1, mostSteps) {
		if (c^entered)&^inChunk != 0 {
			entered, chunk = c, g.chunkAround(c)
		}
		if chunk.cells[c.index()] != 0 {
			if hit, sure := test(chunk, c); hit || !sure {
				return hit, sure
			}
		}
		if uint64(lead+line.blur) <= uint64(2*line.blur) { // the ray passes through the cell's far corner
			if hit, sure := test(g.chunkAround(c+line.minor), c+line.minor); hit || !sure {
				return false, false
			}
		}
		// Which way the next step goes cannot be predicted, so a mask chooses it.
		turns := (line.blur - lead) >> 63
		c += line.major + (line.minor-line.major)&cell(turns)
		lead += line.slope - (line.slope+oneCell)&turns
	}
	return false, line.steps < mostSteps
}

// ray tries a ray on a tile at a pose, or on nil for an empty cell.
func (t *Tile) ray(pos vec, rot geom.Rot, origin, delta vec, tol float64, out *geom.Hit) (hit, sure bool) {
	if t == nil {
		return false, true
	}
	if t.Kind != ConvexKind || len(t.Convex.V) < 3 {
		return false, false
	}
	var body convex.Body
	body.Set(t.Convex, pos, rot)
	hit, sure = convex.SureRay(&body, origin, delta, 2*tol, out)
	if !sure {
		// The tile may lie behind a ray that starts in its cell.
		return false, !convex.Within(&body, origin, 256*tol) && !convex.Ray(&body, origin, delta, tol, out)
	}
	// A ray that starts on a face, but for rounding, may count as inside.
	return hit, !hit || out.Fraction*-delta.Dot(out.Normal) > 256*tol
}

// A cell is y<<32 + x, so that one addition steps in any direction.
type cell int64

// inChunk has the bits that tell apart the cells of one chunk.
const inChunk cell = (chunkSide-1)<<32 | (chunkSide - 1)

func (c cell) split() (x, y int) { return int(int32(c)), int(int32(c >> 32)) }

// index returns the cell's place in its chunk.
func (c cell) index() int {
	return int(uint8(c>>(32-chunkBits)&(chunkCells-chunkSide) | c&(chunkSide-1)))
}

var emptyChunk = node{cells: new([chunkCells]code)}

// chunkAround returns the chunk of any cell, which may be empty or outside the grid.
func (g *Grid) chunkAround(c cell) *node {
	if x, y := (c &^ inChunk).split(); g.Has(x, y) {
		if chunk := g.chunkAt(x, y); chunk != nil {
			return chunk
		}
	}
	return &emptyChunk
}

// oneCell is the size of a cell in the fixed point of a cellLine.
const oneCell = 1 << 52

// A cellLine is a ray's way through the cells, as in Bresenham's algorithm. Its
// major axis is the one on which it crosses more of them.
type cellLine struct {
	first        cell
	steps        int
	major, minor cell // a step along each axis

	// lead is how far the ray is past a cell's far side on the minor axis when it
	// reaches the far side on the major one. It grows by slope with each major step.
	lead, slope int64
	blur        int64 // the lead within which the ray may touch the cells on both sides
}

// set reports whether it could trace a ray, in the grid's coordinates, that is taken to be margin wide.
func (l *cellLine) set(g *Grid, from, delta vec, margin float64) bool {
	if box := &g.root.box; !box.Overlaps(geom.Rect{Min: from, Max: from}) {
		x, y := newAxis(from.X, margin, delta.X, 1), newAxis(from.Y, margin, delta.Y, 1)
		in, out := x.narrow(box.Min.X, box.Max.X, 0, 1)
		in, out = y.narrow(box.Min.Y, box.Max.Y, in, out)
		if in > out {
			*l = cellLine{steps: -1}
			return true
		}
		from, delta = from.AddScaled(delta, in), delta.Scale(1-in)
	}
	var x, y lane
	x.set(from.X, delta.X, margin, g.Cell.X, g.Cols, 1)
	y.set(from.Y, delta.Y, margin, g.Cell.Y, g.Rows, 1<<32)
	l.first = cell(y.first)<<32 + cell(x.first)
	if y.speed > x.speed {
		x, y = y, x
	}
	blur := float64(2*(x.blur+y.blur)) + 0x1p-40 // the last term is for the slope's rounding over mostSteps
	if !(x.speed > geom.Tiny && blur < 0.25) {
		return false
	}
	// The ray is followed to its end, or until it leaves the grid.
	slope, length := y.speed/x.speed, geom.Min(geom.Min(x.speed, x.room), mostSteps)
	if float64(length*slope) > y.room {
		length = y.room / slope
	}
	l.steps = int(length+blur+1-x.ahead) + int(float64(length*slope)+blur+1-y.ahead)
	l.major, l.minor = x.step, y.step
	l.lead, l.slope, l.blur = int64((float64(x.ahead*slope)-y.ahead)*oneCell), int64(slope*oneCell), int64(blur*oneCell)
	return true
}

// A lane is one coordinate of a ray, in cells, and mirrored so that the ray heads up it.
type lane struct {
	speed, blur float64
	first       int64   // the cell that the ray starts in, or the one behind if that is within blur
	step        cell    // to the next cell
	ahead       float64 // how far off that is
	room        float64 // how far off the ray is well clear of the grid
}

func (l *lane) set(from, delta, margin, size float64, count int, step cell) {
	back := float64(math.Float64bits(delta) >> 63) // 1 or 0
	way, per := 1-float64(2*back), 1/size
	from, l.speed, l.blur = float64(from*per), float64(math.Abs(delta)*per), float64(margin*per)
	first := math.Floor(from - float64(way*l.blur))
	l.first, l.step = int64(first), step*cell(way)
	l.ahead = float64((first + 1 - back - from) * way)
	l.room = float64((float64(float64(count)*(1-back))-from)*way) + 1
}
