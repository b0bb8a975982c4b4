package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A body is the shape that slides, measured from its position.
type body struct {
	placed narrow.Placed // at the origin
	pieces narrow.Pieces
	box    geom.Rect
	size   float64 // the longer side of the box
	centre vec     // a point of the body, near its middle
	// thickness is what its pieces with no width are given on each side.
	thickness float64
	hollow    bool // it has an outline, and a solid could lie inside that without touching a piece
}

func (b *body) set(m *Mover, at *narrow.Placed) {
	b.placed = *at
	b.placed.Pos = vec{}
	b.box = narrow.Bounds(&b.placed)
	extent := b.box.Max.Sub(b.box.Min)
	b.size = extent.Reach()
	b.pieces.Reset()
	b.pieces.Gather(&b.placed, m.req.Torus.Pad(b.box, vec{}), vec{})
	b.hollow = false
	for i := range b.pieces.List {
		b.hollow = b.hollow || b.pieces.List[i].Backed()
	}
	b.centre = b.findCentre(&m.scratch)
}

// reach returns how far the body extends from its position along a unit vector.
func (b *body) reach(dir vec) float64 {
	if len(b.pieces.List) == 0 {
		return 0
	}
	most := math.Inf(-1)
	for i := range b.pieces.List {
		most = max(most, support(&b.pieces.List[i].Body, dir))
	}
	return most
}

// width returns the body's extent along a unit vector.
func (b *body) width(dir vec) float64 { return b.reach(dir) + b.reach(dir.Neg()) }

// foot returns the middle of the body's lowest part.
func (b *body) foot(up vec) vec {
	down, side := up.Neg(), up.Left()
	depth := b.reach(down)
	sole := span{math.Inf(1), math.Inf(-1)}
	for i := range b.pieces.List {
		if piece := &b.pieces.List[i].Body; support(piece, down) >= depth-float64(footing*b.size) {
			flat := flatSide(piece, down, side)
			sole = span{min(sole.from, flat.from), max(sole.to, flat.to)}
		}
	}
	if sole.from > sole.to {
		return vec{}
	}
	return down.Scale(depth).AddScaled(side, sole.middle())
}

// findCentre returns a point of the body, as near to its middle as is easy to find.
func (b *body) findCentre(scratch *narrow.Scratch) vec {
	middle, pieces := b.box.Mid(), b.pieces.List
	if len(pieces) == 0 || b.hollow && narrow.Encloses(scratch, &b.placed, middle) {
		return middle
	}
	best := average(&pieces[0].Body)
	for i := range pieces[1:] {
		if other := average(&pieces[i+1].Body); other.Sub(middle).Len() < best.Sub(middle).Len() {
			best = other
		}
	}
	return best
}

// average returns the mean of a piece's vertices.
func average(piece *convex.Body) vec {
	if piece.Smooth != nil {
		return piece.World(piece.Inner())
	}
	var sum vec
	for _, v := range piece.V {
		sum = sum.Add(v)
	}
	return piece.World(sum.Scale(1 / float64(len(piece.V))))
}

// dotPieces is the body of the scene that probes the solids with a point.
var dotPieces = [1]narrow.Piece{{Body: convex.Point(vec{})}}

// A part is a piece of the body as it collides.
type part struct {
	convex.Body
	piece *narrow.Piece
	box   geom.Rect
	sides [4]partSide   // the last that it was asked for in each quarter of the compass
	thick convex.Buffer // holds the box that stands in for a piece with no width
}

// set makes the part from a piece, and gives a piece with no width the given
// thickness on each side. The edge of an outline gets it all on the inside.
func (p *part) set(piece *narrow.Piece, thickness float64, up vec) {
	p.piece, p.Body = piece, piece.Body
	for i := range p.sides {
		p.sides[i].normal = vec{}
	}
	if piece.Smooth == nil && len(piece.V) <= 2 && piece.R < thickness {
		from, to := piece.World(piece.V[0]), piece.World(piece.V[len(piece.V)-1])
		along, length := to.Sub(from).Unit(), to.Sub(from).Len()
		if length < 2*thickness {
			along, length = up, 2*thickness
		}
		p.thick.SetBox(length, 2*thickness)
		middle := from.Add(to).Scale(0.5).AddScaled(piece.Outward(), -thickness)
		p.Body = convex.Body{Poly: &p.thick.Poly, Pos: middle, Rot: geom.Rot{Cos: along.X, Sin: along.Y}}
	}
	p.box = bounds(&p.Body)
}

func (p *part) thickened() bool { return p.Poly != p.piece.Poly }

// A partSide is the side of a part that meets a face with some normal.
type partSide struct {
	normal   vec
	reach    float64 // toward the face
	hasEnds  bool
	from, to vec // along the normal's left
}

// along returns the side that meets a normal, perhaps without its ends. The tiles of a level ask for the same few.
func (p *part) along(normal vec) *partSide {
	quarter := 0
	if normal.X > normal.Y {
		quarter = 1
	}
	if normal.X > -normal.Y {
		quarter += 2
	}
	d := &p.sides[quarter]
	if d.normal != normal {
		d.normal, d.reach, d.hasEnds = normal, support(&p.Body, normal.Neg()), false
	}
	return d
}

// endsAlong returns the ends of that side.
func (p *part) endsAlong(normal vec) (from, to vec) {
	d := p.along(normal)
	if !d.hasEnds {
		d.from, d.to = flatEnds(&p.Body, normal.Neg(), normal.Left())
		d.hasEnds = true
	}
	return d.from, d.to
}
