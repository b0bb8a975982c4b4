package composite

import (
	"cmp"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// earliest keeps the first hit of a on b and, of hits at one time, one whose
// normal is on the surfaces of both.
type earliest struct {
	a, b         Instance
	tol, instant float64 // instant is the time to travel a few tol
	query        boxtree.Query
	best         geom.Hit
	pa, pb       Piece // that meet in best
	rank         rank
}

// A rank says how sure it is that the normal of a hit is the true one.
type rank uint8

const (
	noHit rank = iota
	onCoveredCorner
	onBarredCorner  // nothing covers the face, but the mover could not slide onto it
	onExposedCorner // where either of two faces could be meant
	onExposedFace   // at the end of a face, or on a curve
	onFlatFace
)

func newEarliest(a *Instance, delta vec, b *Instance) earliest {
	tol := tolerance(a, b)
	return earliest{a: *a, b: *b, tol: tol, instant: 4 * tol / delta.Len(), query: boxtree.Query{Delta: delta, Limit: 1, Margin: 8 * tol}}
}

// offer considers a hit of the piece pa of a on the piece pb of b.
func (e *earliest) offer(h *geom.Hit, pa, pb *Piece) {
	fraction := h.Fraction
	switch {
	case e.rank == noHit || fraction < e.best.Fraction-e.instant:
		e.rank = noHit
	case fraction > e.best.Fraction+e.instant:
		return
	default:
		fraction = min(fraction, e.best.Fraction)
	}
	// A flat face is taken on trust, unless another that is met at the same moment faces elsewhere.
	rivals := e.rank != noHit && h.Normal.Sub(e.best.Normal).Reach() > geom.Rounding
	if rivals && e.rank == onFlatFace && !e.isExposed(&e.best, &e.pa, &e.pb) {
		e.rank = onCoveredCorner
	}
	r := e.judge(h, pa, pb)
	if rivals && r == onFlatFace && !e.isExposed(h, pa, pb) {
		r = onCoveredCorner
	}
	if r > e.rank || r == e.rank && e.b.HasParts() && cmp.Or(pb.compare(e.pb.label), comparePoints(h.Point, e.best.Point, e.tol)) < 0 {
		e.best, e.pa, e.pb, e.rank = *h, *pa, *pb, r
		pb.name(&e.best)
	}
	e.best.Fraction, e.query.Limit = fraction, min(1, fraction+e.instant)
}

func (e *earliest) isExposed(h *geom.Hit, pa, pb *Piece) bool {
	t := touch{&e.a, &e.b, pa, pb, e.query.Delta.Scale(h.Fraction), e.tol}
	return t.isExposed(h.Point, h.Normal)
}

// judge returns the rank of a hit, and picks the face of one at a corner.
func (e *earliest) judge(h *geom.Hit, pa, pb *Piece) rank {
	sharp := h.Normal.Sub(h.Other).Reach() > geom.Rounding
	t := touch{&e.a, &e.b, pa, pb, e.query.Delta.Scale(h.Fraction), e.tol}
	switch first, second := h.Normal, h.Other; {
	case !h.Corner:
		return onFlatFace
	case e.rank == onFlatFace || !t.pickFace(h):
		return onCoveredCorner
	case !sharp:
		return onExposedFace
	case h.Normal == first && t.isReachable(first, second):
		return onExposedCorner
	case t.isExposed(h.Point, second) && t.isReachable(second, first):
		h.Normal, h.Other = second, second
		return onExposedCorner
	}
	return onBarredCorner
}

// Ray reports whether the segment from origin along delta meets p, and if so fills out.
func Ray(p *Instance, origin, delta vec, out *geom.Hit) bool {
	if in, inside := locate(p, origin); inside {
		convex.StartInside(origin, delta, out)
		out.Part, out.Member = in.part, in.member
		return true
	}
	if delta.Reach() < geom.Tiny {
		return false
	}
	at := pointAt(origin)
	e := newEarliest(&at, delta, p)
	eachPiece(&at, p, &e.query, func(point, c Piece) {
		// Without some graze, rounding could let a ray slip through a joint.
		if h := (geom.Hit{}); convex.Ray(&c.Body, origin, delta, e.tol/64, &h) {
			e.offer(&h, &point, &c)
		} else if c.Outward().Dot(delta) < 0 && convex.Within(&c.Body, origin, e.tol/64) {
			// It starts on this edge and leads into the solid behind it.
			e.offer(&geom.Hit{Point: origin, Normal: c.Outward(), Other: c.Outward()}, &point, &c)
		}
	})
	*out = e.best
	if e.rank == onCoveredCorner {
		p.startBeside(origin, delta, e.tol, out)
	}
	return e.rank != noHit
}

// startBeside is for a ray that has hit a covered face, as one does that runs
// along a surface within rounding. If it starts beside a piece, that counts as starting on it.
func (p *Instance) startBeside(origin, delta vec, tol float64, out *geom.Hit) {
	var first label
	found := false
	p.eachAt(origin, tol, func(c Piece) {
		if !found || c.compare(first) < 0 {
			first, found = c.label, true
		}
	})
	if found && out.Fraction*delta.Len() > 4*tol {
		convex.StartInside(origin, delta, out)
		out.Part, out.Member = first.part, first.member
	}
}

// Cast reports whether a, moved by delta, would penetrate or cross b, and if so fills out.
func Cast(a *Instance, delta vec, b *Instance, out *geom.Hit) bool {
	e := newEarliest(a, delta, b)
	if m := (geom.Manifold{}); Contact(a, b, nil, &m) && m.Depth > e.tol {
		*out = geom.Hit{Point: m.Points[0].AddScaled(m.Normal, m.Depth*-0.5), Normal: vec{}.Sub(m.Normal), Part: m.PartB, Inside: true}
		out.Other = out.Normal
		return true
	}
	if delta.Reach() < geom.Tiny {
		return false
	}
	eachPiece(a, b, &e.query, func(pa, pb Piece) {
		if h := (geom.Hit{}); meet(a, &pa, delta, b, &pb, e.tol, &h) {
			e.offer(&h, &pa, &pb)
		}
	})
	*out = e.best
	return e.rank != noHit
}

// meet reports whether the piece pa of a runs into the piece pb of b, and if so
// fills out. They must not begin in overlap.
func meet(a *Instance, pa *Piece, delta vec, b *Instance, pb *Piece, tol float64, out *geom.Hit) bool {
	switch {
	case pa.Outward().Dot(delta) < 0 || pb.Outward().Dot(delta) > 0:
		return false // an edge that faces away cannot be the first to meet
	case convex.Sweep(&pa.Body, delta, &pb.Body, tol, pa.Backed() || pb.Backed(), out):
	case b.threaded(pa, delta, pb, tol, out):
	case a.threaded(pb, delta.Neg(), pa, tol, out):
		out.Point = out.Point.AddScaled(delta, out.Fraction)
		out.Normal, out.Other = vec{}.Sub(out.Normal), vec{}.Sub(out.Other)
	default:
		return false
	}
	return true
}
