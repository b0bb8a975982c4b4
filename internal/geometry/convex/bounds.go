package convex

import "github.com/carom/carom/internal/geometry/geom"

// These give the boxes around the simplest shapes, with no Poly to build.

// CircleBounds returns the box around a circle.
func CircleBounds(radius float64, pos vec) geom.Rect {
	return geom.Rect{Min: pos, Max: pos}.Grow(radius)
}

// BoxBounds returns the box around a box of half sizes half, at a pose.
func BoxBounds(half, pos vec, rot geom.Rot) geom.Rect {
	half = rot.Span(half)
	return geom.Rect{Min: pos.Sub(half), Max: pos.Add(half)}
}

// CapsuleBounds returns the box around a capsule from a to b, at a pose.
func CapsuleBounds(a, b vec, radius float64, pos vec, rot geom.Rot) geom.Rect {
	a, b = rot.Apply(a), rot.Apply(b)
	r := vec{X: radius, Y: radius}
	low, high := vec{X: geom.Min(a.X, b.X), Y: geom.Min(a.Y, b.Y)}, vec{X: geom.Max(a.X, b.X), Y: geom.Max(a.Y, b.Y)}
	return geom.Rect{Min: pos.Add(low.Sub(r)), Max: pos.Add(high.Add(r))}
}
