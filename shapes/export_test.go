package shapes

import "github.com/carom/carom/internal/geometry/composite"

// CheckTable reports ambiguities among the contact algorithms.
func CheckTable() error { return algorithms.Check() }

// ByEdges has queries take a convex polygon edge by edge, as they do a concave one.
func ByEdges(p *Polygon) *Polygon {
	if len(p.form.Outline.Hull.V) > 2 {
		p.form.Kind, p.form.Convex, p.form.Outline.FillsHull = composite.OutlineKind, nil, false
	}
	return p
}

// WithoutFastPath takes a polygon's fast path away.
func WithoutFastPath(p *Polygon) *Polygon {
	p.form.Outline.DropFastPath()
	return p
}
