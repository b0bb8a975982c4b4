package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
)

// PlainlyDeeper reports, of two shapes that touch, whether they overlap by more
// than margin in a way that takes no search for the way out. Such a search grows
// with how deep one is buried. They may overlap although it reports false.
func PlainlyDeeper(a, b *Instance, margin float64) bool {
	near, deep := false, false
	query := boxtree.Query{Margin: 2 * margin}
	eachPiece(a, b, &query, func(a, b Piece) {
		sep := convex.Measure(&a.Body, &b.Body).Sep
		near = near || sep <= margin
		if sep < -margin {
			deep, query.Limit = true, -1
		}
	})
	if deep || !near { // with no pieces near each other, one shape is inside an outline
		return true
	}
	_, deep = inSeam(a, b, tolerance(a, b))
	return deep
}
