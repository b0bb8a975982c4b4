package debugdraw

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

// A pen draws figures on a canvas in one colour at a time.
type pen struct {
	canvas Canvas
	ink    color.RGBA
	views  []shapes.AABB // tiles outside all of them are left out
	mark   float64       // the width of the cross that stands for a point
	path   []mgl64.Vec2  // the figure being built, in a shape's own coordinates
}

func (p *pen) add(points ...mgl64.Vec2) { p.path = append(p.path, points...) }

func (p *pen) line(a, b mgl64.Vec2) { p.canvas.Line(a, b, p.ink) }

// stroke draws the path at a pose and empties it. A path with no length becomes a cross.
func (p *pen) stroke(at shapes.Pose) {
	from, drawn := at.Apply(p.path[0]), false
	for _, local := range p.path[1:] {
		if to := at.Apply(local); to != from {
			p.line(from, to)
			from, drawn = to, true
		}
	}
	if !drawn {
		p.cross(from, p.mark)
	}
	p.path = p.path[:0]
}

// loop is stroke for a closed path.
func (p *pen) loop(at shapes.Pose) {
	if len(p.path) > 2 {
		p.add(p.path[0])
	}
	p.stroke(at)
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
	back, side := shaft.Mul(-0.25), outward(shaft).Mul(0.15)
	for _, point := range m.Points[:m.Count] {
		tip := point.Add(shaft)
		p.cross(point, length/4)
		p.line(point, tip)
		p.line(tip, tip.Add(back).Add(side))
		p.line(tip, tip.Add(back).Sub(side))
	}
}

// outward turns an edge of an outline that runs from +x toward +y to face out of it.
func outward(edge mgl64.Vec2) mgl64.Vec2 { return mgl64.Vec2{edge[1], -edge[0]} }
