package debugdraw

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"io"
	"math"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
)

// The layout of an SVG file, in pixels.
const (
	pictureSize = 800 // along its longer side
	leastDash   = 3.5
	margin      = 16
	rowHeight   = 20
	swatchWidth = 40  // with the space after it
	letterWidth = 8.5 // of the legend's monospaced font, a little over
)

// WriteSVG writes what [Draw] draws as an SVG image, above a legend that names
// and counts each type. It shows the whole of a wrapping world, and otherwise
// fits the bodies. As on a screen, y points down. The error is that of out.
func WriteSVG(out io.Writer, w *collide.World) error {
	s, legend := newSVG(w), legendOf(w)
	width := s.size[0]
	for _, row := range legend {
		width = max(width, math.Ceil(swatchWidth+letterWidth*float64(utf8.RuneCountInString(row.text))))
	}
	s.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g">`+"\n",
		width+2*margin, s.size[1]+3*margin+rowHeight*float64(len(legend)))
	s.printf(`<rect width="100%%" height="100%%" fill="#181c24"/>` + "\n")
	s.picture(w)
	s.legend(legend)
	s.printf("</svg>\n")
	_, err := s.text.WriteTo(out)
	return err
}

// An svg is a Canvas that writes paths. It converts to pixels itself, since
// viewers compute in single precision and would lose a tiny or a distant world.
type svg struct {
	text   bytes.Buffer
	origin mgl64.Vec2 // the point of the world at the picture's top left
	scale  float64    // pixels to a unit of the world
	size   mgl64.Vec2 // of the picture

	ink  color.RGBA // of the open path; zero if there is none
	last mgl64.Vec2 // where it ends
}

func newSVG(w *collide.World) *svg {
	view := newExtent()
	if size, wraps := w.Size(); wraps {
		*view = extent{Max: size}
	} else {
		Draw(view, w)
		pad := mgl64.Vec2{1, 1}.Mul(view.longSide() / 40)
		*view = extent{Min: view.Min.Sub(pad), Max: view.Max.Add(pad)}
	}
	if !(view.longSide() > 0) {
		*view = extent{Max: mgl64.Vec2{1, 1}}
	}
	scale := pictureSize / view.longSide()
	size := view.Max.Sub(view.Min).Mul(scale)
	return &svg{origin: view.Min, scale: scale, size: mgl64.Vec2{max(1, math.Round(size[0])), max(1, math.Round(size[1]))}}
}

func (s *svg) printf(format string, args ...any) { fmt.Fprintf(&s.text, format, args...) }

// picture draws in a nested svg element, which clips what overhangs a seam.
func (s *svg) picture(w *collide.World) {
	s.printf(`<svg x="%[1]d" y="%[1]d" width="%g" height="%g" fill="none" stroke-width="1.5" stroke-linejoin="round" stroke-linecap="round">`+"\n",
		margin, s.size[0], s.size[1])
	s.printf(`<rect width="%g" height="%g" fill="#000"/>`+"\n", s.size[0], s.size[1])
	draw(s, w, everywhere, leastDash/s.scale)
	s.endPath()
	s.printf("</svg>\n")
}

func (s *svg) Line(a, b mgl64.Vec2, ink color.RGBA) {
	if ink != s.ink || a != s.last {
		s.endPath()
		s.printf(`<path stroke="%s" d="`, hex(ink))
		s.point('M', a)
	}
	s.point('L', b)
	s.ink, s.last = ink, b
}

func (s *svg) point(command rune, p mgl64.Vec2) {
	p = p.Sub(s.origin).Mul(s.scale)
	s.printf("%c%.2f %.2f", command, p[0], p[1])
}

func (s *svg) endPath() {
	if s.ink != (color.RGBA{}) {
		s.printf(`"/>` + "\n")
	}
	s.ink = color.RGBA{}
}

func (s *svg) legend(rows []legendRow) {
	s.origin, s.scale = mgl64.Vec2{}, 1 // the swatches are given in pixels
	s.printf(`<g font-family="monospace" font-size="14" stroke-width="3">` + "\n")
	for i, row := range rows {
		y := s.size[1] + 2*margin + rowHeight*float64(i)
		row.swatch(s, mgl64.Vec2{margin, y + 6}, mgl64.Vec2{margin + swatchWidth - 8, y + 6})
		s.endPath()
		s.printf(`<text x="%d" y="%g" fill="#ddd">%s</text>`+"\n", margin+swatchWidth, y+11, html.EscapeString(row.text))
	}
	s.printf("</g>\n")
}

type legendRow struct {
	style
	text string
}

// legendOf lists the types in the order of their first add, then the contacts.
func legendOf(w *collide.World) []legendRow {
	var types []*meta.Type
	counts := map[*meta.Type]int{}
	for o := range collide.All[collide.Object](w) {
		t := meta.Of(o)
		counts[t]++
		if counts[t] == 1 {
			types = append(types, t)
		}
	}
	var rows []legendRow
	for _, t := range types {
		rows = append(rows, legendRow{styleOf(t), fmt.Sprintf("%s (%d)", t.Name(), counts[t])})
	}
	contacts := 0
	for range w.Contacts() {
		contacts++
	}
	return append(rows, legendRow{style{ink: contactColor}, fmt.Sprintf("contacts (%d)", contacts)})
}

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
