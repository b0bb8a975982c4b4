package convex

import (
	"math"

	"github.com/carom/carom/internal/geom"
)

// A frame sees the shape other from the coordinates of the shape own.
type frame struct {
	own, other *Poly
	rot        geom.Rot
	off        vec
}

func (f *frame) set(own, other *Body) {
	f.own, f.other = own.Poly, other.Poly
	f.rot, f.off = own.Rot.Inverse().Mul(other.Rot), own.Rot.Undo(other.Pos.Sub(own.Pos))
}

// reverse exchanges own and other.
func (f *frame) reverse() {
	f.own, f.other = f.other, f.own
	f.rot, f.off = f.rot.Inverse(), f.rot.Undo(f.off).Neg()
}

func (f *frame) vertex(j int) vec { return f.rot.Apply(f.other.V[j]).Add(f.off) }

// bestFace returns the face of own that other's core lies farthest beyond, and
// how far. It gives up at the first one past limit.
func (f *frame) bestFace(limit float64) (face int, sep float64) {
	own, other, rot, off := f.own, f.other, f.rot, f.off
	most, mostKey := math.Inf(-1), int64(math.MinInt64)
	corners := own.V[:len(own.N)]
	for i, n := range own.N {
		dir := rot.Undo(n)
		var low float64
		if v := other.V; len(v) > scanLimit {
			low = v[other.lowest(dir)].Dot(dir)
		} else {
			low = v[0].Dot(dir)
			for _, w := range v[1:] {
				low = min(low, w.Dot(dir))
			}
		}
		s := low + off.Sub(corners[i]).Dot(n)
		if s > limit {
			return i, s
		}
		key := rank(s)
		if key > mostKey {
			face = i
		}
		mostKey, most = max(mostKey, key), max(most, s)
	}
	return face, most
}

// A feature is where two cores are closest or, if they overlap, where they part
// soonest. It is in the coordinates of own.
type feature struct {
	frame
	reversed bool    // own is the second of the bodies
	face     int     // of own; -1 where two vertices are closest
	j        int     // the vertex of other
	point    vec     // that vertex
	normal   vec     // from own to other
	sep      float64 // between the cores, negative in overlap
}

// find fills c for two bodies, of which a has at least as many vertices. It
// may instead report false if the cores are more than limit apart.
func (c *feature) find(a, b *Body, limit float64) bool {
	c.set(a, b)
	if len(a.V) == 1 {
		c.point = c.vertex(0)
		c.atVertex(0)
		return true
	}
	face, sep := c.bestFace(limit)
	if sep > limit {
		return false
	}
	if len(b.V) > 1 {
		back := c.frame
		back.reverse()
		backFace, backSep := back.bestFace(limit)
		if backSep > limit {
			return false
		}
		if backSep > sep {
			c.frame, c.reversed, face = back, true, backFace
		}
		c.j = c.other.lowest(c.rot.Undo(c.own.N[face]))
	}
	c.settle(face)
	return true
}

// settle walks from a face along the two facing boundaries until the vertex of
// one lies over a face of the other, or two vertices are closest. The best
// separating face is next to the answer, but where faces are parallel or nearly
// in line, rounding decides which of them that is.
func (c *feature) settle(face int) {
	way := 0.0 // +1 or -1 once the walk has begun, and it never turns back
	for range len(c.own.V) + len(c.other.V) {
		own, other := c.own, c.other
		corner, end := face, own.next(face)
		c.point = c.vertex(c.j)
		e := own.V[end].Sub(own.V[corner])
		var ownNext, otherNext, ownFace, otherFace int
		if way <= 0 && c.point.Sub(own.V[corner]).Dot(e) < 0 {
			way, ownNext, otherNext = -1, own.prev(corner), other.prev(c.j)
			ownFace, otherFace = ownNext, otherNext
		} else if way >= 0 && c.point.Sub(own.V[end]).Dot(e) > 0 {
			way, corner, ownNext, otherNext = 1, end, own.next(end), other.next(c.j)
			ownFace, otherFace = corner, c.j
		} else {
			break
		}
		gap := c.point.Sub(own.V[corner])
		ownStep := own.V[ownNext].Sub(own.V[corner])
		otherStep := c.rot.Apply(other.V[c.j].Sub(other.V[otherNext]))
		ownGains, otherGains := gap.Dot(ownStep) > 0, gap.Dot(otherStep) > 0
		switch {
		case otherGains && (!ownGains || way*otherStep.Cross(ownStep) > 0):
			c.reverse()
			c.reversed, face, c.j = !c.reversed, otherFace, corner
			c.point = c.vertex(c.j)
		case ownGains:
			face = ownFace
		default:
			c.atVertex(corner)
			return
		}
	}
	c.atFace(face)
}

func (c *feature) atVertex(i int) {
	gap := c.point.Sub(c.own.V[i])
	c.face, c.sep, c.normal = -1, gap.Len(), gap.Unit()
	if gap == (vec{}) {
		c.normal.X = 1
	}
}

func (c *feature) atFace(i int) {
	own := c.own
	gap := c.point.Sub(own.V[i])
	c.face, c.normal = i, own.N[i]
	c.sep = gap.Dot(c.normal)
	if math.Abs(c.sep-own.R-c.other.R) <= c.slack() {
		// The normal is rounded and the edge is not, so this finds an exact touch.
		e := own.edge(i)
		c.sep = gap.Cross(e) / e.Len()
	}
}

// slack bounds the rounding error of a separation near contact.
func (f *frame) slack() float64 { return slack(f.own, f.other) }

func slack(a, b *Poly) float64 { return float64((a.Reach + b.Reach) * geom.Rounding) }
