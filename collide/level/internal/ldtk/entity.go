package ldtk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strconv"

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
	fields, err := readFields(raw.Fields, &l.layer.Lattice)
	if err := cmp.Or(checkPoint("position", at), checkSize(size), checkPoint("pivot", pivot), checkPoint("corner", corner), err); err != nil {
		return err
	}
	look := &model.Look{Tags: raw.Tags, Figures: []model.Figure{model.BoxOf(size)}, Art: l.entityArt(raw, def.TileMode, size, pivot)}
	if look.Tags == nil {
		look.Tags = def.Tags
	}
	l.layer.Objects = append(l.layer.Objects, model.Object{
		ID: raw.IID, Class: raw.Name, Properties: fields, Visible: true, Opacity: 1, Look: l.level.AddLook(look),
		Pos: l.origin.Add(model.Vec(round(corner))).AddScaled(size, 0.5), // the editor rounds the corner
	})
	return nil
}

// entityArt returns the tile that shows an entity, fitted to its box, or nil.
func (l *layerReader) entityArt(raw *rawEntity, mode string, box, pivot geom.Vec) *model.Art {
	set, rect := l.tilesets[raw.Tile.Tileset], cmp.Or([4]int32{raw.Tile.X, raw.Tile.Y, raw.Tile.W, raw.Tile.H}, raw.Tile.OldRect)
	if set == nil || rect[2] <= 0 || rect[3] <= 0 {
		return nil
	}
	art := set.art(rect)
	size := geom.Vec{X: float64(rect[2]), Y: float64(rect[3])}
	scale := geom.Vec{X: box.X / size.X, Y: box.Y / size.Y}
	switch mode {
	case "FitInside":
		scale.X = min(scale.X, scale.Y)
		scale.Y = scale.X
	case "FullSizeCropped", "FullSizeUncropped", "Crop":
		scale = geom.Vec{X: 1, Y: 1}
	}
	art.Place = geom.Scaling(scale.X, scale.Y)
	spare := box.Sub(art.Place.Apply(size))
	art.Place.Origin = geom.Scaling(pivot.X, pivot.Y).Apply(spare).AddScaled(box, -0.5)
	return art
}

// readFields reads the fields of an entity or a level, whose points are cells of a lattice.
func readFields(raws []rawField, lattice *model.Lattice) (*model.Properties, error) {
	special := func(object map[string]any, _ int) (model.Value, bool, error) {
		if id, ok := object["entityIid"].(string); ok {
			return model.Value{Type: model.Reference, Text: id}, true, nil
		}
		if object["cx"] == nil || object["cy"] == nil {
			return model.Value{}, false, nil
		}
		point, err := readPoint(object, lattice)
		return point, true, err
	}
	properties := make([]model.Property, len(raws))
	for i, raw := range raws {
		decoded, err := source.Untyped(raw.Value)
		if err == nil {
			properties[i].Value, err = source.Dialect{Number: model.Number, Special: special}.Value(decoded, 0)
		}
		if err != nil {
			return nil, fmt.Errorf("field %q: %w", raw.Name, err)
		}
		properties[i].Name = raw.Name
	}
	return model.Over(properties, nil), nil
}

// readPoint returns a record of a cell: cx and cy, and its centre in pixels as x and y.
func readPoint(object map[string]any, lattice *model.Lattice) (model.Value, error) {
	var cell [2]int
	for i, name := range []string{"cx", "cy"} {
		text, _ := object[name].(json.Number)
		n, err := strconv.ParseInt(string(text), 10, 32)
		if err != nil {
			return model.Value{}, fmt.Errorf("the %s of a point is not a whole number in range", name)
		}
		cell[i] = int(n)
	}
	member := func(name string, x float64) model.Property {
		return model.Property{Name: name, Value: model.Value{Type: model.Number, Text: strconv.FormatFloat(x, 'f', -1, 64)}}
	}
	centre := lattice.Centre(image.Pt(cell[0], cell[1]))
	return model.Value{Type: model.Record, Members: []model.Property{
		member("cx", float64(cell[0])), member("cy", float64(cell[1])), member("x", centre.X), member("y", centre.Y),
	}}, nil
}
