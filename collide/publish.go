package collide

import (
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/shapes"
)

// This file turns results into their public forms, with their points within the torus.

func publishManifold(from *geom.Manifold, torus space.Torus) (to shapes.Manifold) {
	(*narrow.Manifold)(&to).Set(from)
	if torus.Wraps() {
		foldPoints(&to, torus)
	}
	return to
}

func foldPoints(m *shapes.Manifold, torus space.Torus) {
	for i, p := range m.Points[:m.Count] {
		m.Points[i] = torus.Fold(geom.From(p)).Array()
	}
}

func publishHit(from *geom.Hit, to *shapes.Hit, torus space.Torus) {
	(*narrow.Hit)(to).Set(from)
	if torus.Wraps() {
		to.Point = torus.Fold(from.Point).Array()
	}
}
