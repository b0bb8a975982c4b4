package bench_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/bench/internal/scene"
	"github.com/carom/carom/shapes"
)

// bruteForce tests every wanted pair, with the moving bodies in the given states.
func bruteForce(s *scene.Scene, list []shapes.Shape, states []scene.State) (tally scene.Tally) {
	poses := make([]shapes.Pose, len(s.Bodies))
	for i, body := range s.Bodies {
		if i < len(states) {
			body.State = states[i]
		}
		poses[i] = shapes.Pose{Pos: body.Pos, Angle: body.Angle}
	}
	for i := range s.Bodies {
		for j := range i {
			a, b := &s.Bodies[i], &s.Bodies[j]
			if s.Across && a.Type == b.Type {
				continue
			}
			other := poses[j]
			if s.Wraps {
				other = nearestImage(other, poses[i], s.Side)
			}
			if m, ok := shapes.Contact(list[a.Shape], poses[i], list[b.Shape], other); ok {
				tally.Add(m.Normal, m.Depth)
			}
		}
	}
	return tally
}

func nearestImage(p, to shapes.Pose, side float64) shapes.Pose {
	for axis := range p.Pos {
		p.Pos[axis] += side * math.Round((to.Pos[axis]-p.Pos[axis])/side)
	}
	return p
}

func TestScenesMatchBruteForce(t *testing.T) {
	for _, spec := range scene.All {
		t.Run(spec.Name, func(t *testing.T) {
			s := spec.Build(spec.Small)
			list, err := drive.Shapes(s)
			require.NoError(t, err)
			g, motion := newGame(t, s, 1), scene.NewMotion(s)
			for step := range 60 {
				g.step()
				motion.Advance()
				if step%12 != 0 { // brute force is the slow part
					continue
				}
				want := bruteForce(s, list, motion.States)
				require.Positive(t, want.Pairs)
				require.Equal(t, want.Pairs, g.last.Pairs, "step %d", step)
				require.InEpsilon(t, want.Sum, g.last.Sum, 1e-9, "step %d", step)
			}
			require.Equal(t, len(s.Bodies), g.World.Len())
		})
	}
}

func TestBodiesStayInTheirRooms(t *testing.T) {
	for _, spec := range scene.All {
		s := spec.Build(spec.Small)
		motion := scene.NewMotion(s)
		for range 600 {
			motion.Advance()
		}
		i := 0
		for _, room := range s.Rooms {
			for range room.Bodies {
				now := motion.States[i].Pos
				require.NotEqual(t, s.Bodies[i].Pos, now, spec.Name)
				for axis, low := range room.Corner {
					require.InDelta(t, low+s.Side/2, now[axis], s.Side/2, spec.Name)
				}
				i++
			}
		}
	}
}

func TestTypesSceneHasDistinctGoTypes(t *testing.T) {
	var objects []any
	for _, body := range newGame(t, scene.Named("types"), 1).Bodies {
		objects = append(objects, body.Object())
	}
	require.Equal(t, scene.Types, countTypes(objects))
}
