package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
)

// A group is what a layer inherits from the groups around it.
type group struct {
	path   string // their names, each followed by a slash
	depth  int
	offset geom.Vec
	style  model.Style
}

// A layerError names the innermost layer, by its path.
type layerError struct {
	path string
	err  error
}

func (e *layerError) Error() string { return fmt.Sprintf("layer %.200q: %v", e.path, e.err) }
func (e *layerError) Unwrap() error { return e.err }

// readLayers adds layers to the level. It counts the cells of tile layers, and leaves their data for later.
func (r *reader) readLayers(raws []*rawLayer, parent group) *layerError {
	for raw := range present(raws) {
		kind := cmp.Or(raw.XMLName.Local, raw.Type)
		read := layerReaders[kind]
		if read == nil && kind != "group" {
			continue // something that a later Tiled adds
		}
		layer, own, err := r.newLayer(raw, parent)
		switch {
		case err != nil:
		case kind == "group":
			if err := r.readLayers(raw.Layers, own); err != nil {
				return err
			}
		default:
			r.level.Layers = append(r.level.Layers, layer)
			err = read(r, raw, layer, own.offset)
		}
		if err != nil {
			return &layerError{layer.Path, err}
		}
	}
	return nil
}

var layerReaders = map[string]func(r *reader, raw *rawLayer, layer *model.Layer, offset geom.Vec) error{
	"layer":       (*reader).readTileLayer,
	"tilelayer":   (*reader).readTileLayer,
	"objectgroup": (*reader).readObjectLayer,
	"imagelayer":  (*reader).readImageLayer,
}

// newLayer reads what all kinds of layer have, and returns it also as a group.
func (r *reader) newLayer(raw *rawLayer, parent group) (*model.Layer, group, error) {
	var p parser
	style := parent.style
	style.Visible = p.flag("visible", raw.Visible, true) && style.Visible
	style.Opacity *= p.number("opacity", raw.Opacity, 1)
	style.Parallax = geom.Scaling(style.Parallax.X, style.Parallax.Y).Apply(p.vec("parallax", raw.ParallaxX, raw.ParallaxY, 1))
	if tint, ok := model.ParseColor(raw.Tint); ok {
		style.Tint = multiply(style.Tint, tint)
	}
	offset := parent.offset.Add(p.vec("offset", raw.OffsetX, raw.OffsetY, 0))
	properties, err := r.classProperties(&raw.rawProperties, raw.Class, "layer")
	layer := &model.Layer{Name: raw.Name, Path: parent.path + raw.Name, Class: raw.Class, Properties: properties, Style: style}
	if parent.depth > model.MaxNesting {
		err = model.ErrNesting
	}
	return layer, group{layer.Path + "/", parent.depth + 1, offset, style}, cmp.Or(p.err, err, r.budget.Path(layer.Path))
}

func multiply(a, b color.NRGBA) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8((int(x)*int(y) + 127) / 255) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

func (r *reader) readObjectLayer(raw *rawLayer, layer *model.Layer, offset geom.Vec) error {
	if raw.DrawOrder != "index" {
		layer.DrawOrder = geom.Vec{Y: 1}
	}
	for o := range present(raw.Objects) {
		if err := r.addObject(o, layer, offset); err != nil {
			return fmt.Errorf("%s: %w", o.label(), err)
		}
	}
	return nil
}

func (r *reader) readImageLayer(raw *rawLayer, layer *model.Layer, offset geom.Vec) error {
	var p parser
	picture := p.picture(&raw.rawImage, r.file)
	if raw.OffsetX == "" && raw.OffsetY == "" { // before Tiled 0.15, x and y are the offset
		offset = offset.Add(p.vec("", raw.X, raw.Y, 0))
	}
	backdrop := model.Backdrop{Corner: offset, X: p.flag("repeatx", raw.RepeatX, false), Y: p.flag("repeaty", raw.RepeatY, false)}
	if p.err != nil || picture.Image == "" {
		return p.err
	}
	err := r.measure(&picture)
	backdrop.Art = r.level.AddPicture(layer, picture, geom.Translation(offset))
	if !backdrop.X && !backdrop.Y {
		return nil // nothing depends on its size, and an empty Source stands for the whole image
	}
	r.level.Backdrops = append(r.level.Backdrops, backdrop)
	return err
}

// An encodedChunk is a chunk whose cells are still to be decoded.
type encodedChunk struct {
	layer                 *model.Layer
	rect                  image.Rectangle
	cells                 *rawCells
	encoding, compression string
}

func (r *reader) readTileLayer(raw *rawLayer, layer *model.Layer, offset geom.Vec) error {
	layer.Lattice, layer.DrawOrder, layer.ByRows = r.lattice, r.drawOrder, r.byRows
	layer.Lattice.Steps.Origin = layer.Lattice.Steps.Origin.Add(offset)

	data := &raw.XMLData
	if !r.file.XML {
		data = &rawData{raw.JSONEncoding, raw.JSONCompression, raw.JSONChunks, rawCells{JSON: raw.JSONData}}
	}
	var p parser
	corner := p.point(raw.X, raw.Y) // not 0 only in the oldest maps
	add := func(at, size image.Point, cells *rawCells) error {
		rect := image.Rectangle{Min: at, Max: at.Add(size)}.Add(corner)
		r.encoded = append(r.encoded, encodedChunk{layer, rect, cells, data.Encoding, data.Compression})
		return cmp.Or(p.err, r.budget.Cells(size.X, size.Y))
	}
	blank := r.level.Infinite && data.isEmpty()
	if len(data.Chunks) == 0 && !blank {
		size := p.size("", cmp.Or(raw.Width, r.raw.Width), cmp.Or(raw.Height, r.raw.Height), 0)
		return add(image.Point{}, size, &data.rawCells)
	}
	for chunk := range present(data.Chunks) {
		if err := add(p.point(chunk.X, chunk.Y), p.size("", chunk.Width, chunk.Height, 0), &chunk.rawCells); err != nil {
			return fmt.Errorf("the chunk at (%.24s, %.24s): %w", chunk.X, chunk.Y, err)
		}
	}
	return p.err
}

// decodeChunk adds a chunk to its layer.
func (r *reader) decodeChunk(c encodedChunk) error {
	chunk, width, done := model.Chunk{Rect: c.rect}, c.rect.Dx(), 0
	err := r.decoder.decode(c.cells, c.encoding, c.compression, width*c.rect.Dy(), func(cells []uint32) (err error) {
		for i, g := range cells {
			if cells[i], err = r.cellLook(gid(g)); err != nil {
				return fmt.Errorf("cell (%d, %d): %w", c.rect.Min.X+(done+i)%width, c.rect.Min.Y+(done+i)/width, err)
			}
		}
		chunk.Append(cells)
		done += len(cells)
		return nil
	})
	if err != nil && r.level.Infinite {
		return fmt.Errorf("the chunk at (%d, %d): %w", c.rect.Min.X, c.rect.Min.Y, err)
	}
	if done > 0 {
		c.layer.Chunks = append(c.layer.Chunks, chunk)
	}
	return err
}
