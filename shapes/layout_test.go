package shapes

import (
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/geometry/narrow"
)

// Package narrow reads these types through structs of its own.
func TestLayoutsAreWhatTheNarrowPhaseReads(t *testing.T) {
	assert.Zero(t, unsafe.Offsetof(Hull{}.compiled))
	assert.Zero(t, unsafe.Offsetof(Polygon{}.form))
	assert.Zero(t, unsafe.Offsetof(Chain{}.form))
	assert.Zero(t, unsafe.Offsetof(Compound{}.form))
	assert.Zero(t, unsafe.Offsetof(Grid{}.form))
	a, b := mgl64.Vec2{-1, 2}, mgl64.Vec2{3, 5}
	for _, s := range []Shape{Circle{Radius: 7}, Box{W: 2, H: 3}, Segment{A: a, B: b}, Capsule{A: a, B: b, Radius: 7}} {
		assert.Equal(t, s.Bounds(Pose{}), aabb(narrow.Bounds(&narrow.Placed{Shape: s, Rot: geom.Identity})), "%T", s)
	}
}
