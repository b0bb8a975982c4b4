package shapes

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Contact reports whether two shapes touch, and how.
//
// For convex shapes, moving b by Normal*Depth is the shortest move that ends the
// overlap. For a shape of several parts it is the deepest contact, and never
// comes from an edge inside the shape. Contact panics if it has no algorithm for
// the pair.
func Contact(a Shape, pa Pose, b Shape, pb Pose) (m Manifold, touching bool) {
	first, second := place(a, &pa, new(narrow.Placed)), place(b, &pb, new(narrow.Placed))
	if !usable(first, b) || !usable(second, a) {
		return m, false
	}
	var out geom.Manifold
	touching = narrow.ContactAlone(first, second, &out)
	if touching {
		(*narrow.Manifold)(&m).Set(&out)
	}
	return m, touching
}
