package level_test

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/carom/carom/collide/level"
)

// summary describes every item of a file.
func summary(t *testing.T, fsys fs.FS, name string) (lines []string) {
	levels, err := level.LoadAll(fsys, name)
	require.NoError(t, err)
	for _, lv := range levels {
		for it := range lv.Items() {
			art, _ := it.Art()
			lines = append(lines, fmt.Sprint(it.Layer, it.Class, it.Value, it.Shape.Bounds(it.Pose), maps.Collect(it.Properties.All()), art.Image, art.Source))
		}
	}
	require.NotEmpty(t, lines)
	return lines
}

// rewritten returns testdata with every file changed.
func rewritten(t *testing.T, change func(string) string) fstest.MapFS {
	fsys := fstest.MapFS{}
	require.NoError(t, fs.WalkDir(testdata, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(testdata, name)
		fsys[name] = &fstest.MapFile{Data: []byte(change(string(text)))}
		return err
	}))
	return fsys
}

var samples = []string{
	"probed/templates.tmx", "probed/templates.tmj", "probed/flips-csv.tmx", "probed/infinite-zstd.tmx", "probed/flips-gzip.tmj", "worlds.ldtk",
}

func TestFilesAsPeopleSaveThemLoadLikeCleanOnes(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))
			return text
		}
	}
	paths := func(slash string) func(string) string {
		return func(text string) string {
			if text[0] == '{' {
				text = strings.ReplaceAll(text, `\/`, "/")
				return regexp.MustCompile(`\b(sets|tmpl|worlds|art|\.\.)/`).ReplaceAllString(text, "${1}"+strings.ReplaceAll(slash, `\`, `\\`))
			}
			return regexp.MustCompile(`(sets|tmpl|\.\.)/`).ReplaceAllString(text, "${1}"+slash)
		}
	}
	for form, change := range map[string]func(string) string{
		"byte order mark":      func(text string) string { return "\uFEFF" + text },
		"UTF-16":               utf16(unicode.LittleEndian),
		"UTF-16, big-endian":   utf16(unicode.BigEndian),
		"CRLF":                 strings.NewReplacer("\n", "\r\n").Replace,
		"blank lines around":   func(text string) string { return "\n\n" + text + "\n \n" },
		"deeper indents":       strings.NewReplacer("\n", "\n\t ").Replace,
		"backslashes":          paths(`\`),
		"detours":              paths(`/./x/..//`),
		"comments and doctype": strings.NewReplacer("<map ", `<!DOCTYPE map SYSTEM "map.dtd"><!-- mine --><map `, "</data>", "<!-- end --></data>").Replace,
		"unknown fields": strings.NewReplacer(`<object `, `<later><x/></later><object mood="odd" `, `<layer `, `<later/><layer lit="1" `,
			`"name":`, `"later":{"x":[null]},"name":`, `"iid":`, `"later":[1],"iid":`).Replace,
	} {
		t.Run(form, func(t *testing.T) {
			fsys := rewritten(t, change)
			for _, name := range samples {
				assert.Equal(t, summary(t, testdata, name), summary(t, fsys, name), name)
			}
		})
	}
}

func TestTheContentsTellTheFormatWhateverTheName(t *testing.T) {
	fsys := rewritten(t, strings.Clone)
	for _, name := range samples {
		for _, ending := range []string{".TMX", ".LDTK", ".json", ".xml", ""} {
			other := strings.Split(name, ".")[0] + " copy" + ending
			fsys[other] = fsys[name]
			assert.Equal(t, summary(t, fsys, name), summary(t, fsys, `.\`+strings.ReplaceAll(other, "/", `\`)))
		}
	}
}

func TestNumbersAsOtherToolsWriteThem(t *testing.T) {
	items := itemsOf(t, tmj(`"tilesets":[{"firstgid":1.0,"tilewidth":"16","tileheight":16.0}],
		"layers":[null,{"type":"tilelayer","width":2.0,"height":2,"visible":1,"data":[2.0,2.147483650e+09,0,0]}]`))
	require.Len(t, items, 2)
	assert.Equal(t, []int{1, 1}, []int{items[0].Value, items[1].Value})
	assert.Len(t, itemsOf(t, tmx(sheet+csvLayer("\n1, 1,\n1, 1,\n"))), 4, "with a comma at the end")

	items = itemsOf(t, ldtk(`"__identifier":"v1.0","__type":"IntGrid","__gridSize":8.00,"__pxTotalOffsetX":0.05,"intGridCsv":[0,3.0,0,0]`))
	require.Len(t, items, 1)
	assert.Equal(t, "v1.0", items[0].Layer)
	assertBounds(t, box(8.05, 0, 16.05, 8), items[0])
}

func TestATilesetThatIsBuiltIntoTiledNeedsNoFile(t *testing.T) {
	for _, source := range []string{":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"} {
		items := itemsOf(t, tmx(sheet+`<tileset firstgid="17" source="`+source+`"/>`+csvLayer("0,19,0,0")))
		require.Len(t, items, 1)
		assert.Equal(t, 2, items[0].Value)
		assertBounds(t, box(16, 0, 32, 16), items[0])
	}
}

func TestXMLIsReadInTheEncodingThatItDeclares(t *testing.T) {
	for _, c := range []struct{ start, encoding, written, want string }{
		{"", "ISO-8859-1", "Caf\xe9", "Café"}, {"", "windows-1251", "\xc4\xee\xec", "Дом"}, {"", "Shift_JIS", "\x94\xe0", "扉"},
		{"", "UTF-16", "Café", "Café"}, {"\uFEFF", "ISO-8859-1", "Café", "Café"},
	} {
		items := itemsOf(t, c.start+`<?xml version='1.0' encoding='`+c.encoding+`'?>`+tmx(objectLayer(`<object name="`+c.written+`"/>`)))
		assert.Equal(t, c.want, items[0].Name)
	}
}
