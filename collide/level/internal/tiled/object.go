package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/collide/level/internal/source"
	"github.com/carom/carom/internal/geometry/geom"
)

// An object is a Tiled object with its template applied, in the coordinates of its file.
type object struct {
	name, class string
	pos, size   geom.Vec
	degrees     float64
	visible     bool
	opacity     float64
	outline
	tile  *tile
	flags gid

	// own has the object's properties, and fromTemplate its template's. The tile's
	// come last, and an instance may have another tile than its template.
	own, fromTemplate *model.Properties
}

// An outline is the kind of an object that is no tile.
type outline struct {
	kind            model.Kind
	points          []geom.Vec
	isPoint, isText bool
	text            string
}

func (o *object) isDrawn() bool { return !o.isPoint && !o.isText }

// label names an object in an error.
func (raw *rawObject) label() string {
	return model.ObjectLabel(string(raw.ID), source.OrElse(raw.Name, ""))
}

// readObject reads an object. What it leaves out comes from its template.
func (r *reader) readObject(raw *rawObject, in *scope) (*object, error) {
	o := object{visible: true, opacity: 1}
	if name := in.file.Path(raw.Template); name != "" {
		template, err := include(r, r.templates, name, r.readTemplate)
		if err != nil {
			return nil, fmt.Errorf("template %q: %w", name, err)
		}
		o = *template
		o.fromTemplate = template.own
	}
	var p parser
	o.name, o.class = source.OrElse(raw.Name, o.name), cmp.Or(raw.Class, raw.Type, o.class)
	o.pos, o.degrees = p.vec("", raw.X, raw.Y, 0), p.number("rotation", raw.Rotation, o.degrees)
	o.visible, o.opacity = p.flag("visible", raw.Visible, o.visible), p.number("opacity", raw.Opacity, o.opacity)
	size := geom.Vec{X: p.number("width", raw.Width, 0), Y: p.number("height", raw.Height, 0)}
	if raw.Template == "" || size.X > 0 && size.Y > 0 {
		o.size = size
	}
	if own, ok := p.outline(raw); ok {
		o.outline = own
	}
	if g := p.gid(raw.GID); g&^allFlags != 0 && p.err == nil {
		o.flags = g & allFlags
		o.tile, p.err = in.tile(g)
	}
	if p.err != nil {
		return nil, p.err
	}
	o.own, p.err = r.properties(&raw.rawProperties, in.file)
	return &o, p.err
}

func (r *reader) readTemplate(file *source.File) (*object, error) {
	var raw rawTemplate
	if err := file.Decode(&raw); err != nil {
		return nil, err
	}
	if err := expect("template", raw.XMLName, raw.Type); err != nil {
		return nil, err
	}
	if raw.Object == nil {
		return nil, errors.New("it has no object")
	}
	in, err := r.newScope(file, raw.Tileset)
	if err != nil {
		return nil, err
	}
	return r.readObject(raw.Object, in)
}

// outline reports false for an object that names no kind, and so is a rectangle or like its template.
func (p *parser) outline(raw *rawObject) (outline, bool) {
	switch {
	case raw.Polygon != nil:
		return outline{kind: model.Polygon, points: p.points(raw.Polygon)}, true
	case raw.Polyline != nil:
		return outline{kind: model.Polyline, points: p.points(raw.Polyline)}, true
	case raw.Text != nil:
		return outline{isText: true, text: raw.Text.Text}, true
	case bool(raw.Ellipse):
		return outline{kind: model.Ellipse}, true
	case bool(raw.Capsule):
		return outline{kind: model.Capsule}, true
	case bool(raw.Point):
		return outline{isPoint: true}, true
	}
	return outline{}, false
}

func (p *parser) points(raw *rawPoints) []geom.Vec {
	count := strings.Count(raw.XML, ",") + bytes.Count(raw.JSON, []byte("{"))
	if count > model.MaxOutline {
		p.err = cmp.Or(p.err, fmt.Errorf("its outline has more points than the limit of %d", model.MaxOutline))
		return nil
	}
	pairs := make([]rawPoint, 0, count)
	if source.DecodePart(raw.JSON, &pairs) != nil || len(pairs) > count {
		p.fail("list of points", scalar(raw.JSON), "an array of objects with x and y")
		return nil
	}
	for pair := range strings.FieldsSeq(raw.XML) {
		x, y, _ := strings.Cut(pair, ",")
		if x == "" || y == "" {
			p.fail("point", scalar(pair), "two numbers with a comma between them")
			return nil
		}
		pairs = append(pairs, rawPoint{scalar(x), scalar(y)})
	}
	points := make([]geom.Vec, max(len(pairs), 1)) // an outline with no points is its origin
	for i, pair := range pairs {
		points[i] = p.vec("point's ", pair.X, pair.Y, 0)
	}
	return points
}

// place projects an object that is no tile onto the screen. It returns its figure
// before rotation, and the point that the figure is relative to.
func (o *object) place(projection geom.Affine) (model.Figure, geom.Vec) {
	anchor := projection.Apply(o.pos)
	figure := model.Figure{Kind: o.kind, Size: o.size.Abs(), Points: o.points, Place: projection.Linear()}
	switch {
	case o.isPoint:
		return model.Figure{Kind: model.Ellipse, Place: model.InPlace}, anchor
	case o.points != nil:
		return figure, anchor
	case o.isText: // it stays upright on any map
		figure.Place = model.InPlace
	}
	return figure, anchor.Add(rotation(o.degrees).Apply(figure.Place.Apply(o.size.Scale(0.5))))
}

// addObject adds an object to a layer that is shifted by offset.
func (r *reader) addObject(raw *rawObject, layer *model.Layer, offset geom.Vec) error {
	o, err := r.readObject(raw, r.scope)
	if err != nil {
		return err
	}
	placed := model.Object{
		Name: o.name, Class: o.class, Text: o.text, Visible: o.visible, Opacity: o.opacity,
		Angle: radians(o.degrees), SortY: r.projection.Apply(o.pos).Y,
	}
	var p parser
	if id := p.number("id", raw.ID, 0); id != 0 {
		placed.ID = strconv.FormatFloat(id, 'f', -1, 64)
	}
	var fromTile *model.Properties
	if o.tile != nil {
		placed.Class, fromTile = cmp.Or(o.class, o.tile.class), o.tile.properties
		placed.Look, placed.Pos, err = r.placeTile(o)
	} else {
		figure, pos := o.place(r.projection)
		placed.Pos = pos
		placed.Look, err = r.plainLook(figure, o.isDrawn())
	}
	placed.Pos = placed.Pos.Add(offset)
	if err := cmp.Or(p.err, err); err != nil {
		return err
	}
	placed.Properties, err = r.inherit(o.own.Over(o.fromTemplate.Over(fromTile)), placed.Class, "object")
	layer.Objects = append(layer.Objects, placed)
	return err
}
