package composite

import (
	"cmp"
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// A Piece is a convex part of a shape, at its pose in the world.
type Piece struct {
	convex.Body
	label
	edge  *edge    // set if it is an edge of an outline
	among *Outline // set if it is all of a convex outline, whose edges are its parts
}

// A label says where in a shape a piece or a whole belongs.
type label struct{ member, part int32 }

// compare orders labels. Ties go to the first, so that no result depends on the
// order in which pieces are found, and a grid gives what a compound does.
func (l label) compare(m label) int {
	return cmp.Or(cmp.Compare(l.member, m.member), cmp.Compare(l.part, m.part))
}

// comparePoints breaks a tie within one part. Coordinates within tol count as equal.
func comparePoints(p, q vec, tol float64) int {
	if math.Abs(p.X-q.X) > tol {
		return cmp.Compare(p.X, q.X)
	}
	if math.Abs(p.Y-q.Y) > tol {
		return cmp.Compare(p.Y, q.Y)
	}
	return 0
}

func (p *Instance) label() label { return label{p.Member, max(0, p.Part)} }

// piece returns edge i of an outline, or all of a convex whole.
func (p *Instance) piece(i int32) (c Piece) {
	if p.Kind == ConvexKind {
		return p.hull()
	}
	c.edge = &p.Outline.edges[i]
	c.Poly, c.Pos, c.Rot, c.label = &c.edge.Poly, p.Pos, p.Rot, p.label()
	if p.Part == Alone {
		c.part = c.edge.index
	}
	return c
}

// hull returns the convex hull of a whole.
func (p *Instance) hull() (c Piece) {
	c.Poly, c.Pos, c.Rot, c.label = p.Convex, p.Pos, p.Rot, p.label()
	if p.Kind == OutlineKind {
		c.Poly = &p.Outline.Hull
	}
	if p.Part == Alone {
		c.among = p.Outline
	}
	return c
}

// PartAt returns the number that users know the piece by, at a point of its
// surface with the given outward normal.
func (c *Piece) PartAt(point, normal vec) int32 {
	if c.among == nil {
		return c.part
	}
	return c.among.edgeAt(c.Rot.Undo(point.Sub(c.Pos)), c.Rot.Undo(normal))
}

// name notes in h that it is a hit on c.
func (c *Piece) name(h *geom.Hit) { h.Part, h.Member = c.PartAt(h.Point, h.Normal), c.member }

// Backed reports whether c is an edge with solid behind it.
func (c *Piece) Backed() bool { return c.edge != nil && c.edge.backed }

// Outward returns the normal of a backed edge, and zero for any other piece.
func (c *Piece) Outward() vec {
	if !c.Backed() {
		return vec{}
	}
	return c.Rot.Apply(c.N[0])
}

// facing returns the normal of a backed edge, and otherwise the one given.
func (c *Piece) facing(otherwise vec) vec {
	if c.Backed() {
		return c.Outward()
	}
	return otherwise
}
