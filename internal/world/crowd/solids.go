package crowd

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/mover"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
)

// blockWidth is that of the squares whose members share one search for solids, in radii of an average member.
const blockWidth = 10

// A surveyor finds out which members are near solids. Most are not, and need no slide.
// The rest learn where their walls are, or they would count on room that is not there.
type surveyor struct {
	blocks grid
	walls  []plane // of all members

	// What is near the present block.
	solids []*store.Body
	parts  []part
	pieces narrow.Pieces
	image  narrow.Placed
	gaps   []convex.Gap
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
	interior = -2 // of a polygon, which has pieces only along its edges
)

func (m *member) box() geom.Rect {
	return geom.Rect{Min: m.centre.Sub(m.half), Max: m.centre.Add(m.half)}
}

func (m *member) mayReachSolid(move vec) bool { return move.Len() >= m.clearance }

// survey sets each member's clearance and walls.
func (c *Crowd) survey() {
	c.blocks.reset()
	total := 0.0
	for i := range c.members {
		m := &c.members[i]
		c.blocks.add(i, m.centre, 0)
		total += m.radius()
	}
	c.blocks.sort(blockWidth * total / float64(len(c.members)))
	c.walls = c.walls[:0]
	for rest := c.blocks.discs; len(rest) > 0; {
		n, box := 0, geom.Around(rest[0].centre)
		for ; n < len(rest) && rest[n].col == rest[0].col && rest[n].row == rest[0].row; n++ {
			m := &c.members[rest[n].member]
			box = box.Union(m.box().Grow(m.reach))
		}
		c.gather(c.q.Tester.Pad(box, vec{}))
		for i := range rest[:n] {
			c.surveyMember(rest[i].member)
		}
		rest = rest[n:]
	}
	clear(c.solids[:cap(c.solids)])
	clear(c.parts[:cap(c.parts)])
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
			c.pieces.Gather(&c.image, box, vec{})
			for i := first; i < len(c.pieces.List); i++ {
				p := &c.pieces.List[i]
				c.parts = append(c.parts, part{box: p.Bounds(p.Pos, p.Rot), solid: solid, piece: i})
			}
			if solid.Swept() {
				c.parts = append(c.parts, part{box: bounds.Shift(shift), solid: solid, piece: path})
			} else if !narrow.IsConvex(c.image.Shape) && (len(c.pieces.List) > first || narrow.Encloses(&c.scratch, &c.image, box.Mid())) {
				c.parts = append(c.parts, part{bounds.Shift(shift), solid, interior, shift})
			}
		}
	}
}

func (c *Crowd) surveyMember(index int32) {
	m := &c.members[index]
	box, clearance := m.box(), m.reach
	near := box.Grow(m.reach)
	c.gaps = c.gaps[:0]
	for i := range c.parts {
		p := &c.parts[i]
		switch {
		case !p.box.Overlaps(near) || store.Apart(m.body, p.solid):
		case p.piece == interior && !narrow.Encloses(&c.scratch, p.solid.At(), m.centre.Sub(p.shift)):
		case m.round && p.piece >= 0:
			centre := convex.Point(m.centre)
			gap := convex.Measure(&centre, &c.pieces.List[p.piece].Body)
			if gap.Sep -= m.half.X; gap.Sep < m.reach {
				clearance, c.gaps = geom.Min(clearance, gap.Sep), append(c.gaps, gap)
			}
		default:
			clearance = 0
		}
	}
	m.clearance = clearance - space.Margin(near, c.q.Tester.Size.X+c.q.Tester.Size.Y)
	m.walls.from = int32(len(c.walls))
	if m.round {
		c.noteNearestWalls(m)
	} else if clearance == 0 {
		c.slide(m, c.walkers[index].want, &c.walls)
	}
	m.walls.to = int32(len(c.walls))
	for i := m.walls.from; i < m.walls.to; i++ {
		c.walls[i].room = geom.Max(c.walls[i].room, 0)
	}
}

// noteNearestWalls makes a wall of each of a circle's gaps that does not lie behind a nearer one.
func (c *Crowd) noteNearestWalls(m *member) {
	slices.SortFunc(c.gaps, func(a, b convex.Gap) int {
		return cmp.Or(cmp.Compare(a.Sep, b.Sep), convex.Compare(a.Normal, b.Normal))
	})
	for i := range c.gaps {
		gap := &c.gaps[i]
		way := gap.Normal.Scale(gap.Sep + m.half.X)
		hides := func(wall plane) bool { return way.Dot(wall.normal) >= wall.room+float64(m.half.X*(1-sameSpot)) }
		if !slices.ContainsFunc(c.walls[m.walls.from:], hides) {
			c.walls = append(c.walls, plane{gap.Normal, gap.Sep})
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
