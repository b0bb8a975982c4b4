package debugdraw

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// markSize returns a size for marks that have no body to go by: a share of the
// median body, or failing that of the space that the bodies are spread over.
func markSize(w *collide.World) float64 {
	sizes := make([]float64, 0, w.Len())
	spread := newExtent()
	for o := range collide.All[collide.Object](w) {
		spread.cover(collide.BodyOf(o).Pos())
		if size := sizeOf(collide.BodyOf(o).Shape()); size > 0 {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return cmp.Or(spread.longSide()/100, 1)
	}
	slices.Sort(sizes)
	return sizes[(len(sizes)-1)/2] / 8
}

// arrowLength goes by the smaller of a pair, so that a floor's size does not
// bury what stands on it.
func arrowLength(pair [2]collide.Object, mark float64) float64 {
	return cmp.Or(min(sizeOf(collide.BodyOf(pair[0]).Shape()), sizeOf(collide.BodyOf(pair[1]).Shape()))/2, 3*mark)
}

// sizeOf ignores the body's angle, so that marks do not throb as it turns.
// A grid counts as one of its cells, or a level would make the marks huge.
func sizeOf(shape shapes.Shape) float64 {
	if grid, ok := meta.Cast[*shapes.Grid](shape); ok {
		w, h := grid.CellSize()
		return max(w, h)
	}
	bounds := extent(shape.Bounds(shapes.Pose{}))
	return bounds.longSide()
}

// An extent is a Canvas that measures what is drawn on it.
type extent shapes.AABB

func newExtent() *extent {
	inf := math.Inf(1)
	return &extent{Min: mgl64.Vec2{inf, inf}, Max: mgl64.Vec2{-inf, -inf}}
}

func (e *extent) Line(a, b mgl64.Vec2, _ color.RGBA) {
	e.cover(a)
	e.cover(b)
}

func (e *extent) cover(p mgl64.Vec2) {
	for axis, x := range p {
		e.Min[axis], e.Max[axis] = min(e.Min[axis], x), max(e.Max[axis], x)
	}
}

// longSide is 0 for an empty extent.
func (e *extent) longSide() float64 {
	return max(e.Max[0]-e.Min[0], e.Max[1]-e.Min[1], 0)
}
