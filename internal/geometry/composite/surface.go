package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// exposes reports whether a point of one of p's pieces is on the surface of all
// of p, with the given outward normal. It is not if another piece goes on from
// there along the normal, as at a seam, or if the normal points into the solid.
func (p *Instance) exposes(point, normal vec, tol float64) bool {
	return p.Kind == ConvexKind || !Covers(p, point, normal, tol)
}

// onSurfaces reports whether a contact between two pieces is one between the
// surfaces of a and b.
func onSurfaces(a, b *Instance, m *geom.Manifold, tol float64) bool {
	point := m.Points[0]
	if m.Count == 2 && math.Abs(m.Points[1].Sub(point).Dot(m.Normal)) <= tol {
		// The end of a flat patch may lie in a corner, where no normal is exposed.
		point = point.Add(m.Points[1]).Scale(0.5)
	}
	return a.exposes(point.AddScaled(m.Normal, m.Depth*0.5), m.Normal, tol) &&
		b.exposes(point.AddScaled(m.Normal, m.Depth*-0.5), m.Normal.Neg(), tol)
}

// A touch is where a piece of a moving shape meets a piece of one that stands.
type touch struct {
	mover, still *Instance
	pm, ps       *Piece
	shift        vec // how far the mover has come
	tol          float64
}

// isExposed reports whether a normal of the still piece, at a point where the
// two meet, is one of the surfaces of both shapes.
func (t *touch) isExposed(point, normal vec) bool {
	near, landed := float64(4*t.tol), t.pm.Moved(t.shift)
	if t.still.Kind != ConvexKind && t.still.hides(faceOf(&t.ps.Body, &landed, point, normal, near)) {
		return false
	}
	back := t.ps.Moved(t.shift.Neg())
	return t.mover.Kind == ConvexKind || !t.mover.hides(faceOf(&t.pm.Body, &back, point.Sub(t.shift), normal.Neg(), near))
}

// pickFace reports whether either normal of a hit is exposed, and makes that one the hit's normal.
func (t *touch) pickFace(h *geom.Hit) bool {
	if t.isExposed(h.Point, h.Normal) {
		h.Other = h.Normal
		return true
	}
	if h.Other != h.Normal && t.isExposed(h.Point, h.Other) {
		h.Normal = h.Other
		return true
	}
	return false
}

// isReachable is for a hit where two sharp corners meet, so that the mover is at
// the very end of a face. It reports whether the mover could slide from there onto
// that face, which leads away from the corner's other face.
func (t *touch) isReachable(normal, other vec) (free bool) {
	step := normal.Left().Scale(math.Copysign(float64(inset*t.tol), -normal.Left().Dot(other)))
	landed := *t.mover
	landed.Pos, free = landed.Pos.Add(t.shift), true
	query := boxtree.Query{Delta: step, Limit: 1, Margin: 8 * t.tol}
	eachPiece(&landed, t.still, &query, func(pm, ps Piece) {
		if h := (geom.Hit{}); free && meet(&landed, &pm, step, t.still, &ps, t.tol, &h) {
			free, query.Limit = false, -1
		}
	})
	return free
}

// surfaceContact replaces m with the deepest contact between two pieces whose
// normal is exposed, if there is one. It takes in pieces that rounding has parted
// and, where two corners meet, tries the normal of each face.
func surfaceContact(a, b *Instance, tol float64, m *geom.Manifold) {
	best := geom.Manifold{Depth: math.Inf(-1)}
	eachPiece(a, b, &boxtree.Query{Margin: 2 * tol}, func(pa, pb Piece) {
		var c geom.Manifold
		if !contactPieces(&pa, &pb, tol, &c) || c.Depth < best.Depth-tol || c.Depth <= best.Depth+tol && !precedes(&c, &best, tol) {
			return
		}
		t := touch{b, a, &pb, &pa, c.Normal.Scale(c.Depth), tol}
		point := c.Points[0].AddScaled(c.Normal, c.Depth*0.5)
		convex.EachNormal(&pa.Body, &pb.Body, c.Normal, c.Depth+tol, func(normal vec) (more bool) {
			if !t.isExposed(point, normal) {
				return true
			}
			best = c
			best.Normal = normal
			best.PartA, best.PartB = pa.PartAt(point, normal), pb.PartAt(point, normal.Neg())
			return false
		})
	})
	if best.Count > 0 {
		*m = best
		m.Depth = max(0, m.Depth)
	}
}
