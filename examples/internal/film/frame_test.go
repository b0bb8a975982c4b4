package film

import (
	"bytes"
	"image/color"
	"image/gif"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLineIsScaledAndClipped(t *testing.T) {
	frame, red := NewFrame(8, 8, 0.5), color.RGBA{R: 240, A: 255}
	frame.Line(mgl64.Vec2{2, 4}, mgl64.Vec2{2, -40}, red)
	assert.Equal(t, []uint8{0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}, frame.image.Pix)
	assert.Equal(t, red, frame.image.Palette[1])
}

func TestFillIsScaledAndClipped(t *testing.T) {
	frame := NewFrame(8, 6, 0.5)
	frame.Fill(color.RGBA{G: 40, A: 255}, mgl64.Vec2{-9, -9}, mgl64.Vec2{14, -9}, mgl64.Vec2{-9, 14})
	assert.Equal(t, []uint8{1, 1, 1, 0, 1, 1, 0, 0, 1, 0, 0, 0}, frame.image.Pix)
}

func TestMoreColoursThanAGIFHolds(t *testing.T) {
	frame := NewFrame(4096, 1, 1)
	for i := range 4096 {
		at := mgl64.Vec2{float64(i), 0}
		frame.Line(at, at, color.RGBA{R: uint8(i << 4), G: uint8(i), B: uint8(i >> 4), A: 255})
	}
	var file bytes.Buffer
	movie := New(&file)
	require.NoError(t, movie.Add(frame))
	require.NoError(t, movie.End())
	decoded, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	assert.Len(t, decoded.Image[0].Palette, 256)
	assert.Equal(t, frame.image.Pix, decoded.Image[0].Pix)
}
