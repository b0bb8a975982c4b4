package level_test

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type Fuzzed struct {
	collide.Body
	everything
	Opens []*Fuzzed
	Gate  *Fuzzed
}

// checkAnyFile checks what must hold for every input: an error that names the
// file, or items with sound shapes that are all added or not at all. The other file
// is one that the map refers to, or else a project.
func checkAnyFile(t *testing.T, text, other string) {
	fsys := files("map", text, "other", other)
	if strings.Contains(other, "propertyTypes") {
		fsys["a.tiled-project"] = fsys["other"]
	}
	var levels []*level.Level
	var err error
	used := allocated(func() { levels, err = level.LoadAll(fsys, "map") })
	require.Less(t, used, uint64(32<<20+1000*(len(text)+len(other))), "bytes allocated")
	if err != nil {
		require.ErrorContains(t, err, "level: map: ")
		return
	}
	for _, lv := range levels {
		count := 0
		for it := range lv.Items() {
			count++
			if count > 1000 {
				return // slow to add, and nothing new
			}
			require.NoError(t, shapes.Validate(it.Shape))
		}
		pieces := 0
		for _, art := range lv.Art() {
			art.At(1)
			if pieces++; pieces > 1000 {
				break
			}
		}
		for _, merge := range []bool{false, true} {
			w := collide.NewWorld()
			objects, err := lv.AddTo(w, func(level.Item) level.Choice { return level.Choice{Type: meta.For[Fuzzed](), Merge: merge} })
			require.Len(t, objects, w.Len())
			if err != nil {
				require.Regexp(t, "crosses itself|does not fit", err.Error())
			} else if !merge {
				require.Len(t, objects, count)
			}
		}
	}
}

func mustRead(t testing.TB, name string) string {
	text, err := fs.ReadFile(testdata, name)
	require.NoError(t, err)
	return string(text)
}

func addBadFiles(f *testing.F, ofLDtk bool) {
	for _, text := range slices.Sorted(maps.Keys(badFiles)) {
		if strings.Contains(text, `"levels"`) == ofLDtk {
			f.Add(text, "")
		}
	}
}

// tiledSeeds gives add some sound maps, each with the file that it refers to.
func tiledSeeds(t testing.TB, add func(text, other string)) {
	const set = `<tileset firstgid="1" source="other"/>`
	objects := objectLayer(`<object id="1" gid="2147483649" x="1" y="2" width="30" height="7" rotation="15"/>
		<object width="3" height="9"><capsule/><properties><property name="gate" type="object" value="1"/></properties></object>`)
	for attributes, tileset := range map[string]string{
		`orientation="orthogonal" infinite="1"`:                     "basic.tsx",
		`orientation="isometric"`:                                   "isogrid.tsx",
		`orientation="hexagonal" hexsidelength="8" staggeraxis="x"`: "shifted.tsj",
		`orientation="oblique" skewx="3" skewy="1"`:                 "fit.tsx",
		`orientation="staggered"`:                                   "sub.tsx",
	} {
		add(tmxWith(attributes, set+csvLayer("1,536870914,3,0")+objects), mustRead(t, "probed/sets/"+tileset))
	}
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		add(tmx(packedLayer(compression, 2, 16)), "")
	}
	add(tmx(sheet+`<layer><data><tile gid="1"/><tile/> <tile gid="2" /><tile gid="3"/></data></layer>`), "")
	add(tmx(`<imagelayer repeatx="1" repeaty="1" offsetx="3"><image source="a" width="5" height="7"/></imagelayer><imagelayer><image source="other"/></imagelayer>`), pngOf(1, 1))
	add(tmj(`"layers":[{"type":"objectgroup","objects":[{"type":"Chest","properties":[{"name":"extra","propertytype":"Sword","value":{"grip":{}}}]}]}]`), sword)
	add(tmx(objectLayer(`<object template="other" x="3"/>`)), mustRead(t, "probed/tmpl/poly.tx"))
	add(tmj(`"tilesets":[{"firstgid":1,"tiles":{"0":{"animation":[{"tileid":1,"duration":5}]}},"tileproperties":{"0":{"speed":1}}}],"layers":[
		{"type":"tilelayer","chunks":[{"x":-16,"y":0,"width":1,"height":2,"data":[1,2]}]},{"type":"imagelayer","image":"a"},
		{"type":"objectgroup","objects":[{"polygon":[{"x":0,"y":0},{"x":3,"y":1},{"x":1,"y":4}],"properties":[
			{"name":"route","type":"list","value":[{"type":"list","value":[]}]},{"name":"extra","type":"class","value":{"a":1}}]}]}]`), "")
}

func ldtkSeeds(t testing.TB, add func(text, other string)) {
	add(strings.Replace(mustRead(t, "worlds.ldtk"), "worlds/Cellar.ldtkl", "other", 1), mustRead(t, "worlds/Cellar.ldtkl"))
	add(ldtk(`"__type":"Tiles","gridTiles":[{"px":[16,0],"src":[0,0],"f":3}]`), "")
	add(entity(`"tileRenderMode":"NineSlice","nineSliceBorders":[1,2,4,3]`), "")
	add(entity(`"tileRenderMode":"Cover"`), "")
	add(`{"levels":[{"pxWid":14,"pxHei":9,"bgRelPath":"a","bgPos":"Repeat","bgPivotX":0.5,"__bgPos":{"scale":[1,1],"cropRect":[0,0,4,4]}}]}`, "")
}

func FuzzTiled(f *testing.F) {
	addBadFiles(f, false)
	tiledSeeds(f, func(text, other string) { f.Add(text, other) })
	f.Fuzz(checkAnyFile)
}

func FuzzLDtk(f *testing.F) {
	addBadFiles(f, true)
	ldtkSeeds(f, func(text, other string) { f.Add(text, other) })
	f.Fuzz(checkAnyFile)
}

// A fuzzer seldom turns a number into an extreme one, so this tries each in turn.
func TestAnyNumberMayBeExtreme(t *testing.T) {
	extremes := []string{"0", "-1", "0.5", "1e-300", "536870912", "-536870912", "2147483647", "1e12"}
	if testing.Short() {
		extremes = extremes[:2]
	}
	number := regexp.MustCompile(`-?[0-9.]+`)
	variants := func(text string, check func(string)) {
		for _, at := range number.FindAllStringIndex(text, -1) {
			for _, extreme := range extremes {
				check(text[:at[0]] + extreme + text[at[1]:])
			}
		}
	}
	checkBoth := func(text, other string) {
		variants(text, func(text string) { checkAnyFile(t, text, other) })
		variants(other, func(other string) { checkAnyFile(t, text, other) })
	}
	tiledSeeds(t, checkBoth)
	ldtkSeeds(t, checkBoth)
}
