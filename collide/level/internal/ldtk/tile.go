package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// A tileset is the definition of a tileset, with its tags and custom data by tile.
type tileset struct {
	tilesetDef
	image string
	tags  map[int32][]string
	data  map[int32]*model.Properties
}

func newTileset(def tilesetDef, file *source.File) *tileset {
	s := &tileset{def, file.Path(def.Path), map[int32][]string{}, map[int32]*model.Properties{}}
	for _, tag := range def.Tags {
		for _, id := range tag.Tiles {
			s.tags[id] = append(s.tags[id], tag.Name)
		}
	}
	for _, data := range def.Data {
		s.data[data.Tile] = model.NewProperties([]model.Property{{Name: "customData", Value: model.Value{Type: model.String, Text: data.Text}}})
	}
	return s
}

// idAt returns the ID of the tile that starts at a pixel of the image.
func (s *tileset) idAt(x, y int32) int32 {
	step := max(s.GridSize+s.Spacing, 1)
	columns := (s.Width - 2*s.Padding + step - 1) / step
	return (x-s.Padding)/step + (y-s.Padding)/step*columns
}

// A stamp is a tile as it is drawn.
type stamp struct {
	id, flips int32
	source    [2]int32
}

const flipX, flipY = 1, 2

func (l *layerReader) readTiles(raws []rawTile) ([]model.Tile, error) {
	set := cmp.Or(l.tilesets[l.raw.Tileset], &tileset{})
	looks := map[stamp]uint32{}
	tiles := make([]model.Tile, len(raws))
	for i, raw := range raws {
		corner := geom.From(raw.Corner)
		if err := checkPoint("position", corner); err != nil {
			return nil, fmt.Errorf("tile %d: %w", i, err)
		}
		s := stamp{source.OrElse(raw.ID, set.idAt(raw.Source[0], raw.Source[1])), raw.Flips, raw.Source}
		if looks[s] == 0 {
			looks[s] = l.level.AddLook(l.tileLook(set, s))
		}
		// A rule may shift its tile off the grid. The tile's cell is the nearest one.
		cell := geom.Vec{X: math.Round(corner.X / l.cell.X), Y: math.Round(corner.Y / l.cell.Y)}
		tiles[i] = model.Tile{Cell: round(cell), Shift: corner.AddScaled(cell, -l.cell.X), Look: looks[s], Opacity: source.OrElse(raw.Opacity, 1)}
	}
	return tiles, nil
}

func (l *layerReader) tileLook(set *tileset, s stamp) *model.Look {
	side := cmp.Or(max(set.GridSize, 0), l.raw.GridSize)
	art := set.art([4]int32{s.source[0], s.source[1], side, side})
	art.Tile, art.FlipX, art.FlipY = int(s.id), s.flips&flipX != 0, s.flips&flipY != 0

	// A tile of another size than the cell is placed in it by the layer's pivot.
	size := geom.Vec{X: float64(side), Y: float64(side)}
	centre := geom.Scaling(l.kind.TilePivotX-0.5, l.kind.TilePivotY-0.5).Apply(l.cell.Sub(size))
	mirror := geom.Scaling(sign(art.FlipX), sign(art.FlipY))
	art.Place = geom.Translation(size.Scale(-0.5)).Then(mirror).Then(geom.Translation(centre))

	look := &model.Look{Tags: set.tags[s.id], Properties: set.data[s.id], Figures: []model.Figure{model.BoxOf(l.cell)}, Art: art}
	if len(look.Tags) > 0 {
		look.Class = look.Tags[0]
	}
	return look
}

// art returns the part of the image at an x and a y, of a width and a height.
func (s *tileset) art(rect [4]int32) *model.Art {
	corner := image.Pt(int(rect[0]), int(rect[1]))
	source := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(rect[2]), int(rect[3])))}
	return &model.Art{Tileset: s.Name, Tile: int(s.idAt(rect[0], rect[1])), Picture: model.Picture{Image: s.image, Source: source}}
}

func sign(negative bool) float64 {
	if negative {
		return -1
	}
	return 1
}
