// Package tiled reads the maps of the Tiled editor, as XML and JSON, with their
// tilesets, templates and projects.
package tiled

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// A reader holds the state of reading one map.
type reader struct {
	files     *source.Files
	including []string // the files being read, from the map inward
	tilesets  map[string]*tileset
	templates map[string]*object

	classes    map[classKey]*class
	classDepth int   // how many classes are being read, each within the last
	values     int64 // how many values have been read for the innermost of them

	file  *source.File
	raw   *rawMap
	scope *scope
	orientation
	drawOrder geom.Vec

	level       *model.Level
	budget      model.Budget
	encoded     []encodedChunk
	decoder     cellDecoder
	cellLooks   map[gid]uint32
	objectLooks map[stamp]uint32
	plainLooks  map[plainLook]uint32
}

// Read reads a map. Its errors leave naming that file to the caller.
func Read(files *source.Files, file *source.File) (*model.Level, error) {
	r := &reader{
		files: files, file: file, including: []string{file.Name}, raw: new(rawMap),
		tilesets: map[string]*tileset{}, templates: map[string]*object{}, classes: map[classKey]*class{},
		cellLooks: map[gid]uint32{}, objectLooks: map[stamp]uint32{}, plainLooks: map[plainLook]uint32{},
	}
	if err := r.readHeader(file); err != nil {
		return nil, err
	}
	var err error
	if r.scope, err = r.newScope(file, r.raw.Tilesets...); err != nil {
		return nil, err
	}
	if err := r.readLayers(r.raw.Layers, group{style: model.Plain}); err != nil {
		return nil, err
	}
	// Nothing is decompressed until all the layers are known to be within the limits.
	for _, chunk := range r.encoded {
		if err := r.decodeChunk(chunk); err != nil {
			return nil, &layerError{chunk.layer.Path, err}
		}
	}
	return r.level, nil
}

// readHeader decodes the file, and reads all that holds for the whole map.
func (r *reader) readHeader(file *source.File) error {
	raw := r.raw
	if file.XML {
		file.Text = joinTileElements(file.Text)
	}
	if err := file.Decode(raw); err != nil {
		return err
	}
	if err := expect("map", raw.XMLName, raw.Type); err != nil {
		return err
	}
	if !file.XML && raw.Orientation == "" && raw.Layers == nil {
		return errors.New("it is neither a Tiled map nor an LDtk project")
	}
	var p parser
	size, cell := p.size("", raw.Width, raw.Height, 0), p.size("tile", raw.TileWidth, raw.TileHeight, 1)
	name := path.Base(file.Name)
	r.level = &model.Level{
		File: file.Name, Name: strings.TrimSuffix(name, path.Ext(name)),
		Infinite: p.flag("infinite", raw.Infinite, false), CellSize: model.Vec(cell),
	}
	if err := cmp.Or(p.err, r.readProjects(path.Dir(file.Name))); err != nil {
		return err
	}
	var err error
	if r.level.Properties, err = r.classProperties(&raw.rawProperties, raw.Class, "map"); err != nil {
		return err
	}
	r.level.Background, _ = model.ParseColor(raw.Background)
	r.orientation, err = newOrientation(raw, size, cell)
	if !r.level.Infinite {
		r.level.Bounds = r.bounds
	}
	r.drawOrder = geom.Vec{X: 1, Y: 1}
	if order, ok := renderOrders[raw.RenderOrder]; ok && r.byRows {
		r.drawOrder = order
	}
	return err
}

var renderOrders = map[string]geom.Vec{"right-up": {X: 1, Y: -1}, "left-down": {X: -1, Y: 1}, "left-up": {X: -1, Y: -1}}

// expect checks what kind of file a root element or a JSON type stands for. Old JSON has no type.
func expect(kind string, root xml.Name, jsonType string) error {
	if found := cmp.Or(root.Local, jsonType, kind); found != kind {
		return fmt.Errorf("it holds a %.24q, not a Tiled %s", found, kind)
	}
	return nil
}

// include returns what read makes of another file. It reads each file once.
func include[T any](r *reader, known map[string]*T, name string, read func(*source.File) (*T, error)) (*T, error) {
	switch {
	case known[name] != nil:
		return known[name], nil
	case slices.Contains(r.including, name):
		return nil, errors.New("the file refers to itself")
	case len(r.including) > model.MaxNesting:
		return nil, model.ErrNesting
	}
	file, err := r.files.Read(name)
	if err != nil {
		return nil, err
	}
	r.including = append(r.including, name)
	known[name], err = read(file)
	r.including = r.including[:len(r.including)-1]
	return known[name], err
}

// present yields the elements of a JSON array that are not null.
func present[T any](list []*T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, element := range list {
			if element != nil && !yield(element) {
				return
			}
		}
	}
}
