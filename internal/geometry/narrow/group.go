package narrow

import (
	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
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

// A Group makes one shape of several, so that a query sees the surface of their union.
// The Member of a hit or a piece counts the calls of Add. The zero Group is ready.
type Group struct {
	form  composite.Form // first, as in a built-in shape
	boxes []geom.Rect
	slots slots
	whole composite.Instance // all of it, once it is complete
}

// Reset empties the group, and keeps its memory.
func (g *Group) Reset() {
	g.form.Reset()
	g.boxes, g.slots.used, g.whole.Form = g.boxes[:0], 0, nil
}

// Len returns the number of shapes.
func (g *Group) Len() int { return len(g.form.Members) }

// Add puts a shape in the group.
func (g *Group) Add(p *Placed) {
	member, ok := p.prepare(g.slots.next())
	g.add(p, member, ok)
}

// AddSolid is Add, but panics on an opaque shape, as Cast does.
func (g *Group) AddSolid(p *Placed) {
	member, ok := p.known("Cast", g.slots.next(), nil)
	g.add(p, member, ok)
}

func (g *Group) add(p *Placed, member composite.Instance, ok bool) {
	if !ok {
		member = p.Instance(&composite.Nothing)
	}
	member.Member = int32(g.Len())
	g.form.AddMember(member)
}

// Placed returns the union of a group of one or more shapes. It is good until the group changes.
func (g *Group) Placed() Placed {
	if len(g.boxes) < g.Len() {
		for i := range g.form.Members {
			g.boxes = append(g.boxes, g.form.Members[i].Box())
		}
		g.form.Tree = boxtree.Rebuild(g.form.Tree, g.boxes)
	}
	return Placed{Shape: g, Rot: geom.Identity}
}

func (g *Group) instance() *composite.Instance {
	switch {
	case g.Len() == 1:
		return &g.form.Members[0]
	case g.whole.Form == nil:
		whole := g.Placed()
		g.whole = whole.Instance(&g.form)
	}
	return &g.whole
}

// AppendSurface appends the pieces of the group's exposed surface that a box may meet as
// it moves by delta. They are good until the group changes.
func (g *Group) AppendSurface(s *Scratch, list []surface.Piece, box geom.Rect, delta vec) []surface.Piece {
	if g.Len() == 0 {
		return list
	}
	return s.AppendSurface(list, g.instance(), box, delta)
}

// ContainsStrictly reports whether a point is inside the union, and not on its surface.
func (g *Group) ContainsStrictly(s *Scratch, point vec, tol geom.Tolerances) bool {
	return g.Len() > 0 && s.ContainsStrictly(g.instance(), point, tol)
}

// PartAt returns the number that users know a piece of the surface by, at a point with the given outward normal.
func (g *Group) PartAt(piece *surface.Piece, point, normal vec) int32 {
	return composite.PartAt(&g.form.Members[piece.Member], piece.Label, point, normal)
}

// Pieces gathers the pieces of any number of shapes, each taken alone. The zero Pieces is ready.
type Pieces struct {
	List  []surface.Piece // good until Reset
	slots slots
}

// Reset empties the list, and keeps its memory.
func (g *Pieces) Reset() { g.List, g.slots.used = g.List[:0], 0 }

// Gather appends a convex shape as one piece, wherever it lies, and of any other
// the exposed surface near a box. It panics on an opaque shape, as Cast does.
func (g *Pieces) Gather(s *Scratch, p *Placed, box geom.Rect) {
	var whole surface.Piece
	if slot := g.slots.next(); p.asBody(slot, &whole.Body) {
		g.List = append(g.List, whole)
	} else if instance, ok := p.known("Cast", slot, nil); ok && instance.Kind == composite.ConvexKind {
		g.List = composite.AppendPieces(g.List, &instance, geom.Everywhere, vec{})
	} else if ok {
		g.List = s.AppendSurface(g.List, &instance, box, vec{})
	}
}
