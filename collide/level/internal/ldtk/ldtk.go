// Package ldtk reads the projects of the LDtk editor, with their external levels.
package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// IsProject tells an LDtk file from a Tiled one. Either may be named .json.
func IsProject(file *source.File) bool {
	ldtk := []string{"__header__", "jsonVersion", "defs", "levels", "worlds", "layerInstances"}
	tiled := []string{"layers", "tilesets", "orientation"}
	return !file.XML && slices.Contains(ldtk, file.FirstKey(slices.Concat(ldtk, tiled)...))
}

// A project holds the definitions that its levels share.
type project struct {
	files     *source.Files
	file      *source.File
	gridSize  float64
	different int             // IntGrid values, counted for each layer of each level
	external  map[string]bool // the files of the levels that have been read
	layers    map[int32]*layerKind
	entities  map[int32]entityDef
	tilesets  map[int32]*tileset
}

// Read reads the first levels of a project, up to most, world by world. Its errors
// leave naming the project's file to the caller.
func Read(files *source.Files, file *source.File, most int) ([]*model.Level, error) {
	var raw rawProject
	err := file.Decode(&raw) // a file that is too old may not even decode, but its version still does
	if err := cmp.Or(checkVersion(string(raw.Version)), err); err != nil {
		return nil, err
	}
	if raw.Layers != nil {
		return nil, errors.New("it is one level of an LDtk project; load the project's .ldtk file")
	}
	p := newProject(files, file, &raw)
	var levels []*model.Level
	for _, world := range append([]rawWorld{raw.rawWorld}, raw.Worlds...) {
		for i := range min(len(world.Levels), most-len(levels)) {
			level, err := p.readLevel(&world.Levels[i], &world)
			if err != nil {
				return nil, fmt.Errorf("level %q: %w", world.Levels[i].Name, err)
			}
			levels = append(levels, level)
		}
	}
	if len(levels) == 0 {
		return nil, errors.New("the LDtk project has no levels")
	}
	return levels, nil
}

// checkVersion refuses the files of before LDtk 0.5, which place tiles and entities in other ways.
func checkVersion(quoted string) error {
	var major, minor int
	version := strings.Trim(quoted, `"`)
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	if version == "1" || err == nil && major == 0 && minor < 5 {
		return fmt.Errorf("its jsonVersion %.24s is too old, since it is from before LDtk 0.5; open the project in a later LDtk and save it", version)
	}
	return nil
}

func newProject(files *source.Files, file *source.File, raw *rawProject) *project {
	p := &project{
		files: files, file: file, gridSize: float64(raw.GridSize), external: map[string]bool{},
		layers: map[int32]*layerKind{}, entities: map[int32]entityDef{}, tilesets: map[int32]*tileset{},
	}
	if raw.Defs == nil {
		return p
	}
	for _, def := range raw.Defs.Layers {
		p.layers[def.UID] = newLayerKind(def)
	}
	for _, def := range raw.Defs.Entities {
		p.entities[def.UID] = def
	}
	for _, def := range raw.Defs.Tilesets {
		p.tilesets[def.UID] = newTileset(def, file)
	}
	return p
}

// A levelReader holds the state of reading one level.
type levelReader struct {
	*project
	level  *model.Level
	budget model.Budget
}

func (p *project) readLevel(raw *rawLevel, world *rawWorld) (*model.Level, error) {
	origin, size := geom.Vec{X: raw.X, Y: raw.Y}, geom.Vec{X: raw.Width, Y: raw.Height}
	if strings.HasPrefix(world.Layout, "Linear") {
		origin = geom.Vec{}
	}
	if err := cmp.Or(checkPoint("position", origin), checkSize(size)); err != nil {
		return nil, err
	}
	r := &levelReader{project: p, level: &model.Level{
		File: p.file.Name, Name: raw.Name, ID: raw.IID, World: world.Name, Depth: int(raw.Depth), TopmostFirst: true, InProject: true,
		Bounds: geom.Rect{Min: origin, Max: origin.Add(size)}, CellSize: geom.Vec{X: p.gridSize, Y: p.gridSize},
	}}
	r.level.Background, _ = model.ParseColor(raw.Background)
	if raw.Layers != nil || raw.External == "" {
		return r.level, r.readContents(raw)
	}
	r.level.File = p.file.Path(raw.External)
	if err := r.readExternal(r.level.File); err != nil {
		return nil, fmt.Errorf("%s: %w", r.level.File, err)
	}
	return r.level, nil
}

func (r *levelReader) readExternal(name string) error {
	if name == r.file.Name {
		return errors.New("the file refers to itself")
	}
	if r.external[name] {
		return errors.New("the file is that of another level too")
	}
	r.external[name] = true
	file, err := r.files.Read(name)
	if err != nil {
		return err
	}
	var raw rawLevel
	if err := file.Decode(&raw); err != nil {
		return err
	}
	switch {
	case raw.Layers != nil:
		return r.readContents(&raw)
	case r.file.Path(raw.External) == name || file.Path(raw.External) == name:
		return errors.New("the file refers to itself")
	}
	return errors.New("it is not an LDtk level: it has no layerInstances")
}

func (r *levelReader) readContents(raw *rawLevel) error {
	lattice := model.Rectangular(r.level.Bounds.Min, r.level.CellSize)
	fields, err := r.readFields(raw.Fields, &lattice)
	if err != nil {
		return err
	}
	r.level.Properties = fields
	for i := range raw.Layers {
		if err := r.readLayer(&raw.Layers[i]); err != nil {
			return fmt.Errorf("layer %q: %w", raw.Layers[i].Name, err)
		}
	}
	return r.readBackground(raw)
}

// readBackground makes the level's picture its lowest layer.
func (r *levelReader) readBackground(raw *rawLevel) error {
	at := raw.PicturePlace
	if raw.Picture == "" || at == nil {
		return nil
	}
	corner, size := geom.Vec{X: at.Crop[0], Y: at.Crop[1]}, geom.Vec{X: at.Crop[2], Y: at.Crop[3]}
	err := cmp.Or(checkPoint("position", geom.From(at.Corner)), checkPoint("scale", geom.From(at.Scale)), checkPoint("crop", corner), checkSize(size))
	if err != nil {
		return fmt.Errorf("the background: %w", err)
	}
	picture := model.Picture{Image: r.file.Path(raw.Picture), Source: image.Rectangle{Min: round(corner), Max: round(corner.Add(size))}}
	place := geom.Scaling(at.Scale[0], at.Scale[1]).Then(geom.Translation(r.level.Bounds.Min.Add(geom.From(at.Corner))))
	layer := &model.Layer{Style: model.Plain}
	art := r.level.AddPicture(layer, picture, place)
	if raw.PictureMode == "Repeat" && !picture.Source.Empty() {
		area, s := r.level.Bounds.Max.Sub(r.level.Bounds.Min), picture.Source
		art.Pattern = &model.Pattern{
			X: aligned(s.Min.X, s.Max.X, area.X, raw.PicturePivotX), Y: aligned(s.Min.Y, s.Max.Y, area.Y, raw.PicturePivotY),
			Corner: art.Place.Origin.Sub(geom.From(at.Corner)),
		}
	}
	r.level.Layers = append(r.level.Layers, layer)
	return nil
}

// aligned repeats some pixels over a length, so that one copy has its pivot on that of the length.
func aligned(from, to int, length, pivot float64) []model.Band {
	period := float64(to - from)
	first := math.Round(float64((length - period) * min(max(pivot, 0), 1)))
	return []model.Band{{From: from, To: to, End: length, Cut: math.Mod(period-math.Mod(first, period), period)}}
}

func round(v geom.Vec) image.Point { return image.Pt(int(math.Round(v.X)), int(math.Round(v.Y))) }

func checkPoint(name string, p geom.Vec) error {
	if p.Reach() > model.MaxWhole {
		return fmt.Errorf("the %s (%g, %g) is past the limit of ±%d", name, p.X, p.Y, model.MaxWhole)
	}
	return nil
}

func checkSize(size geom.Vec) error {
	if size.X < 0 || size.Y < 0 {
		return fmt.Errorf("the size %g × %g is negative", size.X, size.Y)
	}
	return checkPoint("size", size)
}
