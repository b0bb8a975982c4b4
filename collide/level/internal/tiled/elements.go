package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"strings"

	"github.com/carom/carom/collide/level/internal/source"
)

// tileElements gathers the gids of <tile> elements, the oldest form of a layer.
type tileElements struct {
	gids []uint32
	parser
}

// UnmarshalXML adds one element, or a run of them that joinTileElements has made one.
func (t *tileElements) UnmarshalXML(d *xml.Decoder, element xml.StartElement) error {
	var id gid
	for _, attr := range element.Attr {
		switch attr.Name.Local {
		case "gid":
			id = t.gid(scalar(attr.Value))
		case runAttribute:
			run, err := source.Cells([]byte(attr.Value), strings.Count(attr.Value, ","))
			t.gids, t.err = append(t.gids, run...), cmp.Or(t.err, err)
			return d.Skip()
		}
	}
	t.gids = append(t.gids, uint32(id))
	return d.Skip()
}

const runAttribute = "joined-gids"

// joinTileElements rewrites each run of <tile gid="7"/> and <tile/> as one element
// with a list of gids, and keeps the line breaks. Package xml takes a microsecond
// and 400 bytes for each element, which is too much for a million cells.
func joinTileElements(text []byte) []byte {
	if !bytes.Contains(text, []byte("<tile gid=")) && !bytes.Contains(text, []byte("<tile/>")) || bytes.Contains(text, []byte("<![CDATA[")) {
		return text
	}
	var joined []byte
	for {
		start := bytes.Index(text, []byte("<tile"))
		if start < 0 {
			return append(joined, text...)
		}
		joined, text = append(append(joined, text[:start]...), "<tile"...), text[start:]
		id, rest, ok := cutTileElement(text)
		if !ok {
			text = text[len("<tile"):]
			continue
		}
		joined = append(joined, " "+runAttribute+`="`...)
		for ; ok; id, rest, ok = cutTileElement(text) {
			joined, text = append(append(joined, id...), ','), bytes.TrimLeft(rest, " \t\r\n")
			for range bytes.Count(rest[:len(rest)-len(text)], []byte("\n")) {
				joined = append(joined, '\n')
			}
		}
		joined = append(joined, `"/>`...)
	}
}

var noGID = []byte("0")

// cutTileElement cuts an element, in just the form that Tiled writes, off the start of a text.
func cutTileElement(text []byte) (id, rest []byte, ok bool) {
	if rest, ok = bytes.CutPrefix(text, []byte("<tile/>")); ok {
		return noGID, rest, true
	}
	if text, ok = bytes.CutPrefix(text, []byte(`<tile gid="`)); !ok {
		return nil, nil, false
	}
	digits := len(text) - len(bytes.TrimLeft(text, "0123456789"))
	rest, ok = bytes.CutPrefix(text[digits:], []byte(`"/>`))
	return text[:digits], rest, ok && digits > 0
}
