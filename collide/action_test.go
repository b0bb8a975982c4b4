package collide_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// pinnedActionHash is that of playAction(200, 20) on every platform, as pinnedHash is of playChaos.
const pinnedActionHash = "6ababe4b5c624559"

// An action is a chaos of families, bounces and swings, with slides and queries inside its handlers.
type action struct {
	chaos
	t      *testing.T
	open   map[[2]*mote]bool
	panics bool
	calm   bool
}

func newAction(t *testing.T, seed uint64, bodies int, opts ...collide.Option) *action {
	a := &action{t: t, open: map[[2]*mote]bool{}}
	a.chaos = chaos{rng: rand.New(rand.NewPCG(seed, 14)), digest: fnv.New64a(), side: 5 * math.Sqrt(float64(bodies))}
	if seed%2 == 0 {
		opts = append(opts, collide.Wrap(a.side, a.side))
	}
	a.World = collide.NewWorld(opts...)
	steps := must(shapes.NewGrid(3, 2, 1, 1, func(x, y int) shapes.Shape {
		return []shapes.Shape{shapes.Box{W: 1, H: 1}, nil}[x*y%2]
	}))
	a.forms = []shapes.Shape{unit, shapes.Box{W: 2, H: 0.7}, shapes.Circle{}, blade, wedge, hook, steps}
	collide.OnBegin(a, a.begin)
	collide.OnTouch(a, a.touch)
	collide.OnEnd(a, a.end)
	for range bodies {
		a.enter()
	}
	return a
}

func (a *action) enter() {
	m := &mote{id: a.made, velocity: a.random(6), spin: a.random(1)[0]}
	m.SetSwept(m.id%2 == 0)
	require.NoError(a.t, a.Add(m, a.forms[a.made%len(a.forms)], a.random(a.side)))
	a.made++
}

func (a *action) begin(p, q *mote, c *collide.Contact) {
	require.False(a.t, a.open[[2]*mote{p, q}], "a begin before the last one's end")
	a.open[[2]*mote{p, q}] = true
	a.log(p, q, c)
	a.react(p, q, c)
}

func (a *action) touch(p, q *mote, c *collide.Contact) {
	require.True(a.t, a.open[[2]*mote{p, q}], "a touch outside a meeting")
	a.log(p, q, c)
	a.react(q, p, c)
}

func (a *action) end(p, q *mote, c *collide.Contact) {
	require.True(a.t, a.open[[2]*mote{p, q}], "an end with no begin")
	delete(a.open, [2]*mote{p, q})
	a.log(p, q, c)
	if a.rng.IntN(8) == 0 {
		a.react(p, q, c)
	}
}

func (a *action) react(p, q *mote, c *collide.Contact) {
	if a.calm || !a.Has(p) || !a.Has(q) {
		return
	}
	switch n := a.rng.IntN(60); {
	case n < 25:
		for _, m := range []*mote{p, q} {
			if m.id%2 == 0 && a.rng.IntN(4) > 0 {
				m.velocity = a.random(6)
				c.Redirect(m, m.velocity)
			}
		}
	case n < 30:
		c.Rewind()
	case n == 30 && a.panics:
		panic(errPlanned)
	case n < 33:
		_ = a.Attach(p, q, shapes.Pose{Pos: a.random(4), Angle: p.spin}) // it may be a cycle by now
	case n < 37:
		a.Detach(p)
	case n == 37:
		before := a.Len()
		a.Remove(p)
		for range before - a.Len() {
			a.enter()
		}
	case n == 38:
		collide.Turn(p, q.spin)
	case n == 39:
		p.SetPos(a.random(a.side))
	case n == 40:
		a.look(p, q)
	}
}

func (a *action) look(p, q *mote) {
	some := collide.Where(func(m *mote) bool { return m.id%4 < 2 })
	if collide.Any[*mote](a.World, p.Shape(), p.Pose(), collide.Skip(p), collide.SkipTouching(), some) {
		a.write(1)
	}
	for m, distance := range collide.NearestAll[*mote](a.World, p.Pos(), 5, some) {
		a.write(float64(m.id), distance)
	}
	slid := collide.Slide[*mote](a.World, p, a.random(4), collide.Up(vec{0, 1}), collide.Solid(some), collide.Ride(q), collide.Nudge(0.3))
	a.write(slid.Moved[0], slid.Moved[1])
}

func (a *action) frame() {
	for m := range collide.All[*mote](a.World) {
		if m.id%5 != 0 && collide.ParentOf(m) == nil {
			m.Move(m.velocity)
		}
		if m.id%3 == 0 {
			collide.Turn(m, m.spin)
		}
	}
	defer func() {
		if p := recover(); p != nil && p != errPlanned { //nolint:errorlint // the very value
			panic(p)
		}
	}()
	require.NoError(a.t, a.Step())
}

func playAction(t *testing.T, bodies, steps int, opts ...collide.Option) string {
	a := newAction(t, 0, bodies, opts...)
	for range steps {
		a.frame()
	}
	return fmt.Sprintf("%x", a.digest.Sum64())
}

func TestPinnedHashOfAnActionGame(t *testing.T) {
	assert.Equal(t, pinnedActionHash, playAction(t, 200, 20))
}

func TestWorkersChangeNothingInAnActionGame(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	assert.Equal(t, playAction(t, 4200, 1, collide.Workers(1)), playAction(t, 4200, 1, collide.Workers(2)))
}

func TestEveryBeginOfAnActionGameHasExactlyOneEnd(t *testing.T) {
	for seed := range uint64(30) {
		a := newAction(t, seed, 30)
		a.panics = true
		for range 15 {
			a.frame()
		}
		a.calm = true
		for m := range collide.All[*mote](a.World) {
			a.Remove(m)
		}
		a.frame()
		require.Empty(t, a.open, "seed %d", seed)
	}
}
