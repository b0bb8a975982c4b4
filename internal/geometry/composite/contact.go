package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Handlers finds the contact of two wholes, of which at least one is custom.
type Handlers interface {
	Contact(a, b Instance) (geom.Manifold, bool)
}

// Contact reports whether a and b touch, and if so fills out. handlers may be nil.
//
// The contact is the deepest between any two pieces, provided that it lies on
// the surfaces of both shapes. If it does not, the pieces would part into the
// inside of a shape, and escape looks for a way out of the shapes themselves.
func Contact(a, b *Instance, handlers Handlers, out *geom.Manifold) bool {
	if order(a, b) > 0 {
		touching := contact(b, a, handlers, out)
		out.Flip()
		return touching
	}
	return contact(a, b, handlers, out)
}

func contact(a, b *Instance, handlers Handlers, out *geom.Manifold) bool {
	if a.HasParts() || b.HasParts() {
		return contactParts(a, b, handlers, out)
	}
	return contactWholes(a, b, out)
}

func contactWholes(a, b *Instance, out *geom.Manifold) bool {
	switch {
	case a.Convex != nil && b.Convex != nil:
		pa, pb := a.piece(0), b.piece(0)
		return contactPieces(&pa, &pb, 0, out)
	case b.isDisc():
		return contactDisc(a, b, out)
	case a.isDisc():
		touching := contactDisc(b, a, out)
		out.Flip()
		return touching
	}
	return contactOutlines(a, b, out)
}

func contactPieces(a, b *Piece, margin float64, out *geom.Manifold) bool {
	if margin == 0 && !convex.Contact(&a.Body, &b.Body, out) || margin > 0 && !convex.Near(&a.Body, &b.Body, margin, out) {
		return false
	}
	out.PartA, out.PartB = a.PartAt(out.Points[0], out.Normal), b.PartAt(out.Points[0], out.Normal.Neg())
	return true
}

func contactParts(a, b *Instance, handlers Handlers, out *geom.Manifold) bool {
	d := deepest{a: a, b: b, tol: tolerance(a, b)}
	near := false
	eachWhole(a, b, &boxtree.Query{Margin: d.tol}, func(a, b Instance) {
		near = true
		var m geom.Manifold
		var touching bool
		if handlers != nil && (a.Custom || b.Custom) {
			m, touching = handlers.Contact(a, b)
		} else {
			touching = contactWholes(&a, &b, &m)
		}
		if !touching {
			return
		}
		if a.Part != Alone {
			m.PartA = a.Part
		}
		if b.Part != Alone {
			m.PartB = b.Part
		}
		d.offer(&m, a.Opaque() || b.Opaque() || m.Count == 0)
	})
	if near && d.onlyTouches() {
		if point, inside := inSeam(a, b, d.tol); inside {
			startInside(a, point, out)
			if d.found {
				out.Normal = d.best.Normal
			}
			escape(a, b, d.tol, [2]vec{}, math.Inf(1), out)
			return true
		}
	}
	if d.found {
		d.settle([2]vec{d.best.Normal}, out)
	}
	return d.found
}

func contactOutlines(a, b *Instance, out *geom.Manifold) bool {
	d := deepest{a: a, b: b, tol: tolerance(a, b)}
	var hints [2]vec
	apart := eachCrossing(a, b, &boxtree.Query{Margin: d.tol}, func(a, b Piece) {
		var m geom.Manifold
		if contactPieces(&a, &b, 0, &m) && d.offer(&m, false) {
			hints = [2]vec{a.facing(m.Normal), b.facing(m.Normal.Neg()).Neg()}
		}
	})
	if apart {
		return false
	}
	if !d.found {
		point, inside := lodged(a, b, d.tol)
		if inside {
			startInside(a, point, out)
			resolveDeep(a, b, d.tol, hints, out)
		}
		return inside
	}
	if d.onlyTouches() && sunk(a, b, d.tol) {
		*out = d.best
		resolveDeep(a, b, d.tol, hints, out)
	} else {
		d.settle(hints, out)
	}
	return true
}

// startInside fills out for shapes that are known only to share a point.
func startInside(a *Instance, point vec, out *geom.Manifold) {
	*out = geom.Manifold{Normal: a.Rot.Apply(vec{X: 1}), Points: [2]vec{point}, Count: 1}
}

// resolveDeep replaces a contact that is inside a whole. If both are convex, their
// hulls give the exact answer, though they take time for every vertex.
func resolveDeep(a, b *Instance, tol float64, hints [2]vec, m *geom.Manifold) {
	if a.isConvex() && b.isConvex() {
		if pa, pb := a.hull(), b.hull(); contactPieces(&pa, &pb, tol, m) {
			m.Depth = max(0, m.Depth)
			return
		}
	}
	escape(a, b, tol, hints, math.Inf(1), m)
}

// hullsApart is a quick test for two small wholes, whose boxes overlap far more
// often than their hulls do.
func hullsApart(a, b *Instance, tol float64) bool {
	hullA, hullB := a.hull(), b.hull()
	return len(hullA.V)+len(hullB.V) <= 32 && convex.Apart(&hullA.Body, &hullB.Body, tol)
}

// isConvex reports whether p is a whole that fills its hull.
func (p *Instance) isConvex() bool {
	return p.Kind == ConvexKind || p.Kind == OutlineKind && p.Outline.FillsHull
}

func (p *Instance) isDisc() bool { return p.Convex != nil && len(p.Convex.V) == 1 }

// contactDisc needs no search for a way out: the point of an outline nearest to
// a circle's centre is on its surface.
func contactDisc(a, b *Instance, out *geom.Manifold) bool {
	disc, tol := b.piece(0), tolerance(a, b)
	centre := pointAt(disc.World(disc.V[0]))
	inside := a.encloses(centre.Pos)
	query := boxtree.Query{Limit: disc.R, Margin: tol}
	if inside {
		query.Limit = math.Inf(1)
	}
	var nearest Piece
	g := convex.Gap{Sep: math.Inf(1)}
	eachPiece(&centre, a, &query, func(_, c Piece) {
		if h := convex.Measure(&c.Body, &disc.Body); h.Sep < g.Sep {
			g, nearest = h, c
			query.Limit = min(query.Limit, max(0, g.Sep+disc.R))
		}
	})
	if nearest.Poly == nil || !inside && g.Sep > 0 && (disc.R > 0 || !convex.Contact(&nearest.Body, &disc.Body, out)) {
		return false
	}
	normal, depth, dist := g.Normal, max(0, -g.Sep), g.Sep+disc.R
	if inside {
		normal, depth = vec{}.Sub(normal), disc.R+max(0, dist)
	}
	if dist <= tol && len(nearest.N) > 0 { // too near to tell a direction by
		side := nearest.Rot.Apply(nearest.N[0])
		if !nearest.Backed() && side.Dot(normal) < 0 {
			side = side.Neg()
		}
		normal = vec{}.Add(side)
	}
	*out = geom.Manifold{Normal: normal, Depth: depth, Count: 1, PartA: nearest.part, PartB: disc.part}
	out.Points[0] = g.OnA.AddScaled(normal, depth*-0.5)
	return true
}
