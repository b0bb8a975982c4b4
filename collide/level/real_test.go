package level_test

import (
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/level"
	"github.com/carom/carom/shapes"
)

type tileCounts struct{ Cells, Flipped, CellsWithShapes int }

type expectedFile struct {
	Format     string
	TileLayers []struct {
		Path string
		tileCounts
	}
	ObjectsByClass map[string]int
	Levels         []expectedLevel
}

type expectedLevel struct {
	World, Identifier string
	Origin, Size      [2]float64
	IntGrid           map[string]struct{ ByValue map[string]int }
	Entities          []expectedEntity
}

type expectedEntity struct {
	Identifier, IID string
	Bounds          [4]float64
}

// CAROM_LEVELS names a folder of other people's levels, with an expected.json that counts what is in them.
func TestRealLevels(t *testing.T) {
	folder := os.Getenv("CAROM_LEVELS")
	if folder == "" {
		t.Skip("CAROM_LEVELS is not set")
	}
	fsys := os.DirFS(folder)
	for name, want := range readJSON[map[string]expectedFile](t, fsys, "expected.json") {
		t.Run(name, func(t *testing.T) {
			levels, err := level.LoadAll(fsys, name)
			require.NoError(t, err)
			if want.Format == "tiled" {
				checkTiledCounts(t, want, levels[0])
			} else {
				require.Len(t, levels, len(want.Levels))
			}
			for i := range want.Levels {
				checkLDtkLevel(t, want.Levels[i], levels[i])
			}
			for _, lv := range levels {
				_, err := lv.AddTo(collide.NewWorld(), allSolid(true))
				assert.NoError(t, err)
			}
		})
	}
}

func checkTiledCounts(t *testing.T, want expectedFile, lv *level.Level) {
	layers, objects := map[string]tileCounts{}, map[string]int{}
	for it := range lv.Items() {
		if !it.Cell {
			objects[it.Class]++
			continue
		}
		counts := layers[it.LayerPath]
		counts.Cells++
		if art, _ := it.Art(); art.FlipX || art.FlipY || art.FlipDiagonal {
			counts.Flipped++
		}
		if it.Drawn {
			counts.CellsWithShapes++
		}
		layers[it.LayerPath] = counts
	}
	assert.Equal(t, want.ObjectsByClass, objects)
	for _, layer := range want.TileLayers {
		assert.Equal(t, layer.tileCounts, layers[layer.Path], layer.Path)
		delete(layers, layer.Path)
	}
	assert.Empty(t, layers)
}

func checkLDtkLevel(t *testing.T, want expectedLevel, lv *level.Level) {
	assert.Equal(t, []string{want.World, want.Identifier}, []string{lv.World, lv.Name})
	assert.Equal(t, shapes.AABB{Min: want.Origin, Max: lv.Bounds.Min.Add(want.Size)}, lv.Bounds)
	entities, values := []expectedEntity{}, map[string]map[string]int{}
	for layer := range want.IntGrid {
		values[layer] = map[string]int{}
	}
	for it := range lv.Items() {
		switch b := it.Shape.Bounds(it.Pose); {
		case !it.Cell:
			entities = append(entities, expectedEntity{it.Class, it.ID, [4]float64{b.Min[0], b.Min[1], b.Max[0], b.Max[1]}})
		case values[it.Layer] != nil:
			values[it.Layer][strconv.Itoa(it.Value)]++
		default:
			assert.Zero(t, it.Value)
		}
	}
	assert.Equal(t, want.Entities, entities)
	for layer, counts := range want.IntGrid {
		assert.Equal(t, counts.ByValue, values[layer], layer)
	}
}
