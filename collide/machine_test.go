package collide_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/shapes"
)

// A stage is what a random game plays on: the real world, or the slow one.
type stage interface {
	add(id int, shape shapes.Shape, at vec)
	remove(id int)
	move(id int, delta vec)
	teleport(id int, to vec)
	setAngle(id int, angle float64)
	turn(id int, by float64)
	reshape(id int, s shapes.Shape)
	setFilter(id int, f collide.Filter)
	setSwept(id int, on bool)
	register(r rule)
	unregister(r rule)
	overlapping(shape shapes.Shape, at vec) []int
	step() (ambiguous bool)
}

const (
	shipKind = iota
	rockKind
	iceKind
	anyKind
)

const (
	beginPhase = iota
	touchPhase
	endPhase
	ignoring
	observing
)

func kindOf(id int) int { return id % 3 }

type rule struct{ phase, a, b, serial int }

func isKind(kind, param int) bool {
	return kind == param || param == anyKind || kind == iceKind && param == rockKind
}

func (r rule) fits(a, b int) bool { return isKind(a, r.a) && isKind(b, r.b) }

func (r rule) fills(phase int) bool { return r.phase == phase || r.phase == ignoring }

func (r rule) conflicts(o rule) bool {
	samePair := r.a == o.a && r.b == o.b || r.a == o.b && r.b == o.a
	return samePair && r.phase != observing && o.phase != observing && (r.fills(o.phase) || o.fills(r.phase))
}

type event struct {
	rule            rule
	a, b            int
	normal          vec
	depth, fraction float64
}

// A game acts at random, between steps and from inside handlers.
type game struct {
	stage
	rng        *rand.Rand
	log        []event
	found      [][]int
	live, gone []int
	rules      []rule
	serial     int
	fixedRules bool
	calm       bool // handlers only log
	swept      map[int]bool
	// noLegs keeps handlers from giving a swept body a new leg, which the slow world cannot follow.
	noLegs, inHandler bool
}

const side = 12

var errPlanned = errors.New("a planned panic")

func (g *game) handle(e event, rewind func()) {
	g.log = append(g.log, e)
	if g.calm {
		return
	}
	g.inHandler = true
	defer func() { g.inHandler = false }()
	switch n := g.rng.IntN(100); {
	case n == 0:
		panic(errPlanned)
	case n < 15:
		rewind()
	case n < 25:
		g.act(e.a)
	case n < 32:
		g.act(e.b)
	case n < 38:
		g.act(-1)
	case n < 50 && slices.Contains(g.live, e.a) && g.mayMove(e.a):
		g.move(e.a, scaled(e.normal, -e.depth))
	}
}

func (g *game) mayMove(id int) bool { return !g.noLegs || !g.inHandler || !g.swept[id] }

// number is often a whole number, so that edges meet and depths tie.
func (g *game) number(limit float64) float64 {
	if g.rng.IntN(2) == 0 {
		return float64(g.rng.IntN(int(limit) + 1))
	}
	return float64(g.rng.Float64() * limit)
}

func (g *game) point() vec { return vec{g.number(side), g.number(side)} }

var (
	wedge = must(shapes.NewHull([]vec{{-1, 0}, {1, 0}, {0, 2}}, 0.25))
	hook  = must(shapes.NewPolygon([]vec{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}))
)

func (g *game) shape() shapes.Shape {
	size := g.number(2)
	return []shapes.Shape{
		unit, shapes.Circle{Radius: size}, shapes.Box{W: 2, H: size}, shapes.Segment{B: vec{size, 2}},
		shapes.Capsule{B: vec{2, 0}, Radius: 0.5}, wedge, hook,
	}[g.rng.IntN(7)]
}

func (g *game) act(id int) {
	if !slices.Contains(g.live, id) {
		if len(g.live) == 0 {
			g.spawn()
		}
		id = g.live[g.rng.IntN(len(g.live))]
	}
	action := g.rng.IntN(17)
	if action > 10 && !g.mayMove(id) {
		action = 4
	}
	switch action {
	case 0, 1:
		g.spawn()
	case 2, 3:
		g.live, g.gone = slices.DeleteFunc(g.live, func(other int) bool { return other == id }), append(g.gone, id)
		g.remove(id)
	case 4:
		g.teleport(id, g.point())
	case 5:
		g.setAngle(id, g.number(6))
	case 6:
		g.reshape(id, g.shape())
	case 7:
		g.setFilter(id, collide.Filter{Layers: g.rng.Uint32N(3), Excludes: g.rng.Uint32N(2), Disabled: g.rng.IntN(4) == 0})
	case 8:
		g.swept[id] = g.rng.IntN(3) > 0
		g.setSwept(id, g.swept[id])
	case 9:
		g.changeRules()
	case 10:
		g.found = append(g.found, g.overlapping(g.shape(), g.point()))
	case 12:
		g.turn(id, g.number(4)-2)
	case 11:
		g.move(id, vec{g.number(side) - side/2 + 0.5, g.number(side) - side/2})
	default:
		g.move(id, vec{g.number(1) - 0.5, g.number(2) - 1})
	}
}

func (g *game) spawn() {
	id := len(g.live) + len(g.gone)
	if n := len(g.gone); n > 0 && g.rng.IntN(2) == 0 {
		id, g.gone = g.gone[n-1], g.gone[:n-1]
	}
	g.live = append(g.live, id)
	g.add(id, g.shape(), g.point())
}

func (g *game) changeRules() {
	if g.fixedRules {
		return
	}
	g.serial++
	r := rule{g.rng.IntN(5), g.rng.IntN(4), g.rng.IntN(4), g.serial}
	i := slices.IndexFunc(g.rules, r.conflicts)
	if i < 0 && len(g.rules) > 8 {
		i = g.rng.IntN(len(g.rules))
	}
	if i >= 0 {
		g.unregister(g.rules[i])
		g.rules = slices.Delete(g.rules, i, i+1)
		return
	}
	g.rules = append(g.rules, r)
	g.register(r)
}

func (g *game) tryStep() (outcome string) {
	defer func() {
		if p := recover(); p == errPlanned { //nolint:errorlint // the very value
			outcome = "panic"
		} else if p != nil {
			panic(p)
		}
	}()
	return "ambiguous: " + strconv.FormatBool(g.step())
}

// realWorld is a stage on the product.
type realWorld struct {
	*collide.World
	t       *testing.T
	game    *game
	objects map[int]named
	rules   map[rule]*dispatch.Registration
}

func idOf(o collide.Object) int { return must(strconv.Atoi(nameOf(o))) }

func (w *realWorld) add(id int, shape shapes.Shape, at vec) {
	if w.objects[id] == nil {
		w.objects[id] = []named{&ship{}, &rock{}, &ice{}}[kindOf(id)]
		w.objects[id].self().name = strconv.Itoa(id)
	}
	require.NoError(w.t, w.Add(w.objects[id], shape, at))
}

func (w *realWorld) remove(id int)                      { require.True(w.t, w.Remove(w.objects[id].self())) }
func (w *realWorld) move(id int, delta vec)             { w.objects[id].self().Move(delta) }
func (w *realWorld) teleport(id int, to vec)            { w.objects[id].self().SetPos(to) }
func (w *realWorld) turn(id int, by float64)            { collide.Turn(w.objects[id], by) }
func (w *realWorld) setAngle(id int, angle float64)     { w.objects[id].self().SetAngle(angle) }
func (w *realWorld) reshape(id int, s shapes.Shape)     { w.objects[id].self().SetShape(s) }
func (w *realWorld) setFilter(id int, f collide.Filter) { w.objects[id].self().SetFilter(f) }
func (w *realWorld) setSwept(id int, on bool)           { w.objects[id].self().SetSwept(on) }
func (w *realWorld) unregister(r rule)                  { w.rules[r].Remove() }

func (w *realWorld) overlapping(shape shapes.Shape, at vec) (ids []int) {
	for o := range collide.Overlap[collide.Object](w.World, shape, shapes.Pose{Pos: at}) {
		ids = append(ids, idOf(o))
	}
	return ids
}

func (w *realWorld) step() bool {
	err := w.Step()
	require.True(w.t, err == nil || errors.Is(err, dispatch.ErrAmbiguous), "%v", err)
	return err != nil
}

func (w *realWorld) register(r rule) {
	with := []func(*realWorld, rule){registerFirst[*ship], registerFirst[*rock], registerFirst[*ice], registerFirst[collide.Object]}
	with[r.a](w, r)
}

func registerFirst[A collide.Object](w *realWorld, r rule) {
	with := []func(*realWorld, rule){registerPair[A, *ship], registerPair[A, *rock], registerPair[A, *ice], registerPair[A, collide.Object]}
	with[r.b](w, r)
}

func registerPair[A, B collide.Object](w *realWorld, r rule) {
	type handler = func(A, B, *collide.Contact)
	ignore := func(s collide.Scope, _ handler) *dispatch.Registration { return collide.Ignore[A, B](s) }
	with := []func(collide.Scope, handler) *dispatch.Registration{
		collide.OnBegin[A, B], collide.OnTouch[A, B], collide.OnEnd[A, B], ignore, collide.Observe[A, B],
	}
	w.rules[r] = with[r.phase](w.World, func(a A, b B, c *collide.Contact) {
		w.game.handle(event{r, idOf(a), idOf(b), c.Normal, c.Depth, c.Fraction}, c.Rewind)
	})
}

func newGames(t *testing.T, seed uint64) (fast, slow *game) {
	fast, slow = &game{rng: rand.New(rand.NewPCG(seed, 7))}, &game{rng: rand.New(rand.NewPCG(seed, 7))}
	fast.swept, slow.swept = map[int]bool{}, map[int]bool{}
	model := &slowWorld{game: slow, byID: map[int]*slowBody{}, open: map[[2]*slowBody]*slowContact{}, seen: map[[2]*slowBody]bool{}}
	var opts []collide.Option
	if seed%3 == 0 {
		opts, model.tester.Size = append(opts, collide.Wrap(side, side-1)), geom.Vec{X: side, Y: side - 1}
	}
	fast.stage = &realWorld{collide.NewWorld(opts...), t, fast, map[int]named{}, map[rule]*dispatch.Registration{}}
	slow.stage = model
	return fast, slow
}

func TestStepAgreesWithBruteForce(t *testing.T) {
	calls := 0
	for seed := range uint64(120) {
		fast, slow := newGames(t, seed)
		fast.noLegs, slow.noLegs = true, true
		for frame := range 60 {
			for _, g := range []*game{fast, slow} {
				g.log, g.found = nil, nil
				g.play(frame)
			}
			outcome := fast.tryStep()
			want := slow.tryStep()
			require.Equal(t, slow.log, fast.log, "seed %d, frame %d", seed, frame)
			require.Equal(t, slow.found, fast.found, "seed %d, frame %d", seed, frame)
			require.Equal(t, want, outcome, "seed %d, frame %d", seed, frame)
			calls += len(fast.log)
		}
	}
	require.Greater(t, calls, 20000, "the games were too quiet to test much")
}

// play is what a game does between steps. Most bodies rest in most frames.
func (g *game) play(frame int) {
	if frame == 0 {
		for range 20 {
			g.spawn()
			g.changeRules()
		}
	}
	for range g.rng.IntN(30) >> g.rng.IntN(5) {
		g.act(-1)
	}
}

func TestEveryBeginHasExactlyOneEnd(t *testing.T) {
	for seed := range uint64(60) {
		g, _ := newGames(t, seed)
		g.fixedRules = true
		for phase := range 3 {
			g.register(rule{phase, anyKind, anyKind, 0})
		}
		g.register(rule{observing, shipKind, anyKind, 0})
		for frame := range 60 {
			g.play(frame)
			g.tryStep()
		}
		for _, id := range g.live {
			g.remove(id)
		}
		g.calm = true
		g.tryStep()

		open := map[[2]int]int{}
		for _, e := range g.log {
			pair := [2]int{min(e.a, e.b), max(e.a, e.b)}
			open[pair] += map[int]int{beginPhase: 1, endPhase: -1}[e.rule.phase]
			require.True(t, open[pair] == 1 || open[pair] == 0 && e.rule.phase != touchPhase, "seed %d: %v", seed, e)
		}
		require.NotEmpty(t, open)
		for pair, count := range open {
			require.Zero(t, count, "seed %d: %v", seed, pair)
		}
	}
}
