package convex

import (
	"math"

	"github.com/carom/carom/internal/geometry/geom"
)

// castDisc is the fast path of Cast for a disc and a polygon or another disc, of
// which either may be the mover. It is sure only of a clear miss, and of a clear
// hit from a clear start, so that no rule about rounding can matter.
func castDisc(a *Body, delta vec, b *Body, tol float64, out *geom.Hit) (hit, sure bool) {
	disc, solid, move := a, b, delta
	if !a.isDisc() {
		disc, solid, move = b, a, delta.Neg()
	}
	if !disc.isDisc() || len(solid.V) > scanLimit || len(solid.V) < 3 && !solid.isDisc() {
		return false, false
	}
	// A way that is far longer than the coordinates at its end rounds too coarsely.
	if there := geom.Tolerance(b.Pos, b.Reach, vec{}, a.Reach); tol > 8*there || delta.Reach()*geom.Rounding > 256*there {
		return false, false
	}
	r := discRay{
		from: solid.Rot.Undo(disc.Pos.Sub(solid.Pos)), move: solid.Rot.Undo(move),
		radius: disc.R + solid.R, margin: float64(1024 * tol),
	}
	if r.radius <= 1024*r.margin { // it could be a sharp corner
		return false, false
	}
	if len(solid.V) == 1 {
		hit, sure = r.atCorner(vec{})
	} else {
		hit, sure = r.atPolygon(solid.Poly)
	}
	if !hit || !sure {
		return false, sure
	}

	closing := -r.normal.Dot(r.move)
	before, after := float64(r.time*closing), float64((1-r.time)*closing)
	if before <= r.margin || after <= r.margin || closing*closing < 0x1p-12*r.move.Dot(r.move) {
		return false, after < -r.margin
	}
	normal := vec{}.Add(solid.Rot.Apply(r.normal)) // adding zero clears the sign of a zero
	*out = geom.Hit{Fraction: r.time, Corner: r.corner}
	if disc == a {
		out.Normal, out.Point = normal, solid.World(r.from.AddScaled(r.move, r.time).AddScaled(r.normal, -disc.R))
	} else {
		out.Normal = vec{}.Sub(normal)
		out.Point = disc.Pos.AddScaled(out.Normal, disc.R)
	}
	out.Other = out.Normal
	return true, true
}

func (p *Poly) isDisc() bool { return len(p.V) == 1 && p.V[0] == vec{} }

// A discRay is the way of a disc's centre, in the coordinates of a solid that is
// grown by the disc's radius.
type discRay struct {
	from, move vec
	radius     float64 // of both together
	margin     float64 // far more than rounding

	// Where it enters the grown solid.
	time   float64
	normal vec
	corner bool
}

// atPolygon clips the ray by each face, moved out by the radius. That is the
// grown polygon but for its corners, which are round.
func (r *discRay) atPolygon(p *Poly) (enters, sure bool) {
	first, face := math.Inf(-1), 0
	corners := p.V[:len(p.N)]
	for i, n := range p.N {
		gap, closing := r.from.Sub(corners[i]).Dot(n)-r.radius, -r.move.Dot(n)
		if gap > r.margin && gap-closing > r.margin {
			return false, true // both ends lie outside this face
		}
		if closing > 0 && gap/closing > first {
			first, face = gap/closing, i
		}
	}
	if !(first > 0) {
		return false, false
	}
	at, normal := r.from.AddScaled(r.move, first), p.N[face]
	start, end := p.V[face], p.V[p.next(face)]
	fromStart, toEnd := normal.Cross(at.Sub(start)), normal.Cross(end.Sub(at))
	switch {
	case fromStart > r.margin && toEnd > r.margin:
		r.time, r.normal = first, normal
		return true, true
	case fromStart < -r.margin:
		return r.atCorner(start)
	case toEnd < -r.margin:
		return r.atCorner(end)
	}
	return false, false
}

// atCorner finds where the ray enters the circle about a vertex.
func (r *discRay) atCorner(vertex vec) (enters, sure bool) {
	speed, ahead := r.move.Len(), vertex.Sub(r.from)
	aside := math.Abs(r.move.Cross(ahead)) / speed
	if aside >= r.radius-r.margin {
		return false, aside > r.radius+r.margin
	}
	r.time, r.normal = enterCircle(ahead, r.radius, r.move, speed, 0)
	r.corner = true
	return true, true
}
