package level_test

import (
	"image"
	"image/color"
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
