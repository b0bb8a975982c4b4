package level

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide/level/internal/model"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// A look is what equal items share, with its figures made into one shape.
type look struct {
	*model.Look
	shape shapes.Shape

	// fault says why shape only stands in for what was drawn, as an outline does
	// for a polygon that crosses itself. It is reported if the item is chosen.
	fault error
}

// newLooks builds the shapes of a level's looks. Equal boxes share one, since most
// of a map's tiles are its whole cell, and a grid costs memory for each different shape.
func newLooks(described []*model.Look) []look {
	type box struct {
		size  geom.Vec
		place geom.Affine
	}
	looks, boxes := make([]look, len(described)), map[box]shapes.Shape{}
	for i, d := range described {
		if d == nil {
			continue
		}
		first := d.Figures[0]
		key, isBox := box{first.Size, first.Place}, len(d.Figures) == 1 && first.Kind == model.Box
		if isBox && boxes[key] != nil {
			looks[i] = look{Look: d, shape: boxes[key]}
			continue
		}
		looks[i] = newLook(d)
		if isBox && looks[i].fault == nil {
			boxes[key] = looks[i].shape
		}
	}
	return looks
}

func newLook(described *model.Look) look {
	l := look{Look: described}
	parts := make([]shapes.Part, len(described.Figures))
	for i, figure := range described.Figures {
		shape, err := shapeOf(figure)
		if err != nil {
			l.fault, shape = cmp.Or(l.fault, err), standIn(figure)
		}
		parts[i].Shape = shape
	}
	l.shape = parts[0].Shape
	if len(parts) > 1 {
		compound, err := shapes.NewCompound(parts...)
		if err != nil {
			l.fault = err
			return l
		}
		l.shape = compound
	}
	if l.fault != nil && l.Art != nil {
		l.fault = fmt.Errorf("tile %d of the tileset %q: %w", l.Art.Tile, l.Art.Tileset, l.fault)
	}
	return l
}

// standIn returns the outline of a figure that cannot be built, or else a point.
func standIn(f model.Figure) shapes.Shape {
	if f.Kind == model.Polygon {
		f.Kind, f.Points = model.Polyline, append(f.Points[:len(f.Points):len(f.Points)], f.Points[0])
		if outline, err := shapeOf(f); err == nil {
			return outline
		}
	}
	return shapes.Circle{}
}

// shapeOf builds a figure as it was drawn and then transforms it, so that rounding
// cannot make a sound polygon cross itself.
func shapeOf(f model.Figure) (shapes.Shape, error) {
	var shape shapes.Shape
	var err error
	switch f.Kind {
	case model.Box:
		shape = shapes.Box{W: f.Size.X, H: f.Size.Y}
	case model.Capsule:
		shape = capsuleIn(f.Size)
	case model.Ellipse:
		shape = capsuleIn(f.Size) // which it is, if it is a circle or flat
		if f.Size.X != f.Size.Y && min(f.Size.X, f.Size.Y) > geom.Tiny {
			shape, f.Place = shapes.Circle{Radius: 0.5}, geom.Scaling(f.Size.X, f.Size.Y).Then(f.Place)
		}
	case model.Polygon:
		shape, err = shapes.NewPolygon(arrays(f.Points))
	case model.Polyline:
		shape, err = shapes.NewChain(arrays(f.Points))
	case model.Hull:
		shape, err = shapes.NewHull(arrays(f.Points), 0)
	}
	if err != nil || f.Place == model.InPlace {
		return shape, err
	}
	return shapes.Transform(shape, f.Place.Matrix())
}

// capsuleIn returns the capsule that fills a box around the origin.
func capsuleIn(size geom.Vec) shapes.Shape {
	radius := float64(min(size.X, size.Y) / 2)
	end := size.Scale(0.5).Sub(geom.Vec{X: radius, Y: radius})
	if end == (geom.Vec{}) {
		return shapes.Circle{Radius: radius}
	}
	return shapes.Capsule{A: geom.Vec{}.Sub(end).Array(), B: end.Array(), Radius: radius}
}

func arrays(points []geom.Vec) []mgl64.Vec2 {
	converted := make([]mgl64.Vec2, len(points))
	for i, p := range points {
		converted[i] = p.Array()
	}
	return converted
}
