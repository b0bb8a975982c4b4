package level_test

import (
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/shapes"
)

// place returns where a pixel of the art's source lies in the level.
func place(art level.Art, x, y float64) mgl64.Vec2 {
	return art.Matrix.Mul3x1(mgl64.Vec3{x, y, 1}).Vec2()
}

func artOf(lv *level.Level) (items []level.Item, all []level.Art) {
	for it, art := range lv.Art() {
		items, all = append(items, it), append(all, art)
	}
	return items, all
}

// The shapes of the probed maps are known to lie where Tiled draws them, so the art must too.
func TestArtLiesOnTheShapesDrawnInIt(t *testing.T) {
	checked := 0
	for _, name := range []string{"alignment.tmx", "isometric.tmx", "modern.tmx", "tileobjects.tmx", "tileoffset.tmx"} {
		for it, art := range mustLoad(t, probed, name).Art() {
			if art.Image == "sets/tall.png" { // its shape is like an F
				checked++
				assert.True(t, shapes.Contains(it.Shape, it.Pose, place(art, 26, 5)))
				assert.True(t, shapes.Contains(it.Shape, it.Pose, place(art, 4, 48)))
				assert.False(t, shapes.Contains(it.Shape, it.Pose, place(art, 26, 48)))
			}
		}
	}
	assert.Greater(t, checked, 40)
}

func TestTiledArt(t *testing.T) {
	const set = `<tileset name="cave" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="../art/cave.png" width="54" height="54"/>
		<tile id="4"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile></tileset>`
	items, all := artOf(loadText(t, tmxWith(`orientation="orthogonal" renderorder="left-up"`, `<tileset firstgid="1" source="sets/cave.tsx"/>
		<imagelayer name="Sky" offsetx="5"><image source="sky.png" width="100" height="50"/></imagelayer>
		<group opacity="0.5" parallaxx="0.5" tintcolor="#ff8000">`+csvLayer("2147483653,0,0,1")+`</group>
		<group visible="0">`+csvLayer("1,1,1,1")+`</group>`+
		objectLayer(`<object name="front" gid="1" y="30" opacity="0.25"/><object name="back" gid="1" y="20"/><object name="bare"/>`)), "sets/cave.tsx", set))
	require.Len(t, all, 5)

	assert.Equal(t, []any{"Sky", false, "sky.png", image.Rect(0, 0, 100, 50)}, []any{items[0].Layer, items[0].Cell, all[0].Image, all[0].Source})
	assert.Equal(t, mgl64.Vec2{5, 0}, place(all[0], 0, 0))

	flipped := all[2] // the map is drawn from its last cell
	assert.Equal(t, []any{"art/cave.png", "cave", 4, true}, []any{flipped.Image, flipped.Tileset, flipped.Tile, flipped.FlipX})
	assert.Equal(t, image.Rect(19, 19, 35, 35), flipped.Source)
	assert.Equal(t, mgl64.Vec2{16, 0}, place(flipped, 0, 0))
	assert.Equal(t, []any{0.5, mgl64.Vec2{0.5, 1}, color.NRGBA{R: 255, G: 128, A: 255}}, []any{flipped.Opacity, flipped.Parallax, flipped.Tint})
	for elapsed, x := range map[time.Duration]int{0: 1, 99: 1, 100: 19, 150: 1, -1: 19} {
		assert.Equal(t, image.Rect(x, 1, x+16, 17), flipped.At(elapsed*time.Millisecond).Source)
	}
	assert.Equal(t, all[1], all[1].At(time.Second))

	assert.Equal(t, []string{"back", "front"}, []string{items[3].Name, items[4].Name})
	assert.Equal(t, 0.25, all[4].Opacity)
	items[4].Pose = at(100, 100)
	moved, _ := items[4].Art()
	assert.Equal(t, mgl64.Vec2{92, 92}, place(moved, 0, 0))
}

func TestLDtkArt(t *testing.T) {
	items, all := artOf(mustLoad(t, testdata, "worlds.ldtk"))
	var layers []string
	for _, it := range items {
		layers = append(layers, it.Layer)
	}
	require.Equal(t, []string{"", "Walls", "Decor", "Decor", "Decor", "Entities"}, layers)
	for i, want := range []struct {
		image   string
		source  image.Rectangle
		corner  mgl64.Vec2
		opacity float64
	}{
		{"art/sky.png", image.Rect(4, 0, 28, 16), mgl64.Vec2{-256, 128}, 1},
		{"art/sheet.png", image.Rect(32, 0, 48, 16), mgl64.Vec2{-254, 125}, 1},
		{"art/sheet.png", image.Rect(16, 16, 32, 32), mgl64.Vec2{-256, 128}, 0.5},
		{"art/sheet.png", image.Rect(0, 0, 16, 16), mgl64.Vec2{-240, 128}, 0.25},
		{"art/sheet.png", image.Rect(0, 0, 16, 16), mgl64.Vec2{-237, 144}, 0.5},
		{"art/sheet.png", image.Rect(48, 0, 64, 16), mgl64.Vec2{-224, 152}, 1},
	} {
		assert.Equal(t, []any{want.image, want.source, want.corner, want.opacity}, []any{all[i].Image, all[i].Source, place(all[i], 0, 0), all[i].Opacity}, i)
	}
	assert.Equal(t, mgl64.Vec2{0.75, 1}, all[2].Parallax)
	_, has := level.Item{}.Art()
	assert.False(t, has)
}

// covered returns the box in which some art is drawn.
func covered(art level.Art) shapes.AABB {
	size := art.Source.Size()
	return shapes.AABB{Min: place(art, 0, 0), Max: place(art, float64(size.X), float64(size.Y))}
}

// painted returns the pixel of the image that each pixel of the level shows. The art must be unscaled, and not overlap.
func painted(t *testing.T, all []level.Art) map[image.Point]image.Point {
	shown := map[image.Point]image.Point{}
	for _, art := range all {
		for y := range art.Source.Dy() {
			for x := range art.Source.Dx() {
				p := place(art, float64(x), float64(y))
				require.NotContains(t, shown, image.Pt(int(p[0]), int(p[1])))
				shown[image.Pt(int(p[0]), int(p[1]))] = art.Source.Min.Add(image.Pt(x, y))
			}
		}
	}
	return shown
}

// picture returns what painted should, for an area whose pixels show f.
func picture(area image.Rectangle, f func(x, y int) (int, int)) map[image.Point]image.Point {
	shown := map[image.Point]image.Point{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			shown[image.Pt(x, y)] = image.Pt(f(x, y))
		}
	}
	return shown
}

func pngOf(width, height int) string {
	var file strings.Builder
	_ = png.Encode(&file, image.NewAlpha(image.Rect(0, 0, width, height))) // a Builder takes all that it is given
	return file.String()
}

func TestAnImageWithNoStatedSizeIsMeasured(t *testing.T) {
	for i, body := range []string{
		`<tileset firstgid="1" tilewidth="16" tileheight="4"><image source="a.png"/></tileset>` + csvLayer("0,0,0,4"),
		`<tileset firstgid="1" tilewidth="64" tileheight="64"><tile id="0"><image source="a.png"/></tile></tileset>` + csvLayer("0,0,0,1"),
		`<imagelayer repeaty="1"><image source="a.png"/></imagelayer>`,
	} {
		_, all := artOf(loadText(t, tmx(body), "a.png", pngOf(32, 8)))
		assert.Equal(t, []image.Rectangle{image.Rect(16, 4, 32, 8), image.Rect(0, 0, 32, 8), image.Rect(0, 0, 32, 8)}[i], all[0].Source)
		assert.Equal(t, []shapes.AABB{box(16, 28, 32, 32), box(16, 24, 48, 32), box(0, 0, 32, 8)}[i], covered(all[0]))

		_, err := level.Load(files("map", tmx(body)), "map")
		assert.ErrorIs(t, err, fs.ErrNotExist)
		_, err = level.Load(files("map", tmx(body), "a.png", "BM"), "map")
		assert.ErrorContains(t, err, `the image "a.png" has no stated size, and cannot be read to find it: image: unknown format`)
	}
	_, all := artOf(loadText(t, tmx(`<imagelayer><image source="a.png"/></imagelayer>`)))
	assert.True(t, all[0].Source.Empty(), "nothing depends on its size, so it loads without its file")
}

func TestARepeatedImageLayerCoversTheLevel(t *testing.T) {
	_, all := artOf(loadText(t, tmx(`<imagelayer offsetx="103" offsety="-2" repeatx="1"><image source="a.png" width="10" height="3" trans="ff00ff"/></imagelayer>`)))
	assert.Equal(t, picture(image.Rect(-7, -2, 33, 1), func(x, y int) (int, int) { return (x + 7) % 10, y + 2 }), painted(t, all))
	assert.Equal(t, mgl64.Vec2{40, 0}, all[0].Repeat)
	assert.Equal(t, color.NRGBA{R: 255, B: 255, A: 255}, all[0].ColorKey)

	_, all = artOf(loadText(t, tmj(`"infinite":true,"layers":[{"type":"objectgroup","objects":[{"x":-9,"y":4,"width":10,"height":3}]},
		{"type":"imagelayer","repeatx":true,"repeaty":true,"image":"a.png","imagewidth":4,"imageheight":2,"transparentcolor":"#000000"}]`)))
	assert.Equal(t, picture(image.Rect(-12, 4, 4, 8), func(x, y int) (int, int) { return x & 3, y & 1 }), painted(t, all))
	assert.Equal(t, color.NRGBA{A: 255}, all[0].ColorKey)
}

func TestARepeatedBackgroundHasACopyOnItsPivot(t *testing.T) {
	_, all := artOf(loadText(t, `{"levels":[{"worldX":100,"pxWid":14,"pxHei":9,"bgRelPath":"a.png","bgPos":"Repeat","bgPivotX":0.5,"bgPivotY":1,
		"__bgPos":{"topLeftPx":[5,5],"scale":[1,1],"cropRect":[0,0,4,4]}}]}`))
	assert.Equal(t, picture(image.Rect(100, 0, 114, 9), func(x, y int) (int, int) { return (x - 105) & 3, (y - 5) & 3 }), painted(t, all))
}

// entity returns a project with an entity of 20 × 12 at (0, 0), whose pivot is its bottom
// centre. Its tile is the 8 × 8 at (32, 16).
func entity(definition string) string {
	return strings.Replace(ldtk(`"entityInstances":[{"defUid":1,"px":[10,12],"__pivot":[0.5,1],"width":20,"height":12,
		"__tile":{"tilesetUid":2,"x":32,"y":16,"w":8,"h":8}}]`),
		`"levels"`, `"defs":{"tilesets":[{"uid":2,"relPath":"a.png"}],"entities":[{"uid":1,`+definition+`}]},"levels"`, 1)
}

func TestTheTileModesOfAnEntity(t *testing.T) {
	whole, large := image.Rect(32, 16, 40, 24), strings.NewReplacer(`"w":8,"h":8`, `"w":40,"h":30`)
	for project, want := range map[string][2]any{
		entity(`"tileRenderMode":"Stretch"`):                          {whole, box(0, 0, 20, 12)},
		entity(`"tileRenderMode":"FitInside"`):                        {whole, box(4, 0, 16, 12)},
		entity(`"tileRenderMode":"FullSizeCropped"`):                  {whole, box(6, 4, 14, 12)},
		large.Replace(entity(`"tileRenderMode":"Cover"`)):             {image.Rect(32, 22, 72, 46), box(0, 0, 20, 12)},
		large.Replace(entity(`"tileRenderMode":"FullSizeCropped"`)):   {image.Rect(42, 34, 62, 46), box(0, 0, 20, 12)},
		large.Replace(entity(`"tileRenderMode":"FullSizeUncropped"`)): {image.Rect(32, 16, 72, 46), box(-10, -18, 30, 12)},
	} {
		_, all := artOf(loadText(t, project))
		require.Len(t, all, 1)
		assert.Equal(t, want, [2]any{all[0].Source, covered(all[0])}, project)
	}

	items, all := artOf(loadText(t, entity(`"tileRenderMode":"Repeat","tileOpacity":0.25`)))
	assert.Equal(t, picture(image.Rect(0, 0, 20, 12), func(x, y int) (int, int) { return 32 + x%8, 16 + y%8 }), painted(t, all))
	assert.Equal(t, 0.25, all[0].Opacity)
	items[0].Pose = at(110, 6)
	assert.Equal(t, box(100, 0, 108, 8), covered(slices.Collect(level.Pieces(items[0]))[0]))

	_, all = artOf(loadText(t, entity(`"tileRenderMode":"NineSlice","nineSliceBorders":[1,2,4,3]`)))
	cols, rows := "01234534534534534567", "012312314567"
	assert.Equal(t, picture(image.Rect(0, 0, 20, 12), func(x, y int) (int, int) { return 32 + int(cols[x]-'0'), 16 + int(rows[y]-'0') }), painted(t, all))
}

func TestParallaxScalesTheArtOfAnLDtkLayerAndNotItsShapes(t *testing.T) {
	items, all := artOf(loadText(t, strings.Replace(ldtk(`"layerDefUid":1,"__pxTotalOffsetX":100,"gridTiles":[{"px":[16,16]}]`),
		`"levels"`, `"defs":{"layers":[{"uid":1,"parallaxFactorX":0.25,"parallaxScaling":true}]},"levels"`, 1)))
	assert.Equal(t, box(112, 12, 124, 24), covered(all[0]))
	assertBounds(t, box(116, 16, 132, 32), items[0])
}

func TestAFrameOfAnotherSizeIsFittedToItsTile(t *testing.T) {
	for attributes, want := range map[string]shapes.AABB{``: box(17, 16, 33, 32), `fillmode="preserve-aspect-fit"`: box(17, 22, 33, 26)} {
		_, all := artOf(loadText(t, tmx(`<tileset firstgid="1" `+attributes+`><tileoffset x="4"/>
			<tile id="0"><image source="a.png" width="16" height="16"/><animation><frame tileid="0" duration="1"/><frame tileid="1" duration="1"/></animation></tile>
			<tile id="1"><image source="b.png" width="64" height="16"/></tile></tileset>`+csvLayer("0,0,0,1"))))
		wide := all[0].At(time.Millisecond)
		assert.Equal(t, want, covered(wide))
		assert.Equal(t, all[0], wide.At(0))
	}
}

func TestAnObliqueMapIsDrawnInItsRenderOrder(t *testing.T) {
	items, _ := artOf(loadText(t, tmxWith(`orientation="oblique" skewy="20" renderorder="right-up"`, sheet+csvLayer("1,2,3,4"))))
	assert.Equal(t, []int{2, 3, 0, 1}, []int{items[0].Value, items[1].Value, items[2].Value, items[3].Value})
}
