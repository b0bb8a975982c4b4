package mover

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// drawTiles returns a closed room of 8 by 8 tiles with some more in it, as bodies or as a grid, at an angle.
func drawTiles(t *rapid.T, rot geom.Rot, angle float64) *list {
	ramp, err := shapes.NewHull([]mgl64.Vec2{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.25}}, 0)
	require.NoError(t, err)
	full := shapes.Box{W: 1, H: 1}
	kinds := []shapes.Shape{nil, nil, nil, nil, nil, full, full, ramp, shapes.Box{W: 1.5, H: 1}, shapes.Circle{Radius: 0.5}}
	kinds = kinds[:rapid.IntRange(7, len(kinds)).Draw(t, "kinds")]
	grid, err := shapes.NewGrid(8, 8, 1, 1, func(x, y int) shapes.Shape {
		if x%7 == 0 || y%7 == 0 {
			return full
		}
		return rapid.SampledFrom(kinds).Draw(t, "tile")
	})
	require.NoError(t, err)
	l := &list{}
	if rapid.Bool().Draw(t, "grid") {
		l.add(grid, 0, 0)
	} else {
		for cell, tile := range grid.Tiles() {
			l.add(tile, float64(cell.X)+0.5, float64(cell.Y)+0.5)
		}
	}
	for _, solid := range l.solids {
		solid.At.Pos, solid.At.Rot, solid.At.Angle = rot.Apply(solid.At.Pos), rot, angle
	}
	return l
}

func TestShortcutsGiveWhatTheStagesDo(t *testing.T) {
	bodies := []shapes.Shape{
		shapes.Circle{Radius: 0.3}, shapes.Box{W: 0.5, H: 0.75}, shapes.Box{W: 1.25, H: 0.5},
		shapes.Capsule{A: mgl64.Vec2{0, -0.125}, B: mgl64.Vec2{0, 0.125}, Radius: 0.25},
	}
	glides := 0
	proptest.Check(t, 100, func(t *rapid.T) {
		angle := rapid.SampledFrom([]float64{0, 0, 0.3}).Draw(t, "angle")
		rot, fast, slow := geom.NewRot(angle), new(Mover), new(Mover)
		level := drawTiles(t, rot, angle)
		req := request(placed(rapid.SampledFrom(bodies).Draw(t, "body"), 0, 0), vec{})
		req.Body.Pos = rot.Apply(vec{X: float64(rapid.IntRange(6, 26).Draw(t, "x")) / 4, Y: 3.5})
		req.Body.Rot, req.Body.Angle = rot, angle
		req.Up = rot.Apply(vec{Y: float64(rapid.IntRange(0, 1).Draw(t, "up"))})
		if req.Up != (vec{}) {
			req.StepUp = rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "step")
		}
		for frame := range 60 {
			if frame%15 == 0 {
				req.Delta = rot.Apply(vec{X: float64(rapid.IntRange(-3, 3).Draw(t, "run")) / 16, Y: float64(rapid.IntRange(-4, 1).Draw(t, "rise")) / 16})
			}
			got := fast.Slide(level, req)
			if len(got.Hits) > 0 && fast.scene.region == nowhere {
				glides++
			}
			slow.begin(level, req)
			slow.prepare()
			want := slow.runStages(req.Body.Pos)
			require.InDelta(t, 0, got.Pos.Sub(want.Pos).Len(), 1e-9)
			require.Equal(t, [4]bool{want.Floor, want.Wall, want.Ceiling, want.Stuck}, [4]bool{got.Floor, got.Wall, got.Ceiling, got.Stuck})
			require.Equal(t, want.Ground.Solid.Age, got.Ground.Solid.Age)
			if req.StepUp == 0 { // a move that starts by climbing a corner does not meet its floor
				require.Len(t, got.Hits, len(want.Hits))
			}
			for i, hit := range want.Hits {
				other := got.Hits[i]
				require.Equal(t, [2]uint64{hit.Solid.Age, uint64(hit.Part)}, [2]uint64{other.Solid.Age, uint64(other.Part)})
				require.InDelta(t, 0, hit.Point.Sub(other.Point).Len()+hit.Normal.Sub(other.Normal).Len()+math.Abs(hit.Fraction-other.Fraction), 1e-9)
			}
			req.Body.Pos = got.Pos
		}
	})
	require.Positive(t, glides)
}
