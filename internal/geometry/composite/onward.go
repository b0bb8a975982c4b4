package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// An Impact is a hit on one piece, with the face that it lands on. Where two
// sharp corners meet there are two impacts, one for each face that may be the
// true surface. One that is Inside has no face.
type Impact struct {
	geom.Hit
	Face Face
}

// CastEach visits what a hits as it moves by delta, for each piece of b on its
// own, in no set order. visit returns the fraction beyond which it wants no more.
func CastEach(a *Instance, delta vec, b *Instance, visit func(Impact) (limit float64)) {
	tol := tolerance(a, b)
	query := boxtree.Query{Delta: delta, Limit: 1, Margin: 8 * tol}
	moves := delta.Reach() >= geom.Tiny
	if !moves {
		query.Delta, query.Limit = vec{}, 0
	}
	offer := func(h geom.Hit, pb *Piece, face Face) {
		pb.name(&h)
		query.Limit = min(query.Limit, visit(Impact{h, face}))
	}
	eachPiece(a, b, &query, func(pa, pb Piece) {
		var h geom.Hit
		if convex.Cast(&pa.Body, vec{}, &pb.Body, &h) {
			offer(h, &pb, Face{})
			return
		}
		if !moves || !meet(a, &pa, delta, b, &pb, tol, &h) || h.Fraction > query.Limit {
			return
		}
		landed := pa.Moved(delta.Scale(h.Fraction))
		offer(h, &pb, faceOf(&pb.Body, &landed, h.Point, h.Normal, 4*tol))
		if h.Other != h.Normal && h.Other.Dot(delta) < 0 {
			h.Normal, h.Other = h.Other, h.Normal
			offer(h, &pb, faceOf(&pb.Body, &landed, h.Point, h.Normal, 4*tol))
		}
	})
}

// CastOnward is Cast for a shape that begins in overlap. It passes over the
// pieces that a begins in and the faces that b covers, and finds the first hit
// on the rest of b's surface.
func CastOnward(a *Instance, delta vec, b *Instance, out *geom.Hit) (found bool) {
	limit := 1.0
	CastEach(a, delta, b, func(i Impact) float64 {
		if !i.Inside && (!found || i.Fraction < limit) && !b.hides(i.Face) {
			*out, found, limit = i.Hit, true, i.Fraction
		}
		return limit
	})
	return found
}
