package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
)

// Contains reports whether the point is in p.
func Contains(p *Instance, point vec) bool {
	at := pointAt(point)
	_, inside := locate(p, point)
	if !inside {
		p.eachAt(point, tolerance(p, &at), func(c Piece) { inside = inside || convex.Contains(&c.Body, point) })
	}
	return inside
}

// locate says which part holds a point. One on the surface may go either way.
func locate(p *Instance, point vec) (part label, inside bool) {
	part, inside, near := p.holder(point)
	if inside || !near || !p.HasParts() || !p.surrounds(point) {
		return part, inside
	}
	part, inside, _ = p.holder(point.Add(p.askew(point)))
	return part, inside
}

// holder returns the first part of p that holds a point. near reports that the
// point is at least in the box of one.
func (p *Instance) holder(point vec) (part label, inside, near bool) {
	at := pointAt(point)
	query := boxtree.Query{Margin: tolerance(p, &at)}
	eachWhole(&at, p, &query, func(_, whole Instance) {
		near = true
		if inside && whole.label().compare(part) >= 0 {
			return
		}
		held := whole.encloses(point)
		if held {
			part, inside = whole.label(), true
		}
		eachPiece(&at, &whole, &query, func(_, c Piece) {
			if !held && convex.Within(&c.Body, point, 0) {
				part, inside, held = c.label, true, true
			}
		})
	})
	return part, inside, near
}

// surrounds reports whether p lies all round a point, which may yet be in no
// part: those that abut are placed one by one, and rounding opens a crack.
func (p *Instance) surrounds(point vec) bool {
	holds := func(step vec) bool {
		_, inside, _ := p.holder(point.Add(step))
		return inside
	}
	step := p.askew(point)
	for range 4 {
		if !holds(step) {
			return false
		}
		step = step.Left()
	}
	// A narrow notch may lie between those four. It has a face on each side, so
	// look just above every face that ends here.
	at, all := pointAt(point), true
	tol := tolerance(p, &at)
	p.eachAt(point, 4*tol, func(c Piece) {
		spot := convex.Point(point)
		convex.EachNormal(&c.Body, &spot, convex.Measure(&c.Body, &spot).Normal, 4*tol, func(n vec) bool {
			above, along := n.Scale(16*tol), n.Left().Scale(4096*tol)
			all = all && holds(above.Add(along)) && holds(above.Sub(along))
			return all
		})
	})
	return all
}

// askew returns a step from a point that is longer than rounding, and along no likely seam.
func (p *Instance) askew(point vec) vec {
	at := pointAt(point)
	return p.Rot.Apply(vec{X: 59, Y: 23}).Scale(tolerance(p, &at))
}
