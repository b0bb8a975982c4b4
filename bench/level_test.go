package bench_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
)

// A mapForm is one way to save a map whose cells are all filled.
type mapForm struct {
	name string
	save func(side int, cells []uint32) string
}

var mapForms = []mapForm{
	{"tmx-csv", func(side int, cells []uint32) string {
		return tmx(`"orthogonal"`, side, `<data encoding="csv">`+eachCell(cells, "%d", ",")+`</data>`)
	}},
	{"tmx-zlib", func(side int, cells []uint32) string {
		return tmx(`"orthogonal"`, side, `<data encoding="base64" compression="zlib">`+packCells(cells)+`</data>`)
	}},
	{"tmx-elements", func(side int, cells []uint32) string {
		return tmx(`"orthogonal"`, side, `<data>`+eachCell(cells, `<tile gid="%d"/>`, "\n")+`</data>`)
	}},
	{"tmx-isometric", func(side int, cells []uint32) string {
		return tmx(`"isometric"`, side, `<data encoding="csv">`+eachCell(cells, "%d", ",")+`</data>`)
	}},
	{"tmx-oblique", func(side int, cells []uint32) string {
		return tmx(`"oblique" skewx="5" skewy="3"`, side, `<data encoding="csv">`+eachCell(cells, "%d", ",")+`</data>`)
	}},
	{"tmj", func(side int, cells []uint32) string {
		return fmt.Sprintf(`{"orientation":"orthogonal","width":%d,"height":%[1]d,"tilewidth":16,"tileheight":16,
			"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16}],"layers":[{"type":"tilelayer","data":[%s]}]}`, side, eachCell(cells, "%d", ", "))
	}},
	{"ldtk", func(side int, cells []uint32) string {
		return fmt.Sprintf(`{"levels":[{"layerInstances":[{"__type":"IntGrid","__cWid":%d,"__cHei":%[1]d,"__gridSize":16,
			"intGridCsv":[%s]}]}]}`, side, eachCell(cells, "%d", ","))
	}},
}

// tmx returns a map of one layer. The orientation is in quotes, and more attributes may follow it.
func tmx(orientation string, side int, data string) string {
	return fmt.Sprintf(`<map orientation=%s width="%d" height="%[2]d" tilewidth="16" tileheight="16">
		<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile></tileset>
		<layer>%s</layer></map>`, orientation, side, data)
}

func eachCell(cells []uint32, format, between string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = fmt.Sprintf(format, cell)
	}
	return strings.Join(texts, between)
}

func packCells(cells []uint32) string {
	var packed bytes.Buffer // writing to it cannot fail
	w := zlib.NewWriter(&packed)
	_ = binary.Write(w, binary.LittleEndian, cells)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// BenchmarkLoadLevel loads a map of 100,000 tiles and one of 1,000,000, and adds it
// merged to a world. B/op is all that this allocates, garbage included.
func BenchmarkLoadLevel(b *testing.B) {
	type Ground struct{ collide.Body }
	merge := level.Choice{Type: meta.For[Ground](), Merge: true}
	for _, form := range mapForms {
		for _, side := range []int{316, 1000} {
			b.Run(fmt.Sprintf("%s/%d", form.name, side), func(b *testing.B) {
				random, cells := rand.New(rand.NewPCG(1, 2)), make([]uint32, side*side)
				for i := range cells {
					cells[i] = 1 + random.Uint32N(200)
				}
				fsys := fstest.MapFS{"map": {Data: []byte(form.save(side, cells))}}
				b.ReportAllocs()
				for b.Loop() {
					lv, err := level.Load(fsys, "map")
					require.NoError(b, err)
					_, err = lv.AddTo(collide.NewWorld(), func(level.Item) level.Choice { return merge })
					require.NoError(b, err)
				}
			})
		}
	}
}
