package level_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/dispatch/meta"
)

// A mood is an enum that reads its own names.
type mood int

func (m *mood) UnmarshalText(text []byte) error {
	if string(text) != "angry" {
		return fmt.Errorf("no mood is called %s", text)
	}
	*m = 1
	return nil
}

type everything struct {
	MaxHP   int
	Speed   float32
	Flying  bool
	Big     int64
	Small   uint8
	Note    string `level:"what it says"`
	Tint    color.NRGBA
	Glow    color.RGBA
	Mood    mood
	Resists []string
	Drop    *struct{ Count int }
	Offset  mgl64.Vec2
	Route   [][]int
	Extra   any
	Secret  int `level:"-"`
	private int
}

func propertiesOf(t *testing.T, properties string) level.Properties {
	if strings.HasPrefix(properties, "[") {
		return loadText(t, tmj(`"properties":`+properties)).Properties
	}
	return loadText(t, tmx(`<properties>`+properties+`</properties>`)).Properties
}

func TestPropertiesFillFieldsOfEveryType(t *testing.T) {
	const xml = `
		<property name="max_hp" value="1.00"/><property name="Speed" type="float" value="2.5"/><property name="flying" value="true"/>
		<property name="big" type="int" value="9007199254740993"/><property name="small" type="float" value="2e+02"/>
		<property name="What it says">one` + "\r\n" + `two</property><property name="note" value="not by its name"/>
		<property name="tint" type="color" value="#80ff0000"/><property name="glow" type="color" value=""/>
		<property name="mood" propertytype="Mood" value="angry"/><property name="resists" propertytype="Element" value="fire,ice"/>
		<property name="drop" type="class"><properties><property name="count" type="int" value="3"/></properties></property>
		<property name="offset" type="class"><properties><property name="y" type="float" value="4"/></properties></property>
		<property name="route" type="list"><item type="list"><item type="int" value="1"/><item type="int" value="2"/></item><item type="list"/></property>
		<property name="extra" type="class"><properties><property name="l" type="list"><item type="bool" value="true"/><item type="int" value="1"/></property></properties></property>
		<property name="secret" value="1"/><property name="private" value="1"/><property name="no field" value="1"/>`
	const json = `[
		{"name":"max_hp","type":"string","value":"1.00"},{"name":"Speed","type":"float","value":2.5},{"name":"flying","type":"bool","value":true},
		{"name":"big","type":"int","value":9007199254740993},{"name":"small","type":"float","value":2e+02},
		{"name":"What it says","type":"string","value":"one\ntwo"},
		{"name":"tint","type":"color","value":"#80ff0000"},{"name":"glow","type":"color","value":""},
		{"name":"mood","type":"int","propertytype":"Mood","value":1},{"name":"resists","type":"string","propertytype":"Element","value":"fire,ice"},
		{"name":"drop","type":"class","value":{"count":3}},{"name":"offset","type":"class","value":{"y":4}},
		{"name":"route","type":"list","value":[{"type":"list","value":[{"type":"int","value":1},{"type":"int","value":2}]},{"type":"list","value":[]}]},
		{"name":"extra","type":"class","value":{"l":[{"type":"bool","value":true},{"type":"int","value":1}]}}]`
	for _, text := range []string{xml, json} {
		var got everything
		require.NoError(t, propertiesOf(t, text).Fill(&got))
		assert.Equal(t, everything{
			MaxHP: 1, Speed: 2.5, Flying: true, Big: 9007199254740993, Small: 200, Note: "one\ntwo",
			Tint: color.NRGBA{R: 255, A: 128}, Mood: 1, Resists: []string{"fire", "ice"}, Drop: &struct{ Count int }{3},
			Offset: mgl64.Vec2{0, 4}, Route: [][]int{{1, 2}, {}}, Extra: map[string]any{"l": []any{true, 1.0}},
		}, got)
		assert.Zero(t, got.private)
	}
}

func TestAPropertyThatDoesNotFitIsAnError(t *testing.T) {
	for property, cause := range map[string]string{
		`name="maxhp" value="1.5"/>`:                            `"1.5" is not a valid int`,
		`name="maxhp" value=""/>`:                               `"" is not a valid int`,
		`name="maxhp" type="bool" value="true"/>`:               `"true" is not a valid int`,
		`name="maxhp" type="list"/>`:                            "a list is not a valid int",
		`name="maxhp" type="class"/>`:                           "a value with members is not a valid int",
		`name="small" value="256"/>`:                            `"256" is not a valid uint8`,
		`name="small" value="-1"/>`:                             `"-1" is not a valid uint8`,
		`name="speed" value="1e300"/>`:                          `"1e300" is not a valid float32`,
		`name="speed" value="NaN"/>`:                            `"NaN" is not a valid float32`,
		`name="flying" value="maybe"/>`:                         `"maybe" is not a valid bool`,
		`name="tint" value="red"/>`:                             `"red" is not a valid color.NRGBA`,
		`name="mood" value="calm"/>`:                            "no mood is called calm",
		`name="resists" value="fire"/>`:                         `"fire" is not a valid []string`,
		`name="route" type="list"><item value="1"/></property>`: "element 0",
		`name="drop" type="class"><properties><property name="count" value="x"/></properties></property>`: `property "count"`,
		`name="offset" type="class"><properties><property name="z" value="1"/></properties></property>`:   "no member x or y",
	} {
		err := propertiesOf(t, "<property "+property).Fill(new(everything))
		assert.ErrorContains(t, err, cause)
		assert.ErrorContains(t, err, "level_test.everything")
	}
	assert.ErrorContains(t, level.Properties{}.Fill(everything{}), "pointer to a struct")
	assert.ErrorContains(t, level.Properties{}.Fill((*everything)(nil)), "pointer to a struct")
}

type (
	stats   struct{ HP, Armour int }
	Brain   struct{ Sight int }
	Monster struct {
		collide.Body
		stats
		*Brain
		HP int
		level.Item
	}
)

func TestEmbeddedStructsAreSearchedAndNeverMatched(t *testing.T) {
	lv := loadText(t, tmx(objectLayer(`<object name="Grog"><properties>
		<property name="hp" value="1"/><property name="armour" value="2"/><property name="sight" value="3"/>
		<property name="body" value="x"/><property name="brain" value="x"/><property name="item" value="x"/><property name="name" value="x"/>
		</properties></object>`)))
	objects, err := lv.AddTo(collide.NewWorld(), func(level.Item) level.Choice { return level.Choice{Type: meta.For[Monster]()} })
	require.NoError(t, err)
	m := objects[0].(*Monster)
	assert.Equal(t, []int{1, 0, 2, 3}, []int{m.HP, m.stats.HP, m.Armour, m.Sight})
	assert.Equal(t, "Grog", m.Name)
}

type (
	Gate     struct{ collide.Body }
	IronGate struct {
		Rust int
		Gate
	}
	Button struct {
		collide.Body
		Gate, Skipped, Merged, None, Deleted *Gate
		Any                                  collide.Object
		Self                                 *Button
		Number                               int
		Wiring                               struct{ Gate *Gate }
	}
)

func addButtons(t *testing.T, properties string) ([]collide.Object, error) {
	lv := loadText(t, tmj(`"layers":[{"type":"objectgroup","objects":[
		{"id":1,"type":"Button","properties":[`+properties+`]},{"id":2,"type":"IronGate"},{"id":3},{"id":4,"type":"Merged"},{"type":"IronGate"}]}]`))
	return lv.AddTo(collide.NewWorld(), func(it level.Item) level.Choice {
		return map[string]level.Choice{
			"Button": {Type: meta.For[Button]()}, "IronGate": {Type: meta.For[IronGate]()}, "Merged": {Type: meta.For[Gate](), Merge: true},
		}[it.Class]
	})
}

func TestReferencesFillPointers(t *testing.T) {
	properties := `{"name":"wiring","type":"class","value":{"gate":2}}`
	for name, id := range map[string]int{"gate": 2, "skipped": 3, "merged": 4, "none": 0, "deleted": 99, "any": 2, "self": 1, "number": 3} {
		properties += fmt.Sprintf(`,{"name":%q,"type":"object","value":%d}`, name, id)
	}
	objects, err := addButtons(t, properties)
	require.NoError(t, err)
	b, gate := objects[0].(*Button), objects[1].(*IronGate)
	assert.Same(t, &gate.Gate, b.Gate)
	assert.Same(t, &gate.Gate, b.Wiring.Gate)
	assert.Same(t, gate, b.Any)
	assert.Same(t, b, b.Self)
	assert.Equal(t, []*Gate{nil, nil, nil, nil}, []*Gate{b.Skipped, b.Merged, b.None, b.Deleted})
	assert.Equal(t, 3, b.Number)

	objects, err = addButtons(t, `{"name":"self","type":"object","value":1.0}`)
	require.NoError(t, err)
	assert.Same(t, objects[0], objects[0].(*Button).Self, "from a tool that keeps all numbers as floats")

	_, err = addButtons(t, `{"name":"self","type":"object","value":2}`)
	assert.ErrorContains(t, err, "it refers to object 2, which is a *level_test.IronGate and not a *level_test.Button")
	_, err = addButtons(t, `{"name":"gate","type":"string","value":"the iron one"}`)
	assert.ErrorContains(t, err, `"the iron one" is not a valid *level_test.Gate`)
}
