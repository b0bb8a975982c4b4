package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

func (l *layerReader) readEntity(raw *rawEntity) error {
	def, defined := l.entities[raw.Def] // old files leave the size and the pivot to it
	size, pivot := geom.Vec{X: source.OrElse(raw.Width, def.Width), Y: source.OrElse(raw.Height, def.Height)}, geom.Vec{X: def.PivotX, Y: def.PivotY}
	switch {
	case len(raw.Pos) != 2:
		return errors.New("its px is not two numbers")
	case !defined && (raw.Width == nil || raw.Height == nil):
		return fmt.Errorf("it has no size, and no entity is defined with the uid %d", raw.Def)
	case len(raw.Pivot) == 2:
		pivot = geom.From([2]float64(raw.Pivot))
	case raw.Pivot != nil:
		return errors.New("its __pivot is not two numbers")
	}
	at := geom.From([2]float64(raw.Pos))
	corner := at.Sub(geom.Scaling(pivot.X, pivot.Y).Apply(size))
	fields, err := l.readFields(raw.Fields, &l.layer.Lattice)
	if err := cmp.Or(checkPoint("position", at), checkSize(size), checkPoint("pivot", pivot), checkPoint("corner", corner), err); err != nil {
		return err
	}
	look := &model.Look{Tags: raw.Tags, Figures: []model.Figure{model.BoxOf(size)}, Art: l.entityArt(raw, &def, size, pivot)}
	if look.Tags == nil {
		look.Tags = def.Tags
	}
	l.layer.Objects = append(l.layer.Objects, model.Object{
		ID: raw.IID, Class: raw.Name, Properties: fields, Visible: true, Opacity: source.OrElse(def.TileOpacity, 1), Look: l.level.AddLook(look),
		Pos: l.origin.Add(model.Vec(round(corner))).AddScaled(size, 0.5), // the editor rounds the corner
	})
	return nil
}

// entityArt returns the tile that shows an entity, fitted to its box, or nil.
func (l *layerReader) entityArt(raw *rawEntity, def *entityDef, box, pivot geom.Vec) *model.Art {
	set, rect := l.tilesets[raw.Tile.Tileset], cmp.Or([4]int32{raw.Tile.X, raw.Tile.Y, raw.Tile.W, raw.Tile.H}, raw.Tile.OldRect)
	if set == nil || rect[2] <= 0 || rect[3] <= 0 {
		return nil
	}
	art := set.art(rect)
	size := geom.Vec{X: float64(rect[2]), Y: float64(rect[3])}
	drawn := box
	switch def.TileMode {
	case "FitInside":
		drawn = size.Scale(min(box.X/size.X, box.Y/size.Y))
	case "Cover":
		if scale := max(box.X/size.X, box.Y/size.Y); scale > 0 {
			size = crop(art, geom.Vec{X: box.X / scale, Y: box.Y / scale}, pivot)
		}
	case "FullSizeCropped", "Crop":
		size = crop(art, box, pivot)
		drawn = size
	case "FullSizeUncropped":
		drawn = size
	case "Repeat":
		art.Pattern = nineSlice(art.Source, box, [4]int32{})
	case "NineSlice":
		art.Pattern = nineSlice(art.Source, box, def.Borders)
	}
	art.Place = geom.Scaling(drawn.X/size.X, drawn.Y/size.Y)
	art.Place.Origin = geom.Scaling(pivot.X, pivot.Y).Apply(box.Sub(drawn)).AddScaled(box, -0.5)
	return art
}

// crop cuts a picture down to at most some size, in whole pixels around the pivot. It returns the new size.
func crop(art *model.Art, most, pivot geom.Vec) geom.Vec {
	axis := func(from, to int, most, pivot float64) (int, int) {
		kept := max(min(int(math.Round(most)), to-from), 1)
		from += int(math.Round(float64(to-from-kept) * min(max(pivot, 0), 1)))
		return from, from + kept
	}
	r := &art.Source
	r.Min.X, r.Max.X = axis(r.Min.X, r.Max.X, most.X, pivot.X)
	r.Min.Y, r.Max.Y = axis(r.Min.Y, r.Max.Y, most.Y, pivot.Y)
	return model.Vec(r.Size())
}

// nineSlice fills a box with a picture whose borders stay at the edges, and whose
// middle repeats between them. The borders go clockwise from the top.
func nineSlice(source image.Rectangle, box geom.Vec, borders [4]int32) *model.Pattern {
	axis := func(from, to int, length float64, before, after int32) []model.Band {
		head := max(min(int(before), to-from), 0)
		tail := max(min(int(after), to-from-head), 0)
		start, end := float64(head), length-float64(tail)
		return []model.Band{
			{From: from, To: from + head, End: start},
			{From: from + head, To: to - tail, Start: start, End: end},
			{From: to - tail, To: to, Start: end, End: length},
		}
	}
	return &model.Pattern{
		X:      axis(source.Min.X, source.Max.X, box.X, borders[3], borders[1]),
		Y:      axis(source.Min.Y, source.Max.Y, box.Y, borders[0], borders[2]),
		Corner: box.Scale(-0.5),
	}
}
