package games

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/shapes"
)

// A box that exactly fills a gap between tiles only touches them, and has no depth.
func TestPhantomDepthInCompound(t *testing.T) {
	s := 0.32
	ramp := hull(V{-s / 2, -s / 2}, V{s / 2, -s / 2}, V{-s / 2, s / 2})
	gap := must(shapes.NewCompound(part(ramp, 11.5*s, 8.5*s), part(box(s, s), 12.5*s, 7.5*s), part(ramp, 13.5*s, 8.5*s)))
	m, _ := shapes.Contact(gap, shapes.Pose{}, box(s, s), shapes.Pose{Pos: V{12.5 * s, 8.5 * s}})
	assert.InDelta(t, 0, m.Depth, 1e-12)
}

// A segment that lies in the seam of a turned compound is inside it.
func TestSegmentInTurnedSeam(t *testing.T) {
	pair := must(shapes.NewCompound(part(box(2, 2), -1, 0), part(box(2, 2), 1, 0)))
	for i := range 1000 {
		pose := shapes.Pose{Pos: V{3, 7}, Angle: float64(i) * 0.00628}
		_, touching := shapes.Contact(pair, pose, shapes.Segment{A: V{0, -0.5}, B: V{0, 0.5}}, pose)
		require.True(t, touching, "at angle %v", pose.Angle)
	}
}
