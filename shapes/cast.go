package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Cast moves a by delta, without turning it, and returns where b stops it.
//
// It hits only if going on would penetrate or cross b, so a shape can slide along
// a surface that it touches, or leave it. An overlap within rounding, about 2⁻⁴⁴
// of the size of the coordinates, counts as touching. A cast that starts in a
// deeper one hits at fraction 0, with the normal along which a gets out.
func Cast(a Shape, pa Pose, delta mgl64.Vec2, b Shape, pb Pose) (Hit, bool) {
	first, second := place(a, &pa, new(narrow.Placed)), place(b, &pb, new(narrow.Placed))
	if !usable(first, b) || !usable(second, a) || !geom.From(delta).InRange() {
		return Hit{}, false
	}
	s := narrow.Borrow()
	defer s.Release()
	var out geom.Hit
	if !narrow.Cast(&s.Value, first, geom.From(delta), second, &out) {
		return Hit{}, false
	}
	var hit Hit
	(*narrow.Hit)(&hit).Set(&out)
	return hit, true
}
