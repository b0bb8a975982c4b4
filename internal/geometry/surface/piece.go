package surface

import (
	"cmp"
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Piece is a convex solid at a pose or, if it has no Poly, an edge.
type Piece struct {
	convex.Body
	Edge
	Label
}

// A Label says where a piece comes from.
type Label struct {
	Member int32 // which shape, if several are taken as one
	Part   int32 // which part of that, or [AnyPart]
}

// AnyPart is the Part of a piece that may lie on several parts. Which one is meant depends on the point.
const AnyPart = -1

// Compare orders labels. Ties go to the first, so that no result depends on the order in which pieces are found.
func (l Label) Compare(m Label) int {
	return cmp.Or(cmp.Compare(l.Member, m.Member), cmp.Compare(l.Part, m.Part))
}

// IsEdge reports whether the piece is an edge.
func (c *Piece) IsEdge() bool { return c.Poly == nil }

// IsFace reports whether the piece is an edge with solid behind it.
func (c *Piece) IsFace() bool { return c.Poly == nil && !c.Line }

// IsPoint reports whether the piece is a single point.
func (c *Piece) IsPoint() bool { return c.Poly != nil && len(c.V) == 1 && c.R == 0 }

// Curved reports whether the piece is a solid that has no edges: it is round, custom or a point.
func (c *Piece) Curved() bool { return c.Poly != nil && (c.R > 0 || len(c.V) < 2) }

// Place turns the piece about the origin, and then moves it.
func (c *Piece) Place(pos vec, rot geom.Rot) {
	if c.IsEdge() {
		c.Edge.Place(pos, rot)
	} else {
		c.Pos, c.Rot = pos.Add(rot.Apply(c.Pos)), rot.Mul(c.Rot)
	}
}

// AsBody returns the piece as a convex body, which for an edge it builds in room.
func (c *Piece) AsBody(room *Room) *convex.Body {
	if !c.IsEdge() {
		room.body.Set(c.Poly, c.Pos, c.Rot)
		return &room.body
	}
	room.segment.SetSegment(c.From, c.To, c.Normal)
	room.body.Set(&room.segment.Poly, vec{}, geom.Identity)
	return &room.body
}

// A Room is the memory for [Piece.AsBody]. It holds one body at a time.
type Room struct {
	body    convex.Body
	segment convex.Buffer
}

// Admits reports whether a unit vector is a normal of the surface on this piece. On a solid, any is.
func (c *Piece) Admits(normal vec) bool { return !c.IsEdge() || c.Edge.Admits(normal) }

// Faces is [Edge.Faces]. A solid can stop a shape that comes from any direction.
func (c *Piece) Faces(delta vec, slack float64) bool {
	return !c.IsEdge() || c.Edge.Faces(delta, slack)
}

// Extent is the support function: how far the piece reaches from the origin along a unit vector.
func (c *Piece) Extent(dir vec) float64 {
	if c.IsEdge() {
		return geom.Max(c.From.Dot(dir), c.To.Dot(dir))
	}
	local := c.Rot.Undo(dir)
	return c.Pos.Dot(dir) + (c.Core(local).Dot(local) + c.R)
}

// Width returns the size of the piece along a unit vector.
func (c *Piece) Width(dir vec) float64 { return c.Extent(dir) + c.Extent(dir.Neg()) }

// Farthest returns the point that lies farthest along dir, leaving out a solid's radius.
func (c *Piece) Farthest(dir vec) vec {
	switch {
	case !c.IsEdge():
		return c.World(c.Core(c.Rot.Undo(dir)))
	case c.To.Sub(c.From).Dot(dir) > 0:
		return c.To
	}
	return c.From
}

// Side returns the ends of the side that faces along a unit vector, leaving out a solid's
// radius. It runs along the normal's left. At a corner or on a curve it has no length.
func (c *Piece) Side(normal vec) (from, to vec) {
	if !c.IsEdge() && len(c.V) > 2 {
		from, to = c.Poly.Side(c.Rot.Undo(normal))
		return c.World(from), c.World(to)
	}
	return c.Farthest(normal.AddScaled(normal.Left(), -geom.Glancing)), c.Farthest(normal.AddScaled(normal.Left(), geom.Glancing))
}

// Radius returns how far the piece reaches beyond the points that Farthest gives.
func (c *Piece) Radius() float64 {
	if c.IsEdge() {
		return 0
	}
	return c.R
}

// Box returns the bounds of the piece.
func (c *Piece) Box() geom.Rect {
	switch {
	case c.IsEdge():
		return geom.Between(c.From, c.To)
	case c.Smooth == nil:
		return c.Bounds(c.Pos, c.Rot)
	}
	return geom.Rect{
		Min: vec{X: -c.Extent(vec{X: -1}), Y: -c.Extent(vec{Y: -1})},
		Max: vec{X: c.Extent(vec{X: 1}), Y: c.Extent(vec{Y: 1})},
	}
}

// Magnitude returns about the size of the largest coordinate of the piece.
func (c *Piece) Magnitude() float64 {
	if c.IsEdge() {
		return geom.Max(c.From.Reach(), c.To.Reach())
	}
	return geom.Max(c.Pos.Reach(), c.Reach)
}

// offCentre is a share of an edge's length at which no corner or seam of a level is likely to lie.
const offCentre = 0.381966

// Anchor returns a point of the piece that is well inside it, if it has an inside.
func (c *Piece) Anchor() vec {
	switch {
	case c.IsEdge():
		return c.From.AddScaled(c.To.Sub(c.From), offCentre)
	case len(c.V) == 2 && c.R == 0:
		return c.World(c.V[0].AddScaled(c.V[1].Sub(c.V[0]), offCentre))
	case len(c.V) >= 4 && len(c.V)%2 == 0:
		half := len(c.V) / 2
		return c.World(c.V[0].Add(c.V[half]).Add(c.V[1].Add(c.V[half+1])).Scale(0.25))
	}
	return c.World(c.Inner())
}

// AsLine returns the piece as an edge, if it is one or is a segment.
func (c *Piece) AsLine() (e Edge, ok bool) {
	switch {
	case c.IsEdge():
		return c.Edge, true
	case len(c.V) == 2 && c.R == 0:
		return NewLine(c.World(c.V[0]), c.World(c.V[1]), c.Rot.Apply(c.N[0])), true
	case c.Smooth != nil:
		from, to := c.Farthest(vec{X: -1, Y: -0.1}), c.Farthest(vec{X: 1, Y: 0.1})
		normal := to.Sub(from).Unit().Right()
		return NewLine(from, to, normal), from != to && c.Width(normal) <= float64(c.Magnitude()*geom.Rounding)
	}
	return e, false
}

// Tip returns the leading and the trailing point of a piece that has no width across a motion: a point,
// or a segment that moves along itself. Such a piece could go through the joint of two edges while it
// only touches each, so callers cast its tip with [Edge.Stops].
func (c *Piece) Tip(delta vec, margin float64) (tip, tail vec, ok bool) {
	if c.IsFace() || !c.IsEdge() && (c.R > margin || len(c.V) > 2) {
		return tip, tail, false
	}
	if c.Width(delta.Unit().Left()) > margin {
		return tip, tail, false
	}
	return c.Farthest(delta), c.Farthest(delta.Neg()), true
}

// Covers reports whether the piece hides a point of another's face, which has the given
// outward normal. It does if it is at the point, and goes on from there along the normal.
func (c *Piece) Covers(point, normal vec, margin float64) bool {
	if c.IsEdge() {
		return c.Near(point, margin) && c.Extent(normal)-point.Dot(normal) > margin
	}
	return c.Beyond(point, normal) > margin && convex.Within(&c.Body, point, margin)
}

// Overlap returns how far two pieces reach past each other along a unit vector from a to b.
func Overlap(a, b *Piece, normal vec) float64 { return a.Extent(normal) + b.Extent(normal.Neg()) }

// Patch returns the contact patch of two pieces that touch once b has moved by shift. The normal leads from
// a to b, and the patch is an interval along its left. If the two sides miss each other, from is greater than to.
func Patch(a, b *Piece, shift, normal vec) (from, to float64) {
	tangent := normal.Left()
	fromA, toA := a.Side(normal)
	toB, fromB := b.Side(normal.Neg())
	return geom.Max(fromA.Dot(tangent), fromB.Add(shift).Dot(tangent)), geom.Min(toA.Dot(tangent), toB.Add(shift).Dot(tangent))
}

// Contact returns the point of a in the middle of the [Patch]. If the sides miss each other, it is the nearer end of a's.
func Contact(a, b *Piece, shift, normal vec) vec {
	from, to := Patch(a, b, shift, normal)
	if from > to { // a curve that grazes a corner is within rounding of it over a long stretch
		first, last := a.Side(normal)
		from = geom.Min(geom.Max(to, first.Dot(normal.Left())), last.Dot(normal.Left()))
		to = from
	}
	return normal.Scale(a.Extent(normal)).AddScaled(normal.Left(), float64((from+to)*0.5))
}

// EachFaceNormal visits the directions from a to b in which a flat side of either meets
// the other, and that the surfaces of both admit.
func EachFaceNormal(a, b *Piece, visit func(normal vec)) {
	for n := range a.normals {
		if b.Admits(n.Neg()) {
			visit(n)
		}
	}
	for n := range b.normals {
		if n = (vec{}).Sub(n); a.Admits(n) {
			visit(n)
		}
	}
}

// normals yields the outward normal of each flat side.
func (c *Piece) normals(yield func(vec) bool) {
	if c.IsEdge() {
		yield(c.Normal)
		return
	}
	for _, n := range c.N {
		if !yield(vec{}.Add(c.Rot.Apply(n))) {
			return
		}
	}
}

// OpenNormal returns a direction from a to b that the surfaces of both admit, and along which
// they overlap by at most depth. It tries the one given first. Where two sharp corners meet there
// are several, and a test of two convex pieces may well have picked one that points into a seam.
func OpenNormal(a, b *Piece, normal vec, depth float64) (open vec, ok bool) {
	if a.Admits(normal) && b.Admits(normal.Neg()) {
		return normal, true
	}
	nearest := math.Inf(-1)
	EachFaceNormal(a, b, func(n vec) {
		if n.Dot(normal) > nearest && Overlap(a, b, n) <= depth {
			open, nearest, ok = n, n.Dot(normal), true
		}
	})
	return open, ok
}
