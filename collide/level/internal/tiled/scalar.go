package tiled

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// A scalar is the text of a number or a bool, and empty if the file leaves it
// out. It is parsed where an error can name the layer or the object.
type scalar string

// UnmarshalJSON takes a value with quotes or without.
func (s *scalar) UnmarshalJSON(text []byte) error {
	if text[0] == '"' || text[0] == 'n' {
		return json.Unmarshal(text, (*string)(s))
	}
	*s = scalar(text)
	return nil
}

// A mark is an empty element in XML, and true in JSON.
type mark bool

// UnmarshalXML notes that the element is there.
func (m *mark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

// A parser reads the scalars of one element, and keeps the first error.
type parser struct{ err error }

func (p *parser) fail(name string, s scalar, wanted string) {
	if p.err == nil {
		p.err = fmt.Errorf("the %s is %.24q, not %s", name, s, wanted)
	}
}

func (p *parser) number(name string, s scalar, absent float64) float64 {
	if s == "" {
		return absent
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(string(s)), 64)
	if err != nil || !(math.Abs(x) <= model.MaxNumber) {
		p.fail(name, s, fmt.Sprintf("a number within ±%g", model.MaxNumber))
		return absent
	}
	return x
}

func (p *parser) whole(name string, s scalar, least int) int {
	x, err := strconv.ParseFloat(strings.TrimSpace(string(cmp.Or(s, "0"))), 64)
	if err != nil || x != math.Trunc(x) || x < float64(least) || x > model.MaxWhole {
		p.fail(name, s, fmt.Sprintf("a whole number from %d to the limit of %d", least, model.MaxWhole))
		return least
	}
	return int(x)
}

// vec reads a pair such as offsetx and offsety, given the start of their names.
func (p *parser) vec(name string, x, y scalar, absent float64) geom.Vec {
	return geom.Vec{X: p.number(name+"x", x, absent), Y: p.number(name+"y", y, absent)}
}

// point reads an x and a y in whole cells or pixels.
func (p *parser) point(x, y scalar) image.Point {
	return image.Pt(p.whole("x", x, -model.MaxWhole), p.whole("y", y, -model.MaxWhole))
}

// size reads a pair such as tilewidth and tileheight, given the start of their names.
func (p *parser) size(name string, width, height scalar, least int) image.Point {
	return image.Pt(p.whole(name+"width", width, least), p.whole(name+"height", height, least))
}

func (p *parser) flag(name string, s scalar, absent bool) bool {
	if s == "" {
		return absent
	}
	on, err := strconv.ParseBool(strings.TrimSpace(string(s)))
	if err != nil {
		p.fail(name, s, "true or false")
	}
	return on
}

func (p *parser) gid(s scalar) gid {
	n, ok := source.Unsigned(strings.TrimSpace(string(cmp.Or(s, "0"))))
	if !ok {
		p.fail("gid", s, "a whole number of 32 bits")
	}
	return gid(n)
}

// picture reads the image of a tileset, a tile or a layer that is written in a file.
func (p *parser) picture(raw *rawImage, file *source.File) model.Picture {
	size := p.size("image ", cmp.Or(raw.XMLImage.Width, raw.JSONImageWidth), cmp.Or(raw.XMLImage.Height, raw.JSONImageHeight), 0)
	key, _ := model.ParseColor(cmp.Or(raw.XMLImage.Key, raw.JSONImageKey))
	return model.Picture{Image: file.Path(cmp.Or(raw.XMLImage.Source, raw.JSONImage)), Source: image.Rectangle{Max: size}, ColorKey: key}
}
