package composite

import (
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// CastOnward is Cast for a shape that begins in overlap. It passes over the
// pieces that a begins in and the faces that b covers, and finds the first hit
// on the rest of b's surface.
func CastOnward(a *Instance, delta vec, b *Instance, out *geom.Hit) bool {
	if delta.Reach() < geom.Tiny {
		return false
	}
	e := newEarliest(a, delta, b)
	eachPiece(a, b, &e.query, func(pa, pb Piece) {
		var h geom.Hit
		if convex.Cast(&pa.Body, vec{}, &pb.Body, &h) || !meet(a, &pa, delta, b, &pb, e.tol, &h) || h.Fraction > e.query.Limit {
			return
		}
		t := touch{a, b, &pa, &pb, delta.Scale(h.Fraction), e.tol}
		if t.pickFace(&h) && h.Normal.Dot(delta) < 0 || t.faceAhead(delta, &h) {
			h.Corner = false // its face is settled
			e.offer(&h, &pa, &pb)
		}
	})
	*out = e.best
	return e.rank != noHit
}

// faceAhead is for a hit on a covered face. It reports whether the same piece is
// exposed elsewhere across the mover's lane, and gives h the normal there. A box
// that is sunk in a floor meets a ramp at its covered tip, and must stop for the
// slope; it meets the next tile at a seam, and must pass.
func (t *touch) faceAhead(delta vec, h *geom.Hit) bool {
	const level = 0x1p-20 // the sine of an angle below which a face is no obstacle
	dir := delta.Unit()
	reach := func(side vec) float64 { return min(t.pm.Beyond(h.Point, side), t.ps.Beyond(h.Point, side)) }
	left, right := reach(dir.Left()), reach(dir.Right())
	for _, share := range [...]float64{0.5, 0x1p-10, 1 - 0x1p-10} {
		var ahead geom.Hit
		probe := convex.Point(h.Point.AddScaled(dir.Left(), float64(share*(left+right))-right))
		_, met := convex.Graze(&probe, delta, &t.ps.Body, 0, &ahead)
		if met && ahead.Normal.Dot(dir) < -level && t.still.exposes(ahead.Point, ahead.Normal, 4*t.tol) {
			h.Normal, h.Other = ahead.Normal, ahead.Normal
			return true
		}
	}
	return false
}
