package shapes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/narrow"
)

// Distance returns the distance between two shapes and the closest point of each.
// If they touch, it is 0 and both are one point that they share. With a bad
// number in a shape or a pose, it is +Inf.
func Distance(a Shape, pa Pose, b Shape, pb Pose) (d float64, onA, onB mgl64.Vec2) {
	first, second := place(a, &pa, new(narrow.Placed)), place(b, &pb, new(narrow.Placed))
	if !usable(first, b) || !usable(second, a) {
		return math.Inf(1), onA, onB
	}
	s := narrow.Borrow()
	defer s.Release()
	d, p, q := narrow.Distance(&s.Value, first, second)
	return d, p.Array(), q.Array()
}
