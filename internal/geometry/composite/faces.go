package composite

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// This file turns the contacts between pieces into one contact for each face.

// A touch is the contact of one pair of pieces.
type touch struct {
	geom.Manifold
	pair
	state touchState
}

type touchState uint8

const (
	unjudged touchState = iota
	open                // both surfaces have its normal
	hidden
	taken // it is part of a face that has been reported
)

// listTouches measures the listed pairs that are at most a margin apart, and returns the greatest depth.
func (s *Scratch) listTouches(a, b *Instance, margin float64) (depth float64) {
	s.touches, depth = s.touches[:0], math.Inf(-1)
	for _, p := range s.pairs {
		s.touches = append(s.touches, touch{pair: p})
		t := &s.touches[len(s.touches)-1]
		pa, pb := s.pieces(p)
		touching := s.contactPieces(pa, pb, margin, &t.Manifold)
		// The pieces must not part at a flat joint, where the face goes on.
		for i := 0; i < 2 && touching && t.Depth >= 0 && (s.mendJoint(a, pa, t.Normal, pb) || s.mendJoint(b, pb, t.Normal.Neg(), pa)); i++ {
			// The longer edge rounds differently, which must not part them.
			touching = s.contactPieces(pa, pb, max(margin, tolerance(a, b).Crack), &t.Manifold)
		}
		if touching {
			depth = max(depth, t.Depth)
		} else {
			s.touches = s.touches[:len(s.touches)-1]
		}
	}
	return depth
}

// mendJoint straightens an edge of p if a normal, toward another piece, leads off it at a flat joint. It reports whether that has changed it.
func (s *Scratch) mendJoint(p *Instance, e *Piece, normal vec, other *Piece) bool {
	if lean := e.Normal.Cross(normal); !e.IsEdge() || math.Abs(lean) <= geom.Parallel || !e.GoesOn(int(1-signBit(lean))) {
		return false
	}
	box, from, to, joints := other.Box(), e.From, e.To, e.Joints
	tol := geom.TolerancesOf(geom.Tolerance(p.Pos, p.Reach, box.Min, box.Reach()))
	s.straighten(p, e, box.Grow(box.Size().Len()+tol.Least), tol)
	return e.From != from || e.To != to || e.Joints != joints
}

// isOpen reports whether a touch is one between the surfaces of a and b, and not yet taken.
// Where two corners meet, it may turn the normal to that of another of their faces.
func (s *Scratch) isOpen(a, b *Instance, t *touch, skin float64) bool {
	if t.state != unjudged {
		return t.state == open
	}
	pa, pb := s.pieces(t.pair)
	normal, ok := surface.OpenNormal(pa, pb, t.Normal, t.Depth+skin)
	if ok && normal != t.Normal {
		t.Normal, t.Points, t.Count = normal, [2]vec{surface.Contact(pa, pb, vec{}, normal).AddScaled(normal, t.Depth*-0.5)}, 1
	}
	if t.state = hidden; ok && !s.isHidden(0, a, pa, t.Manifold, skin) && !s.isHidden(1, b, pb, t.Manifold, skin) {
		t.state = open
	}
	return t.state == open
}

// isHidden reports whether a piece of p, on one side, has its contact m where another part covers it.
// Round parts are not cut out of the edges, nor by them, so that is not known beforehand.
func (s *Scratch) isHidden(side int, p *Instance, piece *Piece, m geom.Manifold, skin float64) bool {
	if !p.HasParts() {
		return false
	}
	if side == 1 {
		m.Flip()
	}
	point := middleOf(&m, skin).AddScaled(m.Normal, m.Depth*0.5)
	if piece.Curved() {
		return Covers(p, point, m.Normal, skin)
	}
	if covered := false; len(s.sides[side]) > 64 { // the shape's own index is quicker
		eachPiece(new(pointAt(point)), p, &boxtree.Query{Margin: 2 * skin}, func(_, c Piece) { covered = covered || c.Curved() && c.Covers(point, m.Normal, skin) })
		return covered
	}
	for i := range s.sides[side] {
		if c := &s.sides[side][i]; c.Curved() && c.Covers(point, m.Normal, skin) {
			return true
		}
	}
	return false
}

// middleOf returns the deepest point of a contact or, of a flat patch, its middle. Its ends may lie in corners.
func middleOf(m *geom.Manifold, skin float64) vec {
	if m.Count == 2 && math.Abs(m.Points[1].Sub(m.Points[0]).Dot(m.Normal)) <= skin {
		return m.Points[0].Add(m.Points[1]).Scale(0.5)
	}
	return m.Points[0]
}

// isBetter orders contacts: the deeper first, then two points before one, then by part, and then by place.
func isBetter(m, n *geom.Manifold, skin float64) bool {
	if math.Abs(m.Depth-n.Depth) > skin {
		return m.Depth > n.Depth
	}
	byPart := cmp.Or(cmp.Compare(n.Count, m.Count), cmp.Compare(m.PartA, n.PartA), cmp.Compare(m.PartB, n.PartB))
	return cmp.Or(byPart, comparePoints(m.Points[0], n.Points[0], skin)) < 0
}

// takeFace fills out from the best open touch that is at least so deep, and those on the same face. It reports whether there is one.
func (s *Scratch) takeFace(a, b *Instance, depth float64, tol geom.Tolerances, out *geom.Manifold) bool {
	var best *touch
	for i := range s.touches {
		t := &s.touches[i]
		if t.Depth >= depth-tol.Skin && (best == nil || t.Depth >= best.Depth-tol.Skin) && s.isOpen(a, b, t, tol.Skin) {
			if best == nil || isBetter(&t.Manifold, &best.Manifold, tol.Skin) {
				best = t
			}
		}
	}
	if best == nil {
		return false
	}
	*out, best.state = best.Manifold, taken
	out.Depth = max(0, out.Depth)
	s.joinFace(a, b, best, tol, out)
	pa, pb := s.pieces(best.pair)
	return nameParts(a, b, pa, pb, out)
}

// takeAny is takeFace, but where no touch is open it takes the deepest.
func (s *Scratch) takeAny(a, b *Instance, tol geom.Tolerances, out *geom.Manifold) {
	if !s.takeFace(a, b, math.Inf(-1), tol, out) {
		deepest := slices.MaxFunc(s.touches, func(t, u touch) int { return cmp.Compare(t.Depth, u.Depth) })
		*out = deepest.Manifold
		out.Depth = max(0, out.Depth)
		pa, pb := s.pieces(deepest.pair)
		nameParts(a, b, pa, pb, out)
	}
}

// joinFace widens m, the contact of one touch, by the others on its face. A face may be
// several edges long, and an edge may be crossed by several of the other shape's.
func (s *Scratch) joinFace(a, b *Instance, first *touch, tol geom.Tolerances, m *geom.Manifold) {
	adjoin := func(side int, t, u *touch) bool {
		c, d := &s.sides[side][t.pair[side]], &s.sides[side][u.pair[side]]
		if !c.IsEdge() || !d.IsEdge() {
			return c == d && side == 0
		}
		meet := func() bool {
			return c.Near(d.From, tol.Margin) || c.Near(d.To, tol.Margin) || d.Near(c.From, tol.Margin)
		}
		// The face may go on from one to the other by edges that touch nothing, as under the buried side of a polygon.
		if !meet() && c.GoesOn(int(1-signBit(d.From.Sub(c.From).Dot(c.Along())))) && geom.SameDirection(c.Normal, d.Normal) && math.Abs(c.Height(d.From)) <= tol.Margin {
			s.straighten([2]*Instance{a, b}[side], c, geom.Between(c.Anchor(), d.Anchor()).Grow(tol.Least), tol)
		}
		return meet()
	}
	least := math.Inf(-1)
	if a.Kind == OutlineKind && b.Kind == OutlineKind {
		least = first.Depth - tol.Skin // the fast path for small outlines leaves out the others
	}
	s.found = s.found[:0]
	for next, from := 0, first; ; next++ {
		left := false // whether any touch may yet join
		for i := range s.touches {
			switch t := &s.touches[i]; {
			case t.state >= hidden || t.Depth < least || t.state == open && !geom.SameDirection(t.Normal, m.Normal):
			case !adjoin(0, from, t) && !adjoin(1, from, t):
				left = true
			case s.isOpen(a, b, t, tol.Skin) && geom.SameDirection(t.Normal, m.Normal):
				t.state, s.found = taken, append(s.found, int32(i))
			}
		}
		if next == len(s.found) || !left {
			break
		}
		from = &s.touches[s.found[next]]
	}
	// The second point is the farthest from the deepest, and the first the farthest from that of all that are as deep.
	deepest, tangent := m.Points[0], m.Normal.Left()
	if m.Count < 2 {
		m.Points[1] = deepest
	}
	for _, end := range [2]int{1, 0} {
		span := func(p vec) float64 { return math.Abs(p.Sub(m.Points[1-end]).Dot(tangent)) }
		for _, i := range s.found {
			t := &s.touches[i]
			for _, p := range t.Points[:t.Count] {
				if span(p) > span(m.Points[end])+tol.Margin && (end == 1 || math.Abs(p.Sub(deepest).Dot(m.Normal)) <= tol.Skin) {
					m.Points[end], m.Count = p, 2
				}
			}
		}
	}
	if m.Count < 2 {
		m.Points[1] = vec{}
	} else if math.Abs(m.Points[1].Sub(m.Points[0]).Dot(m.Normal)) <= tol.Skin && comparePoints(m.Points[1], m.Points[0], tol.Skin) < 0 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0] // whichever edge was taken first
	}
}

// AppendOtherFaces appends a contact for each face on which a and b touch, deepest first, but for that of first, which Contact gave.
func (s *Scratch) AppendOtherFaces(list []geom.Manifold, a, b *Instance, handlers Handlers, first *geom.Manifold) []geom.Manifold {
	registered := (a.Custom || b.Custom) && handlers.IsRegistered(a.Shape, b.Shape)
	if a.Kind <= ConvexKind && b.Kind <= ConvexKind || registered || needsHandlers(a, b, handlers) {
		return list
	}
	swapped := order(a, b) > 0
	if swapped {
		a, b = b, a
	}
	tol := tolerance(a, b)
	s.listPairs(a, vec{}, 0, 0, b, tol.Margin, math.MaxInt)
	s.listTrueTouches(a, b, tol)
	for i := range s.touches {
		s.isOpen(a, b, &s.touches[i], tol.Skin) // which settles its normal
	}
	all, start := slices.DeleteFunc(s.touches, func(t touch) bool { return t.state == hidden }), len(list)
	s.eachCluster(all, 0, tol, func(cluster []touch) {
		s.touches = cluster
		for m := (geom.Manifold{}); s.takeFace(a, b, math.Inf(-1), tol, &m); {
			if swapped {
				m.Flip()
			}
			if m.Depth <= first.Depth+tol.Margin && !isSameFace(&m, first, tol) {
				m.Depth = min(m.Depth, first.Depth)
				list = append(list, m)
			}
		}
	})
	s.touches = all
	slices.SortStableFunc(list[start:], func(m, n geom.Manifold) int { return cmp.Compare(n.Depth, m.Depth) })
	return slices.Compact(list) // two pieces of one part may touch at the same point
}

// eachCluster splits touches into groups that share no face, so that taking all their faces is not quadratic. It
// splits them at the gaps along three axes in turn: the two coordinates of their normals, and then along their faces.
func (s *Scratch) eachCluster(touches []touch, axis int, tol geom.Tolerances, visit func(cluster []touch)) {
	const few = 8
	if len(touches) <= few || axis > 2 {
		visit(touches)
		return
	}
	tangent := touches[0].Normal.Left()
	// span returns the stretch of the axis that a touch takes up, and whether its face goes on beyond that.
	span := func(t *touch) (low, high float64, goesOn bool) {
		if axis < 2 {
			return t.Normal.Array()[axis], t.Normal.Array()[axis] + geom.Parallel, false
		}
		low, high = math.Inf(1), math.Inf(-1)
		for side, i := range t.pair {
			if c := &s.sides[side][i]; side == 0 || c.IsEdge() {
				low, high = min(low, -c.Extent(tangent.Neg())), max(high, c.Extent(tangent)+tol.Least)
				goesOn = goesOn || c.IsEdge() && c.GoesOn(int(1-signBit(c.Along().Dot(tangent))))
			}
		}
		return low, high, goesOn
	}
	slices.SortStableFunc(touches, func(t, u touch) int {
		first, _, _ := span(&t)
		second, _, _ := span(&u)
		return cmp.Compare(first, second)
	})
	start, reached, joined := 0, math.Inf(-1), true
	for i := range touches {
		low, high, goesOn := span(&touches[i])
		if low > reached && !joined {
			s.eachCluster(touches[start:i], axis+1, tol, visit)
			start = i
		}
		if high > reached {
			reached, joined = high, goesOn
		}
	}
	s.eachCluster(touches[start:], axis+1, tol, visit)
}

// isSameFace reports whether two contacts have one normal, and their points span stretches that meet.
func isSameFace(m, n *geom.Manifold, tol geom.Tolerances) bool {
	const roughly = 16 * geom.Glancing // the normal on a custom curve is no better
	span := func(c *geom.Manifold) (low, high float64) {
		from, to := c.Points[0].Dot(m.Normal.Left()), c.Points[max(c.Count, 1)-1].Dot(m.Normal.Left())
		return min(from, to), max(from, to)
	}
	lowM, highM := span(m)
	lowN, highN := span(n)
	reach := float64(roughly / geom.Rounding * tol.Skin)
	return m.Normal.Sub(n.Normal).Reach() <= roughly && lowM <= highN+reach && lowN <= highM+reach
}
