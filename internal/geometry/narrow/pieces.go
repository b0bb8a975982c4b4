package narrow

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// slots lends room for the forms of many shapes at once. Each slot has its own
// allocation, because what is built in one points into it.
type slots struct {
	all  []*Slot
	used int
}

func (s *slots) next() *Slot {
	if s.used == len(s.all) {
		s.all = append(s.all, new(Slot))
	}
	s.used++
	return s.all[s.used-1]
}

// A Piece is a convex part of a shape, at its pose in the world.
type Piece = composite.Piece

// Pieces gathers the convex pieces of any number of shapes. The zero Pieces is ready.
type Pieces struct {
	List  []Piece // good until Reset
	slots slots
}

// Reset empties the list, and keeps its memory.
func (g *Pieces) Reset() { g.List, g.slots.used = g.List[:0], 0 }

// Gather appends the pieces of p that a box may meet as it moves by delta. A built-in
// convex shape is appended wherever it lies. Gather panics on an opaque shape, as Cast does.
func (g *Pieces) Gather(p *Placed, box geom.Rect, delta vec) {
	slot, add := g.slots.next(), func(c Piece) { g.List = append(g.List, c) }
	var whole Piece
	if p.asBody(slot, &whole.Body) {
		add(whole)
	} else if form := unpack(p.Shape).form(); form != nil && !form.Custom {
		instance := p.Instance(form)
		composite.EachPieceIn(&instance, box, delta, add)
	} else if instance, ok := p.known("Cast", slot, nil); ok {
		composite.EachPieceIn(&instance, box, delta, add)
	}
}

// Encloses reports whether a point is inside a solid outline of p, which no piece
// covers. A point on an edge may go either way.
func Encloses(s *Scratch, p *Placed, point vec) bool {
	if !mayHaveOutline(p.Shape) {
		return false
	}
	instance, ok := p.prepare(&s.A)
	return ok && composite.Encloses(&instance, point)
}

// mayHaveOutline is false for a built-in shape that is all convex pieces, as tiles mostly are.
func mayHaveOutline(shape any) bool {
	form := unpack(shape).form()
	if form == nil || form.Custom {
		return !Plain(shape)
	}
	for i := range form.Samples {
		if form.Samples[i].Outline != nil {
			return true
		}
	}
	return form.Outline != nil
}

// TouchesPiece reports whether Contact finds that a touches b by one of the pieces that were
// gathered from b. That spares the search of a compound or a grid. If it is sure of all the
// pieces near a, and a touches none, then neither does it touch b.
func TouchesPiece(s *Scratch, a, b *Placed, piece *Piece) (touching, sure bool) {
	form := unpack(b.Shape).form()
	var body convex.Body
	if form == nil || !form.HasParts() || form.Custom || len(piece.V) < 3 || !a.asBody(&s.A, &body) {
		return false, false
	}
	if convex.Touches(&body, &piece.Body) {
		return true, true
	}
	return false, !Thin(a.Shape) && !mayHaveOutline(b.Shape) // it may be in a seam, or inside an outline
}

// A Group makes one shape of several, so that a query sees their union as it would
// a compound's. A hit's Member counts the calls of Add. The zero Group is ready.
type Group struct {
	form  composite.Form // first, as in a built-in shape
	boxes []geom.Rect
	slots slots
}

// Reset empties the group, and keeps its memory.
func (g *Group) Reset() {
	g.form = composite.Form{Members: g.form.Members[:0], Samples: g.form.Samples[:0], Tree: g.form.Tree[:0]}
	g.boxes, g.slots.used = g.boxes[:0], 0
}

// Add puts a shape in the group.
func (g *Group) Add(p *Placed) {
	slot := g.slots.next()
	member, ok := p.prepare(slot)
	box := geom.Around(p.Pos)
	if ok {
		box = Bounds(p)
	} else {
		member = p.Instance(&composite.Nothing)
	}
	member.Member = int32(len(g.boxes))
	g.form.AddMember(member)
	g.boxes = append(g.boxes, box)
}

// Placed returns the union of a group of one or more shapes. It is good until the group changes.
func (g *Group) Placed() Placed {
	g.form.Tree = boxtree.Rebuild(g.form.Tree, g.boxes)
	return Placed{Shape: g, Rot: geom.Identity}
}
