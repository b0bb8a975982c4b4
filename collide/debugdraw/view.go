package debugdraw

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// everywhere is the view that leaves nothing out.
var everywhere = shapes.AABB{Min: mgl64.Vec2{math.Inf(-1), math.Inf(-1)}, Max: mgl64.Vec2{math.Inf(1), math.Inf(1)}}

// viewOn returns the part of a wrapping world's view that a body may show in,
// moved by whole worlds to where the body is. A body that shows at both ends of
// an axis is kept whole along it.
func viewOn(body, view shapes.AABB, size mgl64.Vec2) shapes.AABB {
	for axis, length := range size {
		first := math.Ceil((body.Min[axis] - view.Max[axis]) / length)
		last := math.Floor((body.Max[axis] - view.Min[axis]) / length)
		if first < last {
			view.Min[axis], view.Max[axis] = everywhere.Min[axis], everywhere.Max[axis]
		} else {
			view.Min[axis] += first * length
			view.Max[axis] += first * length
		}
	}
	return view
}

// intersection returns the box that two boxes share. If there is none, its Min is past its Max.
func intersection(a, b shapes.AABB) shapes.AABB {
	for axis := range a.Min {
		a.Min[axis], a.Max[axis] = max(a.Min[axis], b.Min[axis]), min(a.Max[axis], b.Max[axis])
	}
	return a
}

func overlap(a, b shapes.AABB) bool {
	shared := intersection(a, b)
	return shared.Min[0] <= shared.Max[0] && shared.Min[1] <= shared.Max[1]
}
