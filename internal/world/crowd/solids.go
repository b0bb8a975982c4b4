package crowd

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/geometry/surface"
	"github.com/carom/carom/internal/world/mover"
	"github.com/carom/carom/internal/world/store"
)

// blockWidth is that of the squares whose members share one search for solids, in radii of a member.
const blockWidth = 10

// A surveyor finds out which members are near solids. Most are not, and need no slide.
// The rest learn where their walls are, or they would count on room that is not there.
type surveyor struct {
	walls []plane // of all members

	// What is near the present block.
	solids []*store.Body
	parts  []part
	pieces narrow.Pieces
	image  narrow.Placed
	room   surface.Room
	gaps   []gap
}

// A gap is the shortest way from a circle to a piece.
type gap struct {
	plane
	piece    int
	rounding float64
}

// A part is the bounds of some of a solid.
type part struct {
	box   geom.Rect
	solid *store.Body
	piece int // in the surveyor's pieces, or one of the constants below
	shift vec // of the solid's image, for an interior
}

const (
	path     = -1 // of a swept solid, which pushes whatever lay in it
	interior = -2 // of a shape of several parts, whose pieces are only its surface
)

// overshoot is how far past its walls a member aims as it walks, so that its last move runs into them.
func (m *member) overshoot() float64 { return float64(m.reach / 1024) }

// finish returns where a member's move takes it.
func (c *Crowd) finish(i int) vec {
	m, w := &c.members[i], &c.walkers[i]
	walls, alone := c.walls[w.walls.from:w.walls.to], c.starts[i] == c.starts[i+1]
	if m.mustSlide || alone && len(walls) > 0 {
		return c.slide(m, w.move, nil)
	}
	// Its walls are all that it can meet, so keeping to them does what a slide would. That
	// takes a third off the frame of a crowd in a cave.
	for k := range walls {
		walls[k].room -= m.overshoot()
	}
	move := nearestMove(w.move, walls)
	crosses := func(wall plane) bool { return move.Dot(wall.normal) > wall.room+float64(m.reach*geom.Rounding) }
	if move.Dot(move) >= m.reach*m.reach || slices.ContainsFunc(walls, crosses) {
		return c.slide(m, w.move, nil)
	}
	return m.start.Add(move)
}

// survey finds each member's walls. The links are known by now, so it sorts the grids anew, into blocks.
func (c *Crowd) survey() {
	c.walls = c.walls[:0]
	for i := range c.grids {
		g := &c.grids[i]
		if len(g.added) == 0 {
			continue
		}
		g.sort(blockWidth * g.widest)
		for rest := g.discs; len(rest) > 0; {
			n, box := 0, geom.Around(rest[0].centre)
			for ; n < len(rest) && rest[n].col == rest[0].col && rest[n].row == rest[0].row; n++ {
				box = box.Union(geom.Around(rest[n].centre))
			}
			c.gather(c.q.Tester.Pad(box.Grow(g.widest), vec{}))
			for k := 0; k < n && len(c.parts) > 0; k++ {
				c.surveyMember(&rest[k])
			}
			rest = rest[n:]
		}
	}
}

// gather lists the parts of the solids in a box.
func (c *Crowd) gather(box geom.Rect) {
	q := c.q
	q.Mover, c.solids, c.parts = nil, c.solids[:0], c.parts[:0]
	c.pieces.Reset()
	q.Within(box, c.Options, func(_ uint32, b *store.Body) { c.solids = append(c.solids, b) })
	for _, solid := range c.solids {
		if solid.Store() != q.Store { // a function given to Where has removed it
			continue
		}
		bounds := q.Tester.Pad(q.Store.SweptBounds(solid), vec{})
		for shift := range q.Tester.Images(box, vec{}, bounds) {
			c.image = *solid.At()
			c.image.Pos = c.image.Pos.Add(shift)
			first := len(c.pieces.List)
			c.pieces.Gather(&c.scratch, &c.image, box)
			for i := first; i < len(c.pieces.List); i++ {
				p := &c.pieces.List[i]
				c.parts = append(c.parts, part{box: p.Box(), solid: solid, piece: i})
			}
			if solid.Swept() {
				c.parts = append(c.parts, part{box: bounds.Shift(shift), solid: solid, piece: path})
			} else if !narrow.IsConvex(c.image.Shape) && (len(c.pieces.List) > first || narrow.ContainsStrictly(&c.scratch, &c.image, box.Mid())) {
				c.parts = append(c.parts, part{bounds.Shift(shift), solid, interior, shift})
			}
		}
	}
}

func (c *Crowd) surveyMember(d *disc) {
	m, w := &c.members[d.member], &c.walkers[d.member]
	near := geom.Rect{Min: m.centre.Sub(m.half), Max: m.centre.Add(m.half)}.Grow(m.reach)
	c.gaps = c.gaps[:0]
	for i := range c.parts {
		p := &c.parts[i]
		if one(p.box.Min.X <= near.Max.X)&one(p.box.Max.X >= near.Min.X)&one(p.box.Min.Y <= near.Max.Y)&one(p.box.Max.Y >= near.Min.Y) == 0 {
			continue
		}
		switch {
		case (!d.plain || p.solid.Filter().Excludes != 0) && store.Apart(m.body, p.solid): // which spares most a read of their body
		case p.piece == interior && !narrow.ContainsStrictly(&c.scratch, p.solid.At(), m.centre.Sub(p.shift)):
		case m.round && p.piece >= 0:
			c.measureGap(m, p)
		default:
			m.mustSlide = true
		}
	}
	if !m.mustSlide && len(c.gaps) == 0 {
		return
	}
	first := len(c.walls)
	if m.round {
		c.noteNearestWalls(m)
	} else {
		c.slide(m, w.want, &c.walls)
	}
	w.walls = span{int32(first), int32(len(c.walls))}
	for i := first; i < len(c.walls); i++ {
		c.walls[i].room = geom.Max(c.walls[i].room+m.overshoot(), 0)
	}
}

// measureGap lists the gap between a circle and a piece, if that is within reach.
func (c *Crowd) measureGap(m *member, p *part) {
	centre, piece := convex.Point(m.centre), c.pieces.List[p.piece].AsBody(&c.room)
	g := convex.Measure(&centre, piece)
	if g.Sep >= m.radius() {
		return
	}
	// A circle that ends this far in a wall is sure to touch it, and a slide takes that for no overlap.
	touch := float64((p.box.Reach() + p.solid.At().Pos.Reach() + m.half.X) * (geom.Rounding / 16))
	room := g.Sep - m.half.X + touch
	c.gaps = append(c.gaps, gap{plane{g.Normal, room}, p.piece, 4 * touch})
	// It takes a slide to get out of an overlap, to stay in touch with a curve, or to work this close to rounding.
	m.mustSlide = m.mustSlide || room < -touch || piece.R > 0 || piece.Smooth != nil || 4*touch > m.overshoot()
}

// noteNearestWalls makes a wall of each of a circle's gaps that does not end behind a nearer wall.
func (c *Crowd) noteNearestWalls(m *member) {
	slices.SortFunc(c.gaps, func(a, b gap) int {
		if a.room != b.room {
			return cmp.Compare(a.room, b.room)
		}
		return convex.Compare(a.normal, b.normal)
	})
	first, rounding := len(c.walls), 0.0
	for _, g := range c.gaps {
		rounding = geom.Max(rounding, g.rounding)
		way := g.normal.Scale(g.room + m.half.X)
		i := slices.IndexFunc(c.walls[first:], func(wall plane) bool { return way.Dot(wall.normal) >= wall.room+m.half.X-rounding })
		if i < 0 {
			c.walls = append(c.walls, g.plane)
		} else if wall := c.walls[first+i]; -c.pieces.List[g.piece].AsBody(&c.room).Beyond(m.centre, wall.normal.Neg()) < wall.room+m.half.X-rounding {
			m.mustSlide = true // farther on, the piece comes out in front of that wall
		}
	}
}

// slide returns where a member would end if it slid by delta from its start. If
// there is a list of walls, it appends those that the member would run into.
func (c *Crowd) slide(m *member, delta vec, walls *[]plane) vec {
	if !c.holds(m) {
		return m.start
	}
	s := mover.Open(c.q, m.body, delta)
	defer s.Close()
	s.Body.Pos = m.start
	s.Narrow(c.Options)
	result := s.Run()
	for i := 0; walls != nil && i < len(result.Hits); i++ {
		normal := result.Hits[i].Normal.Neg()
		*walls = append(*walls, plane{normal, result.Pos.Sub(m.start).Dot(normal)})
	}
	return result.Pos
}
