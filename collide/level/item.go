package level

import (
	"cmp"
	"fmt"
	"image"
	"iter"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// An Item is a placed tile, an IntGrid cell, an object or an entity.
type Item struct {
	// Layer is the name of its layer, and Name is a Tiled object's own.
	//
	// Class is an object's class, or else its template's or its tile's. For an LDtk
	// entity it is the identifier, for an IntGrid cell the name of its value, and
	// for an LDtk tile its first tag.
	Layer, Class, Name string
	// Cell reports whether it is a cell of a layer, and not an object or an entity.
	Cell bool
	// Value is the IntGrid value, or the tile's ID in its Tiled tileset. It is 0 in an LDtk tile layer.
	Value int
	// Drawn reports whether Shape was drawn in the editor. If not, it is the whole
	// cell or box, or for a point the zero Circle.
	Drawn bool
	// Shape is never nil. It has the flips, the scale and the map's projection
	// applied. For a polygon that crosses itself it is the outline, as a chain.
	Shape shapes.Shape
	// Pose is the centre of the cell or box, or a polygon's or polyline's own
	// origin, with the object's rotation. It is in pixels, with y down.
	Pose shapes.Pose

	// Col and Row say which cell it is. On an infinite map they may be negative.
	Col, Row int
	// ID is a Tiled object's id or an LDtk entity's iid, and empty if it has none.
	ID string
	// Text is what a Tiled text object says.
	Text string
	// Tags has an LDtk entity's tags, an LDtk tile's enum tags, or the group of an
	// IntGrid value. Items share the slice, so do not change it.
	Tags []string
	// Visible is false if the item, its layer or a group around that is hidden.
	Visible bool
	// Properties has its own properties or fields, then its template's, then its
	// tile's, and then the defaults of its class.
	Properties Properties

	// LayerPath is Layer after the names of its groups, as in "Cave/Walls".
	// LayerClass and LayerProperties are the layer's own.
	LayerPath, LayerClass string
	LayerProperties       Properties

	placed placement
}

// Items yields the items in file order: layer by layer, and the cells of a layer
// or a chunk row by row. It includes hidden ones.
//
// The tiles that LDtk's rules paint over an IntGrid layer are left out, since the
// layer's cells say what is there. [Level.Art] yields them.
func (l *Level) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for _, layer := range l.content.Layers {
			for p := range l.placements(layer) {
				if !yield(p.item()) {
					return
				}
			}
		}
	}
}

// A placement is an item in short: a look, and where in a layer it is.
type placement struct {
	layer  *model.Layer
	look   *look
	cell   image.Point
	tile   *model.Tile   // if the cell is listed on its own
	object *model.Object // if it is no cell
}

func (l *Level) placements(layer *model.Layer) iter.Seq[placement] {
	return func(yield func(placement) bool) {
		for _, chunk := range layer.Chunks {
			for cell, index := range chunk.Cells() {
				if !yield(placement{layer: layer, look: &l.looks[index], cell: cell}) {
					return
				}
			}
		}
		for i := range layer.Tiles {
			if !yield(l.placeTile(layer, &layer.Tiles[i])) {
				return
			}
		}
		for i := range layer.Objects {
			object := &layer.Objects[i]
			if !yield(placement{layer: layer, look: &l.looks[object.Look], object: object}) {
				return
			}
		}
	}
}

func (l *Level) placeTile(layer *model.Layer, tile *model.Tile) placement {
	return placement{layer: layer, look: &l.looks[tile.Look], cell: tile.Cell, tile: tile}
}

// shift returns how far a cell's tile lies off its centre.
func (p *placement) shift() geom.Vec {
	if p.tile == nil {
		return geom.Vec{}
	}
	return p.tile.Shift
}

func (p *placement) pose() shapes.Pose {
	if p.object != nil {
		return shapes.Pose{Pos: p.object.Pos.Array(), Angle: p.object.Angle}
	}
	return shapes.Pose{Pos: p.layer.Lattice.Centre(p.cell).Add(p.shift()).Array()}
}

func (p *placement) item() Item {
	layer, look := p.layer, p.look
	it := Item{
		Layer: layer.Name, LayerPath: layer.Path, LayerClass: layer.Class, LayerProperties: Properties{layer.Properties},
		Class: look.Class, Value: look.Value, Tags: look.Tags[:len(look.Tags):len(look.Tags)], Properties: Properties{look.Properties},
		Drawn: look.Drawn, Shape: look.shape, Pose: p.pose(),
		Cell: p.object == nil, Col: p.cell.X, Row: p.cell.Y, Visible: layer.Visible, placed: *p,
	}
	if o := p.object; o != nil {
		it.ID, it.Name, it.Class, it.Text = o.ID, o.Name, o.Class, o.Text
		it.Properties, it.Visible = Properties{o.Properties}, layer.Visible && o.Visible
	}
	return it
}

// errorAt returns an error that names the file, the layer and the item.
func (l *Level) errorAt(p placement, cause error) error {
	file, item := l.content.File, fmt.Sprintf("cell (%d, %d)", p.cell.X, p.cell.Y)
	if l.content.InProject {
		file += fmt.Sprintf(": level %q", l.content.Name)
	}
	if o := p.object; o != nil {
		item = fmt.Sprintf("%s at (%g, %g)", model.ObjectLabel(o.ID, cmp.Or(o.Name, o.Class)), o.Pos.X, o.Pos.Y)
	}
	return fmt.Errorf("level: %s: layer %q: %s: %w", file, p.layer.Path, item, cause)
}
