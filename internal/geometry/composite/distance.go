package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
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
	if part, inside = containsExactly(p, point); inside || p.Members == nil {
		return part, inside
	}
	return surrounds(p, point)
}

// surrounds reports whether p lies all round a point, which may yet be in no
// part: those that abut are placed one by one, and rounding opens a crack.
func surrounds(p *Placed, point vec) (part int32, inside bool) {
	step := askew(p, point)
	for range 4 {
		if part, inside = containsExactly(p, point.Add(step)); !inside {
			return 0, false
		}
		step = step.Left()
	}
	return part, true
}

// askew returns a step that is longer than rounding, and along no likely seam.
func askew(p *Placed, point vec) vec {
	at := pointAt(point)
	return p.Rot.Apply(vec{X: 59, Y: 23}).Scale(tolerance(p, &at))
}

func containsExactly(p *Placed, point vec) (part int32, inside bool) {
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
