package composite

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// The functions here pass values where pointers would seem cheaper. A pointer
// that is given to a func value, or to a recursive call, escapes to the heap.

// eachPiece visits the pairs of pieces that the query may want. Contacts, rays,
// casts, sweeps and slides all find their pieces here.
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

// eachAt visits the pieces of p that are within tol of a point.
func (p *Instance) eachAt(point vec, tol float64, visit func(Piece)) {
	offer := func(_, c Piece) {
		if convex.Within(&c.Body, point, tol) {
			visit(c)
		}
	}
	strokes, local := p.sketch(), p.local(point)
	for i := range strokes {
		if near, sure := strokes[i].within(local, tol); sure {
			visit(p.piece(int32(i)))
		} else if near {
			offer(Piece{}, p.piece(int32(i)))
		}
	}
	if strokes == nil {
		at := pointAt(point)
		eachPiece(&at, p, &boxtree.Query{Margin: 2 * tol}, offer)
	}
}

// EachPieceIn visits the pieces of p whose boxes a box in the world may meet as it moves by delta.
func EachPieceIn(p *Instance, box geom.Rect, delta vec, visit func(Piece)) {
	at := pointAt(box.Mid())
	query := boxtree.Query{Spread: box.Max.Sub(box.Min).Scale(0.5), Delta: delta}
	query.Margin = geom.Tolerance(p.Pos, p.Reach, at.Pos, box.Reach()+delta.Reach())
	if delta != (vec{}) {
		query.Limit = 1
	}
	second := func(_, c Piece) { visit(c) }
	if p.Kind != GridKind {
		eachPiece(&at, p, &query, second)
		return
	}
	p.eachTile(&at, delta, &query, func(tile Instance) {
		if tile.Kind == ConvexKind {
			visit(tile.hull()) // the grid has tested its box
		} else {
			eachPiece(&at, &tile, &query, second)
		}
	})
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
