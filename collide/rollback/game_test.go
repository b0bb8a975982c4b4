// Package rollback plays random games through the public API, and checks that
// a restored world, and one that joins late from bytes, play on as the first did.
package rollback

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

type (
	vec = mgl64.Vec2

	// stats are the fields that the game sends to a late joiner.
	stats struct {
		Hits    int
		Trail   []vec
		Met     map[string]int
		Spawned bool
		Foe     collide.ID // stands for the handle, on the way
		Ground  collide.ID // where its last slide ended
		Oval    bool       // its shape is the custom one
	}
	actor struct {
		collide.Body
		stats  stats
		foe    collide.Handle[piece]
		pocket piece // an object that it has taken out of the world
	}
	piece interface {
		collide.Object
		self() *actor
	}

	ball    struct{ actor }
	hero    struct{ actor }
	solid   struct{ actor }
	lift    struct{ solid }
	terrain struct{ solid }
	wisp    struct{ *actor }
	monster struct {
		actor
		meta.Tag
	}
)

func (a *actor) self() *actor { return a }

var (
	enemy  = must(meta.Define[monster]("enemy"))
	goblin = must(meta.Define[monster]("goblin", enemy))

	monsters = []*meta.Type{enemy, goblin, meta.For[monster]()}
	types    = append([]*meta.Type{meta.For[ball](), meta.For[hero](), meta.For[solid](), meta.For[lift](), meta.For[wisp](), meta.For[terrain]()}, monsters...)
)

func newPiece(t *meta.Type) piece {
	if t == meta.For[wisp]() {
		return &wisp{&actor{}}
	}
	return t.New().(piece)
}

// oval is a custom shape.
type oval struct{ shapes.Capsule }

var (
	customShape = oval{shapes.Capsule{B: vec{1, 0}, Radius: 1}}
	tile        = shapes.Box{W: 2, H: 2}
	ramp        = must(shapes.NewHull([]vec{{-1, -1}, {1, -1}, {1, 1}}, 0))
	forms       = []shapes.Shape{
		shapes.Circle{Radius: 1.5}, shapes.Circle{Radius: 0.5}, shapes.Box{W: 2, H: 3}, shapes.Box{W: 9, H: 1}, ramp,
		shapes.Segment{B: vec{3, 1}}, shapes.Capsule{B: vec{0, 2}, Radius: 0.7},
		must(shapes.NewPolygon([]vec{{0, 0}, {4, 0}, {4, 4}, {3, 1}, {0, 1}})),
		must(shapes.NewChain([]vec{{0, 0}, {2, 1}, {4, 0}})),
		must(shapes.NewCompound(shapes.Part{Shape: tile}, shapes.Part{Shape: ramp, Pose: shapes.Pose{Pos: vec{2, 0}, Angle: 1}})),
	}
)

// A setup is what is fixed for a whole game. Its seed says which features it uses.
type setup struct {
	seed          uint64
	side          float64
	crowd         int // how many objects the first turn adds
	wraps, panics bool
	changesRules  bool
	rareSteps     bool // so that frames are long, and full of motion
	customShapes  bool
	pockets       bool // objects wait outside the world, where only a snapshot reaches them
	workers       int
}

func setupOf(seed uint64) setup {
	return setup{
		seed: seed, side: 24, crowd: 14, wraps: seed&1 != 0, panics: seed&2 != 0,
		changesRules: seed&4 != 0, rareSteps: seed&8 != 0, customShapes: seed&16 != 0,
	}
}

// A game keeps all its state in its world and its objects. What a turn does
// follows from that state, the seed and the turn's number.
type game struct {
	setup
	*collide.World
	rng   *rand.Rand
	log   []string
	extra []*dispatch.Registration // the rules that come and go
}

func newGame(s setup) *game {
	opts := []collide.Option{collide.Workers(s.workers)}
	if s.wraps {
		opts = append(opts, collide.Wrap(s.side, s.side))
	}
	g := &game{setup: s, World: collide.NewWorld(opts...)}
	collide.OnBegin(g, g.bounce)
	collide.OnTouch(g, note[*ball, *solid](g, "roll"))
	collide.OnEnd(g, note[*ball, piece](g, "end"))
	collide.OnBegin(g, g.meet)
	collide.OnEnd(g, g.part)
	collide.OnTouch(g, g.push)
	collide.OnBegin(collide.For(g, enemy, nil), note[*monster, *solid](g, "enemy"))
	collide.OnBegin(collide.For(g, goblin, nil), note[*monster, *solid](g, "goblin"))
	collide.Observe(g, note[*wisp, piece](g, "seen"))
	return g
}

// setRules turns the extra rules on or off, as they are in a turn, and reports whether that is a change.
func (g *game) setRules(turn int) (changed bool) {
	want := g.changesRules && turn/37%2 == 1
	changed = want != (g.extra != nil)
	if want && g.extra == nil {
		g.extra = append(g.extra,
			collide.OnTouch(g, note[*solid, *solid](g, "rub")),
			collide.OnEnd(g, note[*monster, *solid](g, "leave")),
			collide.OnTouch(g, note[*hero, piece](g, "hold")),
			collide.OnBegin(g, note[*ball, *lift](g, "board")), // the rest restart meetings
			collide.OnEnd(g, note[*ball, *lift](g, "alight")),
			collide.OnBegin(g, note[*wisp, *solid](g, "haunt")),
			collide.OnEnd(g, note[*wisp, *solid](g, "flee")),
			collide.Ignore[*hero, *monster](collide.For(g, nil, goblin)))
	}
	if !want {
		for _, rule := range g.extra {
			rule.Remove()
		}
		g.extra = nil
	}
	return changed
}

func (g *game) logf(format string, args ...any) { g.log = append(g.log, fmt.Sprintf(format, args...)) }

// describe returns all that can be read from an object.
func (g *game) describe(p piece) string {
	a := p.self()
	text := fmt.Sprint(collide.IDOf(p), a.Pose(), a.Filter(), g.Has(p))
	for above, n := collide.ParentOf(p), 0; above != nil && n < 4; above, n = collide.ParentOf(above), n+1 {
		text += fmt.Sprint(" on ", collide.IDOf(above), above.(piece).self().stats.Hits)
	}
	foe, _ := a.foe.Resolve(g.World)
	return fmt.Sprint(text, a.stats, collide.IDOf(foe))
}

func note[A, B piece](g *game, label string) func(A, B, *collide.Contact) {
	return func(a A, b B, c *collide.Contact) {
		g.logf("%s: %s; %s; %v at %v", label, g.describe(a), g.describe(b), c.Manifold, c.Fraction)
	}
}

func (g *game) bounce(b *ball, s *solid, c *collide.Contact) {
	note[piece, piece](g, "bounce")(b, s, c)
	b.stats.Trail = append(b.stats.Trail[:len(b.stats.Trail)%3], b.Pos())
	switch g.rng.IntN(4) {
	case 0:
		c.Rewind()
	case 1, 2:
		c.Redirect(b, scaled(c.Normal, -5))
	}
}

func (g *game) meet(h *hero, p piece, c *collide.Contact) {
	note[piece, piece](g, "meet")(h, p, c)
	if h.stats.Met == nil {
		h.stats.Met = map[string]int{}
	}
	h.stats.Met[fmt.Sprintf("%T", p)]++
	h.foe = collide.HandleOf(p)
	g.meddle()
}

func (g *game) part(h *hero, m *monster, c *collide.Contact) {
	note[piece, piece](g, "part")(h, m, c)
	g.meddle()
}

func (g *game) push(a, b *monster, c *collide.Contact) {
	note[piece, piece](g, "push")(a, b, c)
	a.stats.Hits++
	a.Move(scaled(c.Normal, -c.Depth))
}

type trouble struct{}

// meddle has a handler change the world, or panic.
func (g *game) meddle() {
	switch n := g.rng.IntN(12); {
	case n < 3:
		g.change()
	case n == 3 && g.panics:
		panic(trouble{})
	}
}

// play takes one turn, and returns what happened in it.
func (g *game) play(turn int) []string { return g.playAs(g.seed, turn) }

// playAs takes the turn that the game with another seed would.
func (g *game) playAs(seed uint64, turn int) []string {
	g.rng, g.log = rand.New(rand.NewPCG(seed, uint64(turn))), nil
	for done := !g.setRules(turn); !done; { // the world cannot be saved until its meetings have restarted
		done = g.step()
	}
	stepOdds := 6
	if g.rareSteps {
		stepOdds = 40
	}
	switch {
	case turn == 0:
		for range g.crowd {
			g.add()
		}
	case g.rng.IntN(stepOdds) == 0:
		g.step()
	default:
		g.change()
	}
	return g.log
}

// step reports false if a handler has panicked.
func (g *game) step() (done bool) {
	defer g.catch()
	_ = g.Step() // errors that are waiting for a Step do not reach a late joiner
	return true
}

func (g *game) catch() {
	if cause := recover(); cause != nil && cause != any(trouble{}) {
		panic(cause)
	}
}

// survey describes every object and contact, in the world's own order.
func (g *game) survey() (lines []string) {
	for p := range collide.All[piece](g.World) {
		lines = append(lines, fmt.Sprint(g.describe(p), meta.Of(p), p.self().Shape().Bounds(p.self().Pose())))
	}
	for pair, manifold := range g.Contacts() {
		lines = append(lines, fmt.Sprint(collide.IDOf(pair[0]), collide.IDOf(pair[1]), manifold))
	}
	return lines
}

// pick returns some object that is a T, if there is one.
func pick[T any](g *game) (object T, ok bool) {
	all := slices.Collect(collide.All[T](g.World))
	if len(all) == 0 {
		return object, false
	}
	return oneOf(g, all), true
}

func oneOf[T any](g *game, list []T) T { return list[g.rng.IntN(len(list))] }

// scaled is a product that no target fuses with a later sum.
func scaled(v vec, k float64) vec { return vec{float64(v[0] * k), float64(v[1] * k)} }

// random returns a point in a square around the origin. Half lie on a lattice, so that bodies often just touch.
func (g *game) random(side float64) vec {
	if g.rng.IntN(2) == 0 {
		return vec{float64(g.rng.IntN(int(side) + 1)), float64(g.rng.IntN(int(side) + 1))}.Sub(scaled(vec{side, side}, 0.5))
	}
	return scaled(vec{float64(g.rng.Float64()) - 0.5, float64(g.rng.Float64()) - 0.5}, side)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
