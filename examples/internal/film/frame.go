package film

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/examples/internal/ink"
)

// shades is how many levels of brightness soften a line's edges. Each one
// makes the file larger.
const shades = 3

// A Frame is a canvas of pixels. Its palette grows as colours are used.
type Frame struct {
	image   *image.Paletted
	scale   float64
	indexOf map[color.RGBA]uint8
	light   [256]int // the brightness of each entry in the palette
}

// NewFrame returns a black picture with scale pixels to each unit of a field.
func NewFrame(width, height, scale float64) *Frame {
	bounds := image.Rect(0, 0, int(math.Round(width*scale)), int(math.Round(height*scale)))
	return &Frame{
		image:   image.NewPaletted(bounds, color.Palette{color.Black}),
		scale:   scale,
		indexOf: map[color.RGBA]uint8{},
	}
}

// Line walks along its longer axis, and shares each step between the two
// pixels that it passes between.
func (f *Frame) Line(a, b mgl64.Vec2, tint color.RGBA) {
	a, b = a.Mul(f.scale), b.Mul(f.scale)
	along, across := 0, 1
	if math.Abs(b[1]-a[1]) > math.Abs(b[0]-a[0]) {
		along, across = 1, 0
	}
	if a[along] > b[along] {
		a, b = b, a
	}
	slope := (b[across] - a[across]) / max(b[along]-a[along], 1e-9)
	for step := math.Round(a[along]); step <= math.Round(b[along]); step++ {
		exact := a[across] + slope*(step-a[along])
		for _, near := range [...]float64{math.Floor(exact), math.Floor(exact) + 1} {
			var pixel [2]int
			pixel[along], pixel[across] = int(step), int(near)
			f.plot(pixel[0], pixel[1], tint, 1-math.Abs(exact-near))
		}
	}
}

// Fill paints the pixels whose centres lie in a convex polygon. A GIF has no
// half-clear colours, so the tint is taken as opaque.
func (f *Frame) Fill(tint color.RGBA, corners ...mgl64.Vec2) {
	tint.A = 255
	index := f.index(tint)
	for y := range f.image.Rect.Dy() {
		row, left, right := float64(y)/f.scale, math.Inf(1), math.Inf(-1)
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; (a[1] <= row) != (b[1] <= row) {
				x := (a[0] + (b[0]-a[0])*(row-a[1])/(b[1]-a[1])) * f.scale
				left, right = min(left, x), max(right, x)
			}
		}
		for x := math.Ceil(max(left, 0)); x < min(right, float64(f.image.Rect.Dx())); x++ {
			f.image.SetColorIndex(int(x), y, index)
		}
	}
}

// plot keeps the brighter of two lines that cross.
func (f *Frame) plot(x, y int, tint color.RGBA, cover float64) {
	shade := ink.Fade(tint, math.Round(cover*1.3*shades)/shades)
	// Coarse colours let the many stages of a fade share entries.
	index := f.index(color.RGBA{R: shade.R &^ 15, G: shade.G &^ 15, B: shade.B &^ 15, A: 255})
	if f.light[index] > f.light[f.image.ColorIndexAt(x, y)] {
		f.image.SetColorIndex(x, y, index)
	}
}

// index finds a colour in the palette, adds it, or if that is full takes the nearest.
func (f *Frame) index(c color.RGBA) uint8 {
	index, known := f.indexOf[c]
	if known {
		return index
	}
	if palette := f.image.Palette; len(palette) < len(f.light) {
		index, f.image.Palette = uint8(len(palette)), append(palette, c)
		f.light[index] = int(c.R) + int(c.G) + int(c.B)
	} else {
		index = uint8(palette.Index(c))
	}
	f.indexOf[c] = index
	return index
}
