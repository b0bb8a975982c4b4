package window

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/carom/carom/examples/asteroids/internal/game"
	"github.com/carom/carom/examples/asteroids/internal/vec"
)

const maxBatch = 1 << 15 // vertices

// A canvas draws glowing lines. One vector.StrokeLine for each would do for
// the game, but a stress test has a hundred thousand, so it batches them.
type canvas struct {
	screen   *ebiten.Image
	scale    float64       // pixels to a unit of the field
	beam     *ebiten.Image // a line's cross-section: clear, white, clear
	vertices []ebiten.Vertex
	indices  []uint32
	glow     glow
}

func newCanvas() *canvas {
	beam := image.NewRGBA(image.Rect(0, 0, 3, 3))
	for x := range 3 {
		beam.Set(x, 1, color.White)
	}
	return &canvas{beam: ebiten.NewImageFromImage(beam)}
}

func (c *canvas) begin(screen *ebiten.Image) {
	screen.Fill(color.Black)
	c.screen, c.scale = screen, float64(screen.Bounds().Dx())/game.Width
}

func (c *canvas) end() {
	c.flush()
	c.glow.apply(c.screen)
}

// Line stretches the beam from a to b.
func (c *canvas) Line(a, b mgl64.Vec2, tint color.RGBA) {
	a, b = a.Mul(c.scale), b.Mul(c.scale)
	along := vec.Resize(b.Sub(a), max(1.1, 1.4*c.scale))
	side := mgl64.Vec2{-along[1], along[0]}
	a, b = a.Sub(along.Mul(0.2)), b.Add(along.Mul(0.2)) // a little overlap closes the corners

	n := uint32(len(c.vertices))
	c.indices = append(c.indices, n, n+1, n+2, n+1, n+2, n+3)
	for i, corner := range [...]mgl64.Vec2{a.Sub(side), a.Add(side), b.Sub(side), b.Add(side)} {
		c.vertices = append(c.vertices, ebiten.Vertex{
			DstX: float32(corner[0]), DstY: float32(corner[1]),
			SrcX: 1.5, SrcY: 0.5 + 2*float32(i%2),
			ColorR: float32(tint.R) / 255, ColorG: float32(tint.G) / 255, ColorB: float32(tint.B) / 255, ColorA: 1,
		})
	}
	if len(c.vertices) >= maxBatch {
		c.flush()
	}
}

func (c *canvas) flush() {
	options := &ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, Blend: ebiten.BlendLighter, DisableMipmaps: true}
	c.screen.DrawTriangles32(c.vertices, c.indices, c.beam, options)
	c.vertices, c.indices = c.vertices[:0], c.indices[:0]
}

// shade darkens a rectangle, so that text can be read over a crowded field.
func (c *canvas) shade(x, y, width, height, darkness float64) {
	c.flush()
	pixels := func(units float64) float32 { return float32(units * c.scale) }
	vector.FillRect(c.screen, pixels(x), pixels(y), pixels(width), pixels(height), color.RGBA{A: uint8(255 * darkness)}, false)
}
