package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
)

// support returns how far a piece extends from the origin along a unit vector.
func support(piece *convex.Body, dir vec) float64 {
	local := piece.Rot.Undo(dir)
	return piece.Pos.Dot(dir) + (farthest(piece.Poly, local).Dot(local) + piece.R)
}

func bounds(piece *convex.Body) geom.Rect {
	if piece.Smooth == nil {
		return piece.Bounds(piece.Pos, piece.Rot)
	}
	return geom.Rect{
		Min: vec{X: -support(piece, vec{X: -1}), Y: -support(piece, vec{Y: -1})},
		Max: vec{X: support(piece, vec{X: 1}), Y: support(piece, vec{Y: 1})},
	}
}

// A span is a stretch of a line. One that ends before it begins is a gap.
type span struct{ from, to float64 }

func (s span) length() float64 { return s.to - s.from }
func (s span) middle() float64 { return float64((s.from + s.to) * 0.5) }

// flatSide returns the stretch, measured along a tangent, of the side of a piece
// that faces along normal. A corner or a curve has no length.
func flatSide(piece *convex.Body, normal, tangent vec) span {
	from, to := flatEnds(piece, normal, tangent)
	return span{from.Dot(tangent), to.Dot(tangent)}
}

// flatEnds returns the two ends of that side, on the piece's core.
func flatEnds(piece *convex.Body, normal, tangent vec) (from, to vec) {
	normal, tangent = piece.Rot.Undo(normal), piece.Rot.Undo(tangent)
	from, to = farthest(piece.Poly, normal.AddScaled(tangent, -flatAngle)), farthest(piece.Poly, normal.AddScaled(tangent, flatAngle))
	return piece.World(from), piece.World(to)
}

// farthest is Core, with a quicker way for the few vertices that tiles and heroes have.
func farthest(poly *convex.Poly, dir vec) vec {
	if poly.IsBox() {
		return vec{X: math.Copysign(poly.V[1].X, dir.X), Y: math.Copysign(poly.V[1].Y, dir.Y)}
	}
	if len(poly.V) == 0 || len(poly.V) > 8 {
		return poly.Core(dir)
	}
	best := poly.V[0]
	most := best.Dot(dir)
	for _, v := range poly.V[1:] {
		if reach := v.Dot(dir); reach > most {
			best, most = v, reach
		}
	}
	return best
}
