package surface

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom/carom/internal/geometry/boxtree"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// Solids are what a surface is built from.
type Solids struct {
	// Pieces are the convex solids, and the edges of the polygons and the chains. Where
	// they are only those of some region, the surface is right within that region.
	Pieces []Piece
	// Polygons tells what is inside the polygons, of which Pieces has only the edges. It may be nil if there are none.
	Polygons interface{ Encloses(point vec) bool }
}

// A Builder builds surfaces, and keeps its memory from one to the next. The zero Builder is ready.
type Builder struct {
	solids Solids
	tol    geom.Tolerances
	boxes  []geom.Rect // of the pieces
	tree   boxtree.Tree
	near   []int32
	hidden []span // of the edge at hand
	cuts   []float64
	arms   []arm
}

// A span is a stretch of an edge, in distances from its start.
type span struct{ from, to float64 }

// fewPieces is how many pieces are quicker to go through than to index.
const fewPieces = 24

// Append appends the exposed surface of the first count pieces of some solids. The other pieces add no
// edges, but may cover those. Only edges that reach into the window are appended, and their
// joints outside it are left flat. Where two faces coincide, the first by label stays.
func (b *Builder) Append(out []Piece, solids Solids, count int, window geom.Rect) []Piece {
	b.index(solids)
	for i := range solids.Pieces[:count] {
		switch c := &solids.Pieces[i]; {
		case !b.boxes[i].Overlaps(window):
		case c.Curved():
			out = append(out, *c)
		case c.IsEdge():
			out = b.appendExposed(out, i, &Edge{From: c.From, To: c.To, Normal: c.Normal, Line: c.Line}, window)
		default:
			for k := range c.N {
				if e := sideOf(&c.Body, k); geom.Between(e.From, e.To).Overlaps(window) {
					out = b.appendExposed(out, i, &e, window)
				}
			}
		}
	}
	b.solids = Solids{}
	return out
}

func (b *Builder) index(solids Solids) {
	b.solids, b.boxes, b.tree = solids, b.boxes[:0], b.tree[:0]
	magnitude := 0.0
	for i := range solids.Pieces {
		c := &solids.Pieces[i]
		b.boxes, magnitude = append(b.boxes, c.Box()), geom.Max(magnitude, c.Magnitude())
	}
	b.tol = geom.TolerancesOf(geom.Tolerance(vec{}, magnitude, vec{}, 0))
	if len(b.boxes) > fewPieces {
		b.tree = boxtree.Rebuild(b.tree, b.boxes)
	}
}

// piecesNear lists the pieces whose boxes come within rounding of a box. The list is good until the next call.
func (b *Builder) piecesNear(box geom.Rect) []int32 {
	box, b.near = box.Grow(2*b.tol.Margin), b.near[:0]
	if len(b.tree) > 0 {
		b.near = b.tree.Overlapping(b.near, box)
	} else {
		b.near = boxtree.Filter(b.near, b.boxes, box)
	}
	return b.near
}

// sideOf returns a side of a convex polygon or a segment.
func sideOf(body *convex.Body, k int) Edge {
	next := k + 1
	if next == len(body.V) {
		next = 0
	}
	return Edge{From: body.World(body.V[k]), To: body.World(body.V[next]), Normal: vec{}.Add(body.Rot.Apply(body.N[k])), Line: len(body.V) == 2}
}

// appendExposed appends the stretches of a side of one piece that no other covers.
func (b *Builder) appendExposed(out []Piece, own int, e *Edge, window geom.Rect) []Piece {
	along := e.Along()
	length := e.To.Sub(e.From).Dot(along)
	if !b.findHidden(own, e, length, window) {
		return out
	}
	from := 0.0
	for i := 0; i <= len(b.hidden); i++ {
		next := span{length, length}
		if i < len(b.hidden) {
			next = b.hidden[i]
		}
		if next.from-from > b.tol.Skin {
			out = append(out, Piece{Edge: *e, Label: b.solids.Pieces[own].Label})
			exposed := &out[len(out)-1].Edge
			if from > 0 {
				exposed.From = e.From.AddScaled(along, from)
			}
			if next.from < length {
				exposed.To = e.From.AddScaled(along, next.from)
			}
			b.join(exposed, window)
		}
		from = max(from, next.to)
	}
	return out
}

// findHidden lists, in order, the stretches of an edge that other pieces cover. It
// reports false if it already knows that they cover all of it.
func (b *Builder) findHidden(own int, e *Edge, length float64, window geom.Rect) bool {
	pieces := b.solids.Pieces
	b.hidden, b.cuts = b.hidden[:0], b.cuts[:0]
	for _, i := range b.piecesNear(geom.Between(e.From, e.To)) {
		other := &pieces[i]
		if int(i) == own || other.Curved() {
			continue
		}
		var hidden span
		if other.IsFace() {
			b.cutByFace(e, length, int(i), own)
		} else if !other.IsEdge() && len(other.V) > 2 {
			hidden = b.insideOf(e, length, int(i), own)
		}
		if hidden.from <= 0 && hidden.to >= length {
			return false
		}
		if b.hide(hidden); hidden.to-hidden.from <= b.tol.Skin {
			b.splitAtPinch(e, length, other)
		}
	}
	if b.solids.Polygons != nil {
		// Between two cuts, the edge is either all inside a polygon or all outside. The cuts are known only within the window.
		known := clip(e, length, window)
		b.cuts = append(b.cuts, 0, length)
		slices.Sort(b.cuts)
		for i, to := range b.cuts[1:] {
			from := b.cuts[i]
			low, high := max(from, known.from), min(to, known.to)
			outside := e.From.AddScaled(e.Along(), low+float64((high-low)*offCentre)).AddScaled(e.Normal, b.tol.Skin)
			if high > low && b.solids.Polygons.Encloses(outside) {
				b.hide(span{from, to})
			}
		}
	}
	if len(b.hidden) > 1 {
		slices.SortFunc(b.hidden, func(x, y span) int { return cmp.Compare(x.from, y.from) })
	}
	return true
}

// clip returns the stretch of an edge that lies in a box.
func clip(e *Edge, length float64, box geom.Rect) span {
	inside, along := span{0, length}, e.Along()
	for _, axis := range [2][4]float64{{e.From.X, along.X, box.Min.X, box.Max.X}, {e.From.Y, along.Y, box.Min.Y, box.Max.Y}} {
		if start, speed := axis[0], axis[1]; speed != 0 {
			first, second := (axis[2]-start)/speed, (axis[3]-start)/speed
			inside = span{max(inside.from, min(first, second)), min(inside.to, max(first, second))}
		}
	}
	return inside
}

func (b *Builder) hide(s span) {
	if s.to-s.from > b.tol.Skin {
		b.hidden = append(b.hidden, s)
	}
}

// splitAtPinch splits an edge where a corner of another piece touches its open side, so that it has a joint there.
func (b *Builder) splitAtPinch(e *Edge, length float64, other *Piece) {
	corner := other.Farthest(e.Normal.Neg())
	place := corner.Sub(e.From).Dot(e.Along())
	if math.Abs(e.Height(corner)) <= b.tol.Skin && place > b.tol.Margin && place < length-b.tol.Margin && e.Height(other.Farthest(e.Normal)) > b.tol.Skin {
		b.hidden = append(b.hidden, span{place, place})
	}
}

// precedes decides which of two pieces keeps a face that both have.
func (b *Builder) precedes(i, k int) bool {
	c, d := &b.solids.Pieces[i], &b.solids.Pieces[k]
	return cmp.Or(c.Compare(d.Label), convex.Compare(c.Pos, d.Pos), convex.Compare(c.From, d.From), cmp.Compare(i, k)) < 0
}

// insideOf returns the stretch of an edge that a convex polygon lies in front of.
func (b *Builder) insideOf(e *Edge, length float64, other, own int) span {
	polygon := &b.solids.Pieces[other]
	from, to, normal := polygon.Rot.Undo(e.From.Sub(polygon.Pos)), polygon.Rot.Undo(e.To.Sub(polygon.Pos)), polygon.Rot.Undo(e.Normal)
	inside, skin := span{0, length}, b.tol.Skin
	for k, side := range polygon.N {
		start, end := from.Sub(polygon.V[k]).Dot(side), to.Sub(polygon.V[k]).Dot(side)
		switch {
		case math.Abs(start) <= skin && math.Abs(end) <= skin: // the edge lies on this side
			if normal.Dot(side) > 0 && !b.precedes(other, own) {
				return span{}
			}
		case max(math.Abs(start), math.Abs(end)) <= b.tol.Least && geom.SameDirection(normal, side):
			face := sideOf(&polygon.Body, k)
			under := b.under(e, length, &face, other, own)
			inside = span{max(inside.from, under.from), min(inside.to, under.to)}
		case start >= -skin && end >= -skin:
			return span{}
		case start > skin:
			inside.from = max(inside.from, start/side.Cross(normal))
		case end > skin:
			inside.to = min(inside.to, start/side.Cross(normal))
		}
	}
	return inside
}

// cutByFace notes where an edge may pass into or out of the polygon that a face belongs to.
func (b *Builder) cutByFace(e *Edge, length float64, other, own int) {
	face, along, skin := &b.solids.Pieces[other], e.Along(), b.tol.Skin
	place := func(p vec) float64 { return min(max(0, p.Sub(e.From).Dot(along)), length) }
	start, end := e.Height(face.From), e.Height(face.To)
	if math.Abs(start) <= skin {
		b.cuts = append(b.cuts, place(face.From))
	}
	if math.Abs(end) <= skin {
		b.cuts = append(b.cuts, place(face.To))
	}
	if min(start, end) < -skin && max(start, end) > skin {
		b.cuts = append(b.cuts, place(face.From.AddScaled(face.Along(), start/face.Normal.Dot(along))))
	}
	if apart := max(math.Abs(start), math.Abs(end)); apart <= skin && face.Normal.Dot(e.Normal) > 0 || apart <= b.tol.Least && geom.SameDirection(face.Normal, e.Normal) {
		b.hide(b.under(e, length, &face.Edge, other, own))
	}
}

// under returns the stretch of an edge that is hidden by a face which all but lies on it. It goes
// only by the stretch that the two share, so that the face comes to the same view of the edge.
func (b *Builder) under(e *Edge, length float64, face *Edge, other, own int) span {
	along, skin := e.Along(), b.tol.Skin
	shared := span{max(0, face.From.Sub(e.From).Dot(along)), min(length, face.To.Sub(e.From).Dot(along))}
	first, last := face.Height(e.From.AddScaled(along, shared.from)), face.Height(e.From.AddScaled(along, shared.to))
	crossing := shared.from + float64(first/(first-last)*(shared.to-shared.from))
	switch {
	case shared.from >= shared.to, min(first, last) >= -skin && (max(first, last) > skin || !b.precedes(other, own)):
		return span{}
	case first > skin:
		shared.from = crossing
	case last > skin:
		shared.to = crossing
	}
	return shared
}

// join works out the joints of an exposed edge from the sides that pass through its ends.
// An end outside the window is left flat.
func (b *Builder) join(e *Edge, window geom.Rect) {
	for i := range e.Joints {
		end := e.End(i)
		if !window.Holds(end) {
			e.goOn(i)
			continue
		}
		b.arms = b.arms[:0]
		for _, near := range b.piecesNear(geom.Rect{Min: end, Max: end}) {
			b.addArms(&b.solids.Pieces[near], end)
		}
		e.setJoint(i, b.arms)
	}
}

// addArms lists the sides of a piece that leave a point.
func (b *Builder) addArms(c *Piece, at vec) {
	margin := b.tol.Margin
	add := func(e *Edge) {
		if !e.Near(at, margin) {
			return
		}
		along := e.Along()
		if e.To.Sub(at).Dot(along) > margin {
			b.arms = append(b.arms, arm{dir: along, normal: e.Normal, line: e.Line})
		}
		if at.Sub(e.From).Dot(along) > margin {
			b.arms = append(b.arms, arm{dir: along.Neg(), normal: e.Normal, line: e.Line})
		}
	}
	if c.IsEdge() {
		add(&c.Edge)
	} else if !c.Curved() {
		local := c.Rot.Undo(at.Sub(c.Pos))
		for k, n := range c.N {
			if math.Abs(local.Sub(c.V[k]).Dot(n)) <= margin {
				side := sideOf(&c.Body, k)
				add(&side)
			}
		}
	}
}
