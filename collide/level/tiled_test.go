package level_test

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/shapes"
)

func at(x, y float64) shapes.Pose { return shapes.Pose{Pos: mgl64.Vec2{x, y}} }

func TestAMapDescribesItself(t *testing.T) {
	text := tmxWith(`orientation="orthogonal" backgroundcolor="#80102030"`, `<properties><property name="music" value="cave.ogg"/></properties>`)
	lv := mustLoad(t, files("maps/cave.1.tmx", text), "maps/cave.1.tmx")
	assert.Equal(t, "cave.1", lv.Name)
	assert.Equal(t, box(0, 0, 32, 32), lv.Bounds)
	assert.Equal(t, mgl64.Vec2{16, 16}, lv.CellSize)
	assert.Equal(t, color.NRGBA{R: 0x10, G: 0x20, B: 0x30, A: 0x80}, lv.Background)
	assert.Equal(t, map[string]string{"music": "cave.ogg"}, maps.Collect(lv.Properties.All()))
}

func TestEveryKindOfObject(t *testing.T) {
	xml := tmx(sheet + objectLayer(`
		<object id="1" name="a" type="Wall" x="10" y="20" width="8" height="4"/>
		<object class="Wall" x="10" y="20" width="8" height="4" rotation="90"/>
		<object x="10" y="20" width="8" height="8"><ellipse/></object>
		<object x="10" y="20" width="8" height="4"><capsule/></object>
		<object x="10" y="20"><point/></object>
		<object x="10" y="20" width="8" height="4"><text wrap="1">a &lt; b</text></object>
		<object x="10" y="20"/>
		<object x="10" y="20" gid="3" visible="0"/>
		<object x="10" y="20"><polygon points="0,0 8,0 8,0 8,4 0,0"/></object>
		<object x="10" y="20"><polyline points="0,0 8,0 8,4"/></object>`))
	json := tmj(`"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16}],"layers":[{"type":"objectgroup","name":"Things","objects":[
		{"id":1,"name":"a","type":"Wall","x":10,"y":20,"width":8,"height":4},
		{"class":"Wall","x":10,"y":20,"width":8,"height":4,"rotation":90},
		{"x":10,"y":20,"width":8,"height":8,"ellipse":true},
		{"x":10,"y":20,"width":8,"height":4,"capsule":true},
		{"x":10,"y":20,"point":true},
		{"x":10,"y":20,"width":8,"height":4,"text":{"text":"a < b","wrap":true}},
		{"x":10,"y":20,"width":0,"height":0,"ellipse":false},
		{"x":10,"y":20,"gid":3,"visible":false},
		{"x":10,"y":20,"polygon":[{"x":0,"y":0},{"x":8,"y":0},{"x":8,"y":0},{"x":8,"y":4},{"x":0,"y":0}]},
		{"x":10,"y":20,"polyline":[{"x":0,"y":0},{"x":8,"y":0},{"x":8,"y":4}]}]}]`)
	for _, text := range []string{xml, json} {
		items := itemsOf(t, text)
		require.Len(t, items, 10)
		for i, want := range []level.Item{
			{Drawn: true, Shape: shapes.Box{W: 8, H: 4}, Pose: at(14, 22), Class: "Wall", Name: "a", ID: "1"},
			{Drawn: true, Shape: shapes.Box{W: 8, H: 4}, Pose: shapes.Pose{Pos: mgl64.Vec2{8, 24}, Angle: math.Pi / 2}, Class: "Wall"},
			{Drawn: true, Shape: shapes.Circle{Radius: 4}, Pose: at(14, 24)},
			{Drawn: true, Shape: shapes.Capsule{A: mgl64.Vec2{-2, 0}, B: mgl64.Vec2{2, 0}, Radius: 2}, Pose: at(14, 22)},
			{Shape: shapes.Circle{}, Pose: at(10, 20)},
			{Shape: shapes.Box{W: 8, H: 4}, Pose: at(14, 22), Text: "a < b"},
			{Drawn: true, Shape: shapes.Box{}, Pose: at(10, 20)},
			{Shape: shapes.Box{W: 16, H: 16}, Pose: at(18, 12), Value: 2},
		} {
			it := items[i]
			assert.Equal(t, want, level.Item{
				Drawn: it.Drawn, Shape: it.Shape, Pose: it.Pose, Class: it.Class, Name: it.Name, ID: it.ID, Text: it.Text, Value: it.Value, Cell: it.Cell,
			}, "object %d", i)
			assert.Equal(t, i != 7, it.Visible)
		}
		polygon, line := items[8], items[9]
		assert.Equal(t, []shapes.Pose{at(10, 20), at(10, 20)}, []shapes.Pose{polygon.Pose, line.Pose})
		assert.True(t, shapes.Contains(polygon.Shape, polygon.Pose, mgl64.Vec2{17, 21}))
		assert.IsType(t, &shapes.Chain{}, line.Shape)
	}
}

func TestCellsFillEachOrientation(t *testing.T) {
	for attributes, want := range map[string]struct {
		centres [4]mgl64.Vec2
		bounds  shapes.AABB
		outside mgl64.Vec2 // of a cell, from its centre
	}{
		`orientation="orthogonal"`:                    {[4]mgl64.Vec2{{8, 8}, {24, 8}, {8, 24}, {24, 24}}, box(0, 0, 32, 32), mgl64.Vec2{9, 0}},
		`orientation="isometric"`:                     {[4]mgl64.Vec2{{16, 8}, {24, 16}, {8, 16}, {16, 24}}, box(0, 0, 32, 32), mgl64.Vec2{5, 5}},
		`orientation="oblique" skewx="8" skewy="-4"`:  {[4]mgl64.Vec2{{12, 6}, {28, 2}, {20, 22}, {36, 18}}, box(0, -8, 48, 32), mgl64.Vec2{7, -7}},
		`orientation="staggered"`:                     {[4]mgl64.Vec2{{8, 8}, {24, 8}, {16, 16}, {32, 16}}, box(0, 0, 40, 24), mgl64.Vec2{5, 5}},
		`orientation="staggered" staggeraxis="x"`:     {[4]mgl64.Vec2{{8, 8}, {16, 16}, {8, 24}, {16, 32}}, box(0, 0, 24, 40), mgl64.Vec2{5, 5}},
		`orientation="staggered" staggerindex="even"`: {[4]mgl64.Vec2{{16, 8}, {32, 8}, {8, 16}, {24, 16}}, box(0, 0, 40, 24), mgl64.Vec2{5, 5}},
		`orientation="hexagonal" hexsidelength="8"`:   {[4]mgl64.Vec2{{8, 8}, {24, 8}, {16, 20}, {32, 20}}, box(0, 0, 40, 28), mgl64.Vec2{7, 5}},
		`orientation="hexagonal" hexsidelength="7" staggeraxis="x" staggerindex="even"`: {
			[4]mgl64.Vec2{{7.5, 16}, {18.5, 8}, {7.5, 32}, {18.5, 24}}, box(0, 0, 26, 40), mgl64.Vec2{5, 7}},
	} {
		t.Run(attributes, func(t *testing.T) {
			lv := loadText(t, tmxWith(attributes, sheet+csvLayer("1,1,1,1")))
			assert.Equal(t, want.bounds, lv.Bounds)
			var centres []mgl64.Vec2
			for it := range lv.Items() {
				assert.Equal(t, len(centres), 2*it.Row+it.Col)
				centres = append(centres, it.Pose.Pos)
				assert.True(t, it.Cell && !it.Drawn)
				assert.False(t, shapes.Contains(it.Shape, shapes.Pose{}, want.outside))
				assert.True(t, shapes.Contains(it.Shape, shapes.Pose{}, want.outside.Mul(0.5)))
			}
			assert.Equal(t, want.centres[:], centres)
		})
	}
}

func TestAnObliqueMapShearsObjectsButNotTiles(t *testing.T) {
	items := itemsOf(t, tmxWith(`orientation="oblique" skewx="8"`, `
		<tileset firstgid="1" tilewidth="16" tileheight="16">
			<tile id="0"><objectgroup><object width="16" height="4"/></objectgroup></tile>
		</tileset>`+csvLayer("0,0,0,1")+objectLayer(`<object x="0" y="16" width="16" height="16"/><object gid="1" x="0" y="32"/>`)))
	assertBounds(t, box(32, 16, 48, 20), items[0])
	assertBounds(t, box(8, 16, 32, 32), items[1])
	assertBounds(t, box(16, 16, 32, 20), items[2])
}

func TestLayersInheritFromTheirGroups(t *testing.T) {
	items := itemsOf(t, tmx(sheet+`<editorsettings><export format="json"/></editorsettings>
		<group name="Cave" offsetx="0.5" offsety="100" visible="0"><group name="Deep" offsetx="10">
			<layer name="Ground" class="Rock" width="2" height="2" offsety="0.25">
				<properties><property name="solid" type="bool" value="true"/></properties>
				<data><tile/><tile gid="2"/><tile gid="0"/><tile/></data>
			</layer>
		</group></group>`+objectLayer(`<object/>`)))
	require.Len(t, items, 2)
	it := items[0]
	assert.Equal(t, []string{"Ground", "Cave/Deep/Ground", "Rock", ""}, []string{it.Layer, it.LayerPath, it.LayerClass, it.Class})
	assert.Equal(t, at(34.5, 108.25), it.Pose)
	assert.Equal(t, 1, it.Value)
	assert.True(t, it.LayerProperties.Bool("Solid"))
	assert.False(t, it.Visible)
	assert.True(t, items[1].Visible)
}

func TestAnInfiniteMapIsBoundedByItsItems(t *testing.T) {
	lv := loadText(t, tmxWith(`orientation="orthogonal" infinite="1"`, sheet+`
		<layer name="Blank" width="2" height="2"><data encoding="csv"/></layer>
		<layer><data encoding="csv"><chunk x="-4" y="-2" width="2" height="1">0,1</chunk></data></layer>`+
		objectLayer(`<object x="100" y="50" width="10" height="10"/>`)))
	assert.Equal(t, box(-48, -32, 110, 60), lv.Bounds)
}

func TestClassAndPropertiesAreInherited(t *testing.T) {
	const set = `<tileset tilewidth="16" tileheight="16">
		<tile id="0" class="Coin"><properties><property name="a" value="tile"/><property name="b" value="tile"/><property name="c" value="tile"/></properties></tile>
		<tile id="1" type="Gem"><properties><property name="d" value="other tile"/></properties></tile></tileset>`
	const template = `<template><tileset firstgid="5" source="../set.tsx"/>
		<object name="shiny" gid="5"><properties><property name="a" value="template"/><property name="b" value="template"/></properties></object></template>`
	items := itemsOf(t, tmx(`<tileset firstgid="1" source="set.tsx"/>`+csvLayer("1,0,0,0")+objectLayer(`
		<object template="t/coin.tx"><properties><property name="a" value="own"/></properties></object>
		<object template="t/coin.tx" gid="2"/>
		<object template="t/coin.tx" type="Key" name="rusty"/>`)), "set.tsx", set, "t/coin.tx", template)
	for i, want := range []struct {
		class, name string
		properties  map[string]string
	}{
		{"Coin", "", map[string]string{"a": "tile", "b": "tile", "c": "tile"}},
		{"Coin", "shiny", map[string]string{"a": "own", "b": "template", "c": "tile"}},
		{"Gem", "shiny", map[string]string{"a": "template", "b": "template", "d": "other tile"}},
		{"Key", "rusty", map[string]string{"a": "template", "b": "template", "c": "tile"}},
	} {
		assert.Equal(t, []string{want.class, want.name}, []string{items[i].Class, items[i].Name})
		assert.Equal(t, want.properties, maps.Collect(items[i].Properties.All()))
	}
}

func TestAnEmptyNameOverridesTheTemplates(t *testing.T) {
	template := []string{"a.tx", `<template><object name="crate" width="4" height="4"/></template>`}
	for _, text := range []string{
		tmx(objectLayer(`<object template="a.tx"/><object template="a.tx" name=""/>`)),
		tmj(`"layers":[{"type":"objectgroup","objects":[{"template":"a.tx"},{"template":"a.tx","name":""}]}]`),
	} {
		items := itemsOf(t, text, template...)
		assert.Equal(t, []string{"crate", ""}, []string{items[0].Name, items[1].Name})
	}
}

func TestJSONFromBeforeTiled12(t *testing.T) {
	items := itemsOf(t, tmj(`"version":1,"properties":{},
		"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"a.png","imagewidth":32,"imageheight":32,
			"tiles":{"3":{"type":"Spike","objectgroup":{"objects":[{"x":0,"y":8,"width":16,"height":8}]}}},
			"tileproperties":{"3":{"harm":2},"1":{"harm":"1.00"}},"tilepropertytypes":{"3":{"harm":"int"}}}],
		"layers":[{"type":"tilelayer","x":1,"y":0,"width":2,"height":2,"data":[4,2,0,0],"properties":{"solid":"true"}}]`))
	require.Len(t, items, 2)
	assert.Equal(t, "Spike", items[0].Class)
	assertBounds(t, box(16, 8, 32, 16), items[0])
	assert.Equal(t, []float64{2, 1}, []float64{items[0].Properties.Float("harm"), items[1].Properties.Float("harm")})
	assert.True(t, items[0].LayerProperties.Bool("solid"))
}

func TestMarkersInATileAreNoPartOfItsShape(t *testing.T) {
	items := itemsOf(t, tmx(`<tileset firstgid="1" tilewidth="16" tileheight="16">
		<tile id="0"><objectgroup><object x="40" y="40"><point/></object></objectgroup></tile>
		<tile id="1"><objectgroup><object x="40" y="40"><point/></object><object width="16" height="16"/></objectgroup></tile>
		</tileset>`+csvLayer("1,2,0,0")))
	assert.Equal(t, []bool{false, true}, []bool{items[0].Drawn, items[1].Drawn})
	assert.Equal(t, shapes.Box{W: 16, H: 16}, items[1].Shape)
}

// Tiled opens a map whose sheet has since lost some tiles.
// Elements as Tiled writes them are read a run at a time, and all others one by one.
func TestTileElementsReadTheSameInAnySpelling(t *testing.T) {
	plain := []string{`<tile gid="2"/>`, "<tile/>\r\n ", `<tile gid="2147483651"/>`, `<tile gid="4"/>`}
	other := []string{`<tile gid='2'></tile>`, `<tile /><!-- <tile gid="9"/> -->`, `<tile  gid="2147483651"/>`, `<tile gid="4" />`}
	read := func(elements []string) []string {
		return summary(t, files("a", tmx(sheet+`<layer><data>`+strings.Join(elements, "")+`</data></layer>`)), "a")
	}
	for choice := range 1 << len(plain) {
		mixed := slices.Clone(other)
		for i := range mixed {
			if choice>>i&1 == 1 {
				mixed[i] = plain[i]
			}
		}
		assert.Equal(t, read(other), read(mixed))
	}
	_, err := level.Load(files("a", tmx("<layer><data><tile/>\n<tile/>\n\n<tile/></layer>")), "a")
	assert.ErrorContains(t, err, "line 4")
}

func TestATileBeyondItsSheetIsAPlainCell(t *testing.T) {
	items := itemsOf(t, tmx(sheet+csvLayer("100,2147483648,0,0")))
	require.Len(t, items, 1, "flags alone are an empty cell")
	assert.Equal(t, 99, items[0].Value)
}
