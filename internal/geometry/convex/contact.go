package convex

import (
	"cmp"
	"slices"

	"github.com/carom/carom/internal/geometry/geom"
)

// Contact reports whether a and b touch, and if so fills out.
func Contact(a, b *Body, out *geom.Manifold) bool {
	return Near(a, b, 0, out) || a.isLine() && b.isLine() && linesMeet(a, b, out)
}

// isLine reports whether p is a segment or a point.
func (p *Poly) isLine() bool { return len(p.V) <= 2 && p.R == 0 && p.Smooth == nil }

// linesMeet is Contact for two bodies with no inside that are apart by the exact
// test. Hardly any float64 lies on a slanted segment, so one within rounding counts.
func linesMeet(a, b *Body, out *geom.Manifold) bool {
	margin := placing(Tolerance(a, b))
	if !Near(a, b, margin, out) {
		return false
	}
	box := a.Bounds(a.Pos, a.Rot)
	if a.Rot.Sin != 0 || b.Rot.Sin != 0 {
		box = box.Grow(margin) // half a turn leaves a level line slanted by a rounding error
	}
	if !box.Overlaps(b.Bounds(b.Pos, b.Rot)) {
		return false
	}
	out.Depth = max(0, out.Depth)
	return true
}

// placing returns how far a point may be from where it was meant to be, given the tolerance there.
func placing(tol float64) float64 { return float64(tol / 16) }

// Near is Contact for bodies up to margin apart, which get a negative depth.
func Near(a, b *Body, margin float64, out *geom.Manifold) bool {
	if a.Smooth != nil || b.Smooth != nil {
		return smoothContact(a, b, margin, out)
	}
	first, second := ordered(a, b)
	if len(second.V) == 1 && len(first.V) > 1 {
		if touching, sure := nearPoint(first, second, margin, first != a, out); sure {
			return touching
		}
	}
	radius := a.R + b.R
	var c feature
	if !c.findWithin(first, second, radius+margin) {
		return false
	}
	home := c.home(first, second)
	out.Normal, out.Depth = c.normalFrom(a, home), radius-c.sep
	out.Points[0], out.Points[1] = home.World(c.midway(c.point, c.sep)), vec{}
	out.PartA, out.PartB, out.Count = 0, 0, 1
	if c.face >= 0 && len(c.other.V) > 1 {
		c.addSecondPoint(home, radius+margin, out)
	}
	return true
}

// Touches reports what Contact does, and spares two polygons their manifold.
func Touches(a, b *Body) bool {
	if len(a.V) < 2 || len(b.V) < 3 {
		var m geom.Manifold
		return Contact(a, b, &m)
	}
	first, second := ordered(a, b)
	var c feature
	return c.findWithin(first, second, a.R+b.R)
}

// findWithin is find, and reports whether the cores are at most a distance apart.
func (c *feature) findWithin(first, second *Body, distance float64) bool {
	return c.find(first, second, distance) && c.sep <= distance
}

// ordered puts the body with more vertices first. It gives the same order for
// (b, a), so that swapping the arguments flips the normal even in a tie.
func ordered(a, b *Body) (first, second *Body) {
	order := len(b.V) - len(a.V)
	if order == 0 {
		order = Order(a, b)
	}
	first, second = a, b
	if order > 0 {
		first = b
	}
	if order > 0 {
		second = a
	}
	return first, second
}

// Order compares two bodies by every number in them.
func Order(a, b *Body) int {
	if d := a.Pos.X - b.Pos.X; d != 0 {
		return int(rank(d)>>63) | 1
	}
	return cmp.Or(cmp.Compare(a.Pos.Y, b.Pos.Y), cmp.Compare(b.R, a.R), cmp.Compare(a.Reach, b.Reach),
		cmp.Compare(a.Rot.Cos, b.Rot.Cos), cmp.Compare(a.Rot.Sin, b.Rot.Sin), slices.CompareFunc(a.V, b.V, Compare))
}

// home returns the body in whose coordinates c is.
func (c *feature) home(first, second *Body) *Body {
	if c.reversed {
		first = second
	}
	return first
}

var signs = [2]float64{1, -1}

// normalFrom returns the normal in world coordinates, pointing away from a.
func (c *feature) normalFrom(a, home *Body) vec {
	return flipIf(home != a, home.Rot.Apply(c.normal))
}

// flipIf negates n or not without a branch, and clears its negative zeros.
func flipIf(flip bool, n vec) vec {
	side := 0
	if flip {
		side = 1
	}
	return vec{}.AddScaled(n, signs[side])
}

// midway returns the point between the two surfaces, for a point of
// other's core that is sep from own's.
func (c *feature) midway(p vec, sep float64) vec {
	return p.AddScaled(c.normal, (c.own.R-c.other.R-sep)*0.5)
}

// addSecondPoint follows other's flatter edge from the first point to its end
// or to that of the face, and adds the point there if it is within reach.
func (c *feature) addSecondPoint(home *Body, reach float64, out *geom.Manifold) {
	own, other := c.own, c.other
	dir := c.rot.Undo(c.normal)
	ends := [2]int{other.next(c.j), other.prev(c.j)}
	far := ends[signBit(other.N[ends[1]].Sub(other.N[c.j]).Dot(dir))]
	step, tangent := c.vertex(far).Sub(c.point), c.normal.Left()
	run := step.Dot(tangent)
	end := [2]int{own.next(c.face), c.face}[signBit(run)]
	slack := c.slack()
	room := own.V[end].Sub(c.point).Dot(tangent)
	if float64(run*room) <= 0 {
		return
	}
	step = step.Scale(geom.Min(1, room/run))
	if sep := c.sep + step.Dot(c.normal); sep <= reach+slack && step.Reach() > slack {
		out.Points[1], out.Count = home.World(c.midway(c.point.Add(step), sep)), 2
	}
}
