package composite

import (
	"slices"
	"sync"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

// This file gives each kind of form its exposed surface. A polygon or a chain is its own.
// A compound keeps one, and a grid one for each chunk; both are built at first use. Any
// other set of solids has its surface built for each query, near where the query looks.

// A kept surface is that of a compound, in its own coordinates.
type kept struct {
	once   sync.Once
	pieces []Piece
	tree   boxtree.Tree
}

// KeepSurface has a finished compound keep its surface. One that holds a grid does not,
// since a grid is too large to go through whole.
func (f *Form) KeepSurface() {
	if f.chunkSize == 0 {
		f.kept = new(kept)
	}
	for i := range f.Members {
		f.Members[i].findFacets()
	}
}

// AppendSurface appends the pieces of p's exposed surface that a box may meet as it moves by delta.
func (s *Scratch) AppendSurface(list []Piece, p *Instance, box geom.Rect, delta vec) []Piece {
	first, done := len(list), true
	switch {
	case p.Kind == OutlineKind:
		return AppendPieces(list, p, box, delta)
	case p.Kind == GridKind:
		list, done = p.appendGridEdges(list, box, delta)
	case p.kept != nil:
		list = p.appendKept(list, box, delta)
	default:
		done, s.local = false, true
		if only, ok := p.onlyMember(box, delta); ok {
			return s.AppendSurface(list, &only, box, delta)
		}
	}
	if !done {
		s.local = true
		window := box.Union(box.Shift(delta))
		margin := geom.TolerancesOf(geom.Tolerance(p.Pos, p.Reach, window.Min, window.Reach())).Margin
		if p.hasPolygons() || p.holdsGrid() {
			box, delta = window, vec{} // any of their edges may decide what is covered along another
		}
		s.solids = s.solids[:0]
		s.addSolids(p, box.Grow(4*margin), delta)
		return s.build(list[:first], p, len(s.solids), window.Grow(margin))
	}
	p.place(list[first:])
	return list
}

func (p *Instance) holdsGrid() bool { return p.Kind == CompoundKind && p.chunkSize > 0 }

// addSolids adds the pieces of p near a moving box to the scratch's solids. It takes
// a grid in a compound as one polygon, since that has far fewer edges than tiles.
func (s *Scratch) addSolids(p *Instance, box geom.Rect, delta vec) {
	if !p.holdsGrid() {
		s.solids = AppendPieces(s.solids, p, box, delta)
		return
	}
	at, query := sweptBox(p, box, delta)
	boxtree.Pairs(at.view(CompoundKind), p.view(CompoundKind), &query, func(_, i int32) {
		member := p.member(i)
		if member.Kind == GridKind {
			if list, kept := member.appendGridEdges(s.solids, box, delta); kept {
				member.place(list[len(s.solids):])
				s.solids, s.polygons.grids = list, append(s.polygons.grids, member)
				return
			}
		}
		s.addSolids(&member, box, delta)
	})
}

func (p *Instance) appendGridEdges(list []Piece, box geom.Rect, delta vec) (_ []Piece, kept bool) {
	return p.Grid.appendEdges(list, localBox(p.Pos, p.Rot, box).Grow(geom.Tolerance(p.Pos, p.Reach, box.Min, box.Reach())), p.Rot.Undo(delta))
}

// place takes pieces of p's surface from its own coordinates to the world's.
func (p *Instance) place(pieces []Piece) {
	for i := range pieces {
		c := &pieces[i]
		c.Place(p.Pos, p.Rot)
		if c.Member = p.Member; p.Part != Alone {
			c.Part = p.Part
		}
	}
}

// build appends the surface of the first count of the scratch's solids, which are pieces of p.
func (s *Scratch) build(list []Piece, p *Instance, count int, window geom.Rect) []Piece {
	solids := surface.Solids{Pieces: s.solids}
	if p.hasPolygons() || len(s.polygons.grids) > 0 {
		s.polygons.index(p)
		solids.Polygons = &s.polygons
	}
	list = s.builder.Append(list, solids, count, window)
	clear(s.polygons.grids)
	s.polygons.grids = s.polygons.grids[:0]
	return list
}

// hasPolygons reports whether some part of p may be a polygon.
func (p *Instance) hasPolygons() bool {
	for i := range p.Samples {
		if p.Samples[i].Outline != nil {
			return true
		}
	}
	return false
}

// polygons tells the builder what is inside the polygons among a shape's parts.
type polygons struct {
	shape Instance
	grids []Instance // those that are taken as polygons; on a torus there can be hundreds
	boxes []geom.Rect
	tree  boxtree.Tree // over the grids
	found []int32
}

// index readies the polygons of a shape, once its grids are listed.
func (p *polygons) index(shape *Instance) {
	p.shape, p.boxes, p.tree = *shape, p.boxes[:0], p.tree[:0]
	for i := range p.grids {
		p.boxes = append(p.boxes, p.grids[i].Box())
	}
	if len(p.boxes) > 0 {
		p.tree = boxtree.Rebuild(p.tree, p.boxes)
	}
}

func (p *polygons) Encloses(point vec) (inside bool) {
	at := pointAt(point)
	skin := tolerance(&p.shape, &at).Skin
	p.found = p.tree.Overlapping(p.found[:0], geom.Around(point).Grow(skin))
	for _, i := range p.found {
		eachPiece(&at, &p.grids[i], &boxtree.Query{Margin: skin}, func(_, c Piece) {
			inside = inside || !c.IsEdge() && !c.Curved() && len(c.V) > 2 && convex.Contains(&c.Body, point)
		})
	}
	return inside || p.shape.hasPolygons() && Encloses(&p.shape, point)
}

// onlyMember returns the one member of a compound that a moving box may meet, if there is one that has a surface of its own.
func (p *Instance) onlyMember(box geom.Rect, delta vec) (only Instance, ok bool) {
	if !p.hasConcaveMember {
		return only, false
	}
	count := 0
	at, query := sweptBox(p, box, delta)
	boxtree.Pairs(at.view(CompoundKind), p.view(CompoundKind), &query, func(_, i int32) {
		only = p.member(i)
		count++
	})
	return only, count == 1 && only.Kind > ConvexKind
}

func (p *Instance) appendKept(list []Piece, box geom.Rect, delta vec) []Piece {
	k := p.kept
	k.once.Do(func() { k.fill(p.Form) })
	if len(k.pieces) > 0 {
		at, query := sweptBox(p, box, delta)
		boxtree.Pairs(at.view(CompoundKind), boxtree.View{Tree: k.tree, Pos: p.Pos, Rot: p.Rot}, &query, func(_, i int32) {
			list = append(list, k.pieces[i])
		})
	}
	return list
}

func (k *kept) fill(f *Form) {
	var s Scratch
	p := atOrigin(f)
	for i := range f.Members { // in their order, in which neighbours lie together
		m := p.member(int32(i))
		for j := range m.pieceCount() {
			s.solids = append(s.solids, m.piece(j))
		}
	}
	k.pieces = slices.Clone(s.merger.Merge(s.build(nil, &p, len(s.solids), geom.Everywhere)))
	if len(k.pieces) > 0 {
		k.tree = boxtree.New(appendBoxes(nil, k.pieces))
	}
}

func appendBoxes(boxes []geom.Rect, pieces []Piece) []geom.Rect {
	for i := range pieces {
		boxes = append(boxes, pieces[i].Box())
	}
	return boxes
}

// straighten lengthens an edge of p over its flat joints, until it ends outside a box.
// A straight face is several edges where it runs through several chunks, bodies or points of an outline.
func (s *Scratch) straighten(p *Instance, e *Piece, box geom.Rect, tol geom.Tolerances) {
	for i, sign := range [2]float64{-1, 1} {
		for grown := true; grown && e.GoesOn(i) && box.Holds(e.End(i)); {
			end, ahead := e.End(i), vec{}
			if s.local { // the next edge is right only as far as the query looks
				ahead = e.Along().Scale(sign * box.Size().Len())
			}
			s.around, grown = s.AppendSurface(s.around[:0], p, geom.Rect{Min: end, Max: end}.Grow(tol.Margin), ahead), false
			for k := range s.around {
				next := &s.around[k]
				gain := float64(sign * next.End(i).Sub(e.End(i)).Dot(e.Along()))
				if next.IsEdge() && geom.SameDirection(next.Normal, e.Normal) && next.Near(end, tol.Margin) && gain >= 0 {
					e.SetEnd(i, &next.Edge)
					grown = grown || gain > tol.Margin
				}
			}
		}
	}
}

// labelByPoint drops the part from a label if p is a grid or a compound, so that PartAt finds it from the
// point. The part that users see then does not depend on how the surface is cut into edges.
func (p *Instance) labelByPoint(label surface.Label) surface.Label {
	if p.Part == Alone && (p.Kind == GridKind || p.Kind == CompoundKind && p.Members[0].Part != Alone) {
		label.Part = surface.AnyPart
	}
	return label
}

// PartAt returns the number that users know a piece of p by, at a point of it with the given outward normal.
func PartAt(p *Instance, label surface.Label, point, normal vec) int32 {
	part, _ := partAt(p, label, point, normal)
	return part
}

// partAt also reports whether any part is at the point.
func partAt(p *Instance, label surface.Label, point, normal vec) (part int32, found bool) {
	if label.Part != surface.AnyPart {
		return label.Part, true
	}
	at := pointAt(point)
	tol := tolerance(p, &at)
	if p.Kind == GridKind {
		if part, ok := p.Grid.partAt(p.local(point), p.Rot.Undo(normal), tol.Least); ok {
			return part, true
		}
	}
	// Several parts may meet at the point. Prefer one that lies under the surface there, then one that
	// only touches the point, and last one that rises from it, such as a wall on a floor.
	best, bestFit := int32(0), 0
	eachWhole(&at, p, &boxtree.Query{Margin: tol.Least}, func(_, whole Instance) {
		if whole.Member != label.Member || whole.Opaque() {
			return
		}
		part, fit, under := whole.Part, 1, point.AddScaled(normal, -tol.Least)
		switch {
		case part == Alone:
			part = whole.Outline.edgeAt(whole.local(point), whole.Rot.Undo(normal))
		case !whole.isNear(point, 4*tol.Margin):
			return
		case whole.encloses(under) || whole.isNear(under, 4*tol.Margin):
			fit = 3
		case !Covers(&whole, point, normal, tol.Least):
			fit = 2
		}
		if fit > bestFit || fit == bestFit && part < best {
			best, bestFit = part, fit
		}
	})
	return best, bestFit > 0
}
