package level_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/level"
)

// packedLayer returns a square layer whose data is some zero bytes.
func packedLayer(compression string, side, zeros int) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	default:
		w, _ = zstd.NewWriter(&packed)
	}
	_, _ = w.Write(make([]byte, zeros))
	_ = w.Close()
	return fmt.Sprintf(`<layer name="Ground" width="%d" height="%[1]d"><data encoding="base64" compression="%s">%s</data></layer>`,
		side, compression, base64.StdEncoding.EncodeToString(packed.Bytes()))
}

func rawLayer(attributes, data string) string {
	return tmx(`<layer name="Ground" width="2" height="2"><data ` + attributes + `>` + data + `</data></layer>`)
}

var neighbours = []string{
	"self.tsx", `<tileset source="self.tsx"/>`,
	"self.tx", `<template><object template="self.tx"/></template>`,
	"loop.tsx", `<tileset><tile id="3"><objectgroup><object id="4" template="loop.tx"/></objectgroup></tile></tileset>`,
	"loop.tx", `<template><tileset firstgid="1" source="loop.tsx"/><object gid="1"/></template>`,
	"bare.tx", `<template/>`,
	"cut.tsx", "<tileset>\n<tile",
	"a.ldtkl", `{"layerInstances":[]}`,
	"self.ldtkl", `{"externalRelPath":"self.ldtkl"}`,
}

// badFiles has what the error for each file says after the file's name.
var badFiles = map[string]string{
	"":                       "the file is empty",
	"\x89PNG\r\n":            "it is neither XML nor JSON",
	"<map>\n\xe9</map>":      "line 2: the text is not UTF-8",
	"<map>\n<layer>\n</map>": "line 3: bad XML: element <layer> closed by </map>",
	"{\n\"layers\":[":        "line 2: bad JSON: unexpected end",
	`<tileset/>`:             `it holds a "tileset", not a Tiled map`,
	`{"name":"my game"}`:     "it is neither a Tiled map nor an LDtk project",
	`<map tilewidth="0"/>`:   `the tilewidth is "0", not a whole number from 1`,
	tmxWith(``, ""):          `the orientation "" is not`,
	tmj(`"properties":3`):    "the properties are not an array",
	tmxWith(`orientation="oblique" skewx="16" skewy="16"`, ""): "skewx and skewy flatten",

	tmx(csvLayer("0,0,0")):                                       `layer "Ground": the data has 3 cells, but the size calls for 4`,
	tmx(csvLayer("0,0,x,0")):                                     `layer "Ground": cell 2 is "x"`,
	tmx(csvLayer("0,-1,0,0")):                                    `layer "Ground": cell 1 is "-1"`,
	tmx(csvLayer("0,0,0,7")):                                     `layer "Ground": cell (1, 1): no tileset holds the gid 7`,
	rawLayer(``, `<tile gid="x"/>`):                              `layer "Ground": the gid is "x"`,
	rawLayer(`encoding="hex"`, ""):                               `layer "Ground": the encoding "hex" is unknown`,
	rawLayer(`encoding="base64"`, "A!"):                          `layer "Ground": illegal base64`,
	rawLayer(`encoding="base64"`, "AAAA"):                        `layer "Ground": the data has 0 cells`,
	rawLayer(`encoding="base64" compression="lz4"`, ""):          `layer "Ground": cannot decompress the data as "lz4"`,
	rawLayer(`encoding="base64" compression="gzip"`, "AAAA"):     `layer "Ground": cannot decompress the data as "gzip"`,
	rawLayer(`encoding="base64" compression="zlib"`, "AAAA"):     `layer "Ground": cannot decompress the data as "zlib"`,
	rawLayer(`encoding="base64" compression="zstd"`, "AAAAAAAA"): `layer "Ground": cannot decompress the data as "zstd"`,
	rawLayer(`encoding="csv"`, `<chunk x="1e30"/>`):              `layer "Ground": the chunk at (1e30, ): the x is`,
	tmx(`<group name="G"><layer name="L" width="-2"/></group>`):  `layer "G/L": the width is "-2"`,

	tmx(objectLayer(`<object id="5" name="Exit" x="NaN"/>`)):                        `layer "Things": object 5 "Exit": the x is "NaN"`,
	tmx(objectLayer(`<object id="5" x="1,5"/>`)):                                    `layer "Things": object 5: the x is "1,5"`,
	tmx(objectLayer(`<object id="5" gid="9"/>`)):                                    `layer "Things": object 5: no tileset holds the gid 9`,
	tmx(objectLayer(`<object id="5"><polygon points="0,0 1"/></object>`)):           `layer "Things": object 5: the point is "1"`,
	tmj(`"layers":[{"type":"objectgroup","name":"L","objects":[{"id":5,"y":[]}]}]`): `layer "L": object 5: the y is "[]"`,
	tmj(`"layers":[{"objects":7,"name":"L"}]`):                                      `line 1: in "L": "objects" needs an array, and has a JSON number`,

	tmx(`<tileset source="cut.tsx"/>`):               `tileset "cut.tsx": line 2: bad XML: unexpected EOF`,
	tmx(`<tileset source="bare.tx"/>`):               `tileset "bare.tx": it holds a "template", not a Tiled tileset`,
	tmx(`<tileset source="../a.tsx"/>`):              `tileset "../a.tsx": the path leads outside the file system`,
	tmx(`<tileset source="/art/a.tsx"/>`):            `tileset "/art/a.tsx": the path is absolute`,
	tmx(`<tileset source="C:\art\a.tsx"/>`):          `tileset "C:/art/a.tsx": the path is absolute`,
	tmx(`<tileset source="."/>`):                     `tileset ".": it is a folder`,
	tmx(`<tileset source="bad"/>`):                   `tileset "bad": the file refers to itself`,
	tmx(`<tileset source="self.tsx"/>`):              `tileset "self.tsx": the file refers to itself`,
	tmx(`<tileset source="loop.tsx"/>`):              `tileset "loop.tsx": tile 3: object 4: template "loop.tx": tileset "loop.tsx": the file refers to itself`,
	tmx(objectLayer(`<object template="self.tx"/>`)): `layer "Things": object: template "self.tx": template "self.tx": the file refers to itself`,
	tmx(objectLayer(`<object template="bare.tx"/>`)): `layer "Things": object: template "bare.tx": it has no object`,

	`{"jsonVersion":"1.5.3","levels":[]}`:                                      "the LDtk project has no levels",
	`{"levels":[{"pxWid":"x"}],"jsonVersion":"0.3.2"}`:                         "its jsonVersion 0.3.2 is too old, since it is from before LDtk 0.5",
	`{"levels":[{"externalRelPath":"a.ldtkl"},{"externalRelPath":"a.ldtkl"}]}`: `level "": a.ldtkl: the file is that of another level too`,
	`{"layerInstances":[]}`:                                                    "it is one level of an LDtk project",
	`{"levels":[{"identifier":"One","externalRelPath":"bad"}]}`:                `level "One": bad: the file refers to itself`,
	`{"levels":[{"identifier":"One","externalRelPath":"self.ldtkl"}]}`:         `level "One": self.ldtkl: the file refers to itself`,
	`{"levels":[{"identifier":"One","externalRelPath":"../x.ldtkl"}]}`:         `level "One": ../x.ldtkl: the path leads outside`,
	`{"levels":[{"identifier":"One","externalRelPath":"bare.tx"}]}`:            `level "One": bare.tx: it is not an LDtk level`,
	ldtk(`"__gridSize":0`):                                                     `level "One": layer "Ground": the __gridSize is 0`,
	ldtk(`"__type":"IntGrid","intGridCsv":[1,1,1]`):                            `level "One": layer "Ground": the data has 3 cells`,
	ldtk(`"__type":"IntGrid","intGrid":[{"coordId":4}]`):                       `level "One": layer "Ground": the coordId 4 lies outside`,
	ldtk(`"entityInstances":[{"__identifier":"Hero","iid":"a","px":[1]}]`):     `level "One": layer "Ground": object a "Hero": its px is not two numbers`,
	ldtk(`"entityInstances":[{"px":[1,1],"width":-1,"height":1}]`):             `level "One": layer "Ground": object: the size -1 × 1 is negative`,
	ldtk(`"entityInstances":[{"__identifier":"Hero","px":"x"}]`):               `line 2: in "One": in "Ground": in "Hero": "px" needs an array`,
}

func TestAnErrorNamesTheFileThePlaceAndTheCause(t *testing.T) {
	for text, want := range badFiles {
		lv, err := level.LoadAll(files(append(neighbours, "bad", text)...), "bad")
		assert.ErrorContains(t, err, "level: bad: "+want)
		assert.Nil(t, lv)
	}
	_, err := level.Load(nil, "a.tmx")
	assert.ErrorContains(t, err, "os.DirFS")
}

func TestAMissingFileIsErrNotExist(t *testing.T) {
	fsys := files("a.tmx", tmx(objectLayer(`<object template="gone.tx"/>`)))
	for name, missing := range map[string]string{"a.tmx": "gone.tx", "b.tmx": "b.tmx"} {
		_, err := level.Load(fsys, name)
		assert.ErrorIs(t, err, fs.ErrNotExist)
		assert.ErrorContains(t, err, missing)
	}
}

func nested(start, end string, depth int) string {
	return strings.Repeat(start, depth) + strings.Repeat(end, depth)
}

func TestClaimsPastTheLimitsAllocateLittle(t *testing.T) {
	const many = 32 << 20
	outline := `<tileset firstgid="1"><tile id="0"><objectgroup><object><polyline points="` + strings.Repeat("0,0 ", 20_000) + `"/></object></objectgroup></tile></tileset>`
	var sizes strings.Builder
	for i := range 201 {
		fmt.Fprintf(&sizes, `<object gid="1" width="%d"/>`, i+1)
	}
	cases := map[string]string{
		tmx(`<layer width="2000000000" height="2000000000"/>`):                                                  "the limit of 536870912",
		tmx(`<layer width="100000" height="100000"/>`):                                                          "the limit of 64000000 cells",
		tmx(strings.Repeat(packedLayer("zlib", 2000, 16_000_000), 17)):                                          "the limit of 64000000 cells",
		rawLayer(``, `<chunk width="65536" height="65536"/>`):                                                   "the limit of 64000000 cells",
		ldtk(`"__type":"IntGrid","__cWid":100000,"__cHei":100000`):                                              "the limit of 64000000 cells",
		tmx(`<layer width="8000" height="8000"><data encoding="csv">1</data></layer>`):                          "the data has 1 cells",
		tmx(nested("<group>", "</group>", 102)):                                                                 "the limit of 100",
		tmx(nested("<group>", "</group>", 100_000)):                                                             "the limit of 100",
		tmj(`"layers":[` + nested(`{"type":"group","layers":[`, "]}", 102) + `]`):                               "the limit of 100",
		tmj(`"layers":[` + nested(`{"type":"group","layers":[`, "]}", 100_000) + `]`):                           "the limit of 100",
		tmx(nested(`<properties><property type="class">`, "</property></properties>", 102)):                     "the limit of 100",
		tmj(`"properties":[{"value":` + nested("[", "]", 102) + `}]`):                                           "the limit of 100",
		tmx(`<group name="` + strings.Repeat("x", 5000) + `">` + strings.Repeat("<layer/>", 1000) + "</group>"): "the limit of 4 MB of names",
		tmx(outline + objectLayer(sizes.String())):                                                              "points, for files of 85",
		tmx(objectLayer(`<object><polygon points="` + strings.Repeat("0,0 ", 250_001) + `"/></object>`)):        "the limit of 250000",
		tmj(`"properties":[{"value":[` + strings.Repeat("0,", 5_000_000) + `0]}]`):                              "the limit of 5000000",
		strings.Replace(entity(`"tileRenderMode":"Repeat"`), `"width":20`, `"width":500000000`, 1):              "the limit of 64000000 pieces of art",
		tmj(`"layers":[` + strings.Repeat("{},", 5_000_000) + `{}]`):                                            "the limit of 5000000",
	}
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		cases[tmx(packedLayer(compression, 2, many))] = "more than the 4 cells"
		cases[tmx(packedLayer(compression, 8000, 16))] = "the data has 4 cells"
	}
	for text, cause := range cases {
		fsys := files("big", text)
		used := allocated(func() {
			_, err := level.Load(fsys, "big")
			assert.ErrorContains(t, err, cause)
		})
		assert.Less(t, used, uint64(20<<20+6*len(text)), "%.100s", text)
	}
}

// A hugeFS says that every file has a terabyte.
type hugeFS struct{ fstest.MapFS }
type hugeFile struct{ fs.File }
type hugeInfo struct{ fs.FileInfo }

func (h hugeFS) Open(name string) (fs.File, error) {
	file, err := h.MapFS.Open(name)
	return hugeFile{file}, err
}

func (h hugeFile) Stat() (fs.FileInfo, error) {
	info, err := h.File.Stat()
	return hugeInfo{info}, err
}

func (hugeInfo) Size() int64 { return 1 << 40 }

func TestAHugeFileIsNotRead(t *testing.T) {
	_, err := level.Load(hugeFS{files("a.tmx", tmx(""))}, "a.tmx")
	require.ErrorContains(t, err, "the limit of 256 MB")
}
