package debugdraw

import (
	"image/color"
	"sync"

	"github.com/carom/carom/dispatch/meta"
)

var contactColor = color.RGBA{R: 255, G: 255, B: 255, A: 255}

// palette has twelve colours that show on black, and are far from each other and from white.
var palette = [...]color.RGBA{
	{R: 0, G: 205, B: 250, A: 255},   // sky
	{R: 255, G: 85, B: 0, A: 255},    // orange
	{R: 10, G: 195, B: 15, A: 255},   // green
	{R: 255, G: 240, B: 30, A: 255},  // yellow
	{R: 255, G: 50, B: 230, A: 255},  // magenta
	{R: 65, G: 95, B: 245, A: 255},   // blue
	{R: 175, G: 255, B: 185, A: 255}, // mint
	{R: 220, G: 0, B: 95, A: 255},    // crimson
	{R: 180, G: 175, B: 255, A: 255}, // lavender
	{R: 160, G: 140, B: 5, A: 255},   // olive
	{R: 0, G: 160, B: 135, A: 255},   // teal
	{R: 255, G: 165, B: 175, A: 255}, // pink
}

// dealt holds the colour of each type that has been given one, by name.
var dealt = struct {
	sync.Mutex
	colors map[string]color.RGBA
}{colors: map[string]color.RGBA{}}

// Color returns the colour in which objects of a type are drawn, for a legend
// of your own. It is safe from any goroutine.
//
// A type gets the next of twelve distinct colours when it is first drawn or
// asked about, and keeps it. Later types get the twelve again, in other shades.
// To have the same colours whatever is drawn first, call Color for each type at
// start-up. Types of one name share a colour.
func Color(t *meta.Type) color.RGBA {
	dealt.Lock()
	defer dealt.Unlock()
	c, ok := dealt.colors[t.Name()]
	if !ok {
		n := len(dealt.colors)
		round := n / len(palette) % 3
		c = shade(palette[n%len(palette)], 100-10*round)
		dealt.colors[t.Name()] = c
	}
	return c
}

func dim(c color.RGBA) color.RGBA { return shade(c, 33) }

func shade(c color.RGBA, percent int) color.RGBA {
	scale := func(channel uint8) uint8 { return uint8(int(channel) * percent / 100) }
	return color.RGBA{R: scale(c.R), G: scale(c.G), B: scale(c.B), A: 255}
}
