package convex

import "github.com/carom/carom/internal/geometry/geom"

// SureRay is the fast path of Ray alone, for a Body with vertices. It is not
// sure of a ray that comes within margin of a corner, or starts beside b.
func SureRay(b *Body, origin, delta vec, margin float64, out *geom.Hit) (hit, sure bool) {
	if b.IsBox() && b.R == 0 {
		return BoxRay(b.V[1], b.Pos, b.Rot, origin, delta, margin, out)
	}
	if delta.Dot(delta) < geom.Tiny*geom.Tiny {
		return false, false
	}
	return plainRay(b, origin, delta, margin, out)
}

// GrazingRay is for a ray that Ray lets pass. It reports whether the ray starts
// on b or meets it, but for a crack such as rounding opens between two shapes
// that abut, and if so fills out.
func GrazingRay(b *Body, origin, delta vec, out *geom.Hit) bool {
	crack := geom.Tolerance(origin, 0, b.Pos, b.Reach) / 8
	if Within(b, origin, crack) {
		StartInside(origin, delta, out)
		return true
	}
	hit := Ray(b, origin, delta, crack, out)
	out.Corner = true
	return hit
}
