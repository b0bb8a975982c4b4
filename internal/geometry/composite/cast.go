package composite

import (
	"cmp"
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// Cast reports whether a, moved by delta, would penetrate or cross b, and if so fills out.
func (s *Scratch) Cast(a *Instance, delta vec, b *Instance, out *geom.Hit) bool {
	if m := (geom.Manifold{}); s.Contact(a, b, nil, &m) && m.Depth > tolerance(a, b).Skin {
		*out = geom.Hit{Point: m.Points[0].AddScaled(m.Normal, m.Depth*-0.5), Normal: vec{}.Sub(m.Normal), Part: m.PartB, Inside: true}
		out.Other = out.Normal
		return true
	}
	return s.sweep(a, delta, b, false, out)
}

// CastOnward is Cast for a shape that begins in overlap. It finds the first face of b that a
// runs into from its open side, or that a overlaps already and heads deeper into.
func (s *Scratch) CastOnward(a *Instance, delta vec, b *Instance, out *geom.Hit) bool {
	return s.sweep(a, delta, b, true, out)
}

// A cast is a search for the first hit of a on b. Several pieces are often hit at the same time, as at a
// joint. It keeps the hit of the highest rank, whose normal is most surely that of the surfaces.
type cast struct {
	*Scratch
	a, b    Instance
	delta   vec
	tol     geom.Tolerances
	instant float64 // the time that it takes to travel a margin
	best    geom.Hit
	label   surface.Label // of the piece of b that is hit
	inward  vec           // from the point of the hit along its contact patch, to find the part that is hit
	rank    rank
}

// A rank says how sure it is that the normal of a hit is the true one.
type rank uint8

const (
	noHit    rank = iota
	onJoint       // the two pieces would part along a normal that the surfaces do not have
	onCorner      // at the end of a face, or on a curve
	onFace
)

// sweep casts the surface of a at that of b. Unless overlapping is set, they must not begin in overlap.
func (s *Scratch) sweep(a *Instance, delta vec, b *Instance, overlapping bool, out *geom.Hit) bool {
	if delta.Reach() < geom.Tiny {
		return false
	}
	c, length := cast{Scratch: s, a: *a, b: *b, delta: delta, tol: tolerance(a, b)}, delta.Len()
	c.instant = c.tol.Margin / length
	// A long move through a grid is searched in legs of growing length, so that an early hit costs little.
	leg := 1.0
	if chunkSize := max(a.chunkSize, b.chunkSize); chunkSize > 0 {
		leg = max(chunkSize/length, geom.Rounding)
	}
	for done := 0.0; done < 1 && (c.rank == noHit || c.best.Fraction+c.instant >= done); done, leg = done+leg, 4*leg {
		margin := float64(2*c.tol.Margin) + float64(min(1, done+leg)*length*geom.Rounding)
		s.listPairs(a, delta, done, min(1, done+leg), b, margin, math.MaxInt)
		for _, p := range s.pairs {
			var h geom.Hit
			if pa, pb := s.pieces(p); pa.Faces(delta.Neg(), c.tol.Skin/4) && pb.Faces(delta, c.tol.Skin/4) && c.meet(pa, pb, overlapping, &h) {
				c.offer(&h, pa, pb)
			}
		}
	}
	if c.rank == noHit {
		return false
	}
	*out = c.best
	if a.Kind != ConvexKind && c.tol.Skin > 8*geom.Tolerance(out.Point, a.Reach, b.Pos, b.Reach) {
		// a starts far away, so its edges carry the rounding of those large coordinates. Stop short
		// by that much, or a would overlap b when it is placed at the hit.
		out.Fraction = max(0, out.Fraction+c.tol.Crack/min(out.Normal.Dot(delta), -geom.Glancing*length))
	}
	out.Part, out.Member = PartAt(b, b.labelByPoint(c.label), out.Point.AddScaled(c.inward, c.tol.Least), out.Normal), c.label.Member
	return true
}

// meet reports whether the piece pa runs into the piece pb, and if so fills out.
func (c *cast) meet(pa, pb *Piece, overlapping bool, out *geom.Hit) bool {
	if m := (geom.Manifold{}); overlapping && c.contactPieces(pb, pa, 0, &m) && m.Depth > c.tol.Skin {
		return c.goesDeeper(pa, pb, &m, out)
	}
	hit := convex.Sweep(pa.AsBody(&c.rooms[0]), c.delta, pb.AsBody(&c.rooms[1]), c.tol.Skin, pa.IsFace() || pb.IsFace(), out)
	if hit && !out.Corner {
		return true
	}
	if tip, tail, thin := pa.Tip(c.delta, c.tol.Margin); thin && c.b.Kind != ConvexKind {
		return c.meetTip(tip, tail, c.delta, &c.b, pb, hit, out)
	}
	if tip, tail, thin := pb.Tip(c.delta.Neg(), c.tol.Margin); thin && !hit && c.a.Kind != ConvexKind && c.meetTip(tip, tail, c.delta.Neg(), &c.a, pa, false, out) {
		out.Point, out.Normal, out.Other = tip, vec{}.Sub(out.Normal), vec{}.Sub(out.Other)
		return true
	}
	return hit
}

// goesDeeper reports whether a piece that begins in overlap with another heads deeper into its open side, and if so fills out. m leads from pb to pa.
func (c *cast) goesDeeper(pa, pb *Piece, m *geom.Manifold, out *geom.Hit) bool {
	normal, ok := surface.OpenNormal(pb, pa, m.Normal, m.Depth+c.tol.Skin)
	if !ok && pb.IsEdge() && pb.Height(pa.Anchor()) > 0 {
		normal, ok = pb.Normal, pa.Admits(pb.Normal.Neg()) // as at the foot of a ramp, which lies within the body
	}
	*out = geom.Hit{Point: m.Points[0], Normal: normal, Other: normal}
	return ok && normal.Dot(c.delta) < -c.tol.Margin && !(pb.Curved() && isCovered(&c.b, &c.a, m, c.tol.Skin))
}

// meetTip is meet for a point, or a segment that moves along itself, and a piece of the shape p. Its tip can go
// into p through a joint, while it only grazes each piece there. hit says that out has a hit already.
func (c *cast) meetTip(tip, tail, delta vec, p *Instance, piece *Piece, hit bool, out *geom.Hit) bool {
	if !piece.IsEdge() {
		return hit || c.meetTipOnCurve(tip, delta, p, piece, out)
	}
	if !hit {
		fraction, stops := piece.Stops(tip, tail, delta, c.tol.Skin)
		if !stops || piece.Line && piece.Height(tail) <= 0 { // a point that lies on a line may leave by either side
			return false
		}
		*out = geom.Hit{Fraction: fraction, Point: tip.AddScaled(delta, fraction), Normal: piece.Normal, Other: piece.Normal, Corner: true}
	}
	// Stop a point just short of a line or a pinch. Right on it, the next cast could not tell which side it is on.
	if piece.Line && !hit {
		out.Fraction = max(0, out.Fraction+c.tol.Crack/2/piece.Normal.Dot(delta))
	}
	if tip == tail && piece.IsPinchedAt(out.Point, c.tol.Margin) {
		out.Fraction = max(0, out.Fraction-float64(4*c.instant))
	}
	return true
}

// meetTipOnCurve reports whether a tip grazes a round piece of p just where another covers that, and if so fills out.
func (c *cast) meetTipOnCurve(tip, delta vec, p *Instance, piece *Piece, out *geom.Hit) bool {
	time, grazes := convex.Graze(new(convex.Point(tip)), delta, &piece.Body, 2*c.tol.Skin, out)
	side := delta.Unit().Left()
	if side.Dot(tip.Sub(piece.Anchor())) < 0 {
		side = side.Neg()
	}
	return grazes && time >= -c.instant && time <= 1 && Covers(p, tip.AddScaled(delta, time), side, c.tol.Margin)
}

// offer considers a hit of the piece pa on the piece pb.
func (c *cast) offer(h *geom.Hit, pa, pb *Piece) {
	fraction := h.Fraction
	switch {
	case c.rank == noHit || fraction < c.best.Fraction-c.instant:
		c.rank = noHit
	case fraction > c.best.Fraction+c.instant:
		return
	default:
		fraction = min(fraction, c.best.Fraction)
	}
	r, inward := c.rankOf(h, pa, pb), vec{}
	if c.b.HasParts() && pb.IsEdge() && geom.SameDirection(h.Normal, pb.Normal) {
		h.Point, inward = c.endOfPatch(pa, pb, h)
	}
	if c.rank > onJoint && r > onJoint && geom.SameDirection(h.Normal, c.best.Normal) { // on two edges of one face
		r, c.rank = max(r, c.rank), max(r, c.rank)
	}
	if r > c.rank || r == c.rank && c.b.HasParts() && cmp.Or(comparePoints(h.Point, c.best.Point, c.tol.Skin), convex.Compare(h.Normal, c.best.Normal)) < 0 {
		c.best, c.label, c.inward, c.rank = *h, pb.Label, inward, r
	}
	c.best.Fraction = fraction
}

// endOfPatch returns the first end of the contact patch where a piece lands on an edge, and the direction
// toward its other end. That end is reported because it is the same however the face is cut into edges.
func (c *cast) endOfPatch(pa, edge *Piece, h *geom.Hit) (end, inward vec) {
	along := edge.Along()
	low, high := surface.Patch(edge, pa, c.delta.Scale(h.Fraction), edge.Normal)
	low, high = low-h.Point.Dot(along), high-h.Point.Dot(along)
	switch {
	case high-low <= c.tol.Least:
		return h.Point, vec{}
	case comparePoints(along, vec{}, geom.Glancing) < 0:
		return h.Point.AddScaled(along, high), along.Neg()
	}
	return h.Point.AddScaled(along, low), along
}

// rankOf returns the rank of a hit. If its normal points into a seam, rankOf replaces that with the normal of a face.
func (c *cast) rankOf(h *geom.Hit, pa, pb *Piece) rank {
	isOpen := func(normal vec) bool {
		return pb.Admits(normal) && pa.Admits(normal.Neg()) && normal.Dot(c.delta) < 0 &&
			!(pb.Curved() && c.b.HasParts() && Covers(&c.b, h.Point, normal, c.tol.Margin))
	}
	switch {
	case isOpen(h.Normal):
		if !h.Corner {
			return onFace
		}
		if pb.IsEdge() && pb.MayBeAcrossPinch(h.Point, pa.Anchor().AddScaled(c.delta, h.Fraction), c.tol.Least) {
			return onJoint
		}
		return onCorner
	case h.Other != h.Normal && isOpen(h.Other):
		h.Normal = h.Other
		return c.rankOf(h, pa, pb)
	case pb.IsEdge() && pb.Normal.Dot(c.delta) < 0:
		h.Normal = pb.Normal
	case pa.IsEdge() && pa.Normal.Dot(c.delta) > 0:
		h.Normal = vec{}.Sub(pa.Normal)
	}
	h.Other, h.Corner = h.Normal, true
	return onJoint
}
