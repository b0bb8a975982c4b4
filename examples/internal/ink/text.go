package ink

import (
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

// A glyph is strokes on a grid 4 wide and 6 high, with y down. Each stroke is
// a run of points, and each point two digits.
var glyphs = map[rune]string{
	'A': "0602204246 0444", 'B': "06003041423303 3344453606", 'C': "4130100105163645",
	'D': "00304145360600", 'E': "40000646 0333", 'F': "400006 0333",
	'G': "41301001051636454323", 'H': "0006 4046 0343", 'I': "1030 2026 1636",
	'J': "4045361605", 'K': "0006 400346", 'L': "000646",
	'M': "0600234046", 'N': "06004640", 'O': "103041453616050110",
	'P': "06003041423303", 'Q': "103041453616050110 2446", 'R': "06003041423303 2346",
	'S': "413010010213334445361605", 'T': "0040 2026", 'U': "000516364540",
	'V': "002640", 'W': "0016233640", 'X': "0046 4006",
	'Y': "002340 2326", 'Z': "00400646",
	'0': "103041453616050110 3214", '1': "112026 1636", '2': "01103041420646",
	'3': "01103041423323 334445361605", '4': "000343 4046", '5': "4000033344453606",
	'6': "30100105163645443303", '7': "004016", '8': "13020110304142331304051636454433",
	'9': "16364541301001021343",
	'.': "2526", ',': "2517", ':': "2122 2425", '-': "1333", '+': "0343 2125", '/': "4006",
	'<': "0343 210325", '>': "0343 214325", '^': "2026 022042",
	'_': "2026 042644", '!': "2024 2526",
}

// Text writes a line of capitals of the given height, from its top left corner.
// The characters <, >, ^ and _ are arrows, and one with no glyph is a space.
func Text(c Canvas, at mgl64.Vec2, height float64, tint color.RGBA, text string) {
	point := func(digits string) mgl64.Vec2 {
		return at.Add(mgl64.Vec2{float64(digits[0] - '0'), float64(digits[1] - '0')}.Mul(height / 6))
	}
	for _, letter := range strings.ToUpper(text) {
		for stroke := range strings.FieldsSeq(glyphs[letter]) {
			for ; len(stroke) >= 4; stroke = stroke[2:] {
				c.Line(point(stroke), point(stroke[2:]), tint)
			}
		}
		at[0] += height // a glyph and its gap fill a square
	}
}

// Centred is Text about the middle of its top edge.
func Centred(c Canvas, at mgl64.Vec2, height float64, tint color.RGBA, text string) {
	at[0] -= (float64(len(text)) - 1.0/3) * height / 2
	Text(c, at, height, tint, text)
}

// Announce writes a headline and some lines below it, about the middle of the headline's top edge.
func Announce(c Canvas, at mgl64.Vec2, headline string, details ...string) {
	Centred(c, at, 54, White, headline)
	for i, detail := range details {
		Centred(c, at.Add(mgl64.Vec2{0, float64(74 + 38*i)}), 24, Yellow, detail)
	}
}

// Again is the detail of an announcement that ends a game. It names no key, since a phone has none.
const Again = "restart to play again"
