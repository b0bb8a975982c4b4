package mover

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// A plane bounds a set of positions: those behind it.
type plane struct {
	normal vec
	offset float64
}

// height returns how far in front of the plane a position is.
func (p plane) height(at vec) float64 { return p.normal.Dot(at) - p.offset }

// intersection returns the way from a position to where two planes meet, unless they are parallel.
func intersection(a, b plane, from vec) (way vec, ok bool) {
	sin := a.normal.Cross(b.normal)
	if math.Abs(sin) <= flatAngle {
		return vec{}, false
	}
	return b.normal.Right().Scale(-a.height(from)/sin).AddScaled(a.normal.Left(), -b.height(from)/sin), true
}

// An obstacle is the convex set of positions at which one part of the body
// overlaps one piece of a solid: their Minkowski difference.
type obstacle struct {
	solid *Solid
	piece *narrow.Piece
	part  *part
	box   geom.Rect

	// planes has one plane for each flat side of either piece, and is nil until
	// it is needed. The planes are all of the obstacle unless it is curved.
	planes []plane
	curved bool
	// trimmed says that the last plane is no side of it, but a [trim].
	trimmed bool
	// ignored says that the present stage of the slide passes through it.
	ignored bool

	// measured is the last exact answer of gap. Each stage of a slide starts where the one before ended.
	measured struct {
		at, normal vec
		gap        float64
		planes     int // how many it had, which a trim changes
	}
	// last is the last answer of sideAlong. A slide mostly asks about one side, again and again.
	last side
}

// A side is where the two pieces of an obstacle meet along some normal. Its spans run along the normal's left.
type side struct {
	normal      vec
	solid, body span
	from, to    vec // the ends of the obstacle's side, without its rounding
}

func (o *obstacle) sideAlong(normal vec) *side {
	if d := &o.last; d.normal != normal {
		tangent := normal.Left()
		bodyFrom, bodyTo := o.part.endsAlong(normal)
		from, to := flatEnds(&o.piece.Body, normal, tangent)
		d.normal, d.solid, d.body = normal, span{from.Dot(tangent), to.Dot(tangent)}, span{bodyFrom.Dot(tangent), bodyTo.Dot(tangent)}
		d.from, d.to = from.Sub(bodyTo), to.Sub(bodyFrom)
	}
	return &o.last
}

var axes = [4]vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// build works out the planes, at the end of a list that it returns.
func (o *obstacle) build(list []plane) []plane {
	first, solid, body := len(list), &o.piece.Body, &o.part.Body
	o.curved = solid.R > 0 || body.R > 0 || solid.Smooth != nil || body.Smooth != nil
	for i, n := range solid.N {
		normal := vec{}.Add(solid.Rot.Apply(n)) // clears a negative zero
		reach := solid.Pos.Dot(normal) + (solid.V[i].Dot(n) + solid.R)
		list = append(list, plane{normal, reach + o.part.along(normal).reach})
	}
	shared := list[first:min(len(list), first+8)] // a repeat does no harm, so only a few are looked for
	for _, n := range body.N {
		n = body.Rot.Apply(n).Neg()
		if !hasNormal(shared, n) {
			list = append(list, o.planeAlong(n))
		}
	}
	if len(solid.N) < 3 && len(body.N) < 3 {
		for _, n := range axes { // the sides of points and segments may enclose nothing
			if !hasNormal(list[first:], n) {
				list = append(list, o.planeAlong(n))
			}
		}
	}
	list = append(list, plane{}) // room for a trim
	o.planes = list[first : len(list)-1 : len(list)]
	return list
}

func hasNormal(planes []plane, normal vec) bool {
	for _, p := range planes {
		if sameDirection(p.normal, normal) {
			return true
		}
	}
	return false
}

func sameDirection(a, b vec) bool {
	return math.Abs(a.X-b.X) <= angleRounding && math.Abs(a.Y-b.Y) <= angleRounding
}

// planeAlong returns the plane with the given normal that touches the obstacle.
func (o *obstacle) planeAlong(normal vec) plane {
	normal = vec{}.Add(normal) // clears a negative zero
	return plane{normal, support(&o.piece.Body, normal) + support(&o.part.Body, normal.Neg())}
}

// gap returns how far a position is from the obstacle, or less than zero for
// how deep in it, and the direction in which that grows. A gap of more than
// enough may be given as smaller than it is, but still as more than enough.
func (o *obstacle) gap(at vec, enough float64) (gap float64, normal vec) {
	known := &o.measured
	if known.at == at && known.planes == len(o.planes) {
		return known.gap, known.normal
	}
	gap = math.Inf(-1)
	for _, p := range o.planes {
		if height := p.height(at); height > gap {
			gap, normal = height, p.normal
		}
	}
	if o.curved && gap > enough {
		return gap, normal
	}
	if o.curved { // around a corner the planes stand off from the obstacle
		if exact, outward := o.curveGap(at, gap, normal); exact > gap {
			gap, normal = exact, outward
		}
	}
	known.at, known.planes, known.gap, known.normal = at, len(o.planes), gap, normal
	return gap, normal
}

// curveGap is gap for a curved obstacle, given the plane that the position is farthest in front of.
func (o *obstacle) curveGap(at vec, height float64, normal vec) (gap float64, outward vec) {
	solid, body := &o.piece.Body, &o.part.Body
	if solid.Smooth != nil || body.Smooth != nil || o.trimmed {
		moved := o.part.Moved(at)
		g := convex.Measure(solid, &moved)
		return g.Sep, g.Normal
	}
	// The obstacle is a polygon, rounded by both radii. Its nearest point is on the side in that plane.
	radius := solid.R + body.R
	if height <= -radius {
		return height, normal
	}
	var away vec
	switch d, place := o.sideAlong(normal), at.Dot(normal.Left()); {
	case place < d.solid.from-d.body.to:
		away = at.Sub(d.from)
	case place > d.solid.to-d.body.from:
		away = at.Sub(d.to)
	default:
		return height, normal
	}
	distance := away.Len()
	if distance < geom.Tiny {
		return height, normal
	}
	return distance - radius, vec{X: away.X / distance, Y: away.Y / distance}
}

// maxNewtonSteps bounds the search for a point on a curve. A graze takes about 25.
const maxNewtonSteps = 64

// cast returns the fraction of a move at which it first touches the obstacle,
// if the move would go deeper into it than the skin. A move that ends on the
// surface, heading in, counts too.
func (o *obstacle) cast(from, delta vec, length float64, tol tolerance) (fraction float64, ok bool) {
	for _, p := range o.planes { // most moves stay in front of some plane, which takes no division to tell
		if height, closing := p.height(from), -p.normal.Dot(delta); height > -tol.skin && (closing <= 0 || height-closing > tol.skin) {
			return 0, false
		}
	}
	// The move is deeper than the skin between the times enter and leave.
	enter, leave, late := 0.0, math.Inf(1), 1+tol.least/length
	for _, p := range o.planes {
		height, closing := p.height(from), -p.normal.Dot(delta)
		switch {
		case closing > 0:
			fraction, enter = max(fraction, height/closing), max(enter, (height+tol.skin)/closing)
		case closing < 0:
			leave = min(leave, (height+tol.skin)/closing)
		}
	}
	if enter >= leave {
		return 0, false
	}
	if fraction == 0 {
		if gap, normal := o.gap(from, 0); gap < -tol.skin*0.75 {
			// Rounding has used up the skin. The body may move, but not much deeper.
			return 0, normal.Dot(delta) < -tol.skin/4
		}
	}
	if enter > late {
		return 0, false
	}
	if o.curved {
		return o.castCurve(from, delta, length, fraction, tol)
	}
	return min(fraction, 1), true
}

// castCurve finishes a cast that has reached the planes. The gap is convex
// along a line, so Newton's method closes in on the surface without passing it.
func (o *obstacle) castCurve(from, delta vec, length, time float64, tol tolerance) (fraction float64, ok bool) {
	touched := false
	for range maxNewtonSteps {
		gap, normal := o.gap(from.AddScaled(delta, time), math.Inf(1))
		closing := -normal.Dot(delta)
		if closing <= 0 {
			return 0, false
		}
		if !touched && gap > tol.skin/16 {
			time += gap / closing
			if time > 1+tol.skin/length {
				return 0, false
			}
			continue
		}
		if !touched {
			fraction, touched = min(time, 1), true
		}
		if gap <= -tol.skin*0.875 {
			return fraction, true
		}
		time += (gap + tol.skin) / closing
		if time > 1+tol.least/length {
			return 0, false
		}
		if closing > length/8 && o.piece.R+o.part.R >= tol.least {
			return fraction, true // no curve of that radius falls away fast enough to let it by
		}
	}
	if !touched { // only a faulty Support gets here
		fraction = min(time, 1)
	}
	return fraction, true
}

// exit returns how far a position in the obstacle must go along a unit vector to
// leave it, and the normal there.
func (o *obstacle) exit(from, dir vec, tol tolerance) (distance float64, normal vec) {
	distance = math.Inf(1)
	for _, p := range o.planes {
		if opening := p.normal.Dot(dir); opening > 0 && -p.height(from)/opening < distance {
			distance, normal = -p.height(from)/opening, p.normal
		}
	}
	for i := 0; o.curved && i < maxNewtonSteps; i++ {
		gap, outward := o.gap(from.AddScaled(dir, distance), math.Inf(1))
		if gap <= tol.skin/16 || outward.Dot(dir) <= 0 {
			break
		}
		distance, normal = distance-gap/outward.Dot(dir), outward
	}
	return max(distance, 0), normal
}

// patch returns the stretch along which the two pieces lie against each other,
// when the body at the given position touches the side with the given normal.
func (o *obstacle) patch(at, normal vec) span {
	d, tangent := o.sideAlong(normal), normal.Left()
	solid, body, shift := d.solid, d.body, at.Dot(tangent)
	if o.part.thickened() {
		body = flatSide(&o.part.piece.Body, normal.Neg(), tangent)
	}
	return span{max(solid.from, body.from+shift), min(solid.to, body.to+shift)}
}

// pointAt returns the point of the solid's side at a place on a patch.
func (o *obstacle) pointAt(place float64, normal vec) vec {
	return normal.Scale(support(&o.piece.Body, normal)).AddScaled(normal.Left(), place)
}

// contact returns the point of the solid in the middle of the patch.
func (o *obstacle) contact(at, normal vec) vec {
	return o.pointAt(o.patch(at, normal).middle(), normal)
}
