package debugdraw

import (
	"hash/crc32"
	"image/color"
	"math"

	"github.com/carom/carom/dispatch/meta"
)

var contactColor = color.RGBA{R: 255, G: 255, B: 255, A: 255}

// Color returns the colour in which objects of a type are drawn, for a legend
// of your own. It depends only on the type's name, so it is the same in every
// run. Two types may get similar colours.
func Color(t *meta.Type) color.RGBA {
	hash := crc32.ChecksumIEEE([]byte(t.Name()))
	hue := float64(hash%360) / 60
	floor := float64(50 + 45*(hash/360%3)) // some white in every hue keeps blue visible on black
	channel := func(peak float64) uint8 {
		away := math.Abs(math.Remainder(hue-peak, 6))
		return uint8(floor + math.Round((255-floor)*min(max(2-away, 0), 1)))
	}
	return color.RGBA{R: channel(0), G: channel(2), B: channel(4), A: 255}
}

func dim(c color.RGBA) color.RGBA {
	return color.RGBA{R: c.R / 3, G: c.G / 3, B: c.B / 3, A: 255}
}
