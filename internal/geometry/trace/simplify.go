package trace

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A simplifier is the method of Douglas and Peucker: it replaces a stretch of a loop by
// its chord, or else splits it at its farthest point. It also splits if any other vertex
// lies between the two, since then the chord would cross a loop or leave one on its wrong side.
//
// Coordinates are multiples of a half, so the tests of position are exact.
type simplifier struct {
	vertices  []vertex
	tolerance float64
	loop      loop // the one in hand

	// The vertices, sorted into square buckets row by row.
	cols, rows int
	starts     []int32 // of each bucket in sorted, and then the end
	sorted     []int32
}

const bucketSide = 16

func (t *tracer) simplify(tolerance float64) {
	s := &simplifier{vertices: t.vertices, tolerance: tolerance, cols: t.width/bucketSide + 1, rows: t.height/bucketSide + 1}
	s.fillBuckets()
	for _, l := range t.loops {
		anchorExtremes(t.vertices[l.from:l.to])
		s.loop = l
		from := l.from
		for to := from + 1; to < l.to; to++ {
			if t.vertices[to].role >= anchor {
				s.shorten(from, to, 0)
				from = to
			}
		}
	}
}

// anchorExtremes keeps both ends of each side of a loop's bounds. So a rectangle stays
// whole, a sprite's soles stay level, and no loop shrinks to a line.
func anchorExtremes(loop []vertex) {
	const lean = 0x1p-20 // too little to outweigh half a pixel across any image
	for _, step := range steps {
		for _, side := range []float64{-lean, lean} {
			way, best := vec(step).AddScaled(vec(step).Left(), side), &loop[0]
			for i := range loop {
				if loop[i].Sub(best.Vec).Dot(way) > 0 {
					best = &loop[i]
				}
			}
			best.role = max(best.role, anchor)
		}
	}
}

func (s *simplifier) fillBuckets() {
	bucket := func(v vertex) int { return int(v.Y)/bucketSide*s.cols + int(v.X)/bucketSide }
	s.starts, s.sorted = make([]int32, s.cols*s.rows+1), make([]int32, len(s.vertices))
	for _, v := range s.vertices {
		s.starts[bucket(v)]++
	}
	for b := range s.cols * s.rows {
		s.starts[b+1] += s.starts[b]
	}
	for i, v := range s.vertices {
		s.starts[bucket(v)]--
		s.sorted[s.starts[bucket(v)]] = int32(i)
	}
}

// shorten drops as many vertices between two as it can.
func (s *simplifier) shorten(from, to, depth int) {
	if to-from < 2 {
		return
	}
	c := newChord(s.vertices[from].Vec, s.vertices[to].Vec)
	split, distance := c.farthest(s.vertices, from+1, to)
	if distance == 0 || distance <= s.tolerance && !s.mayRepeatAnEdge(from, to) && s.isClear(c, distance, from, to) {
		for i := from + 1; i < to; i++ {
			s.vertices[i].dropped = true
		}
		return
	}
	if quarter := (to - from) / 4; depth > 16 && quarter > 16 {
		// A comb or a spiral is split at one end again and again, which would take time n².
		split, _ = c.farthest(s.vertices, from+quarter, to-quarter)
	}
	switch {
	case split+1 < to && s.vertices[split+1].role == halfway:
		split++
	case split-1 > from && s.vertices[split-1].role == halfway:
		split--
	}
	s.shorten(from, split, depth+1)
	s.shorten(split, to, depth+1)
}

// mayRepeatAnEdge reports whether a chord could lie on another edge, which would flatten what is between them.
// Between two joints that may be any loop's edge, or the border. Otherwise it is the edge before or after.
func (s *simplifier) mayRepeatAnEdge(from, to int) bool {
	neighbour := func(i, step int) geom.Vec {
		for count := s.loop.to - s.loop.from - 1; ; {
			if i = s.loop.from + (i-s.loop.from+step+count)%count; !s.vertices[i].dropped {
				return s.vertices[i].Vec
			}
		}
	}
	a, b := s.vertices[from], s.vertices[to]
	return a.role == joint && b.role == joint || neighbour(from, -1) == b.Vec || neighbour(to, 1) == a.Vec
}

type chord struct {
	from, to, along geom.Vec
	length2         float64
}

func newChord(from, to geom.Vec) chord {
	along := to.Sub(from)
	return chord{from, to, along, along.Dot(along)}
}

// distance2 returns the square of a point's distance.
func (c *chord) distance2(p geom.Vec) float64 {
	d := p.Sub(c.from)
	switch ahead := d.Dot(c.along); {
	case ahead >= c.length2:
		d = p.Sub(c.to)
	case ahead > 0:
		aside := d.Cross(c.along)
		return aside * aside / c.length2
	}
	return d.Dot(d)
}

func (c *chord) farthest(vertices []vertex, from, to int) (index int, distance float64) {
	index = from
	for i := from; i < to; i++ {
		if d := c.distance2(vertices[i].Vec); d > distance {
			index, distance = i, d
		}
	}
	return index, math.Sqrt(distance)
}

// isClear reports whether no other vertex lies on a chord, or between it and its stretch, which keeps within reach of it.
func (s *simplifier) isClear(c chord, reach float64, from, to int) bool {
	const mostTests = 16 // each takes as long as the stretch, so in a crowd it is quicker to split
	reach += 0.01        // for rounding
	bucket := func(x float64, count int) int { return min(int(max(x, 0))/bucketSide, count-1) }
	box, tests := geom.Around(c.from, c.to).Grow(reach), 0
	for row := bucket(box.Min.Y, s.rows); row <= bucket(box.Max.Y, s.rows); row++ {
		left, right := c.across(float64(row*bucketSide)-reach, float64((row+1)*bucketSide)+reach)
		first, last := row*s.cols+bucket(left-reach, s.cols), row*s.cols+bucket(right+reach, s.cols)
		for _, i := range s.sorted[s.starts[first]:s.starts[last+1]] {
			v := &s.vertices[i]
			if from <= int(i) && int(i) <= to || v.dropped || v.Vec == c.from || v.Vec == c.to {
				continue
			}
			d := c.distance2(v.Vec)
			if d > reach*reach {
				continue
			}
			if tests++; d == 0 || tests > mostTests || encloses(s.vertices[from:to+1], v.Vec) {
				return false
			}
		}
	}
	return true
}

// across returns the range of x of the part of the chord between two heights.
func (c *chord) across(top, bottom float64) (left, right float64) {
	a, b := c.from.X, c.to.X
	if c.along.Y != 0 {
		at := func(y float64) float64 { return c.from.X + float64(c.along.X*min(max((y-c.from.Y)/c.along.Y, 0), 1)) }
		a, b = at(top), at(bottom)
	}
	return min(a, b), max(a, b)
}

// encloses reports whether a stretch, closed by its chord, winds around a point.
func encloses(stretch []vertex, p geom.Vec) bool {
	winding, a := 0, stretch[len(stretch)-1].Vec
	for i := range stretch {
		b := stretch[i].Vec
		switch side := b.Sub(a).Cross(p.Sub(a)); {
		case a.Y <= p.Y && p.Y < b.Y && side > 0:
			winding++
		case b.Y <= p.Y && p.Y < a.Y && side < 0:
			winding--
		}
		a = b
	}
	return winding != 0
}
