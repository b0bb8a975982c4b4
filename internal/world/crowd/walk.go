package crowd

import (
	"math"

	"github.com/carom/carom/internal/base/grow"
	"github.com/carom/carom/internal/geometry/geom"
)

// These are shares of a member's size, which for a circle is its radius.
const (
	// squeeze is how deep a member may walk into its equal. With none, a crowd jams in a door.
	squeeze = 0.08
	// brush is how much deeper it may go into one that is coming straight at it.
	brush = 0.4
	// shallow is the depth up to which equals are pushed apart gently.
	shallow = 0.5
	// shoveRoom is how far beyond its own move it looks, since its neighbours may push it.
	shoveRoom = 0.125
	// longestStride is the longest move along which it looks for neighbours.
	longestStride = 2
)

// A plane limits a move: it may go no more than room along the normal. Standing still always fits.
type plane struct {
	normal vec
	room   float64
}

// A neighbour is a link, as one of its members sees it.
type neighbour struct {
	normal vec
	gap    float64
	walker int32
}

// A stepper is the memory of the walk.
type stepper struct {
	neighbours []neighbour // by walker
	starts     []int32     // of each walker's neighbours, and then their end
	planes     []plane     // of the walker whose turn it is
}

// listNeighbours sorts the links by walker.
func (c *Crowd) listNeighbours() {
	c.starts, c.neighbours = grow.To(c.starts, len(c.members)+2), grow.To(c.neighbours, 2*len(c.links))
	starts := c.starts
	clear(starts)
	for i := range c.links {
		starts[c.links[i].a+2]++
		starts[c.links[i].b+2]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	for i := range c.links {
		l := &c.links[i]
		c.neighbours[starts[l.a+1]] = neighbour{l.normal, l.gap, l.b}
		starts[l.a+1]++
		c.neighbours[starts[l.b+1]] = neighbour{l.normal.Neg(), l.gap, l.a}
		starts[l.b+1]++
	}
}

// walk gives each walker in turn its move, among its neighbours as they stand by then.
func (c *Crowd) walk() {
	c.listNeighbours()
	for i := range c.grids {
		if g := &c.grids[i]; len(g.added) > 0 {
			for k := range g.discs { // block by block, so that the neighbours are still in the cache
				if walker := int(g.discs[k].member); !c.walkers[walker].hadTurn {
					c.takeTurn(walker)
				}
			}
		}
	}
}

// takeTurn finds a walker's move. Those ahead of it go first, or a packed crowd could only crawl.
func (c *Crowd) takeTurn(i int) {
	w, neighbours := &c.walkers[i], c.neighbours[c.starts[i]:c.starts[i+1]]
	if w.hadTurn = true; len(neighbours) == 0 || w.want == (vec{}) {
		w.move = w.want
		return
	}
	for k := range neighbours {
		n := &neighbours[k]
		if other := &c.walkers[n.walker]; one(!other.hadTurn)&one(w.want.Add(other.want).Dot(n.normal) > 0) != 0 {
			c.takeTurn(int(n.walker))
		}
	}
	c.planes = grow.To(c.planes, int(w.walls.to-w.walls.from)+len(neighbours))
	planes, speed, veer := c.planes, w.want.Len(), 0.0
	count := copy(planes, c.walls[w.walls.from:w.walls.to])
	for k := range neighbours {
		n := &neighbours[k]
		other := &c.walkers[n.walker]
		room := n.gap + other.move.Dot(n.normal)
		if w.weight == other.weight && !w.neverGivesWay() { // the usual case of allowance, which is too large to inline
			room += float64(squeeze * geom.Min(w.size, other.size))
		} else {
			room += w.allowance(other, speed)
		}
		if closing := geom.Min(w.want.Dot(n.normal), -other.want.Dot(n.normal)); closing > geom.Max(room, 0) {
			if other.want.Dot(w.want) < 0 {
				veer += c.veer(i, int(n.walker))
			}
			if !other.neverGivesWay() {
				room += float64(brush * geom.Min(w.size, other.size) * closing / speed)
			}
		}
		planes[count] = plane{n.normal, geom.Max(room, 0)}
		count += one(room < speed)
	}
	want := w.want
	if veer != 0 {
		want = want.AddScaled(want.Left(), veer).Unit().Scale(speed)
	}
	w.move = nearestMove(want, planes[:count])
}

// veer returns the slope by which a walker turns aside from another that it meets head on. It grows with how
// far they are out of line, so those that want to pass soon do, and those that want one spot come to rest.
func (c *Crowd) veer(a, b int) float64 {
	const gain, inLine = 2, 1e-3
	way := c.q.Tester.Shortest(c.members[b].centre.Sub(c.members[a].centre))
	if off := way.Unit().Cross(c.walkers[a].want.Sub(c.walkers[b].want).Unit()); math.Abs(off) > inLine {
		return float64(gain * off)
	}
	return gain * inLine // each to its own left
}

// nearestMove returns the move nearest to the wanted one that fits all the planes. Whenever
// the best move so far breaks the next plane, the new best lies on that plane.
func nearestMove(want vec, planes []plane) vec {
	move := want
	for i, p := range planes {
		if move.Dot(p.normal) <= p.room {
			continue
		}
		along, low, high := p.normal.Left(), math.Inf(-1), math.Inf(1)
		for _, earlier := range planes[:i] {
			const parallel = 0x1p-40
			rate, room := along.Dot(earlier.normal), earlier.room-float64(p.room*p.normal.Dot(earlier.normal))
			if rate > parallel {
				high = geom.Min(high, room/rate)
			} else if rate < -parallel {
				low = geom.Max(low, room/rate)
			}
		}
		move = p.normal.Scale(p.room).AddScaled(along, geom.Min(geom.Max(want.Dot(along), low), high))
	}
	return move
}

// separate pushes each two neighbours that overlap apart, the lighter one farther.
//
// Equals keep some of a shallow overlap. A full push would open gaps that others walk
// into, which makes a crowd seethe and packs its middle ever tighter.
func (c *Crowd) separate() {
	const kept = 0.45
	for i := range c.links {
		l := &c.links[i]
		a, b := &c.walkers[l.a], &c.walkers[l.b]
		lead := 0.0 // of a over b, from -1 to 1
		switch {
		case a.weight > b.weight:
			lead = a.dominance(b)
		case a.weight < b.weight:
			lead = -b.dominance(a)
		case a.neverGivesWay():
			continue
		}
		depth := geom.Max(a.move.Sub(b.move).Dot(l.normal)-l.gap, 0)
		depth -= float64(kept * (1 - math.Abs(lead)) * geom.Min(depth, shallow*geom.Min(a.size, b.size)))
		a.move, b.move = a.move.AddScaled(l.normal, depth*(lead-1)/2), b.move.AddScaled(l.normal, depth*(lead+1)/2)
	}
}
