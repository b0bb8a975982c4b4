package trace

import (
	"image"
	"math/bits"
)

// A Mask has a bit for each pixel of an image, counted from its top left corner.
// Around them lies a margin of clear pixels, so that a walk along the border needs no test.
type Mask struct {
	width, height int
	stride        int // words in a row
	words         []uint64
}

func newMask(width, height int) *Mask {
	stride := (width + 2 + 63) / 64
	return &Mask{width, height, stride, make([]uint64, stride*(height+2))}
}

// Has reports whether a pixel is set. It may lie one pixel outside the image.
func (m *Mask) Has(x, y int) bool { return m.words[(y+1)*m.stride+(x+1)>>6]>>((x+1)&63)&1 != 0 }

func (m *Mask) set(x, y int) { m.words[(y+1)*m.stride+(x+1)>>6] |= 1 << ((x + 1) & 63) }

func (m *Mask) row(y int) []uint64 { return m.words[(y+1)*m.stride:][:m.stride] }

// Opaque returns the pixels whose alpha is at least half.
func Opaque(img image.Image) *Mask {
	r := img.Bounds()
	m, read := newMask(r.Dx(), r.Dy()), alphaReader(img)
	for y := range m.height {
		alphas, step := read(r.Min.Y + y)
		row, word := m.row(y), uint64(0)
		for x := range m.width {
			bit := (x + 1) & 63
			word |= uint64(alphas[x*step]>>7) << bit
			if bit == 63 {
				row[(x+1)>>6], word = word, 0
			}
		}
		row[(m.width+1)>>6] = word
	}
	return m
}

// alphaReader returns a function that gives a row's alphas, as bytes that lie step apart.
// The types that PNG and GIF decode to are read in place, which is several times as fast as At.
func alphaReader(img image.Image) func(y int) (alphas []uint8, step int) {
	r := img.Bounds()
	switch img := img.(type) {
	case *image.NRGBA:
		return func(y int) ([]uint8, int) { return img.Pix[img.PixOffset(r.Min.X, y)+3:], 4 }
	case *image.RGBA:
		return func(y int) ([]uint8, int) { return img.Pix[img.PixOffset(r.Min.X, y)+3:], 4 }
	case *image.Alpha:
		return func(y int) ([]uint8, int) { return img.Pix[img.PixOffset(r.Min.X, y):], 1 }
	case *image.Paletted:
		var byIndex [256]uint8
		for i, c := range img.Palette[:min(len(img.Palette), len(byIndex))] {
			_, _, _, a := c.RGBA()
			byIndex[i] = uint8(a >> 8)
		}
		return copiedRows(r, func(x, y int) uint8 { return byIndex[img.Pix[img.PixOffset(x, y)]] })
	case image.RGBA64Image: // unlike At, this allocates nothing
		return copiedRows(r, func(x, y int) uint8 { return uint8(img.RGBA64At(x, y).A >> 8) })
	}
	return copiedRows(r, func(x, y int) uint8 {
		_, _, _, a := img.At(x, y).RGBA()
		return uint8(a >> 8)
	})
}

func copiedRows(r image.Rectangle, alpha func(x, y int) uint8) func(y int) ([]uint8, int) {
	row := make([]uint8, r.Dx())
	return func(y int) ([]uint8, int) {
		for x := range row {
			row[x] = alpha(r.Min.X+x, y)
		}
		return row, 1
	}
}

// corners counts the points of the exact outlines. A pinch, where two pixels touch only
// at their corners, counts twice.
func (m *Mask) corners() (count int) {
	for y := range m.height + 1 {
		above, below := m.row(y-1), m.row(y)
		var lastAbove, lastBelow uint64
		for i := range m.stride {
			// The four pixels around each point. An odd number of solid ones makes a corner.
			ne, se := above[i], below[i]
			nw, sw := ne<<1|lastAbove>>63, se<<1|lastBelow>>63
			pinches := (nw ^ ne) & (nw ^ sw) &^ (nw ^ se)
			count += bits.OnesCount64(nw^ne^sw^se) + 2*bits.OnesCount64(pinches)
			lastAbove, lastBelow = ne, se
		}
	}
	return count
}
