package crowd

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/store"
)

const (
	// sizeClasses is how many doublings of size get a grid of their own. All that are smaller share the finest.
	sizeClasses = 40
	// In a pile every member overlaps every other. To keep the work linear, a search tries
	// only an even sample of a run of cells that is too full, and ends after a few deep overlaps.
	cellsPerRun   = 4
	samplesPerRun = 48
	deepOverlaps  = 3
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
	near  [samplesPerRun]int32 // discs of the present run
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
		for j := 0; j <= i && len(c.grids[i].added) > 0; j++ {
			coarse, fine := &c.grids[i], &c.grids[j]
			if len(fine.added) == 0 {
				continue
			}
			// A large member has many fine cells to search, so it does that only if its kind are few.
			if ratio := coarse.widest / fine.widest; float64(len(coarse.added))*ratio*ratio < float64(2*len(fine.added)) {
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
		if radius < least || radius > most {
			least, most = min(least, radius), max(most, radius)
		}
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
		c.grids[class].add(disc{centre: m.centre, radius: radius, member: int32(i), plain: m.round && store.Ordinary(m.body, m.body)})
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
	var centres geom.Rect
	if torus.Wraps() {
		centres = geom.Around(to.discs[0].centre)
		for i := range to.discs {
			centres = centres.Union(geom.Around(to.discs[i].centre))
		}
	}
	for i := range from.discs {
		d := &from.discs[i]
		if !torus.Wraps() {
			c.search(d, d.centre, to, from == to)
			continue
		}
		for shift := range torus.Images(geom.Around(d.centre).Grow(d.radius+to.widest), vec{}, centres) {
			c.search(d, d.centre.Sub(shift), to, from == to)
		}
	}
}

// search links the member of a disc, as if that stood at a place, with its neighbours in a grid.
// In its own grid it takes only those that come after it, by y and then by x.
func (c *Crowd) search(d *disc, at vec, g *grid, own bool) {
	far := d.radius + g.widest
	top, leastY := at.Y-far, -far
	if own {
		top, leastY = at.Y, 0
	}
	left, right, bottom := g.line(at.X-far), g.line(at.X+far), g.line(at.Y+far)
	deepLeft := deepOverlaps * max(right-left, 1)
	for row := g.line(top); row <= bottom; row++ {
		for col := left; col <= right; {
			k, end, cells := g.run(col, row, min(right-col+1, cellsPerRun))
			col += cells
			step := int32(1)
			if end-k > samplesPerRun {
				step = (end-k)/samplesPerRun + 1
				k += d.member % step
			}
			// A branch on each candidate would be mispredicted often, so this lists the near ones without one.
			near := c.near[:]
			count := 0
			for ; k < end; k += step {
				e := &g.discs[k]
				way, within := e.centre.Sub(at), d.radius+e.radius
				near[count] = k
				count += one(way.Dot(way) < within*within) & one(way.Y >= leastY) & one(e.row == uint32(row)) & one(e != d)
			}
			for _, k := range near[:count] {
				e := &g.discs[k]
				way := e.centre.Sub(at)
				if own && way.Y == 0 && (way.X < 0 || way.X == 0 && e.member < d.member) {
					continue
				}
				if c.join(d.member, e.member, way, d.plain && e.plain) {
					if deepLeft--; deepLeft == 0 {
						return
					}
				}
			}
		}
	}
}

func one(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// join links two members, given the way from a's centre to b's, and reports whether one is deep in the other.
func (c *Crowd) join(a, b int32, way vec, plain bool) (deep bool) {
	wa, wb, distance := &c.walkers[a], &c.walkers[b], way.Len()
	normal, gap := way.Scale(1/distance), distance-(wa.size+wb.size)
	if !plain {
		ma, mb := &c.members[a], &c.members[b]
		if !ma.round || !mb.round {
			outward := normal
			if normal, gap = c.gapBetween(ma, mb, way); gap < 0 && distance < geom.Min(wa.size, wb.size) {
				normal = outward // the shortest ways out would turn a pile of long shapes into a line
			}
		}
		if gap >= ma.reach+mb.reach || store.Apart(ma.body, mb.body) {
			return false
		}
	}
	if gap <= 0 && distance <= float64(wa.size*sameSpot)+geom.Tiny {
		normal = anyDirection(a, b)
	}
	l := extend(&c.links)
	l.normal, l.gap, l.a, l.b = normal, gap, a, b
	return gap < -wa.size || gap < -wb.size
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
