package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// A rod is a capsule in the coordinates of a box, mirrored and turned so that
// one case serves for every side.
type rod struct {
	half      vec // of the box
	deep, far vec // the ends of the core, by x
	radius    float64
	slack     float64
	// Where the local axes point in the world, and the box's position.
	x, y, origin vec
}

// BoxCapsule is the fast path of Contact for a character among tiles. The box
// has half sizes half, and the capsule is given in its coordinates. The normal
// points to the capsule, unless flip is set. It is not sure where rounding
// could matter, or where the answer takes a walk along the edges.
func BoxCapsule(half, pos vec, rot geom.Rot, p, q vec, radius float64, flip bool, out *geom.Manifold) (touching, sure bool) {
	// Put the middle of the core in the first quadrant, where only two faces can be nearest.
	sx, sy := signs[signBit(p.X+q.X)], signs[signBit(p.Y+q.Y)]
	p, q = mirror(p, sx, sy), mirror(q, sx, sy)
	along := q.Sub(p)
	length := along.Len()
	slack := float64((half.X + half.Y + length + radius) * geom.Rounding)
	if least := slack + geom.Tiny; half.X <= least || half.Y <= least || length <= least {
		return false, false
	}

	// Which face and which end are nearest cannot be predicted, so indexes choose them.
	ends := [2][2]float64{{p.X, p.Y}, {q.X, q.Y}}
	seps := [2]float64{ends[signBit(along.X)][0] - half.X, ends[signBit(along.Y)][1] - half.Y}
	i := signBit(seps[0] - seps[1] + 0)
	j, sep := 1-i, seps[i]
	side := math.Abs(p.Cross(along)) - float64(half.X*math.Abs(along.Y)) - float64(half.Y*math.Abs(along.X)) // its separation, times length
	if sep > radius+slack || side > (radius+slack)*length {
		return false, true
	}
	if side > (sep+slack)*length {
		return false, false
	}
	sizes, axes := [2]float64{half.X, half.Y}, [2]vec{vec{X: rot.Cos, Y: rot.Sin}.Scale(sx), vec{X: -rot.Sin, Y: rot.Cos}.Scale(sy)}
	deep := signBit(ends[1][i] - ends[0][i] + 0)
	var r rod
	r.half, r.deep, r.far = vec{X: sizes[i], Y: sizes[j]}, vec{X: ends[deep][i], Y: ends[deep][j]}, vec{X: ends[1-deep][i], Y: ends[1-deep][j]}
	r.radius, r.slack, r.x, r.y, r.origin = radius, slack, axes[i], axes[j], pos
	return r.onFace(flip, out)
}

// onFace finishes a contact whose best separating axis is the box's face at +x.
func (r *rod) onFace(flip bool, out *geom.Manifold) (touching, sure bool) {
	deep, far, slope := r.deep, r.far, 0.0
	if rise := far.Y - deep.Y; math.Abs(rise) > geom.Tiny {
		slope = (far.X - deep.X) / rise
	}
	first, second := r.clip(deep, slope), r.clip(far, slope)
	if first.X > deep.X || first.Y == second.Y && first.Y != deep.Y && second.Y != far.Y {
		return r.atCorner(flip, out)
	}
	sep := first.X - r.half.X
	if depth := r.radius - sep; depth <= r.slack {
		return false, depth < -r.slack
	}
	r.report(first, vec{X: 1}, sep, flip, out)
	sep = second.X - r.half.X
	if sep <= r.radius+r.slack && math.Abs(second.Y-first.Y) > r.slack {
		out.Points[1], out.Count = r.world(vec{X: second.X - float64((r.radius+sep)*0.5), Y: second.Y}), 2
	}
	return true, true
}

// atCorner is for a core whose nearest end lies past the face.
func (r *rod) atCorner(flip bool, out *geom.Manifold) (touching, sure bool) {
	deep, far := r.deep, r.far
	if far.X == deep.X && math.Abs(far.Y) < math.Abs(deep.Y) {
		deep, far = far, deep
	}
	gap := deep.Sub(vec{X: r.half.X, Y: math.Copysign(r.half.Y, deep.Y)})
	if gap.X <= r.slack || gap.Dot(far.Sub(deep)) < 0 {
		return false, false
	}
	sep := gap.Len()
	if depth := r.radius - sep; depth <= r.slack {
		return false, depth < -r.slack
	}
	r.report(deep, vec{X: gap.X / sep, Y: gap.Y / sep}, sep, flip, out)
	return true, true
}

// clip moves an end along the core, until it is over the face.
func (r *rod) clip(end vec, slope float64) vec {
	// Magnitudes order as their bits do.
	const sign = 1 << 63
	bits := math.Float64bits(end.Y)
	y := math.Float64frombits(min(bits&^sign, math.Float64bits(r.half.Y)) | bits&sign)
	return vec{X: end.X + float64(slope*(y-end.Y)), Y: y}
}

// report fills out for a point of the core that lies sep from the box.
func (r *rod) report(onCore, normal vec, sep float64, flip bool, out *geom.Manifold) {
	out.Normal, out.Depth = flipIf(flip, r.direction(normal)), r.radius-sep
	out.Points[0], out.Points[1] = r.world(onCore.AddScaled(normal, (r.radius+sep)*-0.5)), vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
}

func (r *rod) direction(v vec) vec { return r.x.Scale(v.X).AddScaled(r.y, v.Y) }

func (r *rod) world(p vec) vec { return r.origin.Add(r.direction(p)) }
