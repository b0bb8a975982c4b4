package shapes_test

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/shapes"
)

type vec = mgl64.Vec2

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func at(x, y float64) shapes.Pose { return shapes.Pose{Pos: vec{x, y}} }

// disguised shows only Bounds and Support, and so gets the general algorithms.
type disguised struct{ shapes.Convex }

// normalTolerance is looser for a curve known only by Support, whose normal is
// found to the square root of the precision of its depth.
func normalTolerance(all ...shapes.Shape) float64 {
	for _, s := range all {
		if _, ok := s.(disguised); ok {
			return 1e-6
		}
	}
	return 1e-9
}
