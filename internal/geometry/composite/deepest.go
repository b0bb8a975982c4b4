package composite

import (
	"cmp"

	"github.com/carom/carom/internal/geometry/geom"
)

// deepest keeps the deepest contact between pieces and, of equally deep ones, one on the surface.
type deepest struct {
	a, b             *Instance
	tol              float64
	best             geom.Manifold
	found            bool
	checked, exposed bool
}

// offer reports whether it keeps m. A trusted one has no geometry to check it against.
func (d *deepest) offer(m *geom.Manifold, trusted bool) bool {
	switch {
	case !d.found || m.Depth > d.best.Depth+d.tol:
	case m.Depth < d.best.Depth-d.tol:
		return false
	case !d.sound() && (!d.a.HasParts() && !d.b.HasParts() || precedes(m, &d.best, d.tol)):
	case (!d.sound() || d.improves(m)) && (trusted || onSurfaces(d.a, d.b, m, d.tol)):
		trusted = true
	default:
		return false
	}
	d.best, d.found, d.checked, d.exposed = *m, true, trusted, trusted
	return true
}

// improves reports whether m is to be preferred to the best contact, which is as deep.
func (d *deepest) improves(m *geom.Manifold) bool {
	if d.a.HasParts() || d.b.HasParts() {
		return precedes(m, &d.best, d.tol)
	}
	return m.Count > d.best.Count && m.Normal.Sub(d.best.Normal).Reach() <= geom.Rounding
}

// precedes orders contacts of one depth: two points before one, then by part, and then by place.
func precedes(m, n *geom.Manifold, tol float64) bool {
	byPart := cmp.Or(cmp.Compare(n.Count, m.Count), cmp.Compare(m.PartA, n.PartA), cmp.Compare(m.PartB, n.PartB))
	return cmp.Or(byPart, comparePoints(m.Points[0], n.Points[0], tol)) < 0
}

// sound reports whether the best contact is one between the surfaces of the two shapes.
func (d *deepest) sound() bool {
	if !d.checked {
		d.checked, d.exposed = true, onSurfaces(d.a, d.b, &d.best, d.tol)
	}
	return d.exposed
}

// onlyTouches reports whether no two pieces overlap by more than a cast may leave.
func (d *deepest) onlyTouches() bool { return !d.found || d.best.Depth <= 4*d.tol }

// settle fills out from the best contact. If that is not on the surfaces, its
// pieces would part into the inside of a shape, so settle finds one that is.
func (d *deepest) settle(hints [2]vec, out *geom.Manifold) {
	// A way out along a slope, or into a narrow wedge, is longer than the overlap is deep.
	const detour = 16
	a, b := d.a, d.b
	*out = d.best
	switch {
	case d.sound():
	case d.onlyTouches() && !crosses(a, b, d.tol):
		surfaceContact(a, b, d.tol, out)
	case d.grazes(a, b) || d.grazes(b, a):
		// A shape that is wedged by a hair would have to go far to be free, but is not deep.
		if !escape(a, b, d.tol, hints, detour*out.Depth, out) {
			surfaceContact(a, b, d.tol, out)
		}
	default:
		resolveDeep(a, b, d.tol, hints, out)
	}
}

// grazes reports whether p is one convex piece, and other reaches only into its rim.
func (d *deepest) grazes(p, other *Instance) bool {
	const rim = 64 // the share of the piece's width
	if p.Kind != ConvexKind || other.isConvex() {
		return false
	}
	c, normal := p.hull(), d.best.Normal
	return rim*d.best.Depth < c.Beyond(c.Pos, normal)+c.Beyond(c.Pos, normal.Neg()) && !other.holdsWell(p.anchor(), d.tol)
}
