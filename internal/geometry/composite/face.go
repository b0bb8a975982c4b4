package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A face is the stretch of a piece's surface that another piece meets.
type face struct {
	// points are its middle and its two ends. They keep clear of the piece's
	// corners, where a neighbour that only stands beside the face also touches it.
	points [3]vec
	normal vec
	tol    float64 // the distance that may be due to rounding
}

// inset is how far the points of a face keep from a corner, in tolerances. A
// neighbour that leans over the face by any visible angle is clear of them.
const inset = 1 << 16

// faceOf returns the face of c with the given normal, where other meets it at a point.
func faceOf(c, other *convex.Body, point, normal vec, tol float64) face {
	ownLow, ownHigh := flatSpan(c, point, normal, normal.Left())
	low, high := flatSpan(other, point, normal.Neg(), normal.Left())
	margin := min(float64(inset*tol), float64((ownHigh-ownLow)*0.5))
	if high-low > tol && min(high, ownHigh)-max(low, ownLow) <= tol {
		// The other piece lies beside the face, and can get onto it only by way of the
		// corner. Whatever stands there is in its way, be it only a line.
		margin = 0
	}
	clamp := func(x float64) float64 { return min(max(x, ownLow+margin), ownHigh-margin) }
	low, high = clamp(low+margin), clamp(high-margin)
	f := face{normal: normal, tol: tol}
	for i, at := range [3]float64{float64((low + high) * 0.5), low, high} {
		f.points[i] = point.AddScaled(normal.Left(), at)
	}
	return f
}

// flatSpan returns how far the side of b that faces along normal runs each way
// from a point on it. At a corner or on a curve it has no length.
func flatSpan(b *convex.Body, point, normal, along vec) (low, high float64) {
	const tilt = 0x1p-24
	end := func(way float64) float64 {
		return b.World(b.Core(b.Rot.Undo(normal.AddScaled(along, way)))).Sub(point).Dot(along)
	}
	return end(-tilt), end(tilt)
}

// hides reports whether p covers all of a face.
func (p *Instance) hides(f face) bool {
	for i, point := range f.points {
		if (i == 0 || point != f.points[0]) && !Covers(p, point, f.normal, f.tol) {
			return false
		}
	}
	return true
}

// Covers reports whether p covers a point of a face, which has the given outward
// normal. It does if a piece of p goes on from there along the normal, as at a
// seam, or if the normal points into a solid outline.
func Covers(p *Instance, point, normal vec, tol float64) (covered bool) {
	if !p.HasParts() {
		return p.wholeCovers(point, normal, tol)
	}
	at, query := pointAt(point), boxtree.Query{Margin: 2 * tol}
	eachWhole(&at, p, &query, func(_, whole Instance) {
		if !covered && whole.wholeCovers(point, normal, tol) {
			covered, query.Limit = true, -1
		}
	})
	return covered
}

func (p *Instance) wholeCovers(point, normal vec, tol float64) (covered bool) {
	touched, facing := false, 0.0
	p.eachAt(point, tol, func(c Piece) {
		touched = true
		facing += c.Outward().Dot(normal)
		covered = covered || c.Beyond(point, normal) > tol
	})
	return covered || facing < -geom.Rounding || !touched && p.encloses(point)
}

// Encloses reports whether a point is inside a solid outline of p. A point on an
// edge may go either way.
func Encloses(p *Instance, point vec) (inside bool) {
	at := pointAt(point)
	eachWhole(&at, p, &boxtree.Query{Margin: tolerance(p, &at)}, func(_, whole Instance) { inside = inside || whole.encloses(point) })
	return inside
}
