package crowd

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
)

const (
	// sizeClasses is how many doublings of size get a grid of their own. All that are smaller share the finest.
	sizeClasses = 12
	// In a pile every member overlaps every other. To keep the work linear, a search tries
	// only an even sample of a cell that is too full, and ends after a few deep overlaps.
	samplesPerCell = 16
	deepOverlaps   = 3
)

// A link joins two neighbours. From here on their shapes are a line between them, with a gap across it.
type link struct {
	normal vec     // from a to b
	gap    float64 // negative in an overlap
	a, b   int32
}

// A linker finds the links.
type linker struct {
	links []link
	// There is a grid for each size, so that a giant does not make the cells too coarse for the rest.
	grids []grid
	// Arguments of the narrow phase escape, so they live here and not on the stack.
	first, second narrow.Placed
	manifold      geom.Manifold
}

// radius returns that of the disc that holds a member and its reach.
func (m *member) radius() float64 {
	if m.round {
		return m.half.X + m.reach
	}
	return m.half.Len() + m.reach
}

// link lists each pair of members that are within reach of each other, once.
func (c *Crowd) link() {
	c.fillGrids()
	c.links = c.links[:0]
	for i := range c.grids {
		for j := range c.grids[:i+1] {
			coarse, fine := &c.grids[i], &c.grids[j]
			if len(coarse.added) == 0 || len(fine.added) == 0 {
				continue
			}
			// A large member has many fine cells to search, so it does that only if its kind are few.
			if float64(len(coarse.added))*coarse.widest < float64(len(fine.added))*fine.widest {
				c.linkGrids(coarse, fine)
			} else {
				c.linkGrids(fine, coarse)
			}
		}
	}
}

func (c *Crowd) fillGrids() {
	least, most := math.Inf(1), geom.Tiny
	for i := range c.members {
		radius := c.members[i].radius()
		least, most = geom.Min(least, radius), geom.Max(most, radius)
	}
	least = max(least, most/(1<<(sizeClasses-1)))
	if c.grids == nil {
		c.grids = make([]grid, sizeClasses)
	}
	for i := range c.grids {
		c.grids[i].reset()
	}
	for i := range c.members {
		m, class := &c.members[i], 0
		radius := m.radius()
		for limit := 2 * least; radius >= limit; limit *= 2 {
			class++
		}
		c.grids[class].add(i, m.centre, radius)
	}
	for i := range c.grids {
		if g := &c.grids[i]; len(g.added) > 0 {
			g.widest = max(g.widest, least)
			g.sort(2 * g.widest)
		}
	}
}

// linkGrids links each member of one grid with its neighbours in another, or in the same.
func (c *Crowd) linkGrids(from, to *grid) {
	torus := c.q.Tester.Torus
	for i := range from.added {
		d := &from.added[i]
		if !torus.Wraps() {
			c.search(d, d.centre, to, from == to)
			continue
		}
		for shift := range torus.Images(geom.Around(d.centre).Grow(d.radius+to.widest), vec{}, to.bounds) {
			c.search(d, d.centre.Sub(shift), to, from == to)
		}
	}
}

// search links the member of a disc, as if that stood at a place, with its neighbours in a grid.
// In its own grid it takes only those that come after it, by y and then by x.
func (c *Crowd) search(d *disc, at vec, g *grid, own bool) {
	far := d.radius + g.widest
	top := at.Y - far
	if own {
		top = at.Y
	}
	left, right, bottom := g.line(at.X-far), g.line(at.X+far), g.line(at.Y+far)
	right = min(right, left+int64(g.mask)) // which is every bucket
	deep := 0
	for row := g.line(top); row <= bottom; row++ {
		for col := left; col <= right; {
			run, cells := g.run(col, row, right-col+1)
			col += cells
			k, step := 0, 1
			if samples := samplesPerCell * int(cells); len(run) > samples {
				step = len(run)/samples + 1
				k = int(d.member) % step
			}
			for ; k < len(run); k += step {
				e := &run[k]
				way, within := e.centre.Sub(at), d.radius+e.radius
				if way.Dot(way) >= within*within || e.row != uint32(row) || e.member == d.member ||
					own && (way.Y < 0 || way.Y == 0 && (way.X < 0 || way.X == 0 && e.member < d.member)) {
					continue
				}
				if c.join(d.member, e.member, way) {
					if deep++; deep >= deepOverlaps*int(right-left) {
						return
					}
				}
			}
		}
	}
}

// join links two members, given the way from a's centre to b's, and reports whether one is deep in the other.
func (c *Crowd) join(a, b int32, way vec) (deep bool) {
	ma, mb := &c.members[a], &c.members[b]
	if !store.Ordinary(ma.body, mb.body) && store.Apart(ma.body, mb.body) {
		return false
	}
	l, distance := link{a: a, b: b}, way.Len()
	if ma.round && mb.round {
		l.normal, l.gap = way.Scale(1/distance), distance-(ma.half.X+mb.half.X)
	} else if l.normal, l.gap = c.gapBetween(ma, mb, way); l.gap >= ma.reach+mb.reach {
		return false
	}
	size := geom.Min(c.walkers[a].size, c.walkers[b].size)
	if distance <= size*sameSpot {
		l.normal = anyDirection(a, b)
	}
	c.links = append(c.links, l)
	return l.gap < -size
}

// gapBetween is the general case of join. The gap is +Inf if their bounds are out of reach.
func (c *Crowd) gapBetween(a, b *member, way vec) (normal vec, gap float64) {
	if apart := way.Abs().Sub(a.half).Sub(b.half); geom.Max(apart.X, apart.Y) >= a.reach+b.reach {
		return normal, math.Inf(1)
	}
	c.first, c.second = *a.body.At(), *b.body.At()
	c.first.Pos, c.second.Pos = a.start.Sub(a.centre), b.start.Sub(b.centre).Add(way)
	if narrow.Contact(&c.scratch, &c.first, &c.second, &c.manifold) {
		return c.manifold.Normal, -c.manifold.Depth
	}
	gap, onA, onB := narrow.Distance(&c.scratch, &c.first, &c.second)
	return onB.Sub(onA).Unit(), gap
}

// sameSpot is the share of their size within which two centres give no direction to part in.
const sameSpot = 0x1p-20

// anyDirection returns a direction for two members on one spot. Those of many pairs cover the circle evenly.
func anyDirection(a, b int32) vec {
	const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)
	rot := geom.NewRot(float64(a+2*b) * goldenAngle)
	return vec{X: rot.Cos, Y: rot.Sin}
}
