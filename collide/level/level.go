// Package level loads maps from the Tiled and LDtk editors into a world.
//
// [Load] reads a file into a [Level], which is a list of items: tiles, IntGrid
// cells, objects and entities, each with a shape and a pose. No one convention
// marks what is solid, so [Level.AddTo] asks the game which type of object each
// item becomes. [Level.Art] tells a renderer what to draw.
//
// Positions are in pixels, with y down. The package opens nothing outside the file
// system that it is given.
package level

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/level/internal/ldtk"
	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/collide/level/internal/tiled"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// A Level is a Tiled map, or one level of an LDtk project. Its methods only read
// it, so it can be added to many worlds, from many goroutines.
type Level struct {
	// Name is the map's file name with no folder or extension, or the LDtk level's identifier.
	Name string
	// Bounds is the area of the level. For an infinite map it is the box around the items.
	Bounds shapes.AABB
	// CellSize is the map's tile size, or the LDtk project's default grid size.
	CellSize mgl64.Vec2
	// Background is the colour behind the layers. It is transparent if none is set.
	Background color.NRGBA
	// Properties are the map's properties, or the LDtk level's fields.
	Properties Properties

	// ID is an LDtk level's iid. World names its world, if the project has several;
	// each has its own coordinates. Levels of one world may overlap at different Depths.
	ID, World string
	Depth     int

	content model.Level
	looks   []look // by the indices of content.Looks
}

// Load reads a Tiled map, as XML or JSON, or the first level of an LDtk project.
// The file's contents say which it is. The tilesets, templates and levels that it
// refers to must lie within fsys too. The defaults of Tiled's classes come from the
// .tiled-project beside the map, or in the nearest folder above it that has one.
//
// An error names the file, the layer or object, and the cause.
func Load(fsys fs.FS, name string) (*Level, error) {
	levels, err := load(fsys, name, 1)
	if err != nil {
		return nil, err
	}
	return levels[0], nil
}

// LoadAll is like [Load], but returns every level of an LDtk project, world by
// world in file order. A Tiled map is one level.
func LoadAll(fsys fs.FS, name string) ([]*Level, error) { return load(fsys, name, math.MaxInt) }

func load(fsys fs.FS, name string, most int) ([]*Level, error) {
	contents, err := read(fsys, name, most)
	if err != nil {
		return nil, fmt.Errorf("level: %s: %w", name, err)
	}
	levels := make([]*Level, len(contents))
	for i, content := range contents {
		if levels[i], err = newLevel(content); err != nil {
			return nil, fmt.Errorf("level: %s: %w", name, err)
		}
	}
	return levels, nil
}

func read(fsys fs.FS, name string, most int) ([]*model.Level, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil; pass os.DirFS of a folder, or an embed.FS")
	}
	files := source.NewFiles(fsys)
	file, err := files.Read(source.Clean(name))
	if err != nil {
		return nil, err
	}
	if ldtk.IsProject(file) {
		return ldtk.Read(files, file, most)
	}
	content, err := tiled.Read(files, file)
	return []*model.Level{content}, err
}

func newLevel(content *model.Level) (*Level, error) {
	l := &Level{
		Name: content.Name, CellSize: content.CellSize.Array(), Background: content.Background,
		Properties: Properties{content.Properties}, ID: content.ID, World: content.World, Depth: content.Depth,
		content: *content, looks: newLooks(content.Looks),
	}
	bounds := content.Bounds
	if content.Infinite {
		bounds = l.extent()
	}
	l.Bounds = shapes.AABB{Min: bounds.Min.Array(), Max: bounds.Max.Array()}
	return l, content.RepeatArt(bounds)
}

// extent returns the box around the shapes of all items, and around the cells that hold one.
func (l *Level) extent() geom.Rect {
	var all geom.Rect
	first, half := true, l.content.CellSize.Scale(0.5)
	for _, layer := range l.content.Layers {
		for p := range l.placements(layer) {
			pose := p.pose()
			bounds := p.look.shape.Bounds(pose)
			box := geom.Rect{Min: geom.From(bounds.Min), Max: geom.From(bounds.Max)}
			if p.object == nil {
				box = box.Union(geom.Rect{Min: half.Neg(), Max: half}.Shift(geom.From(pose.Pos)))
			}
			if first {
				all, first = box, false
			}
			all = all.Union(box)
		}
	}
	return all
}
