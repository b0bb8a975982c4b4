package rollback

import (
	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// change does one random thing to the world.
func (g *game) change() {
	p, ok := pick[piece](g)
	if !ok || g.rng.IntN(2*g.crowd) > g.Len() && g.rng.IntN(4) == 0 {
		g.add()
		return
	}
	a := p.self()
	switch n := g.rng.IntN(44); {
	case n < 6:
		a.Move(g.random(12))
	case n < 8:
		g.nudgeAll()
	case n < 9:
		g.shuttle(p)
	case n < 14:
		g.runLifts()
	case n < 19:
		g.slide(p)
	case n < 22:
		collide.Turn(p, g.random(4)[0])
	case n < 26:
		g.attach(p)
	case n < 28:
		g.Remove(p)
		g.logf("removed: %s", g.describe(p))
	case n < 30:
		g.addAgain(p)
	case n < 32:
		g.dig()
	case n < 34:
		g.collide(p)
	case n < 36:
		g.slideAll()
	case n < 38 && g.pockets:
		g.usePocket(a)
	default:
		g.set(p)
	}
}

// collide asks about an object and its neighbours, without waiting for a Step.
func (g *game) collide(p piece) {
	defer g.catch()
	for other := range collide.Overlap[piece](g.World, forms[0], p.self().Pose()) {
		touching, _ := g.Collide(p, other)
		g.logf("collided: %v", touching)
	}
}

func (g *game) set(p piece) {
	a := p.self()
	switch g.rng.IntN(9) {
	case 0:
		a.SetPos(g.random(g.side))
	case 1:
		a.SetPos(a.Pos())
	case 2:
		a.SetAngle(g.random(6)[0])
	case 3:
		a.SetSwept(g.rng.IntN(3) > 0)
	case 4:
		a.SetFilter(collide.Filter{Layers: g.rng.Uint32N(4), Excludes: g.rng.Uint32N(2), Disabled: g.rng.IntN(4) == 0})
	case 5:
		a.SetShape(oneOf(g, forms))
		a.stats.Oval = false
	case 6:
		g.logf("detached: %v", g.Detach(p))
	case 7:
		_ = g.EndFrame() // it is refused in a handler
	case 8:
		hit, at, _ := collide.Ray[piece](g.World, g.random(g.side), g.random(g.side))
		g.logf("ray: %v %v", collide.IDOf(hit), at)
	}
}

func (g *game) add() {
	t, form, at := oneOf(g, types), oneOf(g, forms), g.random(g.side)
	isOval := g.customShapes && g.rng.IntN(8) == 0
	switch {
	case isOval:
		form = customShape
	case t == meta.For[terrain]():
		form = must(shapes.NewGrid(5, 3, 2, 2, func(int, int) shapes.Shape { return oneOf(g, []shapes.Shape{nil, tile, tile, ramp}) }))
	}
	var p piece
	spawns := g.rng.IntN(3) > 0
	switch {
	case spawns && t == meta.For[ball]():
		p = must(collide.Spawn[ball](g.World, form, at))
	case spawns && t.IsA(meta.For[monster]()):
		p = must(collide.SpawnAs[monster](g.World, t, form, at))
	default:
		p, spawns = newPiece(t), false
		g.logf("added: %v", g.Add(p, form, at))
	}
	p.self().stats = stats{Spawned: spawns, Oval: isOval}
	p.self().SetSwept(t == meta.For[ball]() || t == meta.For[lift]())
}

// addAgain removes an object and adds it again, perhaps as another type, and may then remove it once more.
func (g *game) addAgain(p piece) {
	a := p.self()
	if a.stats.Spawned {
		return
	}
	g.Remove(p)
	if m, ok := p.(*monster); ok {
		g.logf("retyped: %v", meta.SetType(m, oneOf(g, monsters)))
	}
	g.logf("added again: %v", g.Add(p, a.Shape(), a.Pos()))
	if g.rng.IntN(4) == 0 {
		g.Remove(p)
	}
}

// usePocket takes another object out of the world, or changes the one that is out and may put it back.
func (g *game) usePocket(a *actor) {
	if a.pocket == nil {
		a.pocket, _ = pick[piece](g)
		g.Remove(a.pocket)
		return
	}
	out := a.pocket.self()
	out.stats.Hits++
	collide.Turn(a.pocket, 0.5)
	if g.rng.IntN(2) == 0 {
		g.logf("put back: %v %s", g.Add(a.pocket, out.Shape(), a.Pos()), g.describe(a.pocket))
		a.pocket = nil
	}
}

func (g *game) attach(child piece) {
	parent, _ := pick[piece](g)
	err := g.Attach(child, parent, shapes.Pose{Pos: g.random(6), Angle: g.random(2)[0]})
	g.logf("attached: %v", err)
}

// runLifts moves every lift, so that heroes meet motion that they have seen, and motion that they have not.
func (g *game) runLifts() {
	for l := range collide.All[*lift](g.World) {
		l.Move(g.random(4))
	}
}

// nudgeAll moves everything a little, so that most contacts last.
func (g *game) nudgeAll() {
	for p := range collide.All[piece](g.World) {
		p.self().Move(scaled(g.random(2), 0.1))
	}
}

// shuttle moves the lifts and teleports an object by turns, more often than a path has checkpoints.
func (g *game) shuttle(p piece) {
	for range g.rng.IntN(12) {
		g.runLifts()
		p.self().SetPos(g.random(g.side))
	}
}

func (g *game) slide(p piece) {
	if h, ok := pick[*hero](g); ok && g.rng.IntN(3) > 0 {
		p = h
	}
	opts := []collide.SlideOption{collide.Up(vec{0, 1})}
	if g.rng.IntN(2) == 0 {
		opts = append(opts, oneOf(g, []collide.SlideOption{collide.OneWay[*lift](), collide.StepUp(1), collide.Nudge(0.5)}))
	}
	if g.rng.IntN(3) == 0 {
		opts = append(opts, collide.Push[*monster](), collide.Push[*ball]())
	}
	ground, ok := collide.Find[*solid](g.World, p.self().stats.Ground)
	if !ok {
		ground, ok = pick[*solid](g)
	}
	if ok && g.rng.IntN(4) > 0 {
		opts = append(opts, collide.Ride(ground))
	}
	slid := collide.Slide[*solid](g.World, p, g.random(4), opts...)
	p.self().stats.Ground = collide.IDOf(slid.Ground)
	g.logf("slid: %v %v %v %s", slid.Moved, slid.Floor, slid.Stuck, g.describe(p))
}

func (g *game) slideAll() {
	move := func(piece) vec { return g.random(3) }
	if g.rng.IntN(2) == 0 {
		collide.SlideAll[piece, *solid](g.World, move)
		return
	}
	weight := collide.Weight(func(m *monster) float64 { return float64(1 + m.stats.Hits%3) })
	collide.SlideAll[*monster, piece](g.World, func(m *monster) vec { return move(m) }, weight)
}

func (g *game) dig() {
	t, ok := pick[*terrain](g)
	if !ok {
		return
	}
	if grid, ok := t.Shape().(*shapes.Grid); ok {
		t.SetShape(must(grid.With(g.rng.IntN(5), g.rng.IntN(3), oneOf(g, []shapes.Shape{nil, nil, tile, forms[1]}))))
	}
}
