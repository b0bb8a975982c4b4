package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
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

// pickFace reports whether either normal of a hit between two pieces is on the
// surfaces of both shapes, and makes that one the hit's normal.
func pickFace(mover *Instance, delta vec, still *Instance, h *geom.Hit, tol float64) bool {
	near, onMover := float64(4*tol), h.Point.AddScaled(delta, -h.Fraction)
	for _, normal := range [2]vec{h.Normal, h.Other} {
		if still.exposes(h.Point, normal, near) && mover.exposes(onMover, normal.Neg(), near) {
			h.Normal, h.Other = normal, normal
			return true
		}
	}
	return false
}

// sunk reports whether two wholes overlap although their pieces only touch, as
// outlines on a grid do when no edge of one crosses an edge of the other.
func sunk(a, b *Instance, tol float64) (found bool) {
	eachPiece(a, b, &boxtree.Query{Margin: 2 * tol}, func(pa, pb Piece) {
		found = found || pa.leadsInto(b, &pb, a, tol) || pb.leadsInto(a, &pa, b, tol)
	})
	return found
}

// leadsInto reports whether c, a segment of the whole owner, is inside the whole
// other just beyond its own ends or just beside those of the piece near.
func (c *Piece) leadsInto(other *Instance, near *Piece, owner *Instance, tol float64) bool {
	if len(c.V) != 2 || len(near.V) != 2 {
		return false
	}
	from, along := c.World(c.V[0]), c.Rot.Apply(c.N[0].Left())
	length, step := c.V[1].Sub(c.V[0]).Len(), float64(1024*tol)
	for _, end := range [4]float64{0, length, near.World(near.V[0]).Sub(from).Dot(along), near.World(near.V[1]).Sub(from).Dot(along)} {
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
	deep := p.encloses(point)
	if deep {
		p.eachAt(point, margin, func(Piece) { deep = false })
	}
	return deep
}
