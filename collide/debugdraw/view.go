package debugdraw

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// everywhere is the view that leaves nothing out.
var everywhere = shapes.AABB{Min: mgl64.Vec2{math.Inf(-1), math.Inf(-1)}, Max: mgl64.Vec2{math.Inf(1), math.Inf(1)}}

// viewsOn appends the places where a wrapping world's view may show a body: the
// view, moved by whole worlds to where the body is. A view across the seam can
// show both ends of a wide body, so there are up to four.
func viewsOn(views []shapes.AABB, body, view shapes.AABB, size mgl64.Vec2) []shapes.AABB {
	columns, across := spansOn(body, view, 0, size[0])
	rows, down := spansOn(body, view, 1, size[1])
	for _, y := range rows[:down] {
		for _, x := range columns[:across] {
			views = append(views, shapes.AABB{Min: mgl64.Vec2{x.from, y.from}, Max: mgl64.Vec2{x.to, y.to}})
		}
	}
	return views
}

// A span is a view's extent along one axis.
type span struct{ from, to float64 }

// spansOn is viewsOn along one axis, on which the world has the given length.
func spansOn(body, view shapes.AABB, axis int, length float64) (spans [2]span, count int) {
	from, to := view.Min[axis], view.Max[axis]
	first := math.Ceil((body.Min[axis] - to) / length)
	last := math.Floor((body.Max[axis] - from) / length)
	if to-from >= length || last-first > 1 {
		spans[0] = span{math.Inf(-1), math.Inf(1)}
		return spans, 1
	}
	for i := range spans {
		if laps := first + float64(i); laps <= last {
			spans[i] = span{from + laps*length, to + laps*length}
			count++
		}
	}
	return spans, count
}

// shows reports whether any of the pen's views holds a part of the box.
func (p *pen) shows(box shapes.AABB) bool {
	return slices.ContainsFunc(p.views, func(view shapes.AABB) bool { return overlap(box, view) })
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
