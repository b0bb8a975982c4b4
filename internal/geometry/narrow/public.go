package narrow

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
)

// Manifold has the fields of shapes.Manifold, so each converts to the other for
// free, and so do pointers to them.
type Manifold struct {
	Normal       mgl64.Vec2
	Depth        float64
	Points       [2]mgl64.Vec2
	Count        int
	PartA, PartB int
}

// Set copies m.
func (p *Manifold) Set(m *geom.Manifold) {
	p.Normal[0], p.Normal[1], p.Depth = m.Normal.X, m.Normal.Y, m.Depth
	p.Points[0][0], p.Points[0][1] = m.Points[0].X, m.Points[0].Y
	p.Points[1][0], p.Points[1][1] = m.Points[1].X, m.Points[1].Y
	p.Count, p.PartA, p.PartB = int(m.Count), int(m.PartA), int(m.PartB)
}

// Hit has the fields of shapes.Hit.
type Hit struct {
	Fraction      float64
	Point, Normal mgl64.Vec2
	Part          int
}

// Set copies h.
func (p *Hit) Set(h *geom.Hit) {
	p.Point[0], p.Point[1], p.Normal[0], p.Normal[1] = h.Point.X, h.Point.Y, h.Normal.X, h.Normal.Y
	p.Fraction, p.Part = h.Fraction, int(h.Part)
}
