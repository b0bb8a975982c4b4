package debugdraw

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// A pen draws figures on a canvas in one colour at a time.
type pen struct {
	canvas Canvas
	ink    color.RGBA
	views  []shapes.AABB // edges outside all of them are left out
	mark   float64       // the width of the cross that stands for a point
}

func (p *pen) line(a, b mgl64.Vec2) { p.canvas.Line(a, b, p.ink) }

// stroke joins the points. A figure with no length becomes a cross.
func (p *pen) stroke(points []geom.Vec, closed bool) {
	lines, hasLength := len(points)-1, false
	if closed && len(points) > 2 {
		lines++
	}
	for i, a := range points[:lines] {
		if b := points[(i+1)%len(points)]; a != b {
			p.line(a.Array(), b.Array())
			hasLength = true
		}
	}
	if !hasLength {
		p.cross(points[0].Array(), p.mark)
	}
}

func (p *pen) cross(at mgl64.Vec2, width float64) {
	for _, arm := range [...]mgl64.Vec2{{width / 2, width / 2}, {width / 2, -width / 2}} {
		p.line(at.Sub(arm), at.Add(arm))
	}
}

// tether draws the way from an attached body to its parent, unless the two are at one place.
func (p *pen) tether(from, way mgl64.Vec2, ink color.RGBA) {
	if way != (mgl64.Vec2{}) {
		p.canvas.Line(from, from.Add(way), ink)
	}
}

func (p *pen) contact(m shapes.Manifold, length float64) {
	shaft := m.Normal.Mul(length)
	back, side := shaft.Mul(-0.25), mgl64.Vec2{shaft[1], -shaft[0]}.Mul(0.15)
	for _, point := range m.Points[:m.Count] {
		tip := point.Add(shaft)
		p.cross(point, length/4)
		p.line(point, tip)
		p.line(tip, tip.Add(back).Add(side))
		p.line(tip, tip.Add(back).Sub(side))
	}
}
