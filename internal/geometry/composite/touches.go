package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Touches reports what Contact does, for shapes with no custom part. It stops at
// the first two pieces that touch.
func Touches(a, b *Instance) (touching bool) {
	tol, near := tolerance(a, b), false
	query := boxtree.Query{Margin: tol}
	eachWhole(a, b, &query, func(a, b Instance) {
		near = true
		if !touching && wholesTouch(&a, &b) {
			touching, query.Limit = true, -1
		}
	})
	if near && !touching {
		_, touching = inSeam(a, b, tol)
	}
	return touching
}

func wholesTouch(a, b *Instance) (touching bool) {
	var m geom.Manifold
	if a.Kind == ConvexKind && b.Kind == ConvexKind || a.isDisc() || b.isDisc() {
		return contactWholes(a, b, &m)
	}
	tol := tolerance(a, b)
	query := boxtree.Query{Margin: tol}
	apart := eachCrossing(a, b, &query, func(a, b Piece) {
		if !touching && convex.Contact(&a.Body, &b.Body, &m) {
			touching, query.Limit = true, -1
		}
	})
	if !touching && !apart {
		_, touching = lodged(a, b, tol)
	}
	return touching
}
