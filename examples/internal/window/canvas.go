package window

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/carom/carom/examples/internal/vec"
)

const maxBatch = 1 << 15 // vertices

// The rows of the beam: its clear edges, and its white middle.
const beamTop, beamMiddle, beamBottom = 0.5, 1.5, 2.5

// A canvas draws glowing lines and flat colour. One vector.StrokeLine for each
// line would do for a game, but a stress test has a hundred thousand, so it
// batches them as triangles.
type canvas struct {
	screen   *ebiten.Image // the part that is being drawn on
	origin   mgl64.Vec2    // its top left, in pixels
	scale    float64       // pixels to a unit
	beam     *ebiten.Image // a line's cross-section: clear, white, clear
	vertices []ebiten.Vertex
	indices  []uint32
}

func newCanvas() *canvas {
	beam := image.NewRGBA(image.Rect(0, 0, 3, 3))
	for x := range 3 {
		beam.Set(x, 1, color.White)
	}
	return &canvas{beam: ebiten.NewImageFromImage(beam)}
}

// within calls draw, whose units are scale pixels, counted from the top left of
// an area of the screen. What lies outside the area is cut off.
func (c *canvas) within(screen *ebiten.Image, area image.Rectangle, scale float64, draw func()) {
	c.screen, c.scale = screen.SubImage(area).(*ebiten.Image), scale
	c.origin = mgl64.Vec2{float64(area.Min.X), float64(area.Min.Y)}
	draw()
	c.flush()
}

// Line stretches the beam from a to b.
func (c *canvas) Line(a, b mgl64.Vec2, tint color.RGBA) {
	a, b = a.Mul(c.scale), b.Mul(c.scale)
	along := vec.Resize(b.Sub(a), max(1.1, 1.4*c.scale))
	side := mgl64.Vec2{-along[1], along[0]}
	a, b = a.Sub(along.Mul(0.2)), b.Add(along.Mul(0.2)) // a little overlap closes the corners

	c.fan(4)
	c.vertex(a.Sub(side), beamTop, tint)
	c.vertex(a.Add(side), beamBottom, tint)
	c.vertex(b.Add(side), beamBottom, tint)
	c.vertex(b.Sub(side), beamTop, tint)
}

// Fill paints a convex polygon with the middle of the beam.
func (c *canvas) Fill(tint color.RGBA, corners ...mgl64.Vec2) {
	c.fan(len(corners))
	for _, corner := range corners {
		c.vertex(corner.Mul(c.scale), beamMiddle, tint)
	}
}

// fan joins the next n vertices into a convex polygon.
func (c *canvas) fan(n int) {
	if len(c.vertices) >= maxBatch {
		c.flush()
	}
	first := len(c.vertices)
	for i := first + 2; i < first+n; i++ {
		c.indices = append(c.indices, uint32(first), uint32(i-1), uint32(i))
	}
}

func (c *canvas) vertex(at mgl64.Vec2, row float32, tint color.RGBA) {
	at = at.Add(c.origin)
	c.vertices = append(c.vertices, ebiten.Vertex{
		DstX: float32(at[0]), DstY: float32(at[1]), SrcX: 1.5, SrcY: row,
		ColorR: float32(tint.R) / 255, ColorG: float32(tint.G) / 255, ColorB: float32(tint.B) / 255, ColorA: float32(tint.A) / 255,
	})
}

func (c *canvas) flush() {
	c.screen.DrawTriangles32(c.vertices, c.indices, c.beam, &ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, // as a color.RGBA is
		Filter:         ebiten.FilterLinear,
		DisableMipmaps: true,
	})
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}
