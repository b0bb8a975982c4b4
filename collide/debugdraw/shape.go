package debugdraw

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// shape draws what the pen's views show of a shape.
func (p *pen) shape(s shapes.Shape, at shapes.Pose) {
	// Curves are smooth at the scale of the other bodies, unless that would take a huge one too many lines.
	size := sizeOf(s)
	tolerance := max(min(size, 8*p.mark)/1000, size/1e5)
	if grid, ok := meta.Cast[*shapes.Grid](s); ok {
		for _, view := range p.views {
			p.gridInView(grid, at, view, tolerance)
		}
		return
	}
	if circle, ok := meta.Cast[shapes.Circle](s); ok && circle.Radius > 0 {
		p.line(at.Pos, at.Apply(mgl64.Vec2{circle.Radius, 0})) // a spoke, to show its angle
	}
	drawn := false
	for points, closed := range shapes.Outline(s, at, tolerance) {
		p.stroke(points, closed, everywhere)
		drawn = true
	}
	if b := s.Bounds(at); !drawn {
		p.stroke([]mgl64.Vec2{b.Min, {b.Max[0], b.Min[1]}, b.Max, {b.Min[0], b.Max[1]}}, true, everywhere)
	}
}

// gridInView outlines only the block of cells that a view shows. The block's own
// cut edges lie outside the view, where stroke leaves them out.
func (p *pen) gridInView(g *shapes.Grid, at shapes.Pose, view shapes.AABB, tolerance float64) {
	bounds := g.Bounds(at)
	if !overlap(bounds, view) {
		return
	}
	if shown := intersection(bounds, view); shown != bounds {
		var ok bool
		if g, at, ok = crop(g, at, shown); !ok {
			return
		}
	}
	for points, closed := range shapes.Outline(g, at, tolerance) {
		p.stroke(points, closed, view)
	}
}

// crop returns the smallest block of a grid that holds the tiles which touch a box, and where it stands.
func crop(g *shapes.Grid, at shapes.Pose, box shapes.AABB) (*shapes.Grid, shapes.Pose, bool) {
	size := box.Max.Sub(box.Min)
	first, last := shapes.Cell{X: math.MaxInt, Y: math.MaxInt}, shapes.Cell{X: -1}
	for c := range g.Touching(at, shapes.Box{W: size[0], H: size[1]}, shapes.Pose{Pos: box.Min.Add(size.Mul(0.5))}) {
		first, last = shapes.Cell{X: min(first.X, c.X), Y: min(first.Y, c.Y)}, shapes.Cell{X: max(last.X, c.X), Y: max(last.Y, c.Y)}
	}
	if last.X < 0 {
		return nil, at, false
	}
	w, h := g.CellSize()
	block, err := shapes.NewGrid(last.X-first.X+1, last.Y-first.Y+1, w, h, func(x, y int) shapes.Shape { return g.At(first.X+x, first.Y+y) })
	at.Pos = at.Apply(mgl64.Vec2{float64(first.X) * w, float64(first.Y) * h})
	return block, at, err == nil
}
