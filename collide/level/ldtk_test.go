package level_test

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

var testdata = os.DirFS("testdata")

// ldtk returns a project of one level with one layer.
func ldtk(layerFields string) string {
	return `{"jsonVersion":"1.5.3","levels":[{"identifier":"One","pxWid":32,"pxHei":32,"layerInstances":[
		{"__identifier":"Ground","__gridSize":16,"__cWid":2,"__cHei":2,` + layerFields + `}]}]}`
}

func itemsIn(lv *level.Level, layer string) []level.Item {
	return slices.DeleteFunc(slices.Collect(lv.Items()), func(it level.Item) bool { return it.Layer != layer })
}

func TestLevelsOfSeveralWorlds(t *testing.T) {
	levels, err := level.LoadAll(testdata, "worlds.ldtk")
	require.NoError(t, err)
	require.Len(t, levels, 3)
	for i, want := range []level.Level{
		{Name: "Hall", World: "Castle", ID: "hall", Bounds: box(-256, 128, -208, 160)},
		{Name: "Cellar", World: "Castle", ID: "cellar", Bounds: box(-256, 128, -224, 160), Depth: -1},
		{Name: "Road", World: "Country", ID: "road", Bounds: box(0, 0, 32, 32)},
	} {
		lv := levels[i]
		assert.Equal(t, want, level.Level{Name: lv.Name, World: lv.World, ID: lv.ID, Bounds: lv.Bounds, Depth: lv.Depth})
	}
	assert.Equal(t, 9.5, levels[0].Properties.Float("gravity"))
	assert.Len(t, itemsIn(levels[1], "Walls"), 4, "from its own file")
}

func TestLoadReadsOnlyTheFirstLevel(t *testing.T) {
	text, err := os.ReadFile("testdata/worlds.ldtk")
	require.NoError(t, err)
	assert.Equal(t, "Hall", loadText(t, string(text)).Name)
	_, err = level.LoadAll(files("map", string(text)), "map")
	assert.ErrorContains(t, err, `level "Cellar": worlds/Cellar.ldtkl: file does not exist`)
}

func TestIntGridCells(t *testing.T) {
	cells := itemsIn(mustLoad(t, testdata, "worlds.ldtk"), "Walls")
	require.Len(t, cells, 3, "the tiles painted over it are no items")
	for i, want := range []level.Item{
		{Class: "Ladder", Value: 7, Pose: at(-214, 133), Col: 2},
		{Class: "Stone", Value: 1, Pose: at(-246, 149), Row: 1, Tags: []string{"Solids"}},
		{Value: 2, Pose: at(-230, 149), Col: 1, Row: 1},
	} {
		it := cells[i]
		assert.Equal(t, want, level.Item{Class: it.Class, Value: it.Value, Pose: it.Pose, Col: it.Col, Row: it.Row, Tags: it.Tags, Drawn: it.Drawn})
		assert.Equal(t, shapes.Box{W: 16, H: 16}, it.Shape)
		assert.True(t, it.Cell)
	}
}

func TestLDtkTilesHaveTagsAndData(t *testing.T) {
	tiles := itemsIn(mustLoad(t, testdata, "worlds.ldtk"), "Decor")
	require.Len(t, tiles, 3)
	data, _ := tiles[0].Properties.Lookup("customData")
	assert.Equal(t, []string{"Water", "deep"}, []string{tiles[0].Class, data})
	assert.Equal(t, []string{"Water", "Cold"}, tiles[0].Tags)
	assert.Zero(t, tiles[0].Value)
	assert.Equal(t, tiles[0].Pose, tiles[1].Pose, "tiles stack")
	assertBounds(t, box(-237, 128, -221, 144), tiles[2])
}

type Lever struct {
	collide.Body
	Opens  []*Solid
	Path   []mgl64.Vec2
	Target image.Point `level:"home"`
	Delay  *float64
	Loot   []string
}

func TestEntitiesAndTheirFields(t *testing.T) {
	lv := mustLoad(t, testdata, "worlds.ldtk")
	entities := itemsIn(lv, "Entities")
	assertBounds(t, box(-251, 138, -244, 148), entities[0]) // the editor rounds 4.5 up
	assert.Equal(t, []string{"machine"}, entities[0].Tags)

	objects, err := lv.AddTo(collide.NewWorld(), func(it level.Item) level.Choice {
		return map[string]level.Choice{"Lever": {Type: meta.For[Lever]()}, "Door": {Type: meta.For[Solid]()}}[it.Class]
	})
	require.NoError(t, err)
	lever := objects[0].(*Lever)
	assert.Equal(t, []*Solid{objects[1].(*Solid), nil, nil}, lever.Opens, "one here, one in another level, and one null")
	assert.Equal(t, []mgl64.Vec2{{-248, 136}, {-216, 152}}, lever.Path)
	assert.Equal(t, image.Pt(-232, 136), lever.Target)
	assert.Nil(t, lever.Delay)
	assert.Equal(t, []string{"Key", "Map"}, lever.Loot)

	var untagged struct{ Home struct{ CX, CY int } }
	require.NoError(t, entities[0].Properties.Fill(&untagged))
	assert.Equal(t, 1, untagged.Home.CX)
}

func TestOldLDtkFiles(t *testing.T) {
	text := ldtk(`"__type":"IntGrid","layerDefUid":1,"pxOffsetX":4,"intGrid":[{"coordId":3,"v":1}],
		"entityInstances":[{"__identifier":"Hero","defUid":2,"px":[8,16]}]`)
	items := itemsOf(t, strings.Replace(text, `"levels"`, `"defs":{
		"layers":[{"uid":1,"intGridValues":[{"identifier":"wall"},{"identifier":"water"}]}],
		"entities":[{"uid":2,"width":8,"height":12,"pivotX":0.5,"pivotY":1}]},"levels"`, 1))
	require.Len(t, items, 2)
	assert.Equal(t, level.Item{Class: "water", Value: 2, Pose: at(28, 24)}, level.Item{Class: items[0].Class, Value: items[0].Value, Pose: items[0].Pose})
	assertBounds(t, box(8, 4, 16, 16), items[1])
}
