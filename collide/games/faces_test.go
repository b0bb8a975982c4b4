package games

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A rule is collide.OnBegin or collide.OnTouch for balls and walls.
type rule = func(collide.Scope, func(*Ball, *Wall, *collide.Contact))

var beginAndTouch = map[string]rule{
	"begin": func(s collide.Scope, fn func(*Ball, *Wall, *collide.Contact)) { collide.OnBegin(s, fn) },
	"touch": func(s collide.Scope, fn func(*Ball, *Wall, *collide.Contact)) { collide.OnTouch(s, fn) },
}

// A room is open from (16, 16) to (112, 48) of its frame.
type room struct {
	*collide.World
	frame shapes.Pose
}

// eachRoom plays in a room of each form, upright and turned.
func eachRoom(t *testing.T, play func(*testing.T, room)) {
	grid := must(shapes.NewGrid(8, 4, 16, 16, func(x, y int) shapes.Shape {
		if x == 0 || y == 0 || x == 7 || y == 3 {
			return box(16, 16)
		}
		return nil
	}))
	forms := map[string][]shapes.Part{
		"grid":  {{Shape: grid}},
		"chain": {{Shape: must(shapes.NewChain([]V{{16, 16}, {112, 16}, {112, 48}, {16, 48}, {16, 16}}))}},
	}
	for cell, tile := range grid.Tiles() {
		forms["bodies"] = append(forms["bodies"], part(tile, float64(cell.X)*16+8, float64(cell.Y)*16+8))
	}
	forms["compound"] = []shapes.Part{{Shape: must(shapes.NewCompound(forms["bodies"]...))}}
	for name, parts := range forms {
		for _, frame := range []shapes.Pose{{}, {Pos: V{-513, 209}, Angle: 0.7}, {Pos: V{3e4, 1}, Angle: -2}} {
			t.Run(fmt.Sprint(name, frame.Angle), func(t *testing.T) {
				r := room{collide.NewWorld(), frame}
				for _, p := range parts {
					put(r.World, &Wall{}, p.Shape, frame.Apply(p.Pose.Pos)).SetAngle(frame.Angle)
				}
				play(t, r)
			})
		}
	}
}

func (r room) dir(x, y float64) V { return shapes.Pose{Angle: r.frame.Angle}.Apply(V{x, y}) }

func (r room) ball(x, y float64) *Ball {
	return put(r.World, &Ball{}, shapes.Circle{Radius: 2}, r.frame.Apply(V{x, y}))
}

func TestBallThatIsLaunchedAlongTheFloorBouncesOffTheWall(t *testing.T) {
	for name, on := range beginAndTouch {
		for _, x := range []float64{40, 110} { // the second is in the corner already
			eachRoom(t, func(t *testing.T, r room) {
				on(r, func(b *Ball, _ *Wall, c *collide.Contact) {
					if b.vel.Dot(c.Normal) > eps {
						b.vel = reflect(b.vel, c.Normal)
						c.Redirect(b, b.vel)
					}
				})
				ball := swept(r.ball(x, 46))
				check(t, r.Step())
				if x == 110 && name == "begin" {
					return // it has met the wall, and only a touch rule sees it press on
				}
				ball.vel = r.dir(7, 0)
				for range 12 {
					ball.Move(ball.vel)
					check(t, r.Step())
				}
				requireAt(t, r.frame.Apply(V{220 - x - 84, 46}), ball)
			})
		}
	}
}

func TestAnotherFaceIsANewMeetingOnlyFromOutside(t *testing.T) {
	ell := must(shapes.NewCompound(part(box(40, 10), 0, -5), part(box(10, 30), 15, 15)))
	for y, want := range map[float64]int{2: 2, 1: 1, -5: 1} { // on the floor, sunk in it, and inside
		for _, redirected := range []bool{false, true} {
			w, begins, ends := collide.NewWorld(), 0, 0
			add(w, &Zone{}, ell, 0, 0)
			collide.OnEnd(w, func(*Ball, *Zone, *collide.Contact) { ends++ })
			collide.OnBegin(w, func(b *Ball, _ *Zone, c *collide.Contact) {
				if begins++; redirected && begins == 1 {
					c.Redirect(b, V{})
				}
			})
			ball := add(w, swept(&Ball{}), shapes.Circle{Radius: 2}, -10, y)
			for range 8 {
				check(t, w.Step())
				ball.Move(V{3, 0})
			}
			assert.Equal(t, [2]int{want, want - 1}, [2]int{begins, ends}, "at height %v, redirected: %v", y, redirected)
		}
	}
}

// A flipper turns under a ball, which bounces off it by the flipper's speed at the contact.
func TestFlipperNeverTurnsThroughTheBall(t *testing.T) {
	for name, on := range beginAndTouch {
		for _, c := range []struct {
			spring, turn, scale float64
			frames              int
		}{{0, 1.05, 1, 2}, {0, 1.5, 1, 1}, {0, 1, 0.01, 20}, {.1, 1.05, 1, 1}, {.3, 1.05, 100, 3}, {.5, 1.05, 1, 3}, {1, 1, 1, 1}} {
			for x := 10.0; x < 70; x += 7 {
				w, spin := collide.NewWorld(), -c.turn/float64(c.frames)
				flipper := put(w, swept(&Wall{}), shapes.Capsule{B: V{80 * c.scale, 0}, Radius: 5 * c.scale}, V{})
				ball := put(w, swept(&Ball{}), shapes.Circle{Radius: 8 * c.scale}, V{x, -13.01}.Mul(c.scale))
				on(w, func(b *Ball, _ *Wall, hit *collide.Contact) {
					surface := V{-hit.Points[0][1], hit.Points[0][0]}.Mul(spin)
					if into := b.vel.Sub(surface).Dot(hit.Normal); into > 0 {
						b.vel = b.vel.Sub(hit.Normal.Mul((1 + c.spring) * into))
						hit.Redirect(b, b.vel)
					}
				})
				for frame := range c.frames {
					collide.Turn(flipper, spin)
					ball.vel[1] += 0.3 * c.scale
					ball.Move(ball.vel)
					check(t, w.Step())
					m, _ := shapes.Contact(ball.Shape(), ball.Pose(), flipper.Shape(), flipper.Pose())
					require.Less(t, m.Depth, 0.15*c.scale, "%s, %+v, at %v, frame %d", name, c, x, frame)
					under := math.Atan2(ball.Pos()[1], ball.Pos()[0]) > flipper.Angle() && ball.Pos().Len() < 80*c.scale
					require.False(t, under, "%s, %+v, at %v, frame %d", name, c, x, frame)
				}
			}
		}
	}
}

func TestSkimmingBoxPassesASeam(t *testing.T) {
	for i := range 40 {
		w, level := collide.NewWorld(), shapes.Pose{Pos: V{-51.3, 20.9}, Angle: 0.1 * float64(i)}
		for x := range 30 {
			put(w, &Wall{}, box(16, 16), level.Apply(V{16*float64(x) + 8, 8})).SetAngle(level.Angle)
		}
		b := put(w, swept(&Ball{vel: shapes.Pose{Angle: level.Angle}.Apply(V{4, 0})}), box(8, 8), level.Apply(V{20, -4}))
		b.SetAngle(level.Angle)
		collide.OnTouch(w, func(b *Ball, _ *Wall, c *collide.Contact) {
			if b.vel.Dot(c.Normal) > 0 {
				b.vel = reflect(b.vel, c.Normal)
				c.Redirect(b, b.vel)
			}
		})
		for range 100 { // every fourth frame ends just on a seam
			b.Move(b.vel)
			check(t, w.Step())
		}
		assert.InDelta(t, 0, b.Pos().Sub(level.Apply(V{420, -4})).Len(), 1e-4, "turned by %.1f", level.Angle)
	}
}
