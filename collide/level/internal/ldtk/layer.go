package ldtk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// A layerKind is the definition of a layer, with its IntGrid values by number.
type layerKind struct {
	layerDef
	values map[uint32]model.Look
}

func newLayerKind(def layerDef) *layerKind {
	groups := map[int32][]string{}
	for _, group := range def.Groups {
		if group.Name != "" {
			groups[group.UID] = []string{group.Name}
		}
	}
	kind := &layerKind{def, map[uint32]model.Look{}}
	for i, v := range def.Values {
		kind.values[source.OrElse(v.Value, uint32(i+1))] = model.Look{Class: v.Name, Tags: groups[v.Group]}
	}
	return kind
}

// A layerReader holds the state of reading one layer.
type layerReader struct {
	*levelReader
	raw    *rawLayer
	kind   *layerKind
	layer  *model.Layer
	origin geom.Vec
	cell   geom.Vec
	values map[uint32]uint32 // the index of the look of each IntGrid value
}

func (r *levelReader) readLayer(raw *rawLayer) error {
	offset := geom.Vec{X: source.OrElse(raw.OffsetX, raw.OwnOffsetX), Y: source.OrElse(raw.OffsetY, raw.OwnOffsetY)}
	size := image.Pt(int(raw.Cols), int(raw.Rows))
	if err := cmp.Or(checkPoint("offset", offset), checkSize(model.Vec(size))); err != nil {
		return err
	}
	if raw.GridSize <= 0 {
		return fmt.Errorf("the __gridSize is %d; it must be positive", raw.GridSize)
	}
	l := &layerReader{
		levelReader: r, raw: raw, kind: cmp.Or(r.layers[raw.Def], &layerKind{}), values: map[uint32]uint32{},
		origin: r.level.Bounds.Min.Add(offset), cell: geom.Vec{X: float64(raw.GridSize), Y: float64(raw.GridSize)},
	}
	style := model.Plain
	style.Visible, style.Opacity = source.OrElse(raw.Visible, true), source.OrElse(raw.Opacity, 1)
	style.Parallax = geom.Vec{X: 1 - l.kind.ParallaxX, Y: 1 - l.kind.ParallaxY}
	if scale := max(style.Parallax.X, 0.01); scale != 1 && source.OrElse(l.kind.ParallaxScaling, true) {
		style.View = geom.Translation(l.origin.Neg()).Then(geom.Scaling(scale, scale)).Then(geom.Translation(l.origin))
	}
	l.layer = &model.Layer{
		Name: raw.Name, Path: raw.Name, Style: style,
		Lattice: model.Rectangular(l.origin, l.cell), Frame: image.Rectangle{Max: size},
	}
	r.level.Layers = append(r.level.Layers, l.layer)
	return l.readContents()
}

func (l *layerReader) readContents() (err error) {
	raw, layer := l.raw, l.layer
	if raw.Type == "IntGrid" || len(raw.AutoTiles)+len(raw.Tiles) > 0 {
		if err := l.budget.Cells(int(raw.Cols), int(raw.Rows)); err != nil {
			return err
		}
	}
	for i := range raw.Entities {
		e := &raw.Entities[i]
		if err := l.readEntity(e); err != nil {
			return fmt.Errorf("%s: %w", model.ObjectLabel(e.IID, e.Name), err)
		}
	}
	tiles, err := l.readTiles(append(raw.AutoTiles, raw.Tiles...))
	switch {
	case err != nil:
		return err
	case raw.Type != "IntGrid":
		layer.Tiles = tiles
		return nil
	}
	// The values say what is there. The tiles that rules paint also cover empty cells.
	layer.Scenery = tiles
	if raw.IntGrid == nil || string(raw.IntGrid) == "null" {
		return l.readOldIntGrid()
	}
	return l.readIntGrid()
}

func (l *layerReader) readIntGrid() error {
	text, isArray := bytes.CutPrefix(l.raw.IntGrid, []byte("["))
	if !isArray {
		return errors.New("intGridCsv is not an array")
	}
	frame := l.layer.Frame
	cells, err := source.Cells(text[:len(text)-1], frame.Dx()*frame.Dy())
	if err != nil || len(cells) == 0 {
		return err
	}
	for i, value := range cells {
		if cells[i], err = l.valueLook(value); err != nil {
			return fmt.Errorf("cell (%d, %d): %w", i%frame.Dx(), i/frame.Dx(), err)
		}
	}
	l.layer.Chunks = []model.Chunk{{Rect: frame}}
	l.layer.Chunks[0].Append(cells)
	return nil
}

// readOldIntGrid reads the list of cells that LDtk wrote before 0.8.
func (l *layerReader) readOldIntGrid() error {
	frame := l.layer.Frame
	for _, entry := range l.raw.OldIntGrid {
		i := int(entry.Cell)
		if i < 0 || i >= frame.Dx()*frame.Dy() {
			return fmt.Errorf("the coordId %d lies outside the %d × %d cells", i, frame.Dx(), frame.Dy())
		}
		look, err := l.valueLook(uint32(max(entry.Value, -1)) + 1)
		if err != nil {
			return fmt.Errorf("coordId %d: %w", i, err)
		}
		if look != 0 {
			l.layer.Tiles = append(l.layer.Tiles, model.Tile{Cell: image.Pt(i%frame.Dx(), i/frame.Dx()), Look: look})
		}
	}
	return nil
}

// valueLook returns the index of the look of an IntGrid value, and 0 for an empty cell.
func (l *layerReader) valueLook(value uint32) (uint32, error) {
	index, known := l.values[value]
	switch {
	case known || value == 0:
		return index, nil
	case value > math.MaxInt32:
		return 0, fmt.Errorf("the value %d is past the limit of %d", value, math.MaxInt32)
	case l.different == model.MaxTiles:
		return 0, fmt.Errorf("there are more different values than the limit of %d", model.MaxTiles)
	}
	l.different++
	look := l.kind.values[value]
	look.Value, look.Figures = int(value), []model.Figure{model.BoxOf(l.cell)}
	l.values[value] = l.level.AddLook(&look)
	return l.values[value], nil
}
