package debugdraw

import (
	"image/color"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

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

// patterns tell apart the types that share a colour: solid, dashed and dotted.
var patterns = [...]pattern{{}, {dash: 1.2, gap: 1}, {dash: 0.2, gap: 0.9}}

// A pattern's lengths are in marks, which follow the size of the bodies.
type pattern struct{ dash, gap float64 }

// A style is how the objects of one type are drawn.
type style struct {
	ink color.RGBA
	pattern
}

// dealt holds the style of each type that has been given one, by name.
var dealt = struct {
	sync.Mutex
	styles map[string]style
}{styles: map[string]style{}}

func styleOf(t *meta.Type) style {
	dealt.Lock()
	defer dealt.Unlock()
	s, ok := dealt.styles[t.Name()]
	if !ok {
		n := len(dealt.styles)
		s = style{palette[n%len(palette)], patterns[n/len(palette)%len(patterns)]}
		dealt.styles[t.Name()] = s
	}
	return s
}

// Color returns the colour in which objects of a type are drawn, for a legend
// of your own. It is safe from any goroutine.
//
// A type gets the next of twelve distinct colours when it is first drawn or
// asked about, and keeps it. The second dozen types get the same colours in
// dashes, and the third in dots. To have the same look whatever is drawn first,
// call Color for each type at start-up. Types of one name look alike.
func Color(t *meta.Type) color.RGBA { return styleOf(t).ink }

// Swatch draws a line from a to b in the colour and the dashes of a type, for a legend of your own.
func Swatch(c Canvas, t *meta.Type, a, b mgl64.Vec2) { styleOf(t).swatch(c, a, b) }

func (s style) swatch(c Canvas, a, b mgl64.Vec2) {
	s.apply(c, b.Sub(a).Len()/5.6).Line(a, b, s.ink) // 5.6 marks hold three whole dashes
}

// apply returns a canvas that draws on c in the pattern.
func (p pattern) apply(c Canvas, mark float64) Canvas {
	if p.gap == 0 || mark == 0 {
		return c
	}
	return &dashed{canvas: c, period: (p.dash + p.gap) * mark, share: p.dash / (p.dash + p.gap)}
}

// maxDashes keeps a very long line cheap, by stretching its dashes.
const maxDashes = 256

// dashed is a Canvas that breaks lines up. The pattern runs on from each line
// into the next, so that it also shows on a curve made of short ones.
type dashed struct {
	canvas        Canvas
	period, share float64 // the length of a dash with its gap, and how much of that is drawn
	phase         float64 // how far into a period the last line ended, from 0 to 1
}

func (d *dashed) Line(a, b mgl64.Vec2, ink color.RGBA) {
	periods := min(b.Sub(a).Len()/d.period, maxDashes)
	at := func(t float64) mgl64.Vec2 { return a.Add(b.Sub(a).Mul(t / periods)) }
	for start := -d.phase; start < periods; start++ {
		if from, to := max(start, 0), min(start+d.share, periods); from < to {
			d.canvas.Line(at(from), at(to), ink)
		}
	}
	d.phase = math.Mod(d.phase+periods, 1)
}

func dim(c color.RGBA) color.RGBA { return color.RGBA{R: c.R / 3, G: c.G / 3, B: c.B / 3, A: 255} }
