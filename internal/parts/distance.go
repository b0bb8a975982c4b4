package parts

import (
	"math"

	"github.com/carom/carom/internal/boxtree"
	"github.com/carom/carom/internal/convex"
)

// Distance returns the distance and the closest points. If the shapes touch it
// returns 0 and, twice, a point that they share.
func Distance(a, b *Placed) (d float64, onA, onB vec) {
	tol := tolerance(a, b)
	if point, inside := nested(a, b, tol); inside {
		return 0, point, point
	}
	d = math.Inf(1)
	probe := boxtree.Probe{Limit: d, Margin: tol}
	eachPiece(a, b, &probe, func(a, b piece) {
		if dist, p, q := convex.Distance(&a.Body, &b.Body); dist < d {
			d, onA, onB, probe.Limit = dist, p, q, dist
			if d == 0 {
				probe.Limit = -1 // nothing can be closer
			}
		}
	})
	return d, onA, onB
}

// Contains reports whether the point is in p, and in which part.
func Contains(p *Placed, point vec) (part int32, inside bool) {
	at := pointAt(point)
	probe := boxtree.Probe{Margin: tolerance(p, &at)}
	eachWhole(&at, p, &probe, func(_, whole Placed) {
		if inside {
			return
		}
		part, inside = max(0, whole.Part), whole.encloses(point)
		eachPiece(&at, &whole, &probe, func(_, c piece) {
			if !inside && convex.Within(&c.Body, point, 0) {
				part, inside = c.part, true
			}
		})
	})
	return part, inside
}
