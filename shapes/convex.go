package shapes

import (
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Circle is centred on its pose. With no radius it is a point.
type Circle struct{ Radius float64 }

// Bounds implements [Shape].
func (c Circle) Bounds(p Pose) AABB { return aabb(convex.CircleBounds(c.Radius, geom.From(p.Pos))) }

// Support implements [Convex].
func (c Circle) Support(dir mgl64.Vec2) mgl64.Vec2 {
	return geom.From(dir).Unit().Scale(c.Radius).Array()
}

// Box is a rectangle of width W and height H, centred on its pose.
type Box struct{ W, H float64 }

// Bounds implements [Shape].
func (b Box) Bounds(p Pose) AABB {
	return aabb(convex.BoxBounds(b.half(), geom.From(p.Pos), geom.NewRot(p.Angle)))
}

func (b Box) half() geom.Vec { return geom.Vec{X: b.W, Y: b.H}.Scale(0.5) }

// Support implements [Convex].
func (b Box) Support(dir mgl64.Vec2) mgl64.Vec2 {
	corner := b.half().Array()
	for i := range corner {
		if dir[i] < 0 {
			corner[i] = -corner[i]
		}
	}
	return corner
}

// Segment is the line from A to B. It has no thickness.
type Segment struct{ A, B mgl64.Vec2 }

// Bounds implements [Shape].
func (s Segment) Bounds(p Pose) AABB { return Capsule{A: s.A, B: s.B}.Bounds(p) }

// Support implements [Convex].
func (s Segment) Support(dir mgl64.Vec2) mgl64.Vec2 { return Capsule{A: s.A, B: s.B}.Support(dir) }

// Capsule is every point within Radius of the line from A to B.
type Capsule struct {
	A, B   mgl64.Vec2
	Radius float64
}

// Bounds implements [Shape].
func (c Capsule) Bounds(p Pose) AABB {
	return aabb(convex.CapsuleBounds(geom.From(c.A), geom.From(c.B), c.Radius, geom.From(p.Pos), geom.NewRot(p.Angle)))
}

// Support implements [Convex].
func (c Capsule) Support(dir mgl64.Vec2) mgl64.Vec2 {
	unit, end, other := geom.From(dir).Unit(), geom.From(c.A), geom.From(c.B)
	if other.Sub(end).Dot(unit) > 0 {
		end = other
	}
	return end.AddScaled(unit, c.Radius).Array()
}

// Hull is a convex polygon, which may be rounded. [NewHull] makes one.
type Hull struct{ compiled narrow.Hull }

// NewHull returns the convex hull of the points, grown by radius. The points may
// come in any order. One point makes a circle, and points in a line a capsule.
func NewHull(points []mgl64.Vec2, radius float64) (*Hull, error) {
	vs, err := checkPoints(points)
	if err == nil {
		err = checkSize("radius", radius)
	}
	if err != nil {
		return nil, fmt.Errorf("shapes: NewHull: %w", err)
	}
	h := new(Hull)
	h.compiled.Set(convex.Hull(vs, radius))
	return h, nil
}

// Bounds implements [Shape].
func (h *Hull) Bounds(p Pose) AABB {
	return aabb(h.compiled.Poly.Bounds(geom.From(p.Pos), geom.NewRot(p.Angle)))
}

// Support implements [Convex].
func (h *Hull) Support(dir mgl64.Vec2) mgl64.Vec2 {
	return h.compiled.Poly.Support(geom.From(dir)).Array()
}

// Points yields the corners before rounding, turning from +x toward +y.
func (h *Hull) Points() iter.Seq[mgl64.Vec2] { return pointsOf(h.compiled.Poly.V) }

// Radius returns how far the hull reaches beyond its points.
func (h *Hull) Radius() float64 { return h.compiled.Poly.R }

func pointsOf(vs []geom.Vec) iter.Seq[mgl64.Vec2] {
	return func(yield func(mgl64.Vec2) bool) {
		for _, v := range vs {
			if !yield(v.Array()) {
				return
			}
		}
	}
}
