// Package surface works out the exposed surface of a set of solids. It is the only
// place that knows about seams: rays, casts, sweeps, contacts and slides all read it.
//
// A surface is a list of one-sided edges. A face that a neighbouring solid covers
// has no edge, so nothing can catch on it. Each edge knows the normals of its two
// neighbours. Those tell a corner that sticks out, which can be hit from many
// directions, from a joint in a flat or hollow stretch, which cannot be hit at all.
//
// A round or custom solid has no straight edges. It stays on the surface whole, and
// [Piece.Covers] tells which points it hides.
package surface

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

type vec = geom.Vec

// An Edge is a straight stretch of surface. It runs with the open side on its right.
type Edge struct {
	From, To vec
	Normal   vec    // a unit vector toward the open side
	Next     [2]vec // the normals of the edges that it joins, at From and at To
	Joints   [2]Joint
	// Line says that the edge is one side of a segment or a chain. It has no solid
	// behind it, and the other side is an edge too.
	Line bool
}

// A Joint says how an edge meets its neighbour. The zero Joint is flat or hollow.
type Joint uint8

const (
	// Convex is set for a corner that sticks out, and for the free end of a line.
	Convex Joint = 1 << iota
	// Pinched is set if another stretch of surface runs through the same point, which is then called
	// a pinch. That happens where two solids touch at only a corner, as on a chessboard, and at every
	// joint of a chain. Position alone cannot tell which side of a pinch a point is on.
	Pinched
	// Inner is set for the hollow side of a pinch whose other side is flat or convex. A point
	// that lies exactly there counts as on the other side, along which it is likely to be sliding.
	Inner
	// ToLine is set if the neighbour is a [Edge.Line].
	ToLine
)

// NewLine returns one side of a segment with free ends, given the unit normal on its right.
func NewLine(from, to, normal vec) Edge {
	back := vec{}.Sub(normal)
	return Edge{from, to, normal, [2]vec{back, back}, [2]Joint{Convex | ToLine, Convex | ToLine}, true}
}

// End returns From for 0, and To for 1.
func (e *Edge) End(i int) vec {
	if i == 0 {
		return e.From
	}
	return e.To
}

// Along returns the unit vector from From to To.
func (e *Edge) Along() vec { return e.Normal.Left() }

// Height returns how far a point is in front of the edge's line.
func (e *Edge) Height(p vec) float64 { return p.Sub(e.From).Dot(e.Normal) }

// Near reports whether a point is within about a margin of the edge.
func (e *Edge) Near(p vec, margin float64) bool {
	along := e.Along()
	return math.Abs(e.Height(p)) <= margin && e.From.Sub(p).Dot(along) <= margin && p.Sub(e.To).Dot(along) <= margin
}

// Distance returns how far a point is from the edge, and the unit vector that leads there from the edge.
func (e *Edge) Distance(p vec) (distance float64, away vec) {
	along := e.Along()
	if away = p.Sub(e.From); away.Dot(along) >= 0 {
		height := away.Dot(e.Normal)
		if away = p.Sub(e.To); away.Dot(along) <= 0 {
			if height < 0 {
				return -height, vec{}.Sub(e.Normal)
			}
			return height, e.Normal
		}
	}
	distance = away.Len()
	return distance, vec{X: away.X / distance, Y: away.Y / distance}
}

// Place turns the edge, and then moves it.
func (e *Edge) Place(pos vec, rot geom.Rot) {
	if rot != geom.Identity {
		turn := func(n vec) vec { return vec{}.Add(rot.Apply(n)) } // adding zero clears the sign of a zero
		e.From, e.To = rot.Apply(e.From), rot.Apply(e.To)
		e.Normal, e.Next[0], e.Next[1] = turn(e.Normal), turn(e.Next[0]), turn(e.Next[1])
	}
	e.From, e.To = e.From.Add(pos), e.To.Add(pos)
}

// Admits reports whether a unit vector is a normal of the surface on this edge: the
// edge's own or, at a convex corner, any from there round to the neighbour's.
func (e *Edge) Admits(normal vec) bool {
	switch lean := e.Normal.Cross(normal); {
	case lean > geom.Parallel:
		return e.Joints[1]&Convex != 0 && normal.Cross(e.Next[1]) >= -geom.Parallel
	case lean < -geom.Parallel:
		return e.Joints[0]&Convex != 0 && e.Next[0].Cross(normal) >= -geom.Parallel
	}
	return e.Normal.Dot(normal) > 0
}

// Faces is back-face culling: it reports whether the edge can stop a shape that moves by delta. A move
// that closes on the edge by no more than slack runs along it, and only the free end of a line stops that.
func (e *Edge) Faces(delta vec, slack float64) bool {
	closing := -e.Normal.Dot(delta)
	if closing > slack || closing < -slack || !e.Line {
		return closing > slack
	}
	if delta.Dot(e.Along()) > 0 {
		return e.IsFree(0)
	}
	return e.IsFree(1)
}

// IsFree reports whether an end of the edge is the free end of a line.
func (e *Edge) IsFree(i int) bool {
	return e.Joints[i]&Convex != 0 && e.Line && e.Normal.Add(e.Next[i]).Reach() <= geom.Parallel
}

func (e *Edge) isFlat(i int) bool { return geom.SameDirection(e.Normal, e.Next[i]) }

// GoesOn reports whether the same face goes straight on past an end of the edge.
func (e *Edge) GoesOn(i int) bool {
	return e.isFlat(i) && (e.Joints[i]&ToLine != 0) == e.Line && (e.Line || e.Joints[i]&Pinched == 0)
}

// SetEnd takes an end, with its joint, from another edge in the same line.
func (e *Edge) SetEnd(i int, other *Edge) {
	if e.Next[i], e.Joints[i] = other.Next[i], other.Joints[i]; i == 0 {
		e.From = other.From
	} else {
		e.To = other.To
	}
}

// IsPinched reports whether an end of the edge is in the hollow of a pinch.
func (e *Edge) IsPinched(i int) bool {
	return e.Joints[i]&(Convex|Pinched) == Pinched && !e.isFlat(i)
}

// IsPinchedAt reports whether such an end is within a margin of a point.
func (e *Edge) IsPinchedAt(p vec, margin float64) bool {
	return e.IsPinched(0) && p.Sub(e.From).Reach() <= margin || e.IsPinched(1) && p.Sub(e.To).Reach() <= margin
}

// MayBeAcrossPinch reports whether a shape touches the edge at a pinch, and may lie on the other side of that.
// The shape is surely on the edge's own side if its anchor is clearly in front of the neighbour, and not behind the edge.
func (e *Edge) MayBeAcrossPinch(contact, anchor vec, margin float64) bool {
	if !e.IsPinchedAt(contact, margin) {
		return false
	}
	i := 0
	if contact.Sub(e.To).Reach() < contact.Sub(e.From).Reach() {
		i = 1
	}
	return e.Height(anchor) <= -margin || anchor.Sub(e.End(i)).Dot(e.Next[i]) <= margin
}

// Stops reports whether a moving point goes through the edge from its open side, and
// after what share of delta. A point that only grazes a convex corner passes.
//
// The point may be the tip of a segment that moves along itself. tail is then the other
// end, and otherwise the point again. It tells which side of a pinch the tip is on.
func (e *Edge) Stops(tip, tail, delta vec, skin float64) (fraction float64, ok bool) {
	height, closing := e.Height(tip), -e.Normal.Dot(delta)
	// In an acute corner, rounding may have taken the tip of a segment a little way through.
	pokes := !e.Line && height > -1024*skin && e.Height(tail) > 1024*skin
	if closing <= 0 || !pokes && !IsInFront(height, e.Height(tail), e.Line, skin) || height-closing > skin {
		return 0, false
	}
	// How far each end lies to its own side of the point's path.
	dir := delta.Unit()
	room := [2]float64{dir.Cross(e.From.Sub(tip)), e.To.Sub(tip).Cross(dir)}
	if room[0]+room[1] <= 2*skin {
		return 0, false // it runs along the edge
	}
	// A closed end reaches farther than a graze does, so that rounding leaves no path between the two.
	for i, aside := range room {
		if aside < -2*skin || aside <= skin && !e.isClosed(i, tip, tail, dir, skin) {
			return 0, false
		}
	}
	return min(max(0, height/closing), 1), true
}

// IsInFront reports whether a point at some height over an edge is on its open side. Within the skin,
// the height is only rounding. The point then counts as in front of a solid's face. A line has two
// open sides, so there the height of the tail decides; see [Edge.Stops].
func IsInFront(height, tailHeight float64, line bool, skin float64) bool {
	return height > skin || height >= -skin && (!line || tailHeight >= 0)
}

// isClosed reports whether an end of the edge stops a point that heads exactly for it. A flat or hollow
// joint does, or the point would slip between two edges. A convex corner does if the point goes into the solid.
func (e *Edge) isClosed(i int, tip, tail, dir vec, skin float64) bool {
	joint, from := e.Joints[i], tip.Sub(e.End(i))
	behind := tail.Sub(e.End(i))
	if closing := -dir.Dot(e.Next[i]); joint&Convex != 0 && closing < geom.Parallel {
		// It grazes the corner. But if it goes on along a line, it must not end up on the far side of that.
		return joint&ToLine != 0 && closing > -geom.Parallel && !e.IsFree(i) && behind.Dot(e.Next[i]) < -skin
	}
	if joint&Pinched == 0 {
		return true
	}
	// Several stretches of surface meet here. Only the one that the point is on can stop it.
	slack := skin
	if from.Reach() <= 2*skin {
		if tail == tip && !e.Line {
			return joint&Inner == 0
		}
		// The tail may have been nudged to settle a tie. That takes neither a segment that
		// lies along a face behind it, nor a point in the corner between a face and a line.
		if from = behind; e.Line || behind.Reach() > 32*skin {
			slack = float64(16 * skin)
		}
	}
	isInFront := func(normal vec, line bool) bool {
		return IsInFront(from.Dot(normal), behind.Dot(normal), line, skin) || !line && from.Dot(normal) >= -slack
	}
	own, next := isInFront(e.Normal, e.Line), isInFront(e.Next[i], joint&ToLine != 0)
	return own && next || joint&Convex != 0 && (own || next)
}

// Crosses reports whether two surfaces pass through each other at a place where these two edges only
// touch, and returns that place. One surface may go through the other exactly at a joint, or two
// faces may lie flush with their solids on the same side. A line through a pinch counts as crossing.
func Crosses(a, b *Edge, margin float64) (at vec, crosses bool) {
	if !a.Line && !b.Line && geom.SameDirection(a.Normal, b.Normal) && math.Abs(a.Height(b.From)) <= margin {
		along := a.Along()
		if min(a.To.Dot(along), b.To.Dot(along))-max(a.From.Dot(along), b.From.Dot(along)) > margin {
			return a.From.Add(a.To).Scale(0.5), true
		}
	}
	for _, p := range [...]vec{a.From, a.To, b.From, b.To} {
		if a.Near(p, margin) && b.Near(p, margin) {
			first, second := a.cornerAt(p, margin), b.cornerAt(p, margin)
			return p, first.isCrossedBy(&second) || second.isCrossedBy(&first)
		}
	}
	return at, false
}

// A corner is the surface around one of its points. In the middle of an edge it is flat.
type corner struct {
	in, out      vec // the normals before and after the point
	convex, line bool
}

func (e *Edge) cornerAt(p vec, margin float64) corner {
	switch {
	case p.Sub(e.From).Reach() <= 2*margin:
		return corner{e.Next[0], e.Normal, e.Joints[0]&Convex != 0, e.Line || e.Joints[0]&ToLine != 0}
	case p.Sub(e.To).Reach() <= 2*margin:
		return corner{e.Normal, e.Next[1], e.Joints[1]&Convex != 0, e.Line || e.Joints[1]&ToLine != 0}
	}
	return corner{e.Normal, e.Normal, false, e.Line}
}

// openness is positive for a direction that leads from the corner into the open, and negative for one that leads behind it.
func (c *corner) openness(dir vec) float64 {
	if c.convex {
		return max(dir.Dot(c.in), dir.Dot(c.out))
	}
	return min(dir.Dot(c.in), dir.Dot(c.out))
}

// isCrossedBy reports whether one arm of another corner is on the open side of c, and
// the other behind it. An arm that runs along a line is on neither side.
func (c *corner) isCrossedBy(other *corner) bool {
	first, second := c.openness(other.in.Right()), c.openness(other.out.Left())
	open := max(first, second)
	return min(first, second) < -geom.Parallel && (open > geom.Parallel || !c.line && open >= -geom.Parallel)
}
