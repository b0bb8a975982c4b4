package space_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/space"
)

func number(t *rapid.T, limit float64) float64 {
	return limit * float64(rapid.IntRange(-64, 64).Draw(t, "number")) / 64
}

func vector(t *rapid.T, limit float64) geom.Vec {
	return geom.Vec{X: number(t, limit), Y: number(t, limit)}
}

func TestVelocityIsTheSlopeOfAPath(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		var path space.Path
		var end space.Pose
		for range rapid.IntRange(1, 4).Draw(t, "legs") {
			leg := space.Leg{From: vector(t, 9), To: vector(t, 9), Angle: number(t, 3), Turn: number(t, 5), Start: max(0, number(t, 0.25))}
			path.Arc, end = append(path.Arc, leg), leg.At(1).Carry(end)
		}
		legs := append([]space.Leg(nil), path.Arc...)
		path.Join(end)
		// A point of the body, placed by each leg in turn.
		local := vector(t, 3)
		at := func(fraction float64) geom.Vec {
			pose := space.Pose{Pos: local}
			for _, leg := range legs {
				pose = leg.At(fraction).Carry(pose)
			}
			return pose.Pos
		}
		const now, instant = 0.6, 1e-6
		require.InDelta(t, 0, path.At(now).Carry(space.Pose{Pos: local}).Pos.Sub(at(now)).Len(), 1e-9)
		slope := at(now + instant).Sub(at(now - instant)).Scale(0.5 / instant)
		require.InDelta(t, 0, path.Velocity(space.Torus{}, at(now), now).Sub(slope).Len(), 1e-5)
	})
}

func TestImagesHoldEveryShiftThatTouches(t *testing.T) {
	proptest.Check(t, 200, func(t *rapid.T) {
		torus := space.Torus{Size: geom.Vec{X: 10, Y: 7}}
		box, other, delta := geom.Around(vector(t, 4), vector(t, 4)), geom.Around(vector(t, 9), vector(t, 9)), vector(t, 40)
		found := map[geom.Vec]bool{}
		for shift := range torus.Images(torus.Pad(box, delta), delta, other) {
			require.False(t, found[shift])
			found[shift] = true
		}
		for i := range 21 * 21 {
			shift := geom.Vec{X: float64(i%21-10) * torus.Size.X, Y: float64(i/21-10) * torus.Size.Y}
			for step := 0.0; step <= 1 && !found[shift]; step += 1.0 / 64 {
				if box.Shift(delta.Scale(step)).Overlaps(other.Shift(shift)) {
					t.Fatalf("%v is missing", shift)
				}
			}
		}
	})
}

func TestFoldGivesAnImageWithinTheTorus(t *testing.T) {
	torus := space.Torus{Size: geom.Vec{X: 0.3, Y: 7}}
	inside := torus.Interior()
	for _, x := range []float64{0, -1e-300, 0.3, -0.3, 0.1, -0.1, 1e9, -7, math.Nextafter(0.3, 0)} {
		p := geom.Vec{X: x, Y: x}
		require.True(t, inside.Holds(torus.Fold(p)), "%v", x)
		require.InDelta(t, 0, torus.Shortest(torus.Fold(p).Sub(p)).Len(), 1e-6, "%v", x)
	}
}
