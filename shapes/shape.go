// Package shapes has 2D shapes and exact queries on one or two of them:
// [Contact], [Distance], [Ray], [Cast] and [Contains].
//
// Shapes are immutable, solid and closed, so touching at depth 0 is a contact.
// They have no skin, and assume no unit. A shape lies in its own coordinates,
// and a [Pose] puts it in the world.
//
// Any [Convex] from another package works in every query, and [RegisterContact]
// gives a pair of types an algorithm of its own. A type that embeds a built-in
// shape is that shape.
//
// Queries are safe for concurrent use, do not allocate, and give the same bits on
// every target. A shape or a pose with a bad number in it touches nothing;
// [Validate] says what is wrong with a shape.
package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
)

// Pose is a position and an angle, in radians from +x toward +y.
type Pose struct {
	Pos   mgl64.Vec2
	Angle float64
}

// Apply returns where a point in a shape's own coordinates lies in the world.
func (p Pose) Apply(local mgl64.Vec2) mgl64.Vec2 {
	return geom.From(p.Pos).Add(geom.NewRot(p.Angle).Apply(geom.From(local))).Array()
}

// AABB is a closed axis-aligned box.
type AABB struct{ Min, Max mgl64.Vec2 }

// Shape is anything that can be placed in a world.
type Shape interface {
	// Bounds returns a box that holds the shape at a pose.
	Bounds(Pose) AABB
}

// Convex is a shape with no dents. That is all that the queries need to know.
type Convex interface {
	Shape
	// Support returns the farthest point along dir, both in the shape's own
	// coordinates. The queries always pass a unit vector.
	Support(dir mgl64.Vec2) mgl64.Vec2
}

// Manifold describes how two shapes a and b touch.
type Manifold struct {
	// Normal is a unit vector from a to b.
	Normal mgl64.Vec2
	// Depth is how far b must move along Normal to end this overlap.
	Depth float64
	// Points lie midway between the two surfaces, the deepest first.
	Points [2]mgl64.Vec2
	// Count is how many Points there are: two where faces meet, else one.
	Count int
	// PartA and PartB say which part of each shape touches: the index of the
	// point where an edge of a Polygon or a Chain starts, or of a Compound's
	// part, or y*cols + x for a Grid. They are 0 for other shapes.
	PartA, PartB int
}

// Hit is where a ray or a moving shape meets a shape.
type Hit struct {
	// Fraction is the share of the motion that comes before the hit.
	Fraction float64
	// Point is on the surface that was hit, and Normal is its outward unit normal.
	Point, Normal mgl64.Vec2
	// Part says which part was hit, as in a [Manifold].
	Part int
}
