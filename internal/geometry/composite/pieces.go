package composite

import (
	"cmp"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// The functions here pass values where pointers would seem cheaper. A pointer
// that is given to a func value, or to a recursive call, escapes to the heap.

// A Piece is a convex whole or an edge, at its pose in the world.
type Piece = surface.Piece

// eachPiece visits the pairs of pieces, covered or not, that the query may want.
func eachPiece(a, b *Instance, query *boxtree.Query, visit func(a, b Piece)) {
	if a.HasParts() || b.HasParts() {
		eachWhole(a, b, query, func(a, b Instance) { eachPieceOfWholes(&a, &b, query, visit) })
		return
	}
	eachPieceOfWholes(a, b, query, visit)
}

func eachPieceOfWholes(a, b *Instance, query *boxtree.Query, visit func(a, b Piece)) {
	if a.Opaque() || b.Opaque() {
		return
	}
	boxtree.Pairs(a.view(OutlineKind), b.view(OutlineKind), query, func(i, j int32) {
		visit(a.piece(i), b.piece(j))
	})
}

// eachWhole visits the pairs of wholes that the query may want.
func eachWhole(a, b *Instance, query *boxtree.Query, visit func(a, b Instance)) {
	openParts(*a, *b, query, visit)
}

// openParts takes a and b apart, a level at a time, until both are wholes.
func openParts(a, b Instance, query *boxtree.Query, visit func(a, b Instance)) {
	switch {
	case a.Kind == CompoundKind || b.Kind == CompoundKind:
		boxtree.Pairs(a.view(CompoundKind), b.view(CompoundKind), query, func(i, j int32) {
			openParts(a.member(i), b.member(j), query, visit)
		})
	case b.Kind == GridKind:
		b.eachTile(&a, query.Delta, query, func(tile Instance) { openParts(a, tile, query, visit) })
	case a.Kind == GridKind:
		a.eachTile(&b, query.Delta.Neg(), query, func(tile Instance) { openParts(tile, b, query, visit) })
	default:
		visit(a, b)
	}
}

// view returns p's tree if p is of the kind to split, and else the one box around it.
func (p *Instance) view(split Kind) boxtree.View {
	v := boxtree.View{Tree: p.Tree, Pos: p.Pos, Rot: p.Rot}
	if p.Kind != split {
		v.Tree = v.Tree[:1]
	}
	return v
}

// member returns member i of a compound, and any other shape as it is.
func (p *Instance) member(i int32) Instance {
	if p.Kind != CompoundKind {
		return *p
	}
	return p.Carry(&p.Members[i])
}

// sweptBox returns a point and a query that together stand for a box in the world, as it moves by delta past p.
func sweptBox(p *Instance, box geom.Rect, delta vec) (Instance, boxtree.Query) {
	at := pointAt(box.Mid())
	query := boxtree.Query{Spread: box.Size().Scale(0.5), Delta: delta}
	query.Margin = geom.Tolerance(p.Pos, p.Reach, at.Pos, box.Reach()+delta.Reach())
	if delta != (vec{}) {
		query.Limit = 1
	}
	return at, query
}

// AppendPieces appends the pieces of p, covered or not, whose boxes a box in the world may meet as it moves by delta.
func AppendPieces(list []Piece, p *Instance, box geom.Rect, delta vec) []Piece {
	at, query := sweptBox(p, box, delta)
	eachWhole(&at, p, &query, func(_, whole Instance) {
		switch whole.Kind {
		case ConvexKind:
			list = append(list, whole.piece(0))
		case OutlineKind:
			boxtree.Pairs(at.view(OutlineKind), whole.view(OutlineKind), &query, func(_, i int32) { list = append(list, whole.piece(i)) })
		}
	})
	return list
}

// pieceCount returns how many pieces a whole has.
func (p *Instance) pieceCount() int32 {
	switch p.Kind {
	case ConvexKind:
		return 1
	case OutlineKind:
		return int32(len(p.Outline.edges))
	}
	return 0
}

// piece returns edge i of an outline, or all of a convex whole.
func (p *Instance) piece(i int32) (c Piece) {
	if p.Kind == ConvexKind {
		return p.hull()
	}
	c.Edge, c.Label = p.Outline.joined()[i], p.label()
	if c.Edge.Place(p.Pos, p.Rot); p.Part == Alone {
		c.Part = p.Outline.parts[i]
	}
	return c
}

// hull returns the convex hull of a whole.
func (p *Instance) hull() (c Piece) {
	c.Poly, c.Pos, c.Rot, c.Label = cmp.Or(p.facets, p.Convex), p.Pos, p.Rot, p.label()
	if p.Kind == OutlineKind {
		c.Poly = &p.Outline.Hull
	}
	if p.Part == Alone && p.Outline != nil {
		c.Part = surface.AnyPart // its edges are its parts
	}
	return c
}

func (p *Instance) label() surface.Label {
	return surface.Label{Member: p.Member, Part: max(0, p.Part)}
}

// Cover returns the box around p, given the box around each of its wholes.
func Cover(p Instance, box func(whole Instance) geom.Rect) geom.Rect {
	switch p.Kind {
	case CompoundKind:
		return p.view(CompoundKind).Cover(func(i int32) geom.Rect { return Cover(p.member(i), box) })
	case GridKind:
		return p.coverTiles(func(tile Instance) geom.Rect { return Cover(tile, box) })
	}
	return box(p)
}
