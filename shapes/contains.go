package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Contains reports whether a point is inside a shape or on its surface. The
// points that a shape was made from are in it, at any pose.
func Contains(s Shape, p Pose, point mgl64.Vec2) bool {
	placed := place(s, &p, new(narrow.Placed))
	if !usable(placed, nil) || !geom.From(point).InRange() {
		return false
	}
	l := narrow.Borrow()
	defer l.Release()
	return narrow.Contains(&l.Value, placed, geom.From(point))
}
