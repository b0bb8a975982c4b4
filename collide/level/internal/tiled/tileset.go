package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// A tileset is a sheet of equal tiles, or a collection of tiles with an image each.
type tileset struct {
	name                     string
	sheet                    model.Picture // if it has one
	tileSize                 image.Point
	columns, margin, spacing int
	offset                   geom.Vec
	alignment                string
	fillsCell                bool     // in a layer, its tiles are scaled to the cell
	keepsAspect              bool     // its tiles are scaled equally on both axes
	isometricCell            geom.Vec // the grid on which its collision objects are drawn, if that is isometric
	tiles                    map[int]*tile
}

type tile struct {
	set        *tileset
	id         int
	class      string
	picture    model.Picture
	frames     []model.Frame
	properties *model.Properties
	figures    []model.Figure // in pixels from the picture's top left corner
}

// tile returns a tile, also one that the file says nothing about.
func (s *tileset) tile(id int) *tile {
	t := s.tiles[id]
	if t == nil {
		t = &tile{set: s, id: id, picture: model.Picture{Source: image.Rectangle{Max: s.tileSize}}}
		if s.sheet.Image != "" {
			t.picture = s.sheet
			t.picture.Source = model.SheetRect(id, s.columns, s.tileSize, s.margin, s.spacing)
		}
		s.tiles[id] = t
	}
	return t
}

// A scope is a map or a template, with the tilesets that its gids refer to.
type scope struct {
	file     *source.File
	tilesets []numberedTileset // by first gid
}

type numberedTileset struct {
	first gid
	*tileset
}

func (r *reader) newScope(file *source.File, raws ...*rawTileset) (*scope, error) {
	s := &scope{file: file}
	for raw := range present(raws) {
		var p parser
		entry := numberedTileset{first: p.gid(cmp.Or(raw.FirstGID, "1"))}
		if p.err == nil {
			entry.tileset, p.err = r.tileset(raw, file)
		}
		if p.err != nil {
			return nil, fmt.Errorf("tileset %q: %w", cmp.Or(file.Path(raw.Source), raw.Name), p.err)
		}
		s.tilesets = append(s.tilesets, entry)
	}
	slices.SortStableFunc(s.tilesets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
	return s, nil
}

// tile returns the tile of a gid that is not empty.
func (s *scope) tile(g gid) (*tile, error) {
	g &^= allFlags
	after, _ := slices.BinarySearchFunc(s.tilesets, g+1, func(t numberedTileset, g gid) int { return cmp.Compare(t.first, g) })
	if after == 0 {
		return nil, fmt.Errorf("no tileset holds the gid %d", g)
	}
	set := s.tilesets[after-1]
	return set.tile(int(g - set.first)), nil
}

// tileset reads a tileset that is written in a file, or that the file refers to.
func (r *reader) tileset(raw *rawTileset, file *source.File) (*tileset, error) {
	if raw.Source == "" {
		return r.readTileset(raw, file)
	}
	if strings.HasPrefix(raw.Source, ":/") || strings.HasPrefix(raw.Source, "qrc:/") {
		// It is built into the editor, as the markers of automapping are, and has no shapes.
		return r.readTileset(&rawTileset{Name: path.Base(raw.Source)}, file)
	}
	return include(r, r.tilesets, file.Path(raw.Source), func(file *source.File) (*tileset, error) {
		var raw rawTileset
		if err := file.Decode(&raw); err != nil {
			return nil, err
		}
		if err := expect("tileset", raw.XMLName, raw.Type); err != nil {
			return nil, err
		}
		return r.tileset(&raw, file)
	})
}

func (r *reader) readTileset(raw *rawTileset, file *source.File) (*tileset, error) {
	var p parser
	s := &tileset{
		name:        raw.Name,
		sheet:       p.picture(&raw.rawImage, file),
		tileSize:    p.size("tile", raw.TileWidth, raw.TileHeight, 0),
		columns:     p.whole("columns", raw.Columns, -1),
		margin:      p.whole("margin", raw.Margin, 0),
		spacing:     p.whole("spacing", raw.Spacing, 0),
		offset:      p.vec("tileoffset ", raw.Offset.X, raw.Offset.Y, 0),
		alignment:   raw.Alignment,
		fillsCell:   raw.RenderSize == "grid",
		keepsAspect: raw.FillMode == "preserve-aspect-fit",
		tiles:       map[int]*tile{},
	}
	if raw.Grid.Orientation == "isometric" {
		s.isometricCell = model.Vec(p.size("grid ", raw.Grid.Width, raw.Grid.Height, 1))
	}
	if s.sheet.Image != "" {
		p.size("tile", raw.TileWidth, raw.TileHeight, 1)
	}
	if p.err != nil {
		return nil, p.err
	}
	if s.sheet.Image != "" && s.columns <= 0 { // old files leave it out
		if err := r.measure(&s.sheet); err != nil {
			return nil, err
		}
		s.columns = (s.sheet.Source.Dx() - s.margin + s.spacing) / (s.tileSize.X + s.spacing)
	}
	raws, err := raw.tiles()
	if err != nil {
		return nil, fmt.Errorf("its tiles: %w", err)
	}
	// An animation shows the pictures of other tiles, so all those are read first.
	for _, read := range []func(*tile, *rawTile, *source.File) error{r.readTile, readAnimation} {
		for raw := range present(raws) {
			id := p.whole("id", raw.ID, 0)
			if err := cmp.Or(p.err, read(s.tile(id), raw, file)); err != nil {
				return nil, fmt.Errorf("tile %.24s: %w", raw.ID, err)
			}
		}
	}
	return s, nil
}

// measure gives a picture the size of its image, if the file that names it states none.
func (r *reader) measure(picture *model.Picture) error {
	if picture.Image == "" || !picture.Source.Empty() {
		return nil
	}
	size, err := r.files.ImageSize(picture.Image)
	if err == nil {
		picture.Source.Max = size
	}
	return err
}

// tiles returns the tiles that the file describes, in whichever of the three forms it has them.
func (raw *rawTileset) tiles() ([]*rawTile, error) {
	tiles := raw.XMLTiles
	if bytes.HasPrefix(raw.JSONTiles, []byte("[")) {
		err := source.DecodePart(raw.JSONTiles, &tiles)
		return tiles, err
	}
	var old map[string]*rawTile
	if source.DecodePart(raw.JSONTiles, &old) != nil {
		return nil, errors.New("they are neither an array of tiles nor an object of them")
	}
	ids := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(raw.OldProperties))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		t := old[id]
		if t == nil {
			t = new(rawTile)
		}
		t.ID = scalar(id)
		if properties, ok := raw.OldProperties[id]; ok {
			t.JSONProperties, t.OldTypes = properties, raw.OldPropertyTypes[id]
		}
		tiles = append(tiles, t)
	}
	return tiles, nil
}

func (r *reader) readTile(t *tile, raw *rawTile, file *source.File) error {
	var p parser
	if own := p.picture(&raw.rawImage, file); own != (model.Picture{}) {
		corner, part := p.point(raw.X, raw.Y), p.size("", raw.Width, raw.Height, 0)
		if part.X == 0 || part.Y == 0 {
			p.err = cmp.Or(p.err, r.measure(&own))
		}
		whole := own.Source.Max
		size := image.Pt(cmp.Or(part.X, whole.X, t.set.tileSize.X), cmp.Or(part.Y, whole.Y, t.set.tileSize.Y))
		own.Source = image.Rectangle{Min: corner, Max: corner.Add(size)}
		t.picture = own
	}
	properties, err := r.properties(&raw.rawProperties, file)
	ofGroup, groupErr := r.properties(&raw.Collision.rawProperties, file) // Tiled shows them as the tile's
	if err := cmp.Or(p.err, err, groupErr); err != nil {
		return err
	}
	t.class, t.properties = cmp.Or(raw.Class, raw.Type), properties.Over(ofGroup)

	projection := model.InPlace
	if cell := t.set.isometricCell; cell != (geom.Vec{}) { // a map of one cell, at the bottom of the picture
		projection = isometricProjection(1, cell).Then(geom.Translation(geom.Vec{Y: t.size().Y - cell.Y}))
	}
	for raw := range present(raw.Collision.Objects) {
		o, err := r.readObject(raw, &scope{file: file})
		if err != nil {
			return fmt.Errorf("%s: %w", raw.label(), err)
		}
		if o.isDrawn() {
			figure, pos := o.place(projection)
			t.figures = append(t.figures, figure.Then(rotation(o.degrees)).Then(geom.Translation(pos)))
		}
	}
	return nil
}

func (t *tile) size() geom.Vec { return model.Vec(t.picture.Source.Size()) }

func readAnimation(t *tile, raw *rawTile, _ *source.File) error {
	var p parser
	t.frames = slices.Grow(t.frames, len(raw.Animation))
	for _, frame := range raw.Animation {
		t.frames = append(t.frames, model.Frame{
			Picture:  t.set.tile(p.whole("tileid of a frame", frame.Tile, -1)).picture,
			Duration: time.Duration(p.whole("duration of a frame", frame.Duration, 0)) * time.Millisecond,
		})
	}
	return p.err
}
