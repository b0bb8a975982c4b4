package convex

import (
	"math"

	"github.com/carom/carom/internal/geom"
)

// nearDisc is the short way of Near for a core with faces and one that is a
// point. It is not sure where rounding could matter: at an exact touch, at
// a vertex itself, and among faces that are nearly in line.
func nearDisc(b, disc *Body, flip bool, margin float64, out *geom.Manifold) (touching, sure bool) {
	p, radius, slack := b.Poly, b.R+disc.R, slack(b.Poly, disc.Poly)
	centre := b.Rot.Undo(disc.Pos.Sub(b.Pos).Add(disc.Rot.Apply(disc.V[0])))
	face, sep := p.faceToward(centre)
	if sep > radius+margin+slack {
		return false, true
	}
	normal, end := p.N[face], p.next(face)
	before, after := centre.Sub(p.V[face]).Cross(normal), normal.Cross(centre.Sub(p.V[end]))
	if min(-before, -after) < 0 {
		side := signBit(before)
		corner, beside := [2]int{face, end}[side], [2]int{p.prev(face), end}[side]
		gap := centre.Sub(p.V[corner])
		if sep = gap.Len(); sep <= slack+geom.Tiny || gap.Cross(p.N[beside])*signs[side] > 0 {
			return false, false
		}
		normal = vec{X: gap.X / sep, Y: gap.Y / sep}
	}
	depth := radius - sep
	if math.Abs(depth+margin) <= slack {
		return false, false
	}
	out.Normal, out.Depth = flipIf(flip, b.Rot.Apply(normal)), depth
	out.Points[0], out.Points[1] = b.World(centre.AddScaled(normal, float64(depth*0.5)-disc.R)), vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
	return depth+margin > 0, true
}
