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
	// wade is how deep it may stay in a much lighter one, which then has to make way.
	wade = 0.5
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
	member int32
}

// listNeighbours sorts the links by member. Those of member i begin at starts[i].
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

// walk gives each member in turn its move, among its neighbours as they stand by then.
func (c *Crowd) walk() {
	c.listNeighbours()
	for i := range c.walkers {
		w, neighbours := &c.walkers[i], c.neighbours[c.starts[i]:c.starts[i+1]]
		if w.move = w.want; len(neighbours) == 0 || w.want == (vec{}) {
			continue
		}
		walls, speed, opposed := c.members[i].walls, w.want.Len(), false
		planes := append(c.planes[:0], c.walls[walls.from:walls.to]...)
		for k := range neighbours {
			n := &neighbours[k]
			other := &c.walkers[n.member]
			room := n.gap + other.move.Dot(n.normal) + w.allowance(other, speed)
			if room < speed {
				planes = append(planes, plane{n.normal, geom.Max(room, 0)})
				if other.want.Dot(n.normal) < 0 && w.want.Dot(n.normal) > room && other.want.Dot(w.want) < 0 {
					opposed = true
				}
			}
		}
		want := w.want
		if opposed {
			want = sidestep.Apply(want)
		}
		w.move, c.planes = nearestMove(want, planes), planes
	}
}

// sidestep turns a walker that meets another head on. Both turn the same way, and so pass.
var sidestep = geom.NewRot(1)

// allowance returns how deep a walker may go into another.
func (w *walker) allowance(other *walker, speed float64) float64 {
	size := geom.Min(w.size, other.size)
	switch {
	case w.weight <= other.weight && w.weight <= math.MaxFloat64:
		return float64(squeeze * size)
	case other.weight > math.MaxFloat64:
		return 0 // neither will give way
	case w.weight > math.MaxFloat64:
		return w.weight
	}
	return float64(squeeze*size) + float64((1-other.weight/w.weight)*(speed+float64(wade*size)))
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
func (c *Crowd) separate() {
	for i := range c.links {
		l := &c.links[i]
		a, b := &c.walkers[l.a], &c.walkers[l.b]
		depth := a.move.Sub(b.move).Dot(l.normal) - l.gap
		if depth <= 0 || a.weight > math.MaxFloat64 && b.weight > math.MaxFloat64 {
			continue
		}
		share := 1 / (1 + a.weight/b.weight) // a's
		a.move, b.move = a.move.AddScaled(l.normal, -depth*share), b.move.AddScaled(l.normal, depth*(1-share))
	}
}
