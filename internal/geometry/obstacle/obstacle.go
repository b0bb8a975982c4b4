// Package obstacle turns a shape that moves without turning into a point among obstacles.
//
// Each pair of a piece of the shape and a piece of a surface rules out a convex set of
// positions: their Minkowski difference, which is an [Obstacle]. The mover slides
// a point among those, and every search for the way out of an overlap is [Escape].
package obstacle

import (
	"math"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/surface"
)

type vec = geom.Vec

// A plane bounds a set of positions: those behind it.
type plane struct {
	normal vec
	offset float64
	open   bool // both surfaces admit the normal, so the shape can really lie against this side
}

// height returns how far in front of the plane a position is.
func (p *plane) height(at vec) float64 { return p.normal.Dot(at) - p.offset }

// An Obstacle is the convex set of positions at which one part of the shape overlaps one piece of the solids.
type Obstacle struct {
	Solid, Part *surface.Piece
	set         *Set
	box         geom.Rect
	// planes has one plane for each flat side of either piece, and is nil until it is
	// needed. The planes are all of the obstacle unless it is curved. If the solid is an edge, its own comes first.
	planes []plane
	curved bool
	// flat says that the solid is an edge, and the part has no thickness across it. The obstacle then has no inside.
	flat bool
	// measured is the last exact answer of Gap. Each stage of a slide starts where the one before ended.
	measured struct {
		at, normal vec
		gap        float64
	}
}

// build works out the planes.
func (o *Obstacle) build() {
	s, solid, part := o.set, o.Solid, o.Part
	first := len(s.planes)
	add := func(normal vec) {
		// A repeat does no harm, so only a few are looked for.
		for i := first; i < min(len(s.planes), first+8); i++ {
			if known := s.planes[i].normal; math.Abs(known.X-normal.X)+math.Abs(known.Y-normal.Y) <= geom.Rounding/16 {
				return
			}
		}
		normal = vec{}.Add(normal) // clears a negative zero
		s.planes = append(s.planes, plane{normal, surface.Overlap(solid, part, normal), o.admits(normal)})
	}
	sides := 0
	for i, c := range [2]*surface.Piece{solid, part} {
		sign := float64(1 - 2*i)
		if c.IsEdge() {
			add(c.Normal.Scale(sign))
			add(c.Normal.Scale(-sign))
		} else {
			for _, n := range c.N {
				add(c.Rot.Apply(n).Scale(sign))
			}
			sides = max(sides, len(c.N))
			o.curved = o.curved || c.R > 0 || c.Smooth != nil
		}
	}
	if sides < 3 { // the sides of points and segments may enclose nothing
		along := vec{X: 1}
		if len(s.planes) > first {
			along = s.planes[first].normal.Left()
		}
		add(along)
		add(along.Neg())
		add(along.Left())
		add(along.Right())
	}
	o.planes = s.planes[first:]
	o.flat = solid.IsEdge() && o.planes[0].offset+o.planes[1].offset <= 2*s.Margin
	o.measured.at.X = math.NaN()
}

// admits reports whether a direction, from the solid to the part, is a normal of both their surfaces.
func (o *Obstacle) admits(normal vec) bool {
	return o.Solid.Admits(normal) && o.Part.Admits(normal.Neg())
}

// Height returns how far a position is in front of all of the obstacle, along a unit vector.
func (o *Obstacle) Height(at, normal vec) float64 {
	return normal.Dot(at) - surface.Overlap(o.Solid, o.Part, normal)
}

// Gap returns the signed distance from the obstacle to a position, which is negative inside, and the
// direction in which it grows. It may return less than the true distance in two cases: outside a sharp
// corner, where it measures from the farthest plane, and where even that is more than enough.
func (o *Obstacle) Gap(at vec, enough float64) (gap float64, normal vec) {
	known := &o.measured
	if known.at == at {
		return known.gap, known.normal
	}
	gap = math.Inf(-1)
	for i := range o.planes {
		if height := o.planes[i].height(at); height > gap {
			gap, normal = height, o.planes[i].normal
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
	known.at, known.gap, known.normal = at, gap, normal
	return gap, normal
}

// curveGap is Gap for a curved obstacle, given the plane that the position is farthest in front of.
func (o *Obstacle) curveGap(at vec, height float64, normal vec) (gap float64, outward vec) {
	if !o.Solid.IsEdge() && o.Solid.Smooth != nil || !o.Part.IsEdge() && o.Part.Smooth != nil {
		g := o.Measure(at)
		return g.Sep, g.Normal
	}
	// The obstacle is a polygon, rounded by both radii. Its nearest point is on the side in that plane.
	radius := o.Solid.Radius() + o.Part.Radius()
	if height <= -radius {
		return height, normal
	}
	from, to := o.side(normal)
	away := at.Sub(from)
	if away.Dot(normal.Left()) >= 0 {
		if away = at.Sub(to); away.Dot(normal.Left()) <= 0 {
			return height, normal
		}
	}
	distance := away.Len()
	if distance < geom.Tiny {
		return height, normal
	}
	return distance - radius, vec{X: away.X / distance, Y: away.Y / distance}
}

// Measure returns the exact gap from the solid to the part, when the shape is at a position.
func (o *Obstacle) Measure(at vec) convex.Gap {
	part := o.Part.AsBody(&o.set.rooms[1])
	part.Pos = part.Pos.Add(at)
	return convex.Measure(o.Solid.AsBody(&o.set.rooms[0]), part)
}

// side returns the ends of the obstacle's side with a normal, leaving out its radius. It runs along the normal's left.
func (o *Obstacle) side(normal vec) (from, to vec) {
	from, to = o.Solid.Side(normal)
	partFrom, partTo := o.Part.Side(normal.Neg())
	return from.Sub(partFrom), to.Sub(partTo)
}

// Patch is [surface.Patch] for the shape at a position.
func (o *Obstacle) Patch(at, normal vec) (from, to float64) {
	return surface.Patch(o.Solid, o.Part, at, normal)
}

// Contact is [surface.Contact] for the shape at a position.
func (o *Obstacle) Contact(at, normal vec) vec { return surface.Contact(o.Solid, o.Part, at, normal) }

// Contains reports whether the shape, at a position, does more than touch the solid.
func (o *Obstacle) Contains(at vec) bool {
	skin := o.set.Skin
	gap, _ := o.Gap(at, skin)
	if gap < -skin || gap > skin || o.curved || !o.Solid.IsEdge() {
		return gap < -skin
	}
	line, ok := o.Part.AsLine()
	if ok {
		line.Place(at, geom.Identity)
		_, ok = surface.Crosses(&o.Solid.Edge, &line, skin)
	}
	return ok
}

// Depth returns how far a position in the obstacle is under the surface: the shortest way
// out by a side that the shape can lie against. It reports false if there is no such side.
func (o *Obstacle) Depth(at vec) (depth float64, normal vec, ok bool) {
	gap, normal := o.Gap(at, math.Inf(1))
	if o.admits(normal) {
		return -gap, normal, true
	}
	for i := range o.planes {
		if p := &o.planes[i]; p.open && (!ok || -p.height(at) < depth) {
			depth, normal, ok = -p.height(at), p.normal, true
		}
	}
	return depth, normal, ok
}

// IsBehindLine reports whether the solid is one side of a line, and the shape is on its other side.
func (o *Obstacle) IsBehindLine(at vec) bool {
	return o.Solid.IsEdge() && o.Solid.Line && o.Solid.Height(o.Part.Anchor().Add(at)) < 0
}

// Touching yields the normals of the surface that the shape touches at a position: none, one, or at
// a corner several. curved says that a normal belongs to a round stretch, and not to a flat side.
func (o *Obstacle) Touching(at vec, yield func(normal vec, curved bool) bool) {
	skin := o.set.Skin
	if o.flat {
		height := o.planes[0].height(at)
		from, to := o.Patch(at, o.Solid.Normal)
		near := height <= 2*skin && to-from >= -2*skin
		if near && o.planes[0].open && o.isInFront(height) {
			yield(o.Solid.Normal, false)
		}
		return
	}
	gap, normal := o.Gap(at, 2*skin)
	if gap > 2*skin {
		return
	}
	if gap < -skin {
		if _, normal, ok := o.Depth(at); ok && !o.IsBehindLine(at) {
			yield(normal, false)
		}
		return
	}
	if o.isAcrossPinch(at) {
		return
	}
	flat := false
	for i := range o.planes {
		if p := &o.planes[i]; p.open && p.height(at) >= min(gap, 0)-float64(skin/2) {
			if flat = true; !yield(p.normal, false) {
				return
			}
		}
	}
	if !flat && o.curved && o.admits(normal) {
		yield(normal, true)
	}
}

// isAcrossPinch reports whether the shape touches the solid only at a pinch, and from its other side.
func (o *Obstacle) isAcrossPinch(at vec) bool {
	e := &o.Solid.Edge
	if !o.Solid.IsEdge() || !e.IsPinched(0) && !e.IsPinched(1) {
		return false
	}
	anchor, side := o.Part.Anchor().Add(at), e.Normal
	if e.Line && e.Height(anchor) < 0 {
		side = side.Neg()
	}
	for i := range e.Joints {
		if e.IsPinched(i) && anchor.Sub(e.End(i)).Dot(e.Next[i]) < -o.set.Margin && o.Contact(at, side).Sub(e.End(i)).Reach() <= o.set.Least {
			return true
		}
	}
	return false
}

// isInFront reports whether a shape at some height over a flat obstacle is on the solid's open side.
func (o *Obstacle) isInFront(height float64) bool {
	s := o.set
	height += float64((o.planes[0].offset + o.planes[1].offset) * 0.5) // that of the part's middle
	return surface.IsInFront(height, height, o.Solid.Line && !o.Part.IsFace(), s.Skin)
}

// Leave returns how far a position in the obstacle must go along a unit vector to leave it, and the normal there.
func (o *Obstacle) Leave(from, dir vec) (distance float64, normal vec) {
	distance = math.Inf(1)
	for i := range o.planes {
		p := &o.planes[i]
		if opening := p.normal.Dot(dir); opening > geom.Rounding && -p.height(from)/opening < distance {
			distance, normal = -p.height(from)/opening, p.normal
		}
	}
	for i := 0; o.curved && i < maxNewtonSteps; i++ {
		gap, outward := o.Gap(from.AddScaled(dir, distance), math.Inf(1))
		if gap <= o.set.Crack || outward.Dot(dir) <= 0 {
			break
		}
		distance, normal = distance-gap/outward.Dot(dir), outward
	}
	return max(distance, 0), normal
}
