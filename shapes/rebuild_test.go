package shapes_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// Saved state holds only a hull's points, so they must give the same hull again.
func TestTheHullOfAHullsPointsIsTheSame(t *testing.T) {
	// The point that is farthest to the left is dropped, as its corner is straight within rounding.
	first, err := shapes.NewHull([]mgl64.Vec2{{-1e-17, 0}, {1e-17, -1}, {0, 1}, {5, 0}}, 0)
	require.NoError(t, err)
	points := slices.Collect(first.Points())
	require.Len(t, points, 3)
	second, err := shapes.NewHull(points, 0)
	require.NoError(t, err)
	assert.Equal(t, points, slices.Collect(second.Points()))
}
