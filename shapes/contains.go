package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Contains reports whether a point is inside a shape or on its surface.
func Contains(s Shape, p Pose, point mgl64.Vec2) bool {
	placed := place(s, p)
	if !usable(&placed, nil) || !geom.From(point).InRange() {
		return false
	}
	l := borrow()
	defer l.release()
	return contains(&l.Scratch, &placed, geom.From(point))
}

func contains(s *narrow.Scratch, p *narrow.Placed, point geom.Vec) bool {
	var body convex.Body
	if asBody(p, &s.A, &body) {
		return convex.Within(&body, point, 0)
	}
	placed, inside := known("Contains", p, &s.A, nil)
	if inside {
		_, inside = composite.Contains(&placed, point)
	}
	return inside
}
