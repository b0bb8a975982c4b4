// Package convex answers queries on two convex shapes.
//
// Every built-in convex shape is one thing here: a core of one or more
// vertices, rounded by a radius. Those get exact algorithms. A shape known only
// by its support function gets iterative ones, in the files named smooth.
package convex

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
)

type vec = geom.Vec

// A Supporter gives its farthest point along a direction.
type Supporter interface {
	Support(dir mgl64.Vec2) mgl64.Vec2
}

// A Poly is a convex shape in its own coordinates.
type Poly struct {
	V      []vec     // the core, turning left; a point has one vertex and a segment two
	N      []vec     // N[i] is the outward normal from V[i] to the next; a point has none
	R      float64   // the radius
	Reach  float64   // about the size of the largest coordinate
	Smooth Supporter // if set, it is the core, and V is empty
}

// block is the number of vertices that a Poly of three or more is padded to a
// multiple of, within the capacity of V and N, by repeating the first.
const block = 4

// A Body is a Poly at a pose.
type Body struct {
	*Poly
	Pos vec
	Rot geom.Rot
}

var origin = Poly{V: []vec{{}}}

// Point returns the body that is just p.
func Point(p vec) Body { return Body{&origin, p, geom.Identity} }

// Moved returns b translated by d.
func (b *Body) Moved(d vec) Body { return Body{b.Poly, b.Pos.Add(d), b.Rot} }

// World converts a point from b's coordinates.
func (b *Body) World(local vec) vec { return b.Pos.Add(b.Rot.Apply(local)) }

// Tolerance returns the distance between a and b that may be due to rounding.
func Tolerance(a, b *Body) float64 {
	return geom.Tolerance(a.Pos, a.Reach, b.Pos, b.Reach)
}

// Set fills b field by field. Copying a Body that was just built makes the
// processor wait, as it reads in wide words what was written in narrow ones.
func (b *Body) Set(p *Poly, pos vec, rot geom.Rot) { b.Poly, b.Pos, b.Rot = p, pos, rot }

func (p *Poly) next(i int) int {
	i++
	if i == len(p.V) {
		i = 0
	}
	return i
}

func (p *Poly) prev(i int) int {
	if i == 0 {
		i = len(p.V)
	}
	return i - 1
}

func (p *Poly) edge(i int) vec { return p.V[p.next(i)].Sub(p.V[i]) }

// scanLimit is the most vertices for which a scan beats a binary search.
const scanLimit = 24

// lowest returns the index of a vertex that lies least far along dir.
func (p *Poly) lowest(dir vec) int {
	if len(p.V) > scanLimit {
		return p.bisect(dir.Neg())
	}
	best, back := noLeader, dir.Neg()
	for i, v := range p.V {
		best = best.with(i, v.Dot(back))
	}
	return best.index
}

// bisect returns the farthest vertex along dir: the start of the first edge
// whose normal has turned at least as far from N[0] as dir has.
func (p *Poly) bisect(dir vec) int {
	first := p.N[0]
	late := func(n vec) bool { c := first.Cross(n); return c < 0 || c == 0 && first.Dot(n) < 0 }
	dirLate := late(dir)
	low, high := 1, len(p.N)
	for low < high {
		mid := (low + high) / 2
		n := p.N[mid]
		before := dirLate
		if late(n) == dirLate {
			before = n.Cross(dir) > 0
		}
		if before {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low % len(p.N)
}

// Core returns the farthest point of the core along dir.
func (p *Poly) Core(dir vec) vec {
	if p.Smooth != nil {
		return geom.From(p.Smooth.Support(dir.Unit().Array()))
	}
	return p.V[p.lowest(dir.Neg())]
}

// Side returns the ends of the side of a polygon's core that faces along a unit vector, to within
// [geom.Glancing]. At a corner they are the same. It goes by the normals, so it finds a side of any length.
func (p *Poly) Side(normal vec) (from, to vec) {
	faces := func(i int) bool { return math.Abs(p.N[i].Cross(normal)) < geom.Glancing && p.N[i].Dot(normal) > 0 }
	first := p.lowest(normal.Neg())
	last := first
	for faces(p.prev(first)) {
		first = p.prev(first)
	}
	for faces(last) {
		last = p.next(last)
	}
	return p.V[first], p.V[last]
}

// Support returns the farthest point along dir, which may have any length.
func (p *Poly) Support(dir vec) vec {
	dir = dir.Unit()
	return p.Core(dir).AddScaled(dir, p.R)
}

// Beyond returns how far b reaches past the point from, along the unit vector dir.
func (b *Body) Beyond(from, dir vec) float64 {
	return b.Pos.Sub(from).Add(b.Rot.Apply(b.Core(b.Rot.Undo(dir)))).Dot(dir) + b.R
}

// Inner returns a point of the core that is well inside it, if it has an inside.
func (p *Poly) Inner() vec {
	var sum vec
	if p.Smooth != nil {
		for _, dir := range [4]vec{{X: 1, Y: 0.5}, {X: -0.5, Y: 1}, {X: -1, Y: -0.5}, {X: 0.5, Y: -1}} {
			sum = sum.Add(p.Core(dir))
		}
		return sum.Scale(0.25)
	}
	n := len(p.V)
	return p.V[0].Add(p.V[n/3]).Add(p.V[2*n/3].Scale(2)).Scale(0.25)
}

// Radius returns how far a Poly with vertices reaches from its origin.
func (p *Poly) Radius() float64 {
	farthest := 0.0
	for _, v := range p.V {
		farthest = max(farthest, v.Dot(v))
	}
	return math.Sqrt(farthest) + p.R
}

// Bounds returns the box around a Poly with vertices, at a pose.
func (p *Poly) Bounds(pos vec, rot geom.Rot) geom.Rect {
	var box geom.Rect
	switch count := len(p.V); {
	case count > 2 && count <= small:
		box = turnedBox(p, rot)
	case count <= scanLimit:
		box = turnedBoxGo(p, rot)
	default:
		x, y := rot.Undo(vec{X: 1}), rot.Undo(vec{Y: 1})
		box.Min = vec{X: p.Core(x.Neg()).Dot(x), Y: p.Core(y.Neg()).Dot(y)}
		box.Max = vec{X: p.Core(x).Dot(x), Y: p.Core(y).Dot(y)}
	}
	return box.Grow(p.R).Shift(pos)
}
