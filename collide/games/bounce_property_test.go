package games

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/internal/base/proptest"
	"github.com/carom/carom/shapes"
)

// A bouncer is a ball in a cave, which may itself move and turn about its middle.
// Its oracle follows every leg of the ball, and finds the tiles by plain arithmetic.
type bouncer struct {
	*cave
	t       rapid.TB
	form    string
	spring  float64
	steered bool // the ball gets a new velocity in each step, and its rule is in OnTouch
	drift   V    // of the cave, per step
	spin    float64

	hub   *Zone // which the solids are attached to
	ball  *Ball
	steps float64 // that have been played
	from  V       // where the ball's present leg began
	since float64 // and when
	legs  int
}

func drawBouncer(t *rapid.T) bouncer {
	c := drawCave(t)
	b := bouncer{cave: c, t: t, spring: rapid.OneOf(rapid.SampledFrom([]float64{1, 0}), rapid.Float64Range(0, 1)).Draw(t, "spring")}
	// A ball that is steered, or has stopped bouncing, presses on a wall that it touches already. Only a touch sees that.
	b.steered = b.spring < 0.5 || rapid.Bool().Draw(t, "steered")
	if c.reach > 0 { // it may start against one or two sides of its cell
		side := rapid.SampledFrom([]float64{0, -1, 1})
		c.start = c.start.Add(V{side.Draw(t, "left or right"), side.Draw(t, "up or down")}.Mul(0.5 - c.reach))
	}
	return b
}

// inCave returns where a point of the world lies among the tiles, at a fraction of this step.
func (b *bouncer) inCave(p V, fraction float64) V {
	middle, time := b.middle(), b.steps+fraction
	p = p.Sub(middle).Sub(b.drift.Mul(time))
	return b.inTiles(shapes.Pose{Pos: middle, Angle: -b.spin * time}.Apply(p))
}

func (b *bouncer) middle() V { return b.frame.Apply(V{caveSide / 2, caveSide / 2}.Mul(b.scale)) }

// checkLeg requires that the ball's present leg keeps it out of the solid, up to a fraction of the step.
func (b *bouncer) checkLeg(until float64) {
	if b.legs >= 64 { // it has run out of legs, as one that does not bounce does in a sharp corner
		return
	}
	for at := b.since; at < until+1.0/32; at += 1.0 / 32 {
		at := min(at, until)
		centre := b.inCave(b.from.Add(b.ball.vel.Mul(at-b.since)), at)
		// Every mover holds a circle of half its reach.
		for _, aside := range []V{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if p := centre.Add(aside.Mul(0.4 * b.reach)); b.inTile(p) && b.buried(p) {
				b.t.Fatalf("%s: in step %v, at %v, leg %d, the ball is in the solid at %v", b.form, b.steps, at, b.legs, centre)
			}
		}
	}
}

func (b *bouncer) bounce(ball *Ball, _ *Wall, hit *collide.Contact) {
	arm := hit.Points[0].Sub(b.middle()).Sub(b.drift.Mul(b.steps + hit.Fraction))
	relative := ball.vel.Sub(b.drift).Sub(V{-arm[1], arm[0]}.Mul(b.spin))
	into := relative.Dot(hit.Normal)
	b.t.Logf("step %v at %v: normal %v, depth %v, closing at %v", b.steps, hit.Fraction, hit.Normal, hit.Depth, into)
	if into <= 0 {
		return
	}
	b.checkLeg(hit.Fraction)
	ball.vel = ball.vel.Sub(hit.Normal.Mul((1 + b.spring) * into))
	hit.Redirect(ball, ball.vel)
	b.from, b.since = ball.Pos().Sub(ball.vel.Mul(1-hit.Fraction)), hit.Fraction
	b.legs++
}

func (b bouncer) play(form string) {
	w, ball := b.build(form)
	b.form, b.ball, b.hub = form, ball, put(w, &Zone{}, shapes.Circle{}, b.middle())
	if b.drift != (V{}) || b.spin != 0 {
		for wall := range collide.All[*Wall](w) {
			require.NoError(b.t, w.Attach(swept(wall), b.hub, shapes.Pose{Pos: wall.Pos().Sub(b.hub.Pos()), Angle: wall.Angle()}))
		}
	}
	if b.steered {
		collide.OnTouch(w, b.bounce)
	} else {
		collide.OnBegin(w, b.bounce)
	}
	for i, move := range b.moves {
		if i == 0 || b.steered {
			ball.vel = b.turned(move.Mul(b.scale), 1)
		}
		b.from, b.since, b.legs = ball.Pos(), 0, 0
		ball.Move(ball.vel)
		b.hub.Move(b.drift)
		collide.Turn(b.hub, b.spin)
		require.NoError(b.t, w.Step())
		b.checkLeg(1)
		if b.legs >= 64 && (b.drift != V{} || b.spin != 0) {
			return // it stays at its last impact, while the cave moves on
		}
		b.steps++
	}
}

func TestBouncingBallNeverEntersTheSolid(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		b := drawBouncer(t)
		for _, form := range caveForms {
			b.play(form)
		}
	})
}

func TestBouncingBallNeverEntersAMovingSolid(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		b, eighths := drawBouncer(t), rapid.IntRange(-12, 12)
		b.drift = b.turned(V{float64(eighths.Draw(t, "drift x")), float64(eighths.Draw(t, "drift y"))}, 1).Mul(b.scale / 8)
		b.play(rapid.SampledFrom(caveForms).Draw(t, "form"))
	})
}

func TestBouncingBallNeverEntersATurningSolid(t *testing.T) {
	proptest.Check(t, 40, func(t *rapid.T) {
		b := drawBouncer(t)
		if b.reach == 0 {
			return // a turn is exact to a share of the solid's size, which is deeper than a point
		}
		b.wraps, b.steered, b.spin = false, true, float64(rapid.IntRange(-20, 20).Draw(t, "spin"))/50
		b.play(rapid.SampledFrom(caveForms).Draw(t, "form"))
	})
}

// A handler knocks a ball about, and a rule stops it at the first wall.
func TestKnockedBallNeverEntersTheSolid(t *testing.T) {
	proptest.Check(t, 100, func(t *rapid.T) {
		b := drawBouncer(t)
		b.form = rapid.SampledFrom(caveForms).Draw(t, "form")
		w, ball := b.build(b.form)
		rewindOnTouch(w)
		blast := put(w, &Zone{}, shapes.Circle{Radius: b.scale}, V{})
		collide.OnTouch(w, func(ball *Ball, _ *Zone, _ *collide.Contact) { ball.Move(ball.vel) })
		b.ball = ball
		for _, move := range b.moves {
			b.from, ball.vel = ball.Pos(), b.turned(move.Mul(b.scale), 1)
			blast.SetPos(b.from)
			require.NoError(t, w.Step())
			b.checkLeg(math.Min(1, shareMoved(b.inTiles(ball.Pos()).Sub(b.inTiles(b.from)), move)))
		}
	})
}

// Each of these balls once got into the solid.
func TestBouncesThatAreHardToFindAtRandom(t *testing.T) {
	far, point, square, ball := shapes.Pose{Pos: V{1e4, -333}}, shapes.Circle{}, box(0.5, 0.5), shapes.Circle{Radius: 0.25}
	for name, c := range map[string]struct {
		tiles string
		bouncer
	}{
		"a point in the sharp corner of a moving cave": {"000000 110000 150000 001000", bouncer{
			cave:   &cave{frame: far, mover: point, start: V{3.5, 1.5}, moves: []V{{-0.5, 3}, {-0.5, -1}, {0.75, -1.25}, {-3, 0}}},
			spring: 6.034970283508301e-07, drift: V{1.25, -1},
		}},
		"a point that runs along the edge of a torus": {"100000 000001 000000 000001 100001 000001", bouncer{
			cave:   &cave{wraps: true, mover: point, start: V{3.5, 0.5}, moves: []V{{3, 0}, {0.5, -3}}},
			spring: 0x1p-39,
		}},
		"a box in a slanted channel that just fits": {"000000 000000 000000 000000 000012 000005", bouncer{
			cave:   &cave{wraps: true, mover: square, reach: 0.25, start: V{0.5, 5.75}, moves: []V{{-1.5, 0}, {0.75, 0}, {-3, -2}}},
			spring: 7.876419850189054e-05,
		}},
		"a box that lies flat on a turning wall": {"000000 000000 000000 010000 100000 000001", bouncer{
			cave:   &cave{mover: square, reach: 0.25, start: V{1.25, 4.5}, moves: []V{{0.5, -0.25}}},
			spring: 0.25, spin: -0.38,
		}},
		"a ball in the corner of a turning cave": {"000000 000000 001000 021121 120300 113321", bouncer{
			cave: &cave{frame: far, mover: ball, reach: 0.25, start: V{2.25, 3.25}, moves: []V{{1, 0.25}}},
			spin: -0.28,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for y, row := range strings.Fields(c.tiles) {
				for x, digit := range row {
					c.cave.tiles[y][x] = int(digit - '0')
				}
			}
			c.cave.tiles[int(c.start[1])][int(c.start[0])] = 0
			c.t, c.scale, c.steered = t, 1, true
			for _, form := range caveForms {
				c.play(form)
			}
		})
	}
}
