package shapes

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/composite"
	"github.com/carom/carom/internal/geometry/convex"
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
	first, second := place(a, pa), place(b, pb)
	if !usable(&first, b) || !usable(&second, a) || !geom.From(delta).InRange() {
		return Hit{}, false
	}
	s := borrow()
	defer s.release()
	var out geom.Hit
	if !cast(&s.Scratch, &first, geom.From(delta), &second, &out) {
		return Hit{}, false
	}
	var hit Hit
	(*narrow.Hit)(&hit).Set(&out)
	return hit, true
}

func cast(s *narrow.Scratch, a *narrow.Placed, delta geom.Vec, b *narrow.Placed, out *geom.Hit) bool {
	var bodyA, bodyB convex.Body
	if asBody(a, &s.A, &bodyA) && asBody(b, &s.B, &bodyB) {
		return convex.Cast(&bodyA, delta, &bodyB, out)
	}
	first, okA := known("Cast", a, &s.A, b.Shape)
	second, okB := known("Cast", b, &s.B, a.Shape)
	if !okA || !okB {
		return false
	}
	if isPlainConvex(first.Form) && isPlainConvex(second.Form) { // a type that embeds a shape gets its very bits
		bodyA.Set(first.Convex, first.Pos, first.Rot)
		bodyB.Set(second.Convex, second.Pos, second.Rot)
		return convex.Cast(&bodyA, delta, &bodyB, out)
	}
	return composite.Cast(&first, delta, &second, out)
}

func isPlainConvex(f *composite.Form) bool {
	return f.Convex != nil && f.Convex.Smooth == nil && f.Outline == nil
}

func land(s *narrow.Scratch, a *narrow.Placed, delta geom.Vec, b *narrow.Placed, l *geom.Landing, out *geom.Hit) bool {
	first, okA := known("Cast", a, &s.A, b.Shape)
	second, okB := known("Cast", b, &s.B, a.Shape)
	return okA && okB && composite.Land(&first, delta, &second, l, out)
}
