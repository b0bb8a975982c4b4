package composite

import (
	"cmp"
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
)

// Distance returns the distance and the closest points. If the shapes touch it
// returns 0 and, twice, a point that they share.
func Distance(a, b *Instance) (d float64, onA, onB vec) {
	tol := tolerance(a, b)
	if point, inside := nested(a, b, tol); inside {
		return 0, point, point
	}
	d = math.Inf(1)
	query := boxtree.Query{Limit: d, Margin: tol}
	var nearest [2]label
	named := a.HasParts() || b.HasParts()
	eachPiece(a, b, &query, func(a, b Piece) {
		dist, p, q := convex.Distance(&a.Body, &b.Body)
		if dist < d || dist == d && named && cmp.Or(a.compare(nearest[0]), b.compare(nearest[1]), comparePoints(p, onA, tol)) < 0 {
			d, onA, onB, nearest, query.Limit = dist, p, q, [2]label{a.label, b.label}, dist
			if d == 0 {
				query.Limit = -1 // nothing can be closer
			}
		}
	})
	if d > 0 && d <= tol {
		if Touches(a, b) { // in a seam, or in an outline and flush with its edges
			return 0, onA, onA
		}
	}
	return d, onA, onB
}
