package composite

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/obstacle"
)

// resolveDeep replaces m, a contact that is inside a shape, with the shortest way out. depth is that of the deepest two pieces.
func (s *Scratch) resolveDeep(a, b *Instance, depth float64, tol geom.Tolerances, m *geom.Manifold) {
	if a.isConvex() && b.isConvex() { // their hulls give the answer, though they take time for every vertex
		if pa, pb := a.hull(), b.hull(); s.contactPieces(&pa, &pb, tol.Skin, m) {
			m.Depth = max(0, m.Depth)
			nameParts(a, b, &pa, &pb, m)
			return
		}
	}
	sizeA, sizeB := a.Tree[0].Half.Len(), b.Tree[0].Half.Len()
	far := a.Box().Mid().Sub(b.Box().Mid()).Len() + float64(2*(sizeA+sizeB)) + tol.Least
	limit := far
	if s.isWedged(a, b, depth, m.Normal, tol) || s.isWedged(b, a, depth, m.Normal, tol) {
		// A way out along a slope, or into a narrow notch, is longer than the overlap is deep.
		const detour = 16
		limit = float64(detour * depth)
	}
	s.overlap.start(s, a, b, tol)
	first := max(float64(2*depth), min(sizeA, sizeB)/16, max(sizeA, sizeB)/4096, tol.Least)
	if exit, ok := obstacle.Escape(&s.overlap, vec{}, first, limit); ok {
		s.report(a, b, exit, tol, m)
	} else if limit == far {
		s.fromOutside(a, b, far, m)
	}
}

// isWedged reports whether p is one convex piece that the other shape overlaps only slightly, as a box in a
// corridor that is a hair too low. The way out may be the whole corridor, which would be a useless depth to report.
func (s *Scratch) isWedged(p, other *Instance, depth float64, normal vec, tol geom.Tolerances) bool {
	const rim = 64 // the share of the piece's width
	if p.Kind != ConvexKind || depth <= tol.Margin {
		return false
	}
	c := p.piece(0)
	return rim*depth < c.Width(normal) && !s.ContainsStrictly(other, c.Anchor(), tol)
}

// isConvex reports whether p is a whole that fills its hull.
func (p *Instance) isConvex() bool {
	return p.Kind == ConvexKind || p.Kind == OutlineKind && p.Outline.FillsHull
}

// report fills m from the way out that Escape has found.
func (s *Scratch) report(a, b *Instance, exit obstacle.Exit, tol geom.Tolerances, m *geom.Manifold) {
	normal, depth := exit.Normal, max(0, exit.Way.Dot(exit.Normal))
	if depth < exit.Length/4 && exit.Length > 4*tol.Margin {
		// The way runs almost along the face that it ends on, so a push along that face's normal
		// would hardly help. Report the way itself.
		normal, depth = exit.Way.Unit(), exit.Length
	}
	// The points and the parts are those of the face that the two touch on at the end of the way.
	moved := *b
	moved.Pos = moved.Pos.Add(exit.Way)
	s.listPairs(a, vec{}, 0, 0, &moved, 4*tol.Margin, math.MaxInt)
	s.listTouches(a, &moved, 2*tol.Margin)
	var best, face geom.Manifold
	fits := func(c *geom.Manifold) bool { return c.Normal.Sub(exit.Normal).Reach() <= geom.Glancing }
	for s.takeFace(a, &moved, math.Inf(-1), tol, &face) {
		if best.Count == 0 && face.Normal.Dot(exit.Normal) > 0 || fits(&face) && (!fits(&best) || comparePoints(face.Points[0], best.Points[0], tol.Least) < 0) {
			best = face
		}
	}
	if best.Count > 0 {
		*m = best
		for i := range m.Count {
			m.Points[i] = m.Points[i].AddScaled(normal, depth*-0.5)
		}
	}
	m.Normal, m.Depth = vec{}.Add(normal), depth
}

// fromOutside is the fallback for when the search gives up. It moves b clear of a, by far along m's normal,
// and casts it back. That finds a way out, if not the shortest, however tangled the shapes are.
func (s *Scratch) fromOutside(a, b *Instance, far float64, m *geom.Manifold) {
	moved := *b
	moved.Pos = moved.Pos.AddScaled(m.Normal, far)
	if h := (geom.Hit{}); s.sweep(&moved, m.Normal.Scale(-far), a, false, &h) {
		m.Depth = float64(far * (1 - h.Fraction))
		m.Points, m.Count, m.PartA = [2]vec{h.Point.AddScaled(m.Normal, m.Depth*-0.5)}, 1, h.Part
	}
}

// An overlap is the scene of a search for the way out. A position in it is a move of b.
type overlap struct {
	*Scratch
	a, b Instance
	set  obstacle.Set
}

func (o *overlap) start(s *Scratch, a, b *Instance, tol geom.Tolerances) {
	o.Scratch, o.a, o.b = s, *a, *b
	o.set.Tolerances, o.set.Up = tol, a.Rot.Apply(vec{Y: 1})
}

// maxPairs is how many pairs of pieces a search takes in.
const maxPairs = 1 << 15

// Around implements [obstacle.Scene].
func (o *overlap) Around(_ vec, distance float64) *obstacle.Set {
	if !o.listPairs(&o.a, vec{}, 0, 0, &o.b, distance+o.set.Least, maxPairs) {
		return nil
	}
	obstacle.ExtendAtJoints(o.sides[0], o.sides[1], o.set.Margin)
	obstacle.ExtendAtJoints(o.sides[1], o.sides[0], o.set.Margin)
	o.set.Reset()
	region := geom.Rect{}.Grow(distance + o.set.Least)
	for _, p := range o.pairs {
		solid, part := o.pieces(p)
		o.set.Add(solid, part, solid.Box(), part.Box(), region)
	}
	return &o.set
}

// IsContained implements [obstacle.Scene].
func (o *overlap) IsContained(at vec) bool {
	moved := o.b
	moved.Pos = moved.Pos.Add(at)
	_, inside := o.findContained(&o.a, &moved, o.set.Tolerances, true)
	return inside
}

// Permits implements [obstacle.Scene].
func (o *overlap) Permits(vec) bool { return true }

// Detour implements [obstacle.Scene].
func (o *overlap) Detour(_, _ vec) float64 { return 0 }
