package level_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
)

func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Package json makes a whole struct for each entry of a list, however short the entry is.
func TestListsOfNextToNothingAreCheap(t *testing.T) {
	object := func(fields string) string {
		return tmj(`"layers":[{"type":"objectgroup","objects":[{` + fields + `}]}]`)
	}
	for _, around := range []string{
		tmj(`"layers":@`), tmj(`"LAYERS":@`), tmj(`"l\u0061yers":@`), tmj(`"layers":[{"layers":@}]`), tmj(`"layers":[{"objects":@}]`),
		tmj(`"layers":[{"chunks":@}]`), tmj(`"tilesets":@`), tmj(`"tilesets":[{"tiles":@}]`), tmj(`"tilesets":[{"tiles":[{"animation":@}]}]`),
		tmj(`"properties":@`), object(`"properties":@`), object(`"polygon":@`), tmj(`"unknown":@`),
		`{"levels":@}`, `{"worlds":@}`, `{"levels":[{"layerInstances":@}]}`, `{"defs":{"tilesets":@}}`, `{"defs":{"entities":[{"tags":@}]}}`,
		ldtk(`"gridTiles":@`), ldtk(`"entityInstances":@`), ldtk(`"entityInstances":[{"fieldInstances":@}]`),
	} {
		for _, entry := range []string{"0", "{}", "[]", `""`, "null"} {
			text := strings.Replace(around, "@", "["+strings.Repeat(entry+",", 20_000)+entry+"]", 1)
			fsys := files("map", text)
			used := allocated(func() { _, _ = level.LoadAll(fsys, "map") })
			assert.Less(t, used/uint64(len(text)), uint64(80), "%s of %s", around, entry)
		}
	}
	_, err := level.Load(files("map", tmj("\n"+`"layers":[`+strings.Repeat("0,", 1000)+"0]")), "map")
	assert.ErrorContains(t, err, `line 2: the list "layers" has hundreds of entries with next to nothing in them`)
}

func TestTersestSoundListsLoad(t *testing.T) {
	const n = 10_000
	list := func(entry string) string { return "[" + strings.Repeat(entry+",", n-1) + entry + "]" }
	assert.Len(t, itemsOf(t, tmj(`"layers":[{"type":"objectgroup","objects":`+list(`{"x":1,"y":2}`)+`}]`)), n)
	assert.Len(t, itemsOf(t, ldtk(`"gridTiles":`+list(`{"px":[0,0]}`))), n)
	assert.Len(t, itemsOf(t, ldtk(`"entityInstances":`+list(`{"px":[0,0],"width":1,"height":1}`))), n)
	var got struct{ Path []int }
	require.NoError(t, propertiesOf(t, `[{"name":"path","value":`+list("0")+`}]`).Fill(&got))
	assert.Len(t, got.Path, n)
}

func TestEmptyCellsTakeNoMemory(t *testing.T) {
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		text := tmx(packedLayer(compression, 3000, 4*3000*3000))
		assert.Less(t, allocated(func() { assert.Empty(t, itemsOf(t, text)) }), uint64(12<<20), compression)
	}
}

func TestInstancesShareWhatTheirTemplateHas(t *testing.T) {
	cost := func(n int) uint64 {
		var points, properties strings.Builder
		for i := range n {
			fmt.Fprintf(&points, "%d,%d ", i, i%2)
			fmt.Fprintf(&properties, `<property name="Number %d" value="1"/>`, i)
		}
		template := `<template><object><properties>` + properties.String() + `</properties><polyline points="` + points.String() + `"/></object></template>`
		return allocated(func() {
			objects, err := loadText(t, tmx(objectLayer(strings.Repeat(`<object template="t.tx"/>`, n))), "t.tx", template).
				AddTo(collide.NewWorld(), func(it level.Item) level.Choice { return allSolid(it.Properties.Bool("absent"))(it) })
			require.NoError(t, err)
			require.Len(t, objects, n)
		})
	}
	assert.Less(t, cost(2000), 20*cost(200))
}

func TestMergingCopiesOnlySoManyFigures(t *testing.T) {
	if testing.Short() {
		t.Skip("it fills a compound")
	}
	set := `<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>` +
		strings.Repeat(`<object x="-1" y="-1" width="18" height="18"><ellipse/></object>`, 5000) + `</objectgroup></tile></tileset>`
	objects, err := loadText(t, tmx(set+objectLayer(strings.Repeat(`<object gid="1" x="92" y="108"/>`, 500)))).AddTo(collide.NewWorld(), allSolid(true))
	require.NoError(t, err)
	require.Len(t, objects, 1+500-49, "49 fill one compound")
	first, last := objects[1].(*Solid), objects[len(objects)-1].(*Solid)
	assert.Same(t, first.Shape(), last.Shape())
	assert.Equal(t, at(100, 100), last.Pose())
}
