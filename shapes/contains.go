package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/convex"
	"github.com/carom/carom/internal/geom"
	"github.com/carom/carom/internal/narrow"
	"github.com/carom/carom/internal/parts"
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
		_, inside = parts.Contains(&placed, point)
	}
	return inside
}
