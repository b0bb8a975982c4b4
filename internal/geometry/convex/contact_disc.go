package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// nearPoint chooses the fast path of Near for a core with faces and one that is a point.
func nearPoint(b, disc *Body, margin float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	if len(b.V) == 2 && margin == 0 && disc.V[0] == (vec{}) {
		return CapsuleDisc(b.Pos, b.Rot.Apply(b.V[0]), b.Rot.Apply(b.V[1]), b.R, disc.Pos, disc.R, flip, out)
	}
	centre := b.Rot.Undo(disc.Pos.Sub(b.Pos).Add(disc.Rot.Apply(disc.V[0])))
	return nearDisc(b, centre, disc.R, slack(b.Poly, disc.Poly), margin, flip, out)
}

// nearDisc is the fast path of Near for a core with faces and a disc, whose
// centre is given in b's coordinates. The normal points to the disc, unless flip
// is set. It is not sure where rounding could matter: at an exact touch, at a
// vertex itself, and among faces that are nearly in line.
func nearDisc(b *Body, centre vec, discRadius, slack, margin float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	p, radius := b.Poly, b.R+discRadius
	face, sep := p.faceToward(centre)
	if sep > radius+margin+slack {
		return false, true
	}
	normal, end := p.N[face], p.next(face)
	before, after := centre.Sub(p.V[face]).Cross(normal), normal.Cross(centre.Sub(p.V[end]))
	if geom.Min(-before, -after) < 0 {
		side := signBit(before)
		corner, beside := [2]int{face, end}[side], [2]int{p.prev(face), end}[side]
		gap := centre.Sub(p.V[corner])
		sep = gap.Len()
		if sep <= slack+geom.Tiny || gap.Cross(p.N[beside])*signs[side] > 0 {
			return false, false
		}
		normal = vec{X: gap.X / sep, Y: gap.Y / sep}
	}
	depth := radius - sep
	if math.Abs(depth+margin) <= slack {
		return false, false
	}
	out.Normal, out.Depth = flipIf(flip, b.Rot.Apply(normal)), depth
	out.Points[0], out.Points[1] = b.World(centre.AddScaled(normal, float64(depth*0.5)-discRadius)), vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
	return depth+margin > 0, true
}

// PolyDisc is the fast path of Contact for a polygon and a circle. The rest is as for nearDisc.
func PolyDisc(b *Body, centre vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	return nearDisc(b, b.Rot.Undo(centre.Sub(b.Pos)), radius, float64((b.Reach+radius)*geom.Rounding), 0, flip, out)
}

// BoxDisc is PolyDisc for a box of half sizes half.
func BoxDisc(half, pos vec, rot geom.Rot, centre vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	if half.X < geom.Tiny || half.Y < geom.Tiny {
		return false, false
	}
	var corners [4]vec
	var box Poly
	var body Body
	setCorners(&corners, half.X, half.Y)
	box.V, box.N, box.Reach = corners[:], boxNormals[:], half.X+half.Y
	body.Poly, body.Pos, body.Rot = &box, pos, rot
	return PolyDisc(&body, centre, radius, flip, out)
}

// CapsuleDisc is PolyDisc for a capsule, whose core runs from pos+p to pos+q.
func CapsuleDisc(pos, p, q vec, own float64, centre vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	along, from, reach := q.Sub(p), centre.Sub(pos).Sub(p), own+radius
	square := along.Dot(along)
	if square < geom.Tiny*geom.Tiny {
		return false, false
	}
	// gap runs along the normal, and length is its length: out of the side or, past an end, from that end.
	gap := along.Left()
	sep, length := gap.Dot(from), math.Sqrt(square)
	gap, sep = gap.Scale(signs[signBit(sep)]), math.Abs(sep)/length
	slack := float64((math.Abs(p.X) + math.Abs(p.Y) + length + reach) * geom.Rounding)
	if run := from.Dot(along); geom.Min(run, square-run) < 0 {
		gap = from.AddScaled(along, -float64(signBit(square-run)))
		sep = gap.Len()
		length = sep
	}
	depth := reach - sep
	if depth <= slack || sep <= slack+geom.Tiny {
		return false, depth < -slack
	}
	normal := vec{X: gap.X / length, Y: gap.Y / length}
	out.Normal, out.Depth = flipIf(flip, normal), depth
	out.Points[0], out.Points[1] = centre.AddScaled(normal, float64(depth*0.5)-radius), vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
	return true, true
}
