package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
)

// Two shapes can overlap although no two of their pieces do more than touch. A
// point or a segment can lie in a seam, a segment can cross a chain at a joint,
// and one outline can enter another by way of its corners. This file finds those.

// ends returns the ends of a piece that has no width: a segment, or twice a point.
func (c *Piece) ends(tol float64) (from, to vec, thin bool) {
	if c.R > tol || len(c.V) > 2 {
		return from, to, false
	}
	if c.Smooth == nil {
		return c.World(c.V[0]), c.World(c.V[len(c.V)-1]), true
	}
	for _, dir := range [2]vec{{X: 1}, {Y: 1}} {
		if p, q := c.World(c.Core(dir.Neg())), c.World(c.Core(dir)); dir.X > 0 || q.Sub(p).Len() > to.Sub(from).Len() {
			from, to = p, q
		}
	}
	if from == to {
		return from, to, true
	}
	left, right := c.sides(from, to.Sub(from).Unit(), tol)
	return from, to, !left && !right
}

func (c *Piece) isWide(tol float64) bool {
	if c.Smooth == nil {
		return c.R > tol || len(c.V) > 2
	}
	_, _, thin := c.ends(tol)
	return !thin
}

// isWide reports whether p is a single piece that has width.
func (p *Instance) isWide(tol float64) bool {
	if p.Kind != ConvexKind {
		return false
	}
	c := p.hull()
	return c.isWide(tol)
}

// liesAlong reports whether p is a single segment that points along a unit vector.
func (p *Instance) liesAlong(dir vec, tol float64) bool {
	if p.Kind != ConvexKind {
		return false
	}
	c := p.hull()
	from, to, thin := c.ends(tol)
	span := to.Sub(from)
	return thin && math.Abs(span.Cross(dir)) <= tol && math.Abs(span.Dot(dir)) > 1024*tol
}

// inSeam returns a point of one shape that the parts of the other lie all round.
func inSeam(a, b *Instance, tol float64) (point vec, found bool) {
	point, found = a.inSeamOf(b, tol)
	if found {
		return point, true
	}
	return b.inSeamOf(a, tol)
}

func (p *Instance) inSeamOf(parts *Instance, tol float64) (point vec, found bool) {
	if !parts.HasParts() || p.isWide(tol) {
		return point, false
	}
	query := boxtree.Query{Margin: 2 * tol}
	eachPiece(p, parts, &query, func(c, near Piece) {
		from, to, thin := c.ends(tol)
		if found || !thin || c.Backed() {
			return
		}
		for _, at := range c.alongside(from, to, &near, tol) {
			if !found && convex.Within(&near.Body, at, tol) && parts.surrounds(at) {
				point, found, query.Limit = at, true, -1
			}
		}
	})
	return point, found
}

// alongside returns points of c, which runs from one point to another, near each
// end of the stretch where another piece lies against it. Wherever a seam begins,
// the side of one of its two pieces does.
func (c *Piece) alongside(from, to vec, near *Piece, tol float64) [3]vec {
	if from == to {
		return [3]vec{from, from, from}
	}
	normal := to.Sub(from).Unit().Left()
	if near.Beyond(from, normal) <= tol {
		normal = normal.Neg()
	}
	return faceOf(&c.Body, &near.Body, from, normal, tol).points
}

// sunk reports whether two wholes overlap although their pieces only touch, as
// outlines on a lattice do when no edge of one crosses an edge of the other.
func sunk(a, b *Instance, tol float64) (found bool) {
	if a.isWide(tol) || b.isWide(tol) {
		_, found = nested(a, b, tol)
		return found
	}
	eachPiece(a, b, &boxtree.Query{Margin: 2 * tol}, func(pa, pb Piece) {
		found = found || pa.leadsInto(b, &pb, a, tol) || pb.leadsInto(a, &pa, b, tol)
	})
	return found
}

// lodged is nested for two wholes whose pieces do not touch, but may be only a
// rounding apart. A point of one then says nothing if it is on the other's edge.
func lodged(a, b *Instance, tol float64) (point vec, found bool) {
	point, found = nestedWholes(a, b)
	if found || a.isWide(tol) || b.isWide(tol) {
		return point, found
	}
	for _, pair := range [2][2]*Instance{{a, b}, {b, a}} {
		point = pair[0].anchor()
		if pair[1].isNear(point, tol) {
			return point, sunk(a, b, tol)
		}
	}
	return point, false
}

// isNear reports whether a piece of p is within margin of a point.
func (p *Instance) isNear(point vec, margin float64) (near bool) {
	p.eachAt(point, margin, func(Piece) { near = true })
	return near
}

// leadsInto reports whether c, a segment of the whole owner, is inside the whole
// other just beyond its own ends or just beside those of the piece near.
func (c *Piece) leadsInto(other *Instance, near *Piece, owner *Instance, tol float64) bool {
	from, to, _ := c.ends(tol)
	nearFrom, nearTo, _ := near.ends(tol)
	along, length, step := to.Sub(from).Unit(), to.Sub(from).Len(), float64(1024*tol)
	for _, end := range [4]float64{0, length, nearFrom.Sub(from).Dot(along), nearTo.Sub(from).Dot(along)} {
		for _, at := range [2]float64{end - step, end + step} {
			point := from.AddScaled(along, at).AddScaled(c.Outward(), -step/16)
			if at > 0 && at < length && other.holdsWell(point, tol) && (!c.Backed() || owner.encloses(point)) {
				return true
			}
		}
	}
	return false
}

// holdsWell reports whether a point is inside an outline, and more than margin from its edges.
func (p *Instance) holdsWell(point vec, margin float64) bool {
	return p.encloses(point) && !p.isNear(point, margin)
}

// crosses reports whether a line of a passes through a line of b at a joint.
func crosses(a, b *Instance, tol float64) (found bool) {
	if a.isWide(tol) || b.isWide(tol) {
		return false
	}
	eachPiece(a, b, &boxtree.Query{Margin: 2 * tol}, func(pa, pb Piece) {
		if found || pa.Backed() || pb.Backed() || pa.isWide(tol) || pb.isWide(tol) {
			return
		}
		if g := convex.Measure(&pa.Body, &pb.Body); g.Sep <= tol {
			found = interleave(a.armsAt(g.OnA, 4*tol), b.armsAt(g.OnA, 4*tol))
		}
	})
	return found
}

// arms are the directions in which lines leave a point. Those not in use are zero.
type arms [4]vec

func (p *Instance) armsAt(point vec, tol float64) (list arms) {
	count := 0
	p.eachAt(point, tol, func(c Piece) {
		from, to, thin := c.ends(tol)
		for _, end := range [2]vec{from, to} {
			if arm := end.Sub(point); thin && arm.Reach() > 2*tol && count < len(list) {
				list[count] = arm.Unit()
				count++
			}
		}
	})
	return list
}

// interleave reports whether b has an arm on each side of some two arms of a.
func interleave(a, b arms) bool {
	const apart = 0x1p-30 // the sine of the least angle between two arms
	between := func(from, to, arm vec) bool {
		if from.Cross(to) >= 0 {
			return from.Cross(arm) > apart && arm.Cross(to) > apart
		}
		return from.Cross(arm) > apart || arm.Cross(to) > apart
	}
	for i, from := range a {
		for _, to := range a[:i] {
			left, right := false, false
			for _, arm := range b {
				left, right = left || between(from, to, arm), right || between(to, from, arm)
			}
			if left && right {
				return true
			}
		}
	}
	return false
}
