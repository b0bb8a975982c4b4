package debugdraw

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/shapes"
)

// shape draws what the pen's views show of a shape, which has the given bounds.
func (p *pen) shape(s shapes.Shape, at shapes.Pose, bounds shapes.AABB) {
	if narrow.Opaque(s) {
		low, high := geom.From(bounds.Min), geom.From(bounds.Max)
		p.stroke([]geom.Vec{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}, true)
		return
	}
	if circle, ok := meta.Cast[shapes.Circle](s); ok && circle.Radius > 0 {
		p.line(at.Pos, at.Apply(mgl64.Vec2{circle.Radius, 0})) // a spoke, to show its angle
	}
	// Curves are smooth at the scale of the other bodies, unless that would take a huge one too many lines.
	size := sizeOf(s)
	tolerance := max(min(size, 8*p.mark)/1000, size/1e5)
	scratch := narrow.Borrow()
	defer scratch.Release()
	placed := narrow.Placed{Shape: s, Pos: geom.From(at.Pos), Rot: geom.NewRot(at.Angle), Angle: at.Angle}
	for _, view := range p.views {
		narrow.Outline(&scratch.Value, &placed, geom.Rect{Min: geom.From(view.Min), Max: geom.From(view.Max)}, tolerance, func(points []geom.Vec, closed bool) bool {
			p.stroke(points, closed)
			return true
		})
	}
}
