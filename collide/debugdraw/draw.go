// Package debugdraw shows what a [collide.World] sees: each body's shape in the
// colour and dashes of its type, and each contact's points and normal in white.
//
// [Draw] sends the picture, as lines, to anything that can draw one. [WriteSVG]
// writes it as a file with a legend, for a test or a bug report. The colours
// are meant for a dark background, and may change between releases.
package debugdraw

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// A Canvas draws lines. With Ebitengine it is:
//
//	type canvas struct{ screen *ebiten.Image }
//
//	func (c canvas) Line(a, b mgl64.Vec2, ink color.RGBA) {
//		vector.StrokeLine(c.screen, float32(a[0]), float32(a[1]), float32(b[0]), float32(b[1]), 1, ink, false)
//	}
type Canvas interface {
	// Line draws from a to b in an opaque colour. The points are in the world's
	// coordinates, so this is where a game applies its camera.
	Line(a, b mgl64.Vec2, ink color.RGBA)
}

// Draw draws every body where it stands, then the contacts of the last Step.
//
// A shape is drawn as its [shapes.Outline], so a grid shows its surface and not
// each tile. A custom shape that has no outline is drawn as its bounds.
//
// A disabled body is dimmed, a circle has a spoke that shows its angle, and a point
// is a cross. A dim line joins an attached body to its parent. A contact's arrow points
// from the older object to the newer. Marks are sized by the bodies, so any unit will do.
// In a wrapping world, a line that crosses the seam is drawn whole on both sides.
func Draw(c Canvas, w *collide.World) { DrawView(c, w, everywhere) }

// DrawView is [Draw] for a game with a camera. It skips the bodies and the edges
// that lie outside the view, so a large grid costs only what is shown of it. It
// does not clip the lines of the rest.
func DrawView(c Canvas, w *collide.World, view shapes.AABB) { draw(c, w, view, 0) }

// draw keeps dashes to a least size, for a canvas on which the bodies are tiny.
func draw(c Canvas, w *collide.World, view shapes.AABB, leastDash float64) {
	size, wraps := w.Size()
	if wraps {
		c = torus{c, size}
	}
	p := pen{canvas: c, views: []shapes.AABB{view}, mark: markSize(w)}
	for o := range collide.All[collide.Object](w) {
		body := collide.BodyOf(o)
		s := styleOf(meta.Of(o))
		p.canvas, p.ink = s.apply(c, max(p.mark, leastDash)), s.ink
		if parent := collide.ParentOf(o); parent != nil {
			p.tether(body.Pos(), w.Between(body.Pos(), collide.BodyOf(parent).Pos()), dim(s.ink))
		}
		bounds := body.Shape().Bounds(body.Pose())
		if wraps {
			p.views = viewsOn(p.views[:0], bounds, view, size)
		}
		if !p.shows(bounds) {
			continue
		}
		if body.Filter().Disabled {
			p.ink = dim(s.ink)
		}
		p.shape(body.Shape(), body.Pose(), bounds)
	}
	p.canvas, p.ink = c, contactColor
	for pair, m := range w.Contacts() {
		p.contact(m, arrowLength(pair, p.mark))
	}
}
