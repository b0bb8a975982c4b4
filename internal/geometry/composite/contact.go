package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// Handlers finds the contact of two wholes, of which at least one is custom.
type Handlers interface {
	Contact(a, b Instance) (geom.Manifold, bool)
	// IsRegistered reports whether a game has given the types of two wholes an algorithm of its own.
	IsRegistered(a, b any) bool
}

// needsHandlers reports whether the geometry of a and b is not all that there is to know about their parts.
func needsHandlers(a, b *Instance, handlers Handlers) (needs bool) {
	if handlers != nil && (a.Custom || b.Custom) && (a.HasParts() || b.HasParts()) {
		a.eachSample(func(x Instance) {
			b.eachSample(func(y Instance) {
				needs = needs || x.Opaque() || y.Opaque() || (x.Custom || y.Custom) && handlers.IsRegistered(x.Shape, y.Shape)
			})
		})
	}
	return needs
}

// Contact reports whether a and b touch, and if so fills out. handlers may be nil.
//
// The contact is the deepest between any two pieces of their surfaces, provided that both
// surfaces have its normal. If they do not, the pieces would part into the inside of a
// shape, and the contact is the shortest way out of the shapes themselves.
func (s *Scratch) Contact(a, b *Instance, handlers Handlers, out *geom.Manifold) (touching bool) {
	swapped := order(a, b) > 0
	if swapped {
		a, b = b, a
	}
	if needsHandlers(a, b, handlers) {
		touching = s.contactByHandlers(a, b, handlers, out)
	} else {
		touching = s.contact(a, b, out)
	}
	if swapped {
		out.Flip()
	}
	return touching
}

func (s *Scratch) contact(a, b *Instance, out *geom.Manifold) bool {
	switch {
	case a.Kind == ConvexKind && b.Kind == ConvexKind:
		pa, pb := a.piece(0), b.piece(0)
		return s.contactPieces(&pa, &pb, 0, out) && nameParts(a, b, &pa, &pb, out)
	case a.Kind == OutlineKind && b.isDisc():
		return s.contactDisc(a, b, out)
	case b.Kind == OutlineKind && a.isDisc():
		touching := s.contactDisc(b, a, out)
		out.Flip()
		return touching
	}
	tol := tolerance(a, b)
	if !s.listNearPairs(a, b, tol) {
		return false
	}
	depth := s.listTrueTouches(a, b, tol)
	if len(s.touches) == 0 && s.crosses(a, b, tol) { // by the crack between two edges
		depth = s.listTouches(a, b, tol.Margin)
	}
	switch {
	case len(s.touches) == 0:
		point, inside := s.findContained(a, b, tol, false)
		if !inside {
			return false
		}
		*out = geom.Manifold{Normal: a.Rot.Apply(vec{X: 1}), Points: [2]vec{point}, Count: 1}
	case depth <= tol.Margin && !s.penetrates(a, b, tol):
		// They only touch. If no touch has a normal of both surfaces, rounding has parted the
		// pieces whose touch would, so look again within the skin.
		if !s.takeFace(a, b, math.Inf(-1), tol, out) {
			s.listTouches(a, b, tol.Skin)
			s.takeAny(a, b, tol, out)
		}
		return true
	case depth > tol.Margin && s.takeFace(a, b, depth, tol, out):
		return true
	default:
		s.takeAny(a, b, tol, out)
	}
	s.resolveDeep(a, b, max(0, depth), tol, out)
	return true
}

// listNearPairs lists the pairs of pieces that may decide a contact. It reports false if it knows that the shapes are apart.
func (s *Scratch) listNearPairs(a, b *Instance, tol geom.Tolerances) bool {
	s.local = false
	listed, apart := s.listCrossings(a, b, tol.Skin)
	if !listed && !apart {
		s.listPairs(a, vec{}, 0, 0, b, tol.Margin, math.MaxInt)
	}
	return !apart
}

// listTrueTouches is listTouches for a contact whose normal and depth are reported. Two pieces part as far away as they
// are deep, and a neighbour there may cover the edge or close its corner. So a local surface is built again, that much wider.
func (s *Scratch) listTrueTouches(a, b *Instance, tol geom.Tolerances) (depth float64) {
	if depth = s.listTouches(a, b, 0); !s.local || depth <= tol.Margin {
		return depth
	}
	s.listPairs(a, vec{}, 0, 0, b, depth+tol.Least, math.MaxInt)
	return s.listTouches(a, b, 0)
}

// Touches reports what Contact does, for shapes with no custom part. It stops at the first two pieces that touch.
func (s *Scratch) Touches(a, b *Instance) bool {
	var m geom.Manifold
	if order(a, b) > 0 {
		a, b = b, a
	}
	if !a.HasParts() && !b.HasParts() && (a.Kind == b.Kind && a.Kind == ConvexKind || a.isDisc() || b.isDisc()) {
		return s.contact(a, b, &m)
	}
	tol := tolerance(a, b)
	if !s.listNearPairs(a, b, tol) {
		return false
	}
	for _, p := range s.pairs {
		if pa, pb := s.pieces(p); s.contactPieces(pa, pb, 0, &m) {
			return true
		}
	}
	_, inside := s.findContained(a, b, tol, false)
	return inside || s.crosses(a, b, tol)
}

// Deeper reports whether two shapes with no custom part overlap by more than a margin of a
// few roundings. It never searches for the way out, whose cost grows with how deep one is buried.
func (s *Scratch) Deeper(a, b *Instance, margin float64) bool {
	tol := geom.TolerancesOf(margin)
	s.listPairs(a, vec{}, 0, 0, b, margin, math.MaxInt)
	return s.listTouches(a, b, 0) > margin || s.penetrates(a, b, tol)
}

// contactPieces reports whether two pieces are at most a margin apart, and if so fills out but for its parts.
func (s *Scratch) contactPieces(a, b *Piece, margin float64, out *geom.Manifold) bool {
	first, second := a.AsBody(&s.rooms[0]), b.AsBody(&s.rooms[1])
	if margin == 0 {
		return convex.Contact(first, second, out)
	}
	return convex.Near(first, second, margin, out)
}

// nameParts fills in the parts of a contact between two pieces, and returns true.
func nameParts(a, b *Instance, pa, pb *Piece, m *geom.Manifold) bool {
	tol := tolerance(a, b)
	name := func(p *Instance, piece *Piece, normal vec) int32 {
		point := m.Points[0].AddScaled(normal, m.Depth*0.5)
		// The very end of a flat patch may lie on the next part.
		if m.Count == 2 {
			inward := point.AddScaled(m.Points[1].Sub(m.Points[0]).Unit(), tol.Least)
			if part, found := partAt(p, p.labelByPoint(piece.Label), inward, normal); found {
				return part
			}
		}
		return PartAt(p, p.labelByPoint(piece.Label), point, normal)
	}
	m.PartA, m.PartB = name(a, pa, m.Normal), name(b, pb, m.Normal.Neg())
	return true
}

// penetrates reports whether two shapes overlap although no listed pair of their pieces does more than touch. A
// segment can enter a solid by way of a corner, outlines can lie flush, and one shape can touch the other from inside.
func (s *Scratch) penetrates(a, b *Instance, tol geom.Tolerances) bool {
	if s.crosses(a, b, tol) {
		return true
	}
	_, inside := s.findContained(a, b, tol, true)
	return inside
}

// crosses reports whether the two edges or segments of some listed pair cross, if only at an end.
func (s *Scratch) crosses(a, b *Instance, tol geom.Tolerances) bool {
	for _, p := range s.pairs {
		pa, pb := s.pieces(p)
		first, thinA := pa.AsLine()
		second, thinB := pb.AsLine()
		if !thinA || !thinB {
			continue
		}
		at, crosses := surface.Crosses(&first, &second, tol.Skin)
		if crosses && !s.passesThroughPinch(a, &first, &second, at, tol) && !s.passesThroughPinch(b, &second, &first, at, tol) {
			return true
		}
	}
	return false
}

// passesThroughPinch reports whether a line that crosses a face of p at a point lies between two solids that touch there, and is in neither.
func (s *Scratch) passesThroughPinch(p *Instance, face, line *surface.Edge, at vec, tol geom.Tolerances) bool {
	step := line.Along().Scale(tol.Least)
	isPinched := func(end int) bool {
		return face.Joints[end]&surface.Pinched != 0 && at.Sub(face.End(end)).Reach() <= tol.Margin
	}
	return line.Line && !face.Line && (isPinched(0) || isPinched(1)) && !s.ContainsStrictly(p, at.Add(step), tol) && !s.ContainsStrictly(p, at.Sub(step), tol)
}

// contactByHandlers is contact for shapes whose parts have handlers. It takes the deepest
// of their contacts, unless that lies in a seam. Then it goes by the surfaces.
func (s *Scratch) contactByHandlers(a, b *Instance, handlers Handlers, out *geom.Manifold) bool {
	tol, found, trusted := tolerance(a, b), false, false
	var best geom.Manifold
	eachWhole(a, b, &boxtree.Query{Margin: tol.Skin}, func(a, b Instance) {
		var m geom.Manifold
		var touching bool
		if a.Custom || b.Custom {
			m, touching = handlers.Contact(a, b)
		} else {
			touching = s.contact(&a, &b, &m)
		}
		if a.Part != Alone {
			m.PartA = a.Part
		}
		if b.Part != Alone {
			m.PartB = b.Part
		}
		if touching && (!found || isBetter(&m, &best, tol.Skin)) {
			// The contact of an opaque shape has no geometry to check it against.
			best, found, trusted = m, true, a.Opaque() || b.Opaque() || m.Count == 0
		}
	})
	if !found || trusted || !isCovered(a, b, &best, tol.Skin) || !s.contact(a, b, out) {
		*out = best
	}
	return found
}

// isCovered reports whether a contact between two pieces lies where another piece of either shape hides it.
func isCovered(a, b *Instance, m *geom.Manifold, margin float64) bool {
	point := middleOf(m, margin)
	return a.HasParts() && Covers(a, point.AddScaled(m.Normal, m.Depth*0.5), m.Normal, margin) ||
		b.HasParts() && Covers(b, point.AddScaled(m.Normal, m.Depth*-0.5), m.Normal.Neg(), margin)
}
