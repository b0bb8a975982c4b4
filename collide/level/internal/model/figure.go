package model

import "github.com/carom/carom/internal/geometry/geom"

// A Kind is a kind of figure.
type Kind uint8

// The first three kinds fill a box of the figure's Size, around the origin. The
// others go through its Points.
const (
	Box Kind = iota
	Ellipse
	Capsule
	Polygon
	Polyline
	Hull
)

// A Figure is a shape as an editor describes it, and the map that puts it in place.
type Figure struct {
	Kind   Kind
	Size   geom.Vec
	Points []geom.Vec
	Place  geom.Affine
}

// InPlace is the map that moves nothing.
var InPlace = geom.Scaling(1, 1)

// BoxOf returns a box around the origin.
func BoxOf(size geom.Vec) Figure { return Figure{Kind: Box, Size: size, Place: InPlace} }

// Then returns the figure with one more map applied.
func (f Figure) Then(next geom.Affine) Figure {
	f.Place = f.Place.Then(next)
	return f
}
