package games

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A table is a world whose balls bounce off walls, and which checks that every begin gets one end.
type table struct {
	*collide.World
	t       *testing.T
	open    map[[2]collide.Object]bool
	begins  int
	bounces int
	now     float64 // the fraction of the last begin of this step
}

func newTable(t *testing.T, opts ...collide.Option) *table {
	g := &table{World: collide.NewWorld(opts...), t: t, open: map[[2]collide.Object]bool{}}
	collide.OnBegin(g, func(b *Ball, w *Wall, c *collide.Contact) {
		require.False(t, g.open[[2]collide.Object{b, w}], "a begin before the last one's end")
		require.GreaterOrEqual(t, c.Fraction, g.now-1e-9, "out of the order of time")
		g.open[[2]collide.Object{b, w}], g.now = true, c.Fraction
		g.begins++
		if b.vel.Dot(c.Normal) > 0 {
			b.vel = reflect(b.vel, c.Normal)
			c.Redirect(b, b.vel)
			g.bounces++
		}
	})
	collide.OnEnd(g, func(b *Ball, w *Wall, _ *collide.Contact) {
		require.True(t, g.open[[2]collide.Object{b, w}], "an end with no begin")
		delete(g.open, [2]collide.Object{b, w})
	})
	return g
}

func (g *table) play() {
	for b := range collide.All[*Ball](g.World) {
		b.Move(b.vel)
	}
	g.now = 0
	check(g.t, g.Step())
}

const roomSide = 8

// rooms are the ways to wall in the square from (0, 0) to (roomSide, roomSide).
var rooms = map[string]func() []shapes.Part{
	"four walls": func() []shapes.Part {
		return []shapes.Part{part(box(12, 2), 4, -1), part(box(12, 2), 4, 9), part(box(2, 8), -1, 4), part(box(2, 8), 9, 4)}
	},
	"segments": func() []shapes.Part {
		across, along := shapes.Segment{B: V{8, 0}}, shapes.Segment{B: V{0, 8}}
		return []shapes.Part{part(across, 0, 0), part(across, 0, 8), part(along, 0, 0), part(along, 8, 0)}
	},
	"tiles": roomTiles,
	"compound": func() []shapes.Part {
		return []shapes.Part{{Shape: must(shapes.NewCompound(roomTiles()...))}}
	},
	"chain": func() []shapes.Part {
		return []shapes.Part{{Shape: must(shapes.NewChain([]V{{0, 0}, {8, 0}, {8, 8}, {0, 8}, {0, 0}}))}}
	},
	"grid": func() []shapes.Part {
		return []shapes.Part{part(must(shapes.NewGrid(6, 6, 2, 2, borderTile)), -2, -2)}
	},
}

func borderTile(x, y int) shapes.Shape {
	if x%5 == 0 || y%5 == 0 {
		return box(2, 2)
	}
	return nil
}

func roomTiles() (parts []shapes.Part) {
	for i := range 36 {
		if tile := borderTile(i%6, i/6); tile != nil {
			parts = append(parts, part(tile, float64(2*(i%6)-1), float64(2*(i/6)-1)))
		}
	}
	return parts
}

// folded returns where a point is that has gone straight from somewhere to x between mirrors at low and high.
func folded(x, low, high float64) float64 {
	return low + math.Abs(math.Remainder(x-low, 2*(high-low)))
}

type ballShape struct {
	shape shapes.Shape
	half  float64
}

var ballShapes = map[string]ballShape{
	"circle": {shapes.Circle{Radius: 0.5}, 0.5}, "box": {box(1, 1), 0.5}, "point": {shapes.Circle{}, 0},
}

// shot is often of whole and half numbers, which lead exactly into corners and seams.
func shot(rng *rand.Rand) (from, velocity V) {
	if rng.IntN(2) == 0 {
		speed := []float64{0.25, 0.5, 1, 3.5, 7, 16, 49}[rng.IntN(7)]
		velocity = V{float64(rng.IntN(5) - 2), float64(2*rng.IntN(2) - 1)}.Mul(speed)
		return V{float64(2+rng.IntN(13)) / 2, float64(2+rng.IntN(13)) / 2}, velocity
	}
	velocity = V{rng.Float64() - 0.5, rng.Float64() - 0.5}.Mul(math.Pow(300, rng.Float64()))
	return V{1 + 6*rng.Float64(), 1 + 6*rng.Float64()}, velocity
}

func TestBallFollowsTheFoldedPath(t *testing.T) {
	for room, build := range rooms {
		for name, ball := range ballShapes {
			t.Run(room+"/"+name, func(t *testing.T) {
				for seed := range uint64(shots()) {
					playFolded(t, seed, build(), ball)
				}
			})
		}
	}
}

func shots() int {
	if testing.Short() {
		return 12
	}
	return 32
}

func playFolded(t *testing.T, seed uint64, walls []shapes.Part, ball ballShape) {
	rng := rand.New(rand.NewPCG(seed, 14))
	from, velocity := shot(rng)
	var opts []collide.Option
	var frame shapes.Pose
	switch seed % 4 {
	case 2:
		frame = shapes.Pose{Pos: V{1000 * rng.Float64(), 300}, Angle: 7 * rng.Float64()}
	case 3: // the room lies across both edges of a torus
		frame, opts = shapes.Pose{Pos: V{17, 15}}, append(opts, collide.Wrap(20, 20))
	}
	g, b := newTable(t, opts...), swept(&Ball{vel: shapes.Pose{Angle: frame.Angle}.Apply(velocity)})
	b.SetAngle(frame.Angle)
	ballFirst := rng.IntN(2) == 0
	if ballFirst {
		put(g.World, b, ball.shape, frame.Apply(from))
	}
	for _, i := range rng.Perm(len(walls)) {
		put(g.World, &Wall{}, walls[i].Shape, frame.Apply(walls[i].Pose.Pos)).SetAngle(frame.Angle)
	}
	if !ballFirst {
		put(g.World, b, ball.shape, frame.Apply(from))
	}
	for step := range 12 {
		g.play()
		straight := from.Add(velocity.Mul(float64(step + 1)))
		want := V{folded(straight[0], ball.half, roomSide-ball.half), folded(straight[1], ball.half, roomSide-ball.half)}
		require.InDelta(t, 0, g.Between(b.Pos(), frame.Apply(want)).Len(), eps,
			"seed %d, step %d: from %v at %v; want %v, got %v", seed, step, from, velocity, frame.Apply(want), b.Pos())
	}
	g.Remove(b)
	g.play()
	require.Empty(t, g.open, "seed %d", seed)
}

func TestBallAtAnySpeedStaysInTheRoom(t *testing.T) {
	for room, build := range rooms {
		for name, ball := range ballShapes {
			for seed := range uint64(shots() / 6) {
				rng := rand.New(rand.NewPCG(seed, 64))
				from, velocity := shot(rng)
				g := newTable(t)
				for _, p := range build() {
					put(g.World, &Wall{}, p.Shape, p.Pose.Pos)
				}
				b := put(g.World, swept(&Ball{vel: velocity.Normalize().Mul(math.Pow(10, float64(3+seed*seed%37)))}), ball.shape, from)
				for step := range 3 {
					before := g.bounces
					g.play()
					where := fmt.Sprintf("%s, %s, seed %d, step %d", room, name, seed, step)
					require.InDeltaSlice(t, []float64{4, 4}, []float64{b.Pos()[0], b.Pos()[1]}, 4-ball.half+eps, where)
					require.GreaterOrEqual(t, g.bounces-before, 64, where)
				}
			}
		}
	}
}

func TestBallLeavesASharpWedge(t *testing.T) {
	corners := []V{{0, 0}, {40, -3}, {40, 3}, {0, 0}}
	inside := must(shapes.NewHull(corners, 0))
	for seed := range uint64(shots()) {
		rng, g := rand.New(rand.NewPCG(seed, 3)), newTable(t)
		if seed%2 == 0 {
			put(g.World, &Wall{}, must(shapes.NewChain(corners)), V{})
		} else {
			for i := range 3 {
				put(g.World, &Wall{}, shapes.Segment{A: corners[i], B: corners[i+1]}, V{})
			}
		}
		b := add(g.World, swept(&Ball{vel: V{-10 - 50*rng.Float64(), float64(seed%3) * rng.Float64()}}), shapes.Circle{Radius: 0.5}, 30, 0)
		speed := b.vel.Len()
		for step := range 10 {
			g.play()
			require.True(t, shapes.Contains(inside, shapes.Pose{}, b.Pos()), "seed %d, step %d: at %v", seed, step, b.Pos())
		}
		assert.InDelta(t, speed, b.vel.Len(), eps)
	}
}

// exchange makes two balls of one mass bounce off each other.
func exchange(a, b *Ball, c *collide.Contact) {
	if into := a.vel.Sub(b.vel).Dot(c.Normal); into > 0 {
		a.vel, b.vel = a.vel.Sub(c.Normal.Mul(into)), b.vel.Add(c.Normal.Mul(into))
		c.Redirect(a, a.vel)
		c.Redirect(b, b.vel)
	}
}

func TestCradlePassesTheBlowOnWithinAStep(t *testing.T) {
	for _, gap := range []float64{0, 0.5} {
		g := newTable(t)
		collide.OnBegin(g, exchange)
		var balls []*Ball
		for i := range 5 {
			balls = append(balls, add(g.World, swept(&Ball{}), shapes.Circle{Radius: 1}, float64(i)*(2+gap), 0))
		}
		g.play()
		add(g.World, swept(&Ball{vel: V{20, 0}}), shapes.Circle{Radius: 1}, -7, 0)
		g.play()
		for i, b := range balls[:4] {
			assert.InDelta(t, float64(i)*(2+gap)+gap, b.Pos().X(), eps)
		}
		assert.InDelta(t, 23, balls[4].Pos().X(), eps)
	}
}

// One long step must end where many short ones do, in which a ball seldom bounces twice.
func TestBallsBounceOffEachOtherAsInManySmallSteps(t *testing.T) {
	play := func(seed uint64, steps int) (at []V) {
		rng, g := rand.New(rand.NewPCG(seed, 5)), newTable(t)
		collide.OnBegin(g, exchange)
		put(g.World, &Wall{}, rooms["chain"]()[0].Shape, V{})
		for i := range 6 {
			velocity := V{rng.Float64() - 0.5, rng.Float64() - 0.5}.Mul(24 / float64(steps))
			add(g.World, swept(&Ball{vel: velocity}), shapes.Circle{Radius: 0.7}, float64(2+2*(i%3)), float64(2+3*(i/3)))
		}
		for range steps {
			g.play()
		}
		for b := range collide.All[*Ball](g.World) {
			at = append(at, b.Pos())
		}
		return at
	}
	for seed := range uint64(shots() / 2) {
		want := play(seed, 200)
		for i, at := range play(seed, 1) {
			require.InDelta(t, 0, at.Sub(want[i]).Len(), 1e-5, "seed %d, ball %d", seed, i)
		}
	}
}

func TestGasOfBallsNeverOverlapsOrLeaks(t *testing.T) {
	rng, g := rand.New(rand.NewPCG(9, 9)), newTable(t)
	collide.OnBegin(g, exchange)
	put(g.World, &Wall{}, rooms["grid"]()[0].Shape, V{-2, -2})
	var balls []*Ball
	for i := range 49 {
		velocity := V{rng.Float64() - 0.5, rng.Float64() - 0.5}.Mul(4)
		balls = append(balls, add(g.World, swept(&Ball{vel: velocity}), shapes.Circle{Radius: 0.3}, float64(1+i%7), float64(1+i/7)))
	}
	for step := range 2 * shots() {
		g.play()
		for i, a := range balls {
			require.InDeltaSlice(t, []float64{4, 4}, []float64{a.Pos()[0], a.Pos()[1]}, 3.7+eps, "step %d", step)
			for _, b := range balls[:i] {
				require.Greater(t, a.Pos().Sub(b.Pos()).Len(), 0.6-eps, "step %d", step)
			}
		}
	}
}

func TestBallThatStartsOnAWallBouncesOffTheNext(t *testing.T) {
	for room, build := range rooms {
		for _, sunk := range []float64{0, 0.01} {
			g := newTable(t)
			for _, p := range build() {
				put(g.World, &Wall{}, p.Shape, p.Pose.Pos)
			}
			b := add(g.World, swept(&Ball{}), shapes.Circle{Radius: 0.5}, 3, 0.5-sunk)
			g.play()
			b.vel = V{0, 10}
			g.play()
			assert.InDelta(t, 4.5+sunk, b.Pos().Y(), eps, room)
		}
	}
}
