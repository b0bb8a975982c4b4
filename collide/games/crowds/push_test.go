package crowds_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	hero  struct{ collide.Body }
	crate struct{ collide.Body }
	ledge struct{ collide.Body }
)

var up = collide.Up(vec{0, -1})

func (g *game) push(h *hero, delta vec, opts ...collide.SlideOption) collide.SlideResult {
	result := collide.Slide[*wall](g.World, h, delta.Mul(g.scale), append(opts, collide.Push[*crate]())...)
	require.NoError(g.t, g.Step())
	return result
}

func (g *game) row(n int, shape shapes.Shape, first, step vec) (crates []*crate) {
	for i := range n {
		crates = append(crates, add(g, &crate{}, shape, first.Add(step.Mul(float64(i)))))
	}
	return crates
}

func (g *game) requireAt(o collide.Object, want vec) {
	g.t.Helper()
	require.InDelta(g.t, 0, g.pos(o).Sub(want).Len(), 1e-6, "at %v, want %v", g.pos(o), want)
}

func TestRowMovesAtFullSpeedAndPacksAgainstAWall(t *testing.T) {
	for name, c := range map[string]struct {
		move vec
		opts []collide.SlideOption
	}{"from above": {move: vec{2, 0}}, "along a wall": {move: vec{2, 1}}, "from the side": {vec{2, 0.5}, []collide.SlideOption{up}}} {
		t.Run(name, func(t *testing.T) {
			for variant := range 8 {
				atScales(t, func(t *testing.T, g *game) {
					g.tiles(20, 2, 16, variant&1 == 0, func(x, y int) bool { return y == 1 || x == 19 })
					h := add(g, &hero{}, []shapes.Shape{g.box(10, 10), g.circle(5)}[variant>>1&1], vec{10, 11})
					crates := g.row(5, g.box(12, 12), vec{30.3, 10}, vec{14.7, 0})
					for _, c := range crates {
						c.SetSwept(variant&4 != 0)
					}
					const stop = 304 - 5*12 - 5
					for frame := 1.0; frame < 125; frame++ {
						result := g.push(h, c.move, c.opts...)
						g.requireAt(h, vec{min(10+2*frame, stop), 11})
						require.Equal(t, 10+2*frame > stop || name == "along a wall", result.Wall, "frame %v", frame)
						hitCrate := false
						for solid := range result.Hits() {
							hitCrate = hitCrate || solid == crates[0]
						}
						require.Equal(t, frame >= 5, hitCrate)
					}
					for i, c := range crates {
						g.requireAt(c, vec{stop + 11 + 12*float64(i), 10})
					}
				})
			}
		})
	}
}

func TestRowMovesAtAnyAngleAndSpeed(t *testing.T) {
	atScales(t, func(_ *testing.T, g *game) {
		for i, step := range []float64{0.01, 3, 500} {
			angle, start := 0.3+2*float64(i), vec{5000 * float64(i), 0}
			dir := mgl64.Rotate2D(angle).Mul2x1(vec{1, 0})
			h, crates := add(g, &hero{}, g.circle(6), start), g.row(50, g.box(12, 12), start.Add(dir.Mul(12)), dir.Mul(12))
			for _, c := range crates {
				c.SetAngle(angle)
			}
			for range 3 {
				g.push(h, dir.Mul(step))
			}
			g.requireAt(h, start.Add(dir.Mul(3*step)))
			g.requireAt(crates[49], start.Add(dir.Mul(600+3*step)))
		}
	})
}

func TestPushMovesOneRowOutOfABlock(t *testing.T) {
	atScales(t, func(_ *testing.T, g *game) {
		var rows [3][]*crate
		for y := range rows {
			rows[y] = g.row(3, g.box(12, 12), vec{12, 12 * float64(y-1)}, vec{12, 0})
		}
		h := add(g, &hero{}, g.box(12, 12), vec{})
		for range 20 {
			g.push(h, vec{2, 0})
		}
		for y, moved := range []float64{0, 40, 0} {
			for x, c := range rows[y] {
				g.requireAt(c, vec{12*float64(x+1) + moved, 12 * float64(y-1)})
			}
		}
	})
}

func TestNoCrateMovesFartherThanItsPusherFollows(t *testing.T) {
	atScales(t, func(t *testing.T, g *game) {
		h, plank := add(g, &hero{}, g.box(10, 10), vec{}), add(g, &crate{}, g.box(10, 60), vec{10, 0})
		crates := g.row(3, g.box(10, 10), vec{20, -20}, vec{0, 20})
		add(g, &wall{}, g.box(10, 10), vec{35, 20})
		for range 4 {
			g.push(h, vec{2, 0})
		}
		assert.True(t, g.push(h, vec{2, 0}).Wall)
		g.requireAt(plank, vec{15, 0})
		for i, c := range crates {
			g.requireAt(c, vec{25, 20 * float64(i-1)})
		}
	})
}

func TestBlockedWallOfBricksIsQuick(t *testing.T) {
	g := newGame(t, 1)
	const layers = 40 // which have 2^39 ways through them
	for x := range layers {
		g.row(x+1, g.box(10, 10), vec{10 * float64(x+1), -5 * float64(x)}, vec{0, 10})
	}
	add(g, &wall{}, g.box(10, 1000), vec{10*layers + 11, 0})
	h := add(g, &hero{}, g.box(10, 8), vec{})
	for range 3 {
		g.push(h, vec{0.75, 0})
	}
	g.requireAt(h, vec{1, 0})
}

func TestCrateIsPushedOnlySidewaysAndIsTheGamesToDrop(t *testing.T) {
	atScales(t, func(t *testing.T, g *game) {
		add(g, &ledge{}, g.box(100, 2), vec{0, 1})
		h, c := add(g, &hero{}, g.box(10, 20), vec{0, -10}), add(g, &crate{}, g.box(12, 12), vec{11, -6})
		for range 25 {
			assert.True(t, g.push(h, vec{2, 1}, up, collide.OneWay[*ledge]()).Floor)
		}
		g.requireAt(c, vec{61, -6})

		h.SetPos(vec{61, -30}.Mul(g.scale))
		assert.Equal(t, collide.Object(c), g.push(h, vec{1, 20}, up).Ground)
		g.requireAt(c, vec{61, -6})
	})
}

func TestCrateIsPushedUpASlope(t *testing.T) {
	atScales(t, func(t *testing.T, g *game) {
		add(g, &wall{}, g.box(1000, 10), vec{0, 5})
		add(g, &wall{}, shapes.Segment{A: vec{40, 0}.Mul(g.scale), B: vec{440, -100}.Mul(g.scale)}, vec{})
		h, crates := add(g, &hero{}, g.box(10, 20), vec{0, -10}), g.row(2, g.box(12, 12), vec{11, -6}, vec{12, 0})
		for range 50 {
			assert.False(t, g.push(h, vec{2, 0.5}, up).Wall)
		}
		g.requireAt(crates[1], vec{123, -6 - (129-40)/4.0})
	})
}

func TestPushKeepsToSolidAndFiltersAndFamilies(t *testing.T) {
	g := newGame(t, 1)
	h, c := add(g, &hero{}, g.box(10, 10), vec{}), add(g, &crate{}, g.box(10, 10), vec{10, 0})
	door, grate, lid := add(g, &wall{}, g.box(2, 50), vec{20, 0}), add(g, &wall{}, g.box(2, 50), vec{60, 0}), add(g, &wall{}, g.box(10, 10), vec{})
	require.NoError(t, g.Attach(lid, c, shapes.Pose{Pos: vec{5, 0}}))
	grate.SetFilter(collide.Filter{Layers: 1})
	c.SetFilter(collide.Filter{Excludes: 1})
	g.push(h, vec{100, 0}, collide.Solid(collide.Skip(door)))
	g.requireAt(h, vec{54, 0})
	g.requireAt(c, vec{64, 0})
	g.requireAt(lid, vec{69, 0})
}

func TestRowIsPushedRoundATorus(t *testing.T) {
	for _, n := range []int{3, 9} { // nine crates and the hero fill a lap
		g := newGame(t, 1, collide.Wrap(100, 100))
		h, crates := add(g, &hero{}, g.box(10, 10), vec{5, 50}), g.row(n, g.box(10, 10), vec{15, 50}, vec{10, 0})
		for range 41 {
			g.push(h, vec{3, 0})
		}
		for i, c := range crates {
			g.requireAt(c, vec{math.Mod(138+10*float64(i), 100), 50})
		}
	}
}

func TestRowOfBallsIsPushed(t *testing.T) {
	for _, opts := range [][]collide.SlideOption{nil, {up, collide.StepUp(1e-4)}} {
		atScales(t, func(_ *testing.T, g *game) {
			add(g, &wall{}, g.box(1000, 10), vec{0, 10})
			h, balls := add(g, &hero{}, g.circle(5), vec{}), g.row(3, g.circle(5), vec{11, 0}, vec{11, 0})
			for range 20 {
				g.push(h, vec{2, 0.5}, opts...)
			}
			g.requireAt(balls[2], vec{70, 0})
		})
	}
}

func TestRowIsPushedAlongALift(t *testing.T) {
	atScales(t, func(_ *testing.T, g *game) {
		lift := add(g, &wall{}, g.box(1000, 10), vec{0, 10})
		lift.SetSwept(true)
		h, crates := add(g, &hero{}, g.box(10, 10), vec{}), g.row(2, g.box(10, 10), vec{10, 0}, vec{10, 0})
		for frame := range 20 {
			lift.Move([]vec{{-3, -1}, {3, 1}}[frame/10].Mul(g.scale))
			for _, c := range crates {
				collide.Slide[*wall](g.World, c, vec{0, 0.5 * g.scale}, up, collide.Ride(lift))
			}
			g.push(h, vec{2, 0.5}, up, collide.Ride(lift))
		}
		g.requireAt(h, vec{40, 0})
		g.requireAt(crates[1], vec{60, 0})
	})
}
