package level_test

import (
	"fmt"
	"math"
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

// merged adds every item as one type, and returns the world and the Go types of its shapes.
func merged(t *testing.T, lv *level.Level) (w *collide.World, kinds []string) {
	w = collide.NewWorld()
	objects, err := lv.AddTo(w, allSolid(true))
	require.NoError(t, err)
	for _, o := range objects {
		kinds = append(kinds, fmt.Sprintf("%T", collide.BodyOf(o).Shape()))
	}
	for it := range lv.Items() {
		assert.True(t, solidAt(w, it.Pose.Pos), "%v", it.Pose)
	}
	return w, kinds
}

func TestAMergedLayerIsAGridOfItsOwnCells(t *testing.T) {
	lv := loadText(t, tmx(sheet+`<group offsetx="2.5" offsety="-3">`+csvLayer("0,1,2,1")+`</group>`))
	objects, err := lv.AddTo(collide.NewWorld(), func(it level.Item) level.Choice {
		return level.Choice{Type: []*meta.Type{meta.For[Solid](), meta.For[GoldBar]()}[it.Value], Merge: true}
	})
	require.NoError(t, err)
	require.Len(t, objects, 2)
	solid, full := objects[0].(*Solid), shapes.Box{W: 16, H: 16}
	assert.Zero(t, solid.Item, "a merged object gets no item")
	assert.Equal(t, mgl64.Vec2{2.5, -3}, solid.Pos())
	grid := solid.Shape().(*shapes.Grid)
	assert.Equal(t, []shapes.Shape{nil, full, nil, full}, []shapes.Shape{grid.At(0, 0), grid.At(1, 0), grid.At(0, 1), grid.At(1, 1)})
	assert.Equal(t, full, objects[1].(*GoldBar).Shape().(*shapes.Grid).At(0, 1))
}

func TestWhatFitsNoGridIsOneCompound(t *testing.T) {
	const grid, compound = "*shapes.Grid", "*shapes.Compound"
	things, cells := objectLayer(`<object x="90" width="4" height="4"/><object x="99"/>`), csvLayer("1,0,0,1")
	for text, want := range map[string][]string{
		tmx(sheet + things + cells + things + cells):                           {compound, grid, grid},
		tmxWith(`orientation="isometric"`, sheet+cells+things):                 {compound},
		tmxWith(`orientation="staggered"`, sheet+cells):                        {compound},
		tmxWith(`orientation="oblique" skewx="4"`, sheet+cells):                {compound},
		ldtk(`"__type":"IntGrid","intGridCsv":[1,0,2,0]`):                      {grid},
		ldtk(`"__type":"Tiles","gridTiles":[{"px":[0,0]},{"px":[0,0],"t":1}]`): {grid},
		ldtk(`"__type":"Tiles","gridTiles":[{"px":[0,0]},{"px":[19,0]}]`):      {grid, compound},
		ldtk(`"__type":"Tiles","gridTiles":[{"px":[-160,0]}]`):                 {compound},
	} {
		_, kinds := merged(t, loadText(t, text))
		assert.Equal(t, want, kinds, text)
	}
}

func TestMergingKeepsEveryOrientationInPlace(t *testing.T) {
	const chunks = `<chunk x="-3" y="-1" width="3" height="3">1,0,1,1,1,0,0,1,1</chunk><chunk x="2" width="1" height="2">1,1</chunk>`
	for _, orientation := range []string{
		`"isometric"`, `"staggered"`, `"staggered" staggeraxis="x" staggerindex="even"`, `"hexagonal" hexsidelength="6"`,
		`"hexagonal" hexsidelength="5" staggeraxis="x"`, `"oblique" skewx="-8"`, `"oblique" skewx="4" skewy="8"`, `"oblique" skewx="3"`,
		`"oblique" skewx="5" skewy="3"`, `"oblique" skewx="-7.3" skewy="11"`, `"oblique" skewx="40" skewy="1"`, `"oblique" skewx="15" skewy="15"`,
	} {
		lv := loadText(t, tmxWith(`infinite="1" orientation=`+orientation, sheet+`<group offsetx="0.25">`+csvLayer(chunks)+`</group>`))
		together, _ := merged(t, lv)
		apart := collide.NewWorld()
		_, err := lv.AddTo(apart, allSolid(false))
		require.NoError(t, err)
		for y := lv.Bounds.Min.Y() - 9; y < lv.Bounds.Max.Y()+9; y += math.E {
			for x := lv.Bounds.Min.X() - 9; x < lv.Bounds.Max.X()+9; x += math.Pi {
				require.Equal(t, solidAt(apart, mgl64.Vec2{x, y}), solidAt(together, mgl64.Vec2{x, y}), "%s at (%g, %g)", orientation, x, y)
			}
		}
	}
}

func TestAnObliqueLayerMergesIntoAGridOfFewTiles(t *testing.T) {
	const side = 40
	var cells strings.Builder
	for i := range side * side {
		fmt.Fprintf(&cells, "%d,", 1+i%13)
	}
	layer := fmt.Sprintf(`<layer width="%d" height="%[1]d"><data encoding="csv">%s</data></layer>`, side, &cells)
	for _, skew := range []string{`skewx="3"`, `skewy="-7"`, `skewx="5" skewy="3"`, `skewx="-5" skewy="9"`, `skewx="12" skewy="11"`, `skewx="37"`} {
		w := collide.NewWorld()
		lv := loadText(t, tmxWith(`orientation="oblique" `+skew, sheet+layer))
		objects, err := lv.AddTo(w, allSolid(true))
		require.NoError(t, err)
		parts := slices.Collect(objects[0].(*Solid).Shape().(*shapes.Compound).Parts())
		require.Len(t, parts, 1, skew)
		different := map[shapes.Shape]bool{}
		for _, tile := range parts[0].Shape.(*shapes.Grid).Tiles() {
			different[tile] = true
		}
		assert.LessOrEqual(t, len(different), 16*16, skew)

		// The cells are one surface, so a ball in the middle is as deep as in one parallelogram.
		var corners []mgl64.Vec2
		for it := range lv.Items() {
			for corner := range it.Shape.(*shapes.Hull).Points() {
				corners = append(corners, corner.Add(it.Pose.Pos))
			}
		}
		whole, err := shapes.NewHull(corners, 0)
		require.NoError(t, err)
		ball, at := shapes.Circle{Radius: 2}, shapes.Pose{Pos: corners[4*(3*side+20)]}
		want, _ := shapes.Contact(ball, at, whole, shapes.Pose{})
		got, _ := shapes.Contact(ball, at, objects[0].(*Solid).Shape(), shapes.Pose{})
		assert.InDelta(t, want.Depth, got.Depth, 1e-6, skew)
	}
}

func TestChunksMayLieAnyDistanceApart(t *testing.T) {
	for far, grids := range map[int]int{16: 1, 10_000: 1, 500_000_000: 2} {
		chunk := func(at int) string {
			return fmt.Sprintf(`<chunk x="%d" y="%[1]d" width="2" height="1">1,0</chunk>`, at)
		}
		lv := loadText(t, tmxWith(`orientation="orthogonal" infinite="1"`, sheet+csvLayer(chunk(-far)+chunk(far))))
		w, kinds := merged(t, lv)
		assert.Len(t, kinds, grids)
		assert.False(t, solidAt(w, mgl64.Vec2{float64(far)*16 + 24, float64(far)*16 + 8}))
	}
}

func TestMoreItemsThanACompoundHoldsBecomeAFew(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a quarter of a million parts")
	}
	const side = 501
	lv := loadText(t, tmxWith(`orientation="oblique" skewx="15" skewy="15"`, sheet+fmt.Sprintf(
		`<layer width="%d" height="%[1]d"><data encoding="csv">%s</data></layer>`, side, strings.Repeat("1,", side*side))))
	objects, err := lv.AddTo(collide.NewWorld(), allSolid(true))
	require.NoError(t, err)
	assert.Len(t, objects, 2)
}
