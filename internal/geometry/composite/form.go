// Package composite answers queries on shapes that are made of many convex pieces.
//
// A shape has two levels. A compound is a list of wholes, and any other shape is
// one whole. A whole is one convex piece, or an outline whose pieces are its
// edges. A solid outline is never cut into convex areas, so it has no inner
// edges that could give a normal; a winding number tells what is inside it.
package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

type vec = geom.Vec

// A Form is a shape prepared for queries. One with no Convex, Outline or Members
// is opaque: only a [Custom] handler can tell what touches it.
type Form struct {
	Convex  *convex.Poly // set if the shape is one convex piece
	Outline *Outline
	Members []Placed     // of a compound; none is a compound itself
	Kinds   []Placed     // one member of each type
	Tree    boxtree.Tree // over the members or the edges, else one box
	Reach   float64      // about the size of the largest coordinate
	Foreign bool         // it is, or has a member, of a type that is not built in
}

// Opaque reports whether f's geometry is unknown.
func (f *Form) Opaque() bool { return f.Convex == nil && f.Outline == nil && f.Members == nil }

// Placed is a Form at a pose.
type Placed struct {
	*Form
	Shape any // what the Form was made from
	Pos   vec
	Rot   geom.Rot
	Angle float64
	Part  int32 // which part of a compound it is, or [Alone]
}

// Alone is the Part of a shape that is not in a compound.
const Alone = -1

// Carry returns a member, whose pose is relative to p, at its pose in the world.
func (p *Placed) Carry(member *Placed) Placed {
	pos := p.Pos.Add(p.Rot.Apply(member.Pos))
	return Placed{member.Form, member.Shape, pos, p.Rot.Mul(member.Rot), p.Angle + member.Angle, member.Part}
}

var pointForm = Form{Convex: convex.Point(vec{}).Poly, Tree: make(boxtree.Tree, 1)}

func pointAt(p vec) Placed { return Placed{Form: &pointForm, Pos: p, Rot: geom.Identity, Part: Alone} }

func (p *Placed) local(world vec) vec { return p.Rot.Undo(world.Sub(p.Pos)) }

// tolerance returns the distance between a and b that may be due to rounding.
func tolerance(a, b *Placed) float64 {
	return geom.Tolerance(a.Pos, a.Reach, b.Pos, b.Reach)
}

// A piece is a convex part of a whole.
type piece struct {
	convex.Body
	edge  *edge    // set if it is an edge of an outline
	among *Outline // set if it is all of a convex outline, whose edges are its parts
	part  int32
}

func (p *Placed) piece(i int32) (c piece) {
	if p.Convex != nil {
		return p.hull()
	}
	c.edge = &p.Outline.edges[i]
	c.Poly, c.Pos, c.Rot, c.part = &c.edge.Poly, p.Pos, p.Rot, p.Part
	if p.Part == Alone {
		c.part = c.edge.index
	}
	return c
}

// hull returns the convex hull of a whole.
func (p *Placed) hull() (c piece) {
	c.Poly, c.Pos, c.Rot, c.part = p.Convex, p.Pos, p.Rot, p.Part
	if p.Convex == nil {
		c.Poly = &p.Outline.Hull
	}
	if p.Part == Alone {
		c.among, c.part = p.Outline, 0
	}
	return c
}

// partAt returns the number that users know the piece by, at a point of its
// surface with the given outward normal.
func (c *piece) partAt(point, normal vec) int32 {
	if c.among == nil {
		return c.part
	}
	return c.among.edgeAt(c.Rot.Undo(point.Sub(c.Pos)), c.Rot.Undo(normal))
}

// backed reports whether c is an edge with solid behind it.
func (c *piece) backed() bool { return c.edge != nil && c.edge.backed }

// outward returns the normal of a backed edge, and zero for any other piece.
func (c *piece) outward() vec {
	if !c.backed() {
		return vec{}
	}
	return c.Rot.Apply(c.N[0])
}

// facing returns the normal of a backed edge, and otherwise the one given.
func (c *piece) facing(otherwise vec) vec {
	if c.backed() {
		return c.outward()
	}
	return otherwise
}

// view returns p's tree, or unless split is set, the one box around it.
func (p *Placed) view(split bool) boxtree.View {
	v := boxtree.View{Tree: p.Tree, Pos: p.Pos, Rot: p.Rot}
	if !split {
		v.Tree = v.Tree[:1]
	}
	return v
}

func (p *Placed) whole(i int32) Placed {
	if p.Members == nil {
		return *p
	}
	return p.Carry(&p.Members[i])
}

// The visitors below take values: a pointer given to a func value would escape
// to the heap.

// eachWhole visits the pairs of wholes that the probe may want.
func eachWhole(a, b *Placed, probe *boxtree.Probe, visit func(a, b Placed)) {
	if a.Members == nil && b.Members == nil {
		visit(*a, *b)
		return
	}
	boxtree.Pairs(a.view(a.Members != nil), b.view(b.Members != nil), probe, func(i, j int32) {
		visit(a.whole(i), b.whole(j))
	})
}

// eachPiece visits the pairs of pieces that the probe may want.
func eachPiece(a, b *Placed, probe *boxtree.Probe, visit func(a, b piece)) {
	if a.Members != nil || b.Members != nil {
		eachWhole(a, b, probe, func(a, b Placed) { eachPieceOfWholes(&a, &b, probe, visit) })
		return
	}
	eachPieceOfWholes(a, b, probe, visit)
}

func eachPieceOfWholes(a, b *Placed, probe *boxtree.Probe, visit func(a, b piece)) {
	if a.Opaque() || b.Opaque() {
		return
	}
	boxtree.Pairs(a.view(a.Convex == nil), b.view(b.Convex == nil), probe, func(i, j int32) {
		visit(a.piece(i), b.piece(j))
	})
}

// eachAt visits the pieces of p that are within tol of a point.
func (p *Placed) eachAt(point vec, tol float64, visit func(piece)) {
	at := pointAt(point)
	eachPiece(&at, p, &boxtree.Probe{Margin: 2 * tol}, func(at, c piece) {
		if convex.Within(&c.Body, at.Pos, tol) {
			visit(c)
		}
	})
}
