package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A glow makes lines bloom as on a phosphor screen. It blurs the picture by
// halving it a few times, and adds it back on the way up.
type glow struct{ levels [3]*ebiten.Image }

func (g *glow) apply(screen *ebiten.Image) {
	larger := screen
	for i := range g.levels {
		size := larger.Bounds().Size().Add(image.Pt(1, 1)).Div(2)
		if g.levels[i] == nil || g.levels[i].Bounds().Size() != size {
			g.levels[i] = ebiten.NewImage(size.X, size.Y)
		}
		stretch(g.levels[i], larger, 0.5, 1, ebiten.BlendCopy)
		larger = g.levels[i]
	}
	stretch(g.levels[1], g.levels[2], 2, 1, ebiten.BlendLighter)
	stretch(screen, g.levels[1], 4, 0.45, ebiten.BlendLighter)
}

func stretch(onto, from *ebiten.Image, scale float64, brightness float32, blend ebiten.Blend) {
	options := &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, Blend: blend, DisableMipmaps: true}
	options.GeoM.Scale(scale, scale)
	options.ColorScale.ScaleAlpha(brightness)
	onto.DrawImage(from, options)
}
