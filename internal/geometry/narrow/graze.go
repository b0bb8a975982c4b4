package narrow

import (
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// This file has what a world needs to treat separate shapes that abut as one surface.

// An Outcome is how a ray passes a shape.
type Outcome uint8

// The outcomes. A ray that Grazes a shape misses it by no more than rounding.
const (
	Misses Outcome = iota
	Grazes
	Hits
)

// RayOutcome is Ray, and also fills out for a graze of a convex shape, as if it
// were a hit. A shape of several pieces counts its grazes as hits already.
func RayOutcome(s *Scratch, p *Placed, origin, delta vec, out *geom.Hit) Outcome {
	hit, sure := FastRay(p, origin, delta, out)
	if sure {
		return outcomeOf(hit)
	}
	var body convex.Body
	if !p.asBody(&s.A, &body) {
		return outcomeOf(rayOnForm(s, p, origin, delta, out))
	}
	hit, sure = convex.SureRay(&body, origin, delta, geom.Tolerance(origin, 0, body.Pos, body.Reach), out)
	if sure {
		return outcomeOf(hit)
	}
	hit = convex.Ray(&body, origin, delta, 0, out)
	if !hit && convex.GrazingRay(&body, origin, delta, out) {
		return Grazes
	}
	return outcomeOf(hit)
}

func outcomeOf(hit bool) Outcome {
	if hit {
		return Hits
	}
	return Misses
}

// Deeper reports whether two shapes overlap by more than margin.
func Deeper(s *Scratch, a, b *Placed, margin float64) bool {
	if isComposite(a.Shape) && Plain(b.Shape) || isComposite(b.Shape) && Plain(a.Shape) {
		first, second := a.Instance(builtinForm(a.Shape, &s.A)), b.Instance(builtinForm(b.Shape, &s.B))
		if touching := composite.Touches(&first, &second); !touching || composite.PlainlyDeeper(&first, &second, margin) {
			return touching
		}
	}
	var m geom.Manifold
	return Contact(s, a, b, &m) && m.Depth > margin
}

// HasPieces reports whether a shape is a built-in one of several pieces.
func HasPieces(shape any) bool { return isComposite(shape) }

// Thin reports whether a valid shape is a built-in point or line segment, which can lie in a seam.
func Thin(shape any) bool {
	switch v := unpack(shape); v.typ {
	case types.circle:
		return v.radius() == 0
	case types.box:
		return v.box().w == 0 || v.box().h == 0
	case types.capsule:
		return v.capsule().radius == 0
	case types.hull:
		return len(v.hull().Poly.V) <= 2 && v.hull().Poly.R == 0
	default:
		return v.typ == types.segment
	}
}

// Reach returns about the size of the largest of a shape's own coordinates.
func Reach(s *Scratch, p *Placed) float64 {
	if poly := unpack(p.Shape).poly(&s.A.Convex); poly != nil {
		return poly.Reach
	}
	if instance, ok := p.prepare(&s.A); ok {
		return instance.Reach
	}
	return 0
}
