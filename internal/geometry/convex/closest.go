package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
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
// may instead report false if the cores are clearly more than a distance apart.
func (c *feature) find(a, b *Body, distance float64) bool {
	own, other := a.Poly, b.Poly
	limit := distance + slack(own, other)
	rot, off := a.Rot.Inverse().Mul(b.Rot), a.Rot.Undo(b.Pos.Sub(a.Pos))
	c.own, c.other, c.rot, c.off = own, other, rot, off
	if len(own.V) == 1 {
		c.point = c.vertex(0)
		c.atVertex(0)
		return true
	}
	face, sep := own.bestFace(other, rot, off, limit)
	if sep > limit {
		return false
	}
	if len(other.V) > 1 {
		rot, off = rot.Inverse(), rot.Undo(off).Neg()
		backFace, backSep := other.bestFace(own, rot, off, limit)
		if backSep > limit {
			return false
		}
		if backSep > sep {
			c.own, c.other, c.rot, c.off, c.reversed, face, sep = other, own, rot, off, true, backFace, backSep
		}
		c.j = c.other.lowest(c.rot.Undo(c.own.N[face]))
	}
	if sep >= -c.slack() {
		c.settle(face, sep > c.slack())
		return true
	}
	// In overlap the best face has the depth already, and the walk only looks for a
	// vertex over it. One that is past its end by rounding could lead the walk astray.
	start := *c
	c.settle(face, false)
	if math.Abs(c.sep-sep) > c.slack() {
		*c = start
		c.point = c.vertex(c.j)
		c.atFace(face)
	}
	return true
}

// settle walks from a face along the two facing boundaries until the vertex of
// one lies over a face of the other, or two vertices are closest. The best
// separating face is next to the answer, but where faces are parallel or nearly
// in line, rounding decides which of them that is.
func (c *feature) settle(face int, apart bool) {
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
		if apart { // a gain that is only rounding must not lead round to a face that looks away
			ownGains = ownGains && gap.Dot(own.N[ownFace]) >= -c.slack()
			otherGains = otherGains && gap.Dot(c.rot.Apply(other.N[otherFace])) <= c.slack()
		}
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
