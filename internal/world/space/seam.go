package space

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// spans reports whether a shape with the given padded bounds may reach all the
// way round the torus, and so abut its own images.
func (t Torus) spans(box geom.Rect) bool {
	return box.Max.X-box.Min.X >= t.Size.X || box.Max.Y-box.Min.Y >= t.Size.Y
}

// closeSeam takes the contact m from a shape to an image of a level that spans the torus.
// If that is on an edge which the next image covers, it becomes the contact with their union.
func (t *Tester) closeSeam(shape, level *narrow.Placed, levelBox geom.Rect, m *geom.Manifold) {
	onLevel := m.Points[0].AddScaled(m.Normal, m.Depth*-0.5)
	spot, images := geom.Rect{Min: onLevel, Max: onLevel}, 0
	for range t.Images(spot, geom.Vec{}, levelBox) {
		images++
	}
	if images < 2 {
		return
	}
	t.ring.Reset()
	for shift := range t.Images(t.Around(spot), geom.Vec{}, levelBox) {
		t.image = *level
		t.image.Pos = level.Pos.Add(shift)
		t.ring.Add(&t.image)
	}
	t.image = t.ring.Placed()
	covered := narrow.Covers(&t.scratch, &t.image, onLevel, m.Normal.Neg(), Slack(spot.Reach()+t.Size.Reach()))
	if alone := *m; covered && !narrow.Contact(&t.scratch, shape, &t.image, m) {
		*m = alone
	}
}
