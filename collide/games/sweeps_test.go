package games

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

func rewindOnTouch(w *collide.World) {
	collide.OnTouch(w, func(_ *Ball, _ *Wall, c *collide.Contact) { c.Rewind() })
}

func TestSweptBallStaysInARoomWhoseCornerItOverlaps(t *testing.T) {
	room := must(shapes.NewChain([]V{{0, 0}, {10, 0}, {10, 10}, {0, 10}, {0, 0}}))
	for name, start := range map[string]V{"one wall": {3, 0.49}, "corner": {0.49, 0.49}} {
		for _, met := range []bool{true, false} {
			for _, ballFirst := range []bool{true, false} {
				w, ball := collide.NewWorld(), swept(&Ball{})
				if ballFirst {
					put(w, ball, shapes.Circle{Radius: 0.5}, start)
				}
				put(w, &Wall{}, room, V{})
				if !ballFirst {
					put(w, ball, shapes.Circle{Radius: 0.5}, start)
				}
				rewindOnTouch(w)
				if met {
					check(t, w.Step())
				}
				ball.Move(V{30, 20})
				check(t, w.Step())
				assert.InDelta(t, 9.5, ball.Pos().X(), 0.011, name)
			}
		}
	}
}

func TestSweptBoxBouncesOffASeamAsOffAFlatWall(t *testing.T) {
	for _, order := range [][2]float64{{8, 24}, {24, 8}} {
		w := collide.NewWorld()
		add(w, &Wall{}, box(16, 16), 8, order[0])
		add(w, &Wall{}, box(16, 16), 8, order[1])
		b := put(w, swept(&Ball{vel: V{48, -48}}), box(8, 8), V{-28, 44})
		collide.OnTouch(w, func(b *Ball, _ *Wall, c *collide.Contact) {
			assert.Equal(t, V{1, 0}, c.Normal)
			if b.vel.Dot(c.Normal) > 0 {
				c.Rewind()
				b.vel = reflect(b.vel, c.Normal)
			}
		})
		b.Move(b.vel)
		check(t, w.Step())
		assert.Equal(t, V{-48, -48}, b.vel)
	}
}

func TestSweptBodyBeginsOnceOnItsWayThroughAZone(t *testing.T) {
	w, begins := collide.NewWorld(), 0
	add(w, &Zone{}, box(2, 2), 7, 0)
	hero := add(w, swept(&Hero{}), shapes.Circle{Radius: 1}, 0, 0)
	collide.OnBegin(w, func(*Hero, *Zone, *collide.Contact) { begins++ })
	for range 100 {
		hero.Move(V{0.1, 0}) // the 50th ends 2e-15 short of the zone
		check(t, w.Step())
	}
	assert.Equal(t, 1, begins)
}

func TestSweptBodyThatSlidesAlongASlopeMeetsItOnce(t *testing.T) {
	w, begins := collide.NewWorld(), 0
	slope := shapes.Pose{Angle: 0.3}
	add(w, &Wall{}, box(200, 2), 0, 0).SetAngle(slope.Angle)
	ball := put(w, swept(&Ball{}), shapes.Circle{Radius: 1}, slope.Apply(V{-50, 5}))
	collide.OnBegin(w, func(_ *Ball, _ *Wall, c *collide.Contact) {
		begins++
		c.Rewind()
	})
	ball.Move(slope.Apply(V{0, -9}))
	for range 100 {
		check(t, w.Step())
		ball.Move(slope.Apply(V{0.7, 0}))
	}
	assert.Equal(t, 1, begins)
}

func TestSunkBoxSkimsOverSeamsAndStopsAtARamp(t *testing.T) {
	parts := []shapes.Part{part(hull(V{0, -1}, V{2, -1}, V{2, 2}, V{0, 0}), 9, 0)}
	for x := range 5 {
		parts = append(parts, part(box(2, 1), float64(2*x), -0.5))
	}
	for _, compound := range []bool{false, true} {
		w := level(t, compound, parts...)
		b := add(w, swept(&Ball{}), box(1, 1), 0, 0.49)
		rewindOnTouch(w)
		check(t, w.Step())
		b.Move(V{30, 0})
		check(t, w.Step())
		assert.InDelta(t, 8.5, b.Pos().X(), 0.02, "compound: %v", compound)
	}
}

func TestSweepThatGoesOnMeetsEachSolidWithItsOwnNormal(t *testing.T) {
	w := collide.NewWorld()
	var normals []V
	collide.OnBegin(w, func(_ *Ball, _ *Wall, c *collide.Contact) { normals = append(normals, c.Normal) })
	add(w, &Wall{}, box(2, 2), 0, 0)
	add(w, &Wall{}, box(2, 2), 0, 2)
	add(w, swept(&Ball{}), box(0.2, 0.2), -2, 0).Move(V{8, 4})
	check(t, w.Step())
	assert.Equal(t, []V{{1, 0}, {0, 1}}, normals)
}

func TestSolidOfAnotherRuleCoversNoFace(t *testing.T) {
	w := collide.NewWorld()
	add(w, &Zone{}, box(2, 1), 0, -0.5)
	add(w, &Wall{}, box(2, 1), 2, -0.5)
	b := add(w, swept(&Ball{}), box(1, 1), 0, 0.49)
	rewindOnTouch(w)
	collide.OnBegin(w, func(*Ball, *Zone, *collide.Contact) {})
	b.Move(V{30, 0})
	check(t, w.Step())
	assert.InDelta(t, 0.5, b.Pos().X(), eps)
}

func TestNeedleNeverSlipsDownATurnedSeam(t *testing.T) {
	for i := range 200 {
		frame := shapes.Pose{Pos: V{float64(i), 3}, Angle: 2 * math.Pi * float64(i) / 200}
		down := shapes.Pose{Angle: frame.Angle}.Apply(V{0, -32})
		w := collide.NewWorld()
		put(w, &Wall{}, box(2, 2), frame.Apply(V{-1, 0})).SetAngle(frame.Angle)
		put(w, &Wall{}, box(2, 2), frame.Apply(V{1, 0})).SetAngle(frame.Angle)
		needle := []shapes.Shape{shapes.Circle{}, shapes.Segment{B: V{0, 1}}}[i%2]
		b := put(w, swept(&Ball{}), needle, frame.Apply(V{0, 9}))
		b.SetAngle(frame.Angle)
		rewindOnTouch(w)
		for push := range 3 {
			b.Move(down)
			check(t, w.Step())
			require.InDelta(t, 0, b.Pos().Sub(frame.Apply(V{0, 1})).Len(), eps, "turn %d, push %d", i, push)
		}
	}
}

func TestPointNeverCrossesAThinWallThatItRestsOn(t *testing.T) {
	for i := range 100 {
		w := collide.NewWorld()
		add(w, &Wall{}, shapes.Segment{A: V{0, -9}, B: V{0, 9}}, 4, 0).SetAngle(float64(i%10) / 10)
		b := add(w, swept(&Ball{}), shapes.Circle{}, 0, float64(i)/64)
		rewindOnTouch(w)
		for range 4 {
			b.Move(V{16, 0})
			check(t, w.Step())
		}
		require.Less(t, b.Pos().X(), 5.0, i)
	}
}

func TestRewindTwiceGoesBackOnce(t *testing.T) {
	w := collide.NewWorld()
	add(w, &Wall{}, box(2, 2), 11, 0)
	collide.OnBegin(w, func(_ *Ball, _ *Wall, c *collide.Contact) { c.Rewind() })
	rewindOnTouch(w)
	b := add(w, swept(&Ball{}), shapes.Circle{Radius: 1}, 0, 0)
	b.Move(V{20, 0})
	check(t, w.Step())
	assert.InDelta(t, 9, b.Pos().X(), eps)
}

func TestSweptBoxCrossesTheEdgeOfALevelAsWideAsItsTorus(t *testing.T) {
	for _, sunk := range []float64{0, 0.01} {
		w := collide.NewWorld(collide.Wrap(20, 20))
		add(w, &Wall{}, box(20, 2), 10, 1)
		b := add(w, swept(&Ball{}), box(1, 1), 15, 2.5-sunk)
		rewindOnTouch(w)
		check(t, w.Step())
		b.Move(V{10, 0})
		check(t, w.Step())
		assert.InDelta(t, 5, b.Pos().X(), eps)
	}
}

func TestSunkBoxStopsAtAWallAcrossTheCornerOfItsTorus(t *testing.T) {
	w := collide.NewWorld(collide.Wrap(6, 6))
	put(w, &Wall{}, must(shapes.NewCompound(part(box(1, 1), 0.5, 5.5), part(box(1, 1), 5.5, 5.5), part(box(1, 1), 5.5, 0.5))), V{})
	b := add(w, swept(&Ball{}), box(0.5, 0.5), 0.76, 0.24)
	rewindOnTouch(w)
	check(t, w.Step())
	b.Move(V{-1, 0})
	check(t, w.Step())
	assert.InDelta(t, 0.25, b.Pos().X(), eps)
}

func TestPointStopsWhereTwoImagesOfALevelPinch(t *testing.T) {
	w := collide.NewWorld(collide.Wrap(6, 6))
	slope := hull(V{0.5, -0.5}, V{0.5, 0.5}, V{-0.5, 0.5})
	put(w, &Wall{}, must(shapes.NewCompound(part(box(1, 1), 5.5, 0.5), part(slope, 0.5, 5.5), part(box(1, 1), 5.5, 5.5))), V{})
	b := add(w, swept(&Ball{}), shapes.Circle{}, 0.5, 0)
	rewindOnTouch(w)
	b.Move(V{-0.75, 0})
	check(t, w.Step())
	assert.InDelta(t, 0, w.Between(V{}, b.Pos()).Len(), eps)
}
