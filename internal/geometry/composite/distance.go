package composite

import (
	"cmp"
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/surface"
)

// Distance returns the distance and the closest points. If the shapes touch it
// returns 0 and, twice, a point that they share.
func (s *Scratch) Distance(a, b *Instance) (d float64, onA, onB vec) {
	tol := tolerance(a, b)
	if point, inside := s.findContained(a, b, tol, false); inside {
		return 0, point, point
	}
	d = math.Inf(1)
	query := boxtree.Query{Limit: d, Margin: tol.Skin}
	var nearest [2]surface.Label
	named := a.HasParts() || b.HasParts()
	eachPiece(a, b, &query, func(a, b Piece) {
		dist, p, q := convex.Distance(a.AsBody(&s.rooms[0]), b.AsBody(&s.rooms[1]))
		if dist < d || dist == d && named && cmp.Or(a.Compare(nearest[0]), b.Compare(nearest[1]), comparePoints(p, onA, tol.Skin)) < 0 {
			d, onA, onB, nearest, query.Limit = dist, p, q, [2]surface.Label{a.Label, b.Label}, dist
			if d == 0 {
				query.Limit = -1 // nothing can be closer
			}
		}
	})
	if d > 0 && d <= tol.Skin {
		if s.Touches(a, b) { // in a seam, or in an outline and flush with its edges
			return 0, onA, onA
		}
	}
	return d, onA, onB
}
