package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Ray returns the first point of a shape on the way from origin to origin+delta.
// A ray that grazes the shape hits it. One that starts inside hits at fraction 0,
// with a normal that opposes it.
func Ray(s Shape, p Pose, origin, delta mgl64.Vec2) (Hit, bool) {
	placed := place(s, p)
	if !usable(&placed, nil) || !geom.From(origin).InRange() || !geom.From(delta).InRange() {
		return Hit{}, false
	}
	l := borrow()
	defer l.release()
	var out geom.Hit
	if !ray(&l.Scratch, &placed, geom.From(origin), geom.From(delta), &out) {
		return Hit{}, false
	}
	var hit Hit
	(*narrow.Hit)(&hit).Set(&out)
	return hit, true
}

func ray(s *narrow.Scratch, p *narrow.Placed, origin, delta geom.Vec, out *geom.Hit) bool {
	if box, ok := p.Shape.(Box); ok {
		if hit, sure := convex.BoxRay(box.half(), p.Pos, p.Rot, origin, delta, out); sure {
			return hit
		}
	}
	var body convex.Body
	if asBody(p, &s.A, &body) {
		return convex.Ray(&body, origin, delta, 0, out)
	}
	placed, ok := known("Ray", p, &s.A, nil)
	return ok && composite.Ray(&placed, origin, delta, out)
}
