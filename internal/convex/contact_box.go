package convex

import (
	"math"

	"github.com/carom/carom/internal/geom"
)

// A rod is a capsule in the coordinates of a box, mirrored and turned so that
// one case serves for every side.
type rod struct {
	half   vec // of the box
	p, q   vec // the ends of the core
	radius float64
	slack  float64
	// Where the local axes point in the world, and the box's position.
	x, y, origin vec
}

// BoxCapsule is the short way of Contact for a character among tiles. The box
// has half sizes half, and the capsule is given in its coordinates. The normal
// points to the capsule, unless flip is set. It is not sure where rounding
// could matter, or where the answer takes a walk along the edges.
func BoxCapsule(half, pos vec, rot geom.Rot, p, q vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	r := rod{half: half, p: p, q: q, radius: radius, x: vec{X: rot.Cos, Y: rot.Sin}, y: vec{X: -rot.Sin, Y: rot.Cos}, origin: pos}
	// Put the middle of the core in the first quadrant, where only two faces can be nearest.
	sx, sy := signs[signBit(p.X+q.X)], signs[signBit(p.Y+q.Y)]
	r.p, r.q = vec{X: float64(p.X * sx), Y: float64(p.Y * sy)}, vec{X: float64(q.X * sx), Y: float64(q.Y * sy)}
	r.x, r.y = r.x.Scale(sx), r.y.Scale(sy)
	along := r.q.Sub(r.p)
	length := along.Len()
	r.slack = float64((half.X + half.Y + length + radius) * geom.Rounding)
	if min(half.X, half.Y, length) <= r.slack+geom.Tiny {
		return false, false
	}
	sepX, sepY := min(r.p.X, r.q.X)-half.X, min(r.p.Y, r.q.Y)-half.Y
	sepSide := (math.Abs(r.p.Cross(along)) - float64(half.X*math.Abs(along.Y)) - float64(half.Y*math.Abs(along.X))) / length
	sep := -min(-sepX, -sepY)
	if sep > radius+r.slack || sepSide > radius+r.slack {
		return false, true
	}
	if sepSide > sep+r.slack {
		return false, false
	}
	if sepY > sepX {
		r.half, r.p, r.q, r.x, r.y = transpose(r.half), transpose(r.p), transpose(r.q), r.y, r.x
	}
	return r.onFace(flip, out)
}

func transpose(v vec) vec { return vec{X: v.Y, Y: v.X} }

// onFace finishes a contact whose best separating axis is the box's face at +x.
func (r *rod) onFace(flip bool, out *geom.Manifold) (touching, sure bool) {
	deep, far := r.p, r.q
	if far.X < deep.X {
		deep, far = far, deep
	}
	first, second := r.clip(deep, far), r.clip(far, deep)
	normal, sep := vec{X: 1}, first.X-r.half.X
	beside := float64(deep.Y*far.Y) > 0 && min(math.Abs(deep.Y), math.Abs(far.Y)) > r.half.Y
	if beside || first.X > deep.X {
		if far.X == deep.X && math.Abs(far.Y) < math.Abs(deep.Y) {
			deep, far = far, deep
		}
		// The nearest end lies past the face, so it meets the corner.
		gap := deep.Sub(vec{X: r.half.X, Y: math.Copysign(r.half.Y, deep.Y)})
		if gap.X <= r.slack || gap.Dot(far.Sub(deep)) < 0 {
			return false, false
		}
		sep = gap.Len()
		first, second, normal = deep, deep, vec{X: gap.X / sep, Y: gap.Y / sep}
	}
	depth := r.radius - sep
	if depth <= r.slack {
		return false, depth < -r.slack
	}
	out.Normal, out.Depth = flipIf(flip, r.direction(normal)), depth
	out.Points[0], out.Points[1] = r.midway(first, normal, sep), vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
	if sep = second.X - r.half.X; sep <= r.radius+r.slack && math.Abs(second.Y-first.Y) > r.slack {
		out.Points[1], out.Count = r.midway(second, normal, sep), 2
	}
	return true, true
}

// clip moves one end of the core toward the other, until it is over the face.
func (r *rod) clip(end, other vec) vec {
	if math.Abs(end.Y) <= r.half.Y || end.Y == other.Y {
		return end
	}
	y := math.Copysign(r.half.Y, end.Y)
	return vec{X: end.X + float64((other.X-end.X)*((y-end.Y)/(other.Y-end.Y))), Y: y}
}

func (r *rod) direction(v vec) vec { return r.x.Scale(v.X).AddScaled(r.y, v.Y) }

func (r *rod) midway(onCore, normal vec, sep float64) vec {
	return r.origin.Add(r.direction(onCore.AddScaled(normal, (r.radius+sep)*-0.5)))
}
