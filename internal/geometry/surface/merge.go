package surface

import (
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// vertices gives one number to all the ends of edges that only rounding keeps apart.
type vertices struct {
	radius float64
	points []vec
	table  []int32 // a number plus one, hashed by the square of a lattice that its point is in
}

func (v *vertices) reset(radius float64) {
	v.radius, v.points = radius, v.points[:0]
	v.rehash(64)
}

func (v *vertices) rehash(size int) {
	v.table, v.points = slices.Grow(v.table[:0], size)[:size], slices.Grow(v.points, size/2-len(v.points))
	clear(v.table)
	for id, p := range v.points {
		v.enter(int32(id), p)
	}
}

// square returns the column or row of the lattice that a coordinate is in. Round numbers lie mid-square.
func (v *vertices) square(x float64) int64 { return int64(math.Floor(x/(64*v.radius) + 0.5)) }

func (v *vertices) slot(col, row int64) int {
	const golden = 0x9E3779B97F4A7C15
	hash := uint64(col) * golden
	hash = (hash ^ hash>>32 + uint64(row)) * golden
	return int((hash^hash>>32)*golden>>33) & (len(v.table) - 1)
}

func (v *vertices) enter(id int32, p vec) {
	i := v.slot(v.square(p.X), v.square(p.Y))
	for v.table[i] != 0 {
		i = (i + 1) & (len(v.table) - 1)
	}
	v.table[i] = id + 1
}

func (v *vertices) id(p vec) int32 {
	for col, last := v.square(p.X-v.radius), v.square(p.X+v.radius); col <= last; col++ {
		for row, last := v.square(p.Y-v.radius), v.square(p.Y+v.radius); row <= last; row++ {
			for i := v.slot(col, row); v.table[i] != 0; i = (i + 1) & (len(v.table) - 1) {
				if id := v.table[i] - 1; v.points[id].Sub(p).Reach() <= v.radius {
					return id
				}
			}
		}
	}
	if 2*len(v.points) == len(v.table) {
		v.rehash(2 * len(v.table))
	}
	id := int32(len(v.points))
	v.points = append(v.points, p)
	v.enter(id, p)
	return id
}

// A Merger keeps the memory of Merge between calls. The zero Merger is ready.
type Merger struct {
	ids vertices
	// starts has, for each vertex, the edges that start there, or -1. Two straight runs may pass
	// through one point, as the two sides of a chain do.
	starts [][2]int
	merged []bool
}

// start returns the place for the edge that starts at an end of another, and faces the same way.
func (m *Merger) start(c *Piece, end int) *int {
	id := int(m.ids.id(c.End(end)))
	if id == len(m.starts) {
		m.starts = append(m.starts, [2]int{-1, -1})
	}
	if c.Normal.X+float64(c.Normal.Y*0.1) > 0 {
		return &m.starts[id][1]
	}
	return &m.starts[id][0]
}

// Merge joins the edges that go on in one straight line, in the memory of the list.
func (m *Merger) Merge(pieces []Piece) []Piece {
	isFlat := func(c *Piece, i int) bool { return c.IsEdge() && c.GoesOn(i) }
	magnitude := 0.0
	for i := range pieces {
		magnitude = max(magnitude, pieces[i].Magnitude())
	}
	m.ids.reset(geom.TolerancesOf(geom.Tolerance(vec{}, magnitude, vec{}, 0)).Margin)
	m.starts, m.merged = m.starts[:0], slices.Grow(m.merged[:0], len(pieces))[:len(pieces)]
	merged := m.merged
	clear(merged)
	for i := range pieces {
		if c := &pieces[i]; isFlat(c, 0) {
			*m.start(c, 0) = i
		}
	}
	for i := range pieces {
		for c := &pieces[i]; !merged[i] && isFlat(c, 1); {
			k := *m.start(c, 1)
			if k < 0 || k == i || merged[k] {
				break
			}
			next := &pieces[k]
			if next.Normal.Sub(c.Normal).Reach() > geom.Rounding || next.Line != c.Line {
				break
			}
			c.SetEnd(1, &next.Edge)
			merged[k] = true
			if c.Label != next.Label {
				c.Part = AnyPart
			}
		}
	}
	kept := pieces[:0]
	for i := range pieces {
		if !merged[i] {
			kept = append(kept, pieces[i])
		}
	}
	return kept
}
