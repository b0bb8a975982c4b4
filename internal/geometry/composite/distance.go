package composite

import (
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
	eachPiece(a, b, &query, func(a, b Piece) {
		if dist, p, q := convex.Distance(&a.Body, &b.Body); dist < d {
			d, onA, onB, query.Limit = dist, p, q, dist
			if d == 0 {
				query.Limit = -1 // nothing can be closer
			}
		}
	})
	return d, onA, onB
}

// Contains reports whether the point is in p.
func Contains(p *Instance, point vec) bool {
	_, inside := locate(p, point)
	return inside
}

// locate is Contains, and also says which part holds the point.
func locate(p *Instance, point vec) (part label, inside bool) {
	if part, inside = containsExactly(p, point); inside || !p.HasParts() {
		return part, inside
	}
	return surrounds(p, point)
}

// surrounds reports whether p lies all round a point, which may yet be in no
// part: those that abut are placed one by one, and rounding opens a crack.
func surrounds(p *Instance, point vec) (part label, inside bool) {
	step := askew(p, point)
	for range 4 {
		if part, inside = containsExactly(p, point.Add(step)); !inside {
			return part, false
		}
		step = step.Left()
	}
	return part, true
}

// askew returns a step that is longer than rounding, and along no likely seam.
func askew(p *Instance, point vec) vec {
	at := pointAt(point)
	return p.Rot.Apply(vec{X: 59, Y: 23}).Scale(tolerance(p, &at))
}

func containsExactly(p *Instance, point vec) (part label, inside bool) {
	at := pointAt(point)
	query := boxtree.Query{Margin: tolerance(p, &at)}
	eachWhole(&at, p, &query, func(_, whole Instance) {
		if inside {
			return
		}
		part, inside = whole.label(), whole.encloses(point)
		eachPiece(&at, &whole, &query, func(_, c Piece) {
			if !inside && convex.Within(&c.Body, point, 0) {
				part, inside = c.label, true
			}
		})
	})
	return part, inside
}
