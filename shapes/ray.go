package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Ray returns the first point of a shape on the way from origin to origin+delta.
// A ray that grazes the shape hits it. One that starts inside hits at fraction 0,
// with a normal that opposes it.
func Ray(s Shape, p Pose, origin, delta mgl64.Vec2) (Hit, bool) {
	placed := place(s, &p, new(narrow.Placed))
	if !usable(placed, nil) || !geom.From(origin).InRange() || !geom.From(delta).InRange() {
		return Hit{}, false
	}
	l := narrow.Borrow()
	defer l.Release()
	var out geom.Hit
	if !narrow.Ray(&l.Value, placed, geom.From(origin), geom.From(delta), &out) {
		return Hit{}, false
	}
	var hit Hit
	(*narrow.Hit)(&hit).Set(&out)
	return hit, true
}
