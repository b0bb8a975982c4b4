package tiled

import (
	"cmp"
	"fmt"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
)

// A gid is the number of a tile within a map, with flags in its top bits. 0 is empty.
type gid uint32

const (
	flipX        gid = 1 << 31
	flipY        gid = 1 << 30
	flipDiagonal gid = 1 << 29 // on a hexagonal map, a turn of 60°
	turn120      gid = 1 << 28 // only on a hexagonal map
	allFlags         = flipX | flipY | flipDiagonal | turn120
)

// A stamp is a tile as it is drawn: flipped, and fitted into a box.
type stamp struct {
	*tile
	flags gid
	box   geom.Vec
}

// A fitting is where a stamp's picture goes.
type fitting struct {
	size   geom.Vec    // of the picture
	turn   geom.Affine // the flips, about the centre
	scale  geom.Vec
	centre geom.Vec // from the centre of the box
}

// fit fits a picture of some size: the tile's own, or a frame of its animation.
func (s stamp) fit(size geom.Vec, hexagonal bool) fitting {
	f := fitting{size: size, turn: model.InPlace, scale: geom.Vec{X: 1, Y: 1}}
	if size.X > 0 && size.Y > 0 {
		f.scale = geom.Vec{X: s.box.X / size.X, Y: s.box.Y / size.Y}
	}
	if s.set.keepsAspect {
		least := min(f.scale.X, f.scale.Y)
		f.scale = geom.Vec{X: least, Y: least}
	}
	f.centre = geom.Scaling(f.scale.X, f.scale.Y).Apply(s.set.offset)

	then := func(flag gid, next geom.Affine) {
		if s.flags&flag != 0 {
			f.turn = f.turn.Then(next)
		}
	}
	if !hexagonal && s.flags&flipDiagonal != 0 {
		// Width and height swap, and the bottom left corner stays where it is.
		shift := float64((s.box.Y - s.box.X) / 2)
		f.turn, f.centre = diagonalFlip, f.centre.Add(geom.Vec{X: shift, Y: shift})
	}
	then(flipX, geom.Scaling(-1, 1))
	then(flipY, geom.Scaling(1, -1))
	if hexagonal {
		then(flipDiagonal, rotation(60))
		then(turn120, rotation(120))
	}
	return f
}

// place returns the map from the pixels of the picture, with its centre at a point.
func (f fitting) place(at geom.Vec) geom.Affine {
	return geom.Translation(f.size.Scale(-0.5)).Then(geom.Scaling(f.scale.X, f.scale.Y)).Then(f.turn).Then(geom.Translation(at))
}

// look returns the stamp with the centre of its picture at a point. whole is its
// figure if the tile has no collision objects.
func (s stamp) look(f fitting, at geom.Vec, whole model.Figure, hexagonal bool) *model.Look {
	place := f.place(at)
	look := &model.Look{Class: s.class, Value: s.id, Drawn: len(s.figures) > 0, Art: &model.Art{
		Tileset: s.set.name, Tile: s.id, Picture: s.picture, Frames: s.frames, Place: place,
		FlipX: s.flags&flipX != 0, FlipY: s.flags&flipY != 0, FlipDiagonal: s.flags&flipDiagonal != 0,
	}}
	if s.frames != nil {
		look.Art.PlaceFrame = func(size geom.Vec) geom.Affine {
			frame := s.fit(size, hexagonal)
			return frame.place(at.Add(frame.centre.Sub(f.centre)))
		}
	}
	for _, figure := range s.figures {
		look.Figures = append(look.Figures, figure.Then(place))
	}
	if !look.Drawn {
		look.Figures = []model.Figure{whole}
	}
	return look
}

func (r *reader) addLook(look *model.Look) (uint32, error) {
	return r.level.AddLook(look), r.budget.Figures(look.Figures, r.files.Size())
}

// A plainLook tells the figures of objects apart. All instances of a template have the same slice of points.
type plainLook struct {
	kind   model.Kind
	size   geom.Vec
	points *geom.Vec
	drawn  bool
}

// plainLook returns the index of the look of an object that is no tile.
func (r *reader) plainLook(figure model.Figure, drawn bool) (index uint32, err error) {
	key := plainLook{kind: figure.Kind, size: figure.Size, drawn: drawn}
	if figure.Points != nil {
		key.size, key.points = geom.Vec{}, &figure.Points[0]
	}
	if r.plainLooks[key] == 0 {
		r.plainLooks[key], err = r.addLook(&model.Look{Drawn: drawn, Figures: []model.Figure{figure}})
	}
	return r.plainLooks[key], err
}

// cellLook returns the index of the look of a cell, and 0 for an empty one.
func (r *reader) cellLook(g gid) (uint32, error) {
	if g&^allFlags == 0 {
		return 0, nil
	}
	if index, ok := r.cellLooks[g]; ok {
		return index, nil
	}
	if len(r.cellLooks) == model.MaxTiles {
		return 0, fmt.Errorf("the map has more different tiles than the limit of %d", model.MaxTiles)
	}
	t, err := r.scope.tile(g)
	if err != nil {
		return 0, err
	}
	s := stamp{t, g & allFlags, t.size()}
	if t.set.fillsCell {
		s.box = r.level.CellSize
	}
	f := s.fit(s.size(), r.hexagonal)
	boxCentre := r.corner.Add(geom.Vec{X: s.box.X, Y: -s.box.Y}.Scale(0.5))
	look := s.look(f, boxCentre.Add(f.centre), r.cell, r.hexagonal)
	if look.Properties, err = r.inherit(t.properties, t.class, "tile"); err != nil {
		return 0, err
	}
	r.cellLooks[g], err = r.addLook(look)
	return r.cellLooks[g], err
}

// alignments has the point of its box by which a tile object is placed, as a share of the box's size.
var alignments = map[string]geom.Vec{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

// placeTile returns the index of a tile object's look, and the centre of its box.
func (r *reader) placeTile(o *object) (index uint32, pos geom.Vec, err error) {
	size := o.tile.size()
	s := stamp{o.tile, o.flags, geom.Vec{X: cmp.Or(o.size.X, size.X), Y: cmp.Or(o.size.Y, size.Y)}}
	f := s.fit(size, r.hexagonal)
	index, known := r.objectLooks[s]
	if !known {
		index, err = r.addLook(s.look(f, geom.Vec{}, model.BoxOf(s.box.Abs()).Then(f.turn), r.hexagonal))
		r.objectLooks[s] = index
	}
	anchor, ok := alignments[s.set.alignment]
	switch {
	case !ok && r.isometric:
		anchor = alignments["bottom"]
	case !ok:
		anchor = alignments["bottomleft"]
	}
	centre := geom.Scaling(0.5-anchor.X, 0.5-anchor.Y).Apply(s.box).Add(f.centre)
	return index, r.projection.Apply(o.pos).Add(rotation(o.degrees).Apply(centre)), err
}
