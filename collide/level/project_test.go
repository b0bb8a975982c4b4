package level_test

import (
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
)

func project(types ...string) string { return `{"propertyTypes":[` + strings.Join(types, ",") + `]}` }

func class(name string, members ...string) string {
	return fmt.Sprintf(`{"type":"class","name":%q,"members":[%s]}`, name, strings.Join(members, ","))
}

func text(name, value string) string {
	return fmt.Sprintf(`{"name":%q,"type":"string","value":%q}`, name, value)
}

func texts(p level.Properties) map[string]string { return maps.Collect(p.All()) }

func TestClassDefaultsComeAfterAllOtherProperties(t *testing.T) {
	types := project(
		class("Coin", text("a", "coin"), text("b", "coin"), text("c", "coin"), text("d", "coin")), class("Key", text("e", "key")),
		`{"type":"class","name":"Cave","useAs":["map","layer"],"members":[`+text("f", "cave")+`]}`, `{"type":"enum","name":"Mood","values":["calm"]}`)
	lv := loadText(t, tmxWith(`orientation="orthogonal" class="Cave"`, `<tileset firstgid="1" tilewidth="16" tileheight="16">
		<tile id="0" type="Coin"><properties><property name="c" value="tile"/></properties></tile></tileset>
		<layer class="Cave"><data encoding="csv">1,0,0,0</data></layer>`+objectLayer(`
		<object gid="1" template="a.tx"><properties><property name="a" value="own"/></properties></object>
		<object gid="1" type="Key"/><object type="Cave"/><object type="coin"/>`)),
		"game.tiled-project", types, "a.tx", `<template><object><properties><property name="b" value="template"/></properties></object></template>`)
	items := slices.Collect(lv.Items())
	for i, want := range []map[string]string{
		{"a": "coin", "b": "coin", "c": "tile", "d": "coin"},
		{"a": "own", "b": "template", "c": "tile", "d": "coin"},
		{"c": "tile", "e": "key"},
		{}, // the class is not for objects
		{}, // Tiled matches the name exactly
	} {
		assert.Equal(t, want, texts(items[i].Properties), i)
	}
	assert.Equal(t, map[string]string{"f": "cave"}, texts(lv.Properties))
	assert.Equal(t, map[string]string{"f": "cave"}, texts(items[0].LayerProperties))
}

// sword has a class within a class, and members of each type that JSON does not mark.
var sword = project(
	class("Chest", `{"name":"loot","type":"class","propertyType":"Sword","value":{"harm":9}}`, `{"name":"delay","type":"float","value":2}`),
	class("Sword", `{"name":"harm","type":"int","value":3}`, `{"name":"grip","type":"class","propertyType":"Point","value":{"y":1}}`,
		`{"name":"hits","type":"string","propertyType":"Layers","value":"Hero,Enemy"}`, `{"name":"sound","type":"file","value":"sounds/swish.wav"}`,
		`{"name":"glow","type":"color","value":""}`, `{"name":"owner","type":"object","value":0}`,
		`{"name":"marks","type":"list","value":[{"type":"class","propertyType":"Point","value":{}}]}`),
	class("Point", `{"name":"x","type":"float","value":5}`, `{"name":"y","type":"float","value":6}`))

func TestAClassPropertyHasTheDefaultsOfItsClass(t *testing.T) {
	type Sword struct {
		Harm  int
		Grip  mgl64.Vec2
		Hits  []string
		Sound string
		Glow  color.NRGBA
		Owner *Solid
		Marks []mgl64.Vec2
	}
	type Chest struct {
		collide.Body
		Loot  Sword
		Delay float64
	}
	fsys := files("game.tiled-project", sword,
		"maps/a.tmx", tmx(objectLayer(`<object type="Chest"/><object type="Chest" template="../kit/a.tx"/>`)),
		"kit/a.tx", `<template><object><properties><property name="loot" type="class" propertytype="Sword"><properties>
			<property name="grip" type="class" propertytype="Point"><properties><property name="x" type="float" value="7"/></properties></property>
			<property name="sound" type="file" value="clang.wav"/></properties></property></properties></object></template>`,
		"maps/a.tmj", tmj(`"layers":[{"type":"objectgroup","objects":[{"type":"Chest"},{"type":"Chest","template":"../kit/a.tj"}]}]`),
		"kit/a.tj", `{"object":{"properties":[{"name":"loot","type":"class","propertytype":"Sword","value":{"grip":{"x":7},"sound":"clang.wav"}}]}}`)
	for _, name := range []string{"maps/a.tmx", "maps/a.tmj"} {
		chests, err := mustLoad(t, fsys, name).AddTo(collide.NewWorld(), func(level.Item) level.Choice { return level.Choice{Type: meta.For[Chest]()} })
		require.NoError(t, err)
		want := Sword{Harm: 9, Grip: mgl64.Vec2{5, 1}, Hits: []string{"Hero", "Enemy"}, Sound: "../sounds/swish.wav", Marks: []mgl64.Vec2{{5, 6}}}
		assert.Equal(t, want, chests[0].(*Chest).Loot, name)
		want.Harm, want.Grip, want.Sound = 3, mgl64.Vec2{7, 6}, "../kit/clang.wav"
		assert.Equal(t, want, chests[1].(*Chest).Loot, name)
		assert.Equal(t, 2.0, chests[1].(*Chest).Delay)
	}
}

func TestTheProjectsOfTheNearestFolderCount(t *testing.T) {
	a, b := text("a", "1"), text("b", "2")
	fsys := files("x/y/z/map", tmx(objectLayer(`<object type="One"/><object type="Two"/><object type="Far"/>`)),
		"far.tiled-project", project(class("One", text("a", "far")), class("Far", a)),
		"x/beside/other.tiled-project", "not read",
		"x/one.tiled-project", "\uFEFF"+project(class("One", a, b)),
		"x/._one.tiled-project", "\x00\x05\x16\x07",
		"x/two.tiled-project", project(class("Two", b), class("One", b, a)))
	items := slices.Collect(mustLoad(t, fsys, "x/y/z/map").Items())
	for i, want := range []map[string]string{{"a": "1", "b": "2"}, {"b": "2"}, {}} {
		assert.Equal(t, want, texts(items[i].Properties))
	}

	holds := func(name, class string) string {
		return fmt.Sprintf(`{"name":%q,"type":"class","propertyType":%q,"value":{}}`, name, class)
	}
	doubling := []string{class("Two", holds("a", "0"))}
	for i := range 60 {
		doubling = append(doubling, class(fmt.Sprint(i), holds("a", fmt.Sprint(i+1)), holds("b", fmt.Sprint(i+1))))
	}
	for second, cause := range map[string]string{
		project(class("One", a)):                 `project "x/two.tiled-project": the class "One" is defined differently in "x/one.tiled-project"`,
		"{\n[":                                   `project "x/two.tiled-project": line 2: bad JSON`,
		project(class("Two", holds("a", "Two"))): "the class holds itself",
		project(doubling...):                     "more values than the limit of 100000",
	} {
		fsys["x/two.tiled-project"].Data = []byte(second)
		_, err := level.Load(fsys, "x/y/z/map")
		assert.ErrorContains(t, err, cause)
	}
}

func TestAFilePropertyIsRelativeToTheMap(t *testing.T) {
	for written, want := range map[string]string{
		"creak.wav": "../tiles/creak.wav", "../maps/two.tmx": "two.tmx", `..\..\out.wav`: "../../out.wav", "../maps": ".",
		"": "", "/sounds/a.wav": "/sounds/a.wav", "C:/a.wav": "C:/a.wav", "https://example.com/a.wav": "https://example.com/a.wav",
	} {
		properties := `<properties><property name="f" type="file" value="` + written + `"/></properties>`
		items := slices.Collect(mustLoad(t, files(
			"maps/one.tmx", tmx(`<tileset firstgid="1" source="../tiles/a.tsx"/>`+csvLayer("1,0,0,0")+objectLayer(`<object template="../tiles/a.tj"/><object>`+properties+`</object>`)),
			"tiles/a.tsx", `<tileset><tile id="0">`+properties+`</tile></tileset>`,
			"tiles/a.tj", fmt.Sprintf(`{"object":{"properties":[{"name":"f","type":"file","value":%q}]}}`, written),
		), "maps/one.tmx").Items())
		for i, want := range []string{want, want, written} {
			assert.Equal(t, map[string]string{"f": want}, texts(items[i].Properties))
		}
	}
}

func TestMembersOfAClassInJSONWithNoProject(t *testing.T) {
	var got struct {
		Body struct {
			Hits []string
			Glow color.NRGBA
		}
		Variable any
	}
	require.NoError(t, propertiesOf(t, `[{"name":"body","type":"class","value":{"hits":"Hero,Enemy","glow":""}},
		{"name":"variable","type":"class","value":{"type":"int","value":{"type":"string","value":"5"}}}]`).Fill(&got))
	assert.Equal(t, []string{"Hero", "Enemy"}, got.Body.Hits)
	assert.Equal(t, map[string]any{"type": "int", "value": map[string]any{"type": "string", "value": "5"}}, got.Variable)
}

func TestATileHasThePropertiesOfItsCollisionGroup(t *testing.T) {
	for _, level := range []string{
		tmx(`<tileset firstgid="1"><tile id="0"><properties><property name="a" value="tile"/></properties><objectgroup>
			<properties><property name="a" value="group"/><property name="b" value="group"/></properties></objectgroup></tile></tileset>` + csvLayer("1,0,0,0")),
		tmj(`"tilesets":[{"tiles":[{"id":0,"properties":[` + text("a", "tile") + `],"objectgroup":{"properties":[` + text("a", "group") + "," + text("b", "group") + `]}}]}],
			"layers":[{"type":"tilelayer","data":[1,0,0,0]}]`),
	} {
		assert.Equal(t, map[string]string{"a": "tile", "b": "group"}, texts(itemsOf(t, level)[0].Properties))
	}
}
