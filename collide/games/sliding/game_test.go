// Package sliding holds Slide to its guarantees in random tile levels, at any
// scale, place and angle, and on a torus.
package sliding

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

type (
	vec   = mgl64.Vec2
	wall  struct{ collide.Body }
	ledge struct{ collide.Body }
	hero  struct{ collide.Body }
)

// eps is how near a length, in tiles, must be to the one that is expected.
const eps = 1e-6

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// drawIndex returns a number below n. Unlike rapid's own, it does not favour small ones.
func drawIndex(t *rapid.T, n int) int {
	return int(rapid.Uint32().Draw(t, "index") * 0x9E3779B1 >> 8 % uint32(n))
}

// drawNumber returns a multiple of 1/8, which lines things up exactly, or else any number.
func drawNumber(t *rapid.T, low, high float64) float64 {
	x := low + (high-low)*float64(drawIndex(t, 99991))/99991
	if rapid.Bool().Draw(t, "any") {
		return x
	}
	return max(low, min(high, math.Round(x*8)/8))
}

// bodies has the shapes of heroes. Each has its feet at the origin.
var bodies = map[string]figure{
	"box":      rectangle(-0.375, 0, 0.375, 1.25),
	"tile":     rectangle(-0.5, 0, 0.5, 1),
	"circle":   {[]vec{{0, 0.5}}, 0.5},
	"capsule":  {[]vec{{0, 0.25}, {0, 1}}, 0.25},
	"diamond":  {points: []vec{{0, 0}, {0.375, 0.5}, {0, 1}, {-0.375, 0.5}}},
	"hull":     {points: []vec{{-0.25, 0}, {0.25, 0}, {0.5, 0.25}, {0.25, 1.5}, {-0.5, 0.75}}},
	"rounded":  {rectangle(-0.25, 0.125, 0.25, 0.75).points, 0.125},
	"point":    {points: []vec{{0, 0}}},
	"upright":  {points: []vec{{0, 0}, {0, 0.75}}},
	"flatfish": {points: []vec{{-0.25, 0}, {0.25, 0}}},
}

func drawBody(t *rapid.T, names ...string) figure {
	if names == nil {
		names = slices.Sorted(maps.Keys(bodies))
	}
	name := names[drawIndex(t, len(names))]
	t.Logf("body: %s", name)
	return bodies[name]
}

// withArea names the bodies that have a width and a height.
var withArea = []string{"box", "tile", "circle", "capsule", "diamond", "hull", "rounded"}

// A view says how a level lies in its world.
type view struct {
	scale, angle float64
	origin       vec  // in tiles
	torus        bool // of just the level's size
}

func drawView(t *rapid.T, torus bool) view {
	v := view{
		scale:  rapid.SampledFrom([]float64{1, 16, 0.01, 0.32, 1000}).Draw(t, "scale"),
		angle:  rapid.SampledFrom([]float64{0, math.Pi, math.Pi / 2, 0.7, -2.1}).Draw(t, "angle"),
		origin: rapid.SampledFrom([]vec{{}, {-3.3, -4.7}, {1234.5, -777.7}, {-2e4, 3e4}}).Draw(t, "origin"),
		torus:  torus,
	}
	if torus {
		v.angle = math.Round(v.angle/math.Pi) * math.Pi
	}
	return v
}

func (v view) turn(d vec) vec    { return mgl64.Rotate2D(v.angle).Mul2x1(d) }
func (v view) unturn(d vec) vec  { return mgl64.Rotate2D(-v.angle).Mul2x1(d) }
func (v view) delta(d vec) vec   { return v.turn(d).Mul(v.scale) }
func (v view) undelta(d vec) vec { return v.unturn(d).Mul(1 / v.scale) }

func (v view) point(p vec) vec {
	if v.torus {
		return v.delta(p.Add(vec{math.Mod(v.origin[0], cols), math.Mod(v.origin[1], rows)}))
	}
	return v.delta(p.Add(v.origin))
}

func (v view) scaled(points []vec, shift vec) (all []vec) {
	for _, p := range points {
		all = append(all, p.Add(shift).Mul(v.scale))
	}
	return all
}

// shape returns a figure at the view's scale, after a shift.
func (v view) shape(f figure, shift vec) shapes.Shape {
	p, radius := v.scaled(f.points, shift), f.radius*v.scale
	switch {
	case len(p) == 1 && p[0] == vec{}:
		return shapes.Circle{Radius: radius}
	case len(p) == 2 && radius == 0:
		return shapes.Segment{A: p[0], B: p[1]}
	case len(p) == 2:
		return shapes.Capsule{A: p[0], B: p[1], Radius: radius}
	case len(p) == 4 && radius == 0 && p[0] == p[2].Mul(-1) && p[1] == p[3].Mul(-1) && p[0][1] == p[1][1]:
		return shapes.Box{W: 2 * p[2][0], H: 2 * p[2][1]}
	}
	return must(shapes.NewHull(p, radius))
}

// A form is a way to build a level's tiles.
type form string

var (
	solidForms = []form{"bodies", "compound", "grid", "polygons"}
	allForms   = append(slices.Clip(solidForms), "chains") // which are hollow
)

// A game is a level in a world, with a hero. Its methods work in the level's own units.
type game struct {
	*collide.World
	view
	t       *rapid.T
	name    string
	body    figure
	hero    *hero
	pos     vec // of the hero's feet, not wrapped
	opts    []collide.SlideOption
	terrain []collide.Object
	touched []collide.Object // by the hero, in the last step

	solids, platforms []figure
}

func newGame(t *rapid.T, l level, f form, v view, body figure) *game {
	g := &game{World: collide.NewWorld(), view: v, t: t, name: fmt.Sprintf("%s %+v", f, v), body: body}
	g.solids, g.platforms = l.figures(solidTiles, 0, rows), l.figures(oneWayTiles, 0, rows)
	if v.torus {
		g.World = collide.NewWorld(collide.Wrap(cols*v.scale, rows*v.scale))
	}
	build[wall](g, l, f, solidTiles)
	build[ledge](g, l, f, oneWayTiles)
	g.hero = add[hero](g, v.shape(body, g.centre().Mul(-1)), vec{})
	g.opts = []collide.SlideOption{collide.Up(v.turn(vec{0, 1})), collide.OneWay[*ledge]()}
	collide.OnTouch(g.World, func(_ *hero, o collide.Object, _ *collide.Contact) { g.touched = append(g.touched, o) })
	return g
}

// centre returns the hero's own origin, measured from its feet.
func (g *game) centre() vec { return vec{0, g.body.reach(vec{0, 1}) / 2} }

type object[T any] interface {
	*T
	collide.Object
}

func add[T any, P object[T]](g *game, shape shapes.Shape, at vec) P {
	o := P(new(T))
	collide.BodyOf(o).SetAngle(g.angle)
	require.NoError(g.t, g.Add(o, shape, g.point(at)))
	return o
}

func build[T any, P object[T]](g *game, l level, f form, set map[byte]figure) {
	put := func(shape shapes.Shape, at vec) { g.terrain = append(g.terrain, add[T, P](g, shape, at)) }
	half := vec{0.5, 0.5}
	tile := func(x, y int) shapes.Shape {
		if f, ok := set[l.tile(x, y)]; ok {
			return g.shape(f, half.Mul(-1))
		}
		return nil
	}
	var parts []shapes.Part
	for i := range cols * rows {
		shape, at := tile(i%cols, i/cols), half.Add(vec{float64(i % cols), float64(i / cols)})
		if shape != nil && f == "bodies" {
			put(shape, at)
		} else if shape != nil {
			parts = append(parts, shapes.Part{Shape: shape, Pose: shapes.Pose{Pos: at.Mul(g.scale)}})
		}
	}
	switch {
	case parts == nil:
	case f == "compound":
		put(must(shapes.NewCompound(parts...)), vec{})
	case f == "grid":
		put(must(shapes.NewGrid(cols, rows, g.scale, g.scale, tile)), vec{})
	case f == "polygons" || set['='].points != nil:
		// A chain has no inside, so as a one-way platform its underside would be one too.
		for _, loop := range l.polygons(set) {
			put(must(shapes.NewPolygon(g.scaled(loop, vec{}))), vec{})
		}
	default:
		for _, loop := range outlines(l.figures(set, 0, rows)) {
			put(must(shapes.NewChain(g.scaled(append(loop, loop[0]), vec{}))), vec{})
		}
	}
}

func (g *game) place(feet vec) {
	g.t.Logf("placed at %v", feet)
	g.pos = feet
	g.hero.SetPos(g.point(feet.Add(g.centre())))
}

func (g *game) slide(delta vec, opts ...collide.SlideOption) collide.SlideResult {
	r := collide.Slide[*wall](g.World, g.hero, g.delta(delta), append(opts, g.opts...)...)
	g.pos = g.pos.Add(g.undelta(r.Moved))
	g.t.Logf("%s: slid by %v to %.9f: %s", g.name, delta, g.pos, state(r))
	return r
}

func state(r collide.SlideResult) string {
	return fmt.Sprintf("floor %t, wall %t, ceiling %t, stuck %t", r.Floor, r.Wall, r.Ceiling, r.Stuck)
}

func (g *game) step() {
	g.touched = g.touched[:0]
	require.NoError(g.t, g.Step())
}

// near returns some of the level's figures and, on a torus, their images around the hero.
func (g *game) near(figures []figure) (all []figure) {
	for _, f := range figures {
		if d := g.pos.Sub(f.points[0]); g.torus {
			f = f.at(vec{math.Round(d[0]/cols) * cols, math.Round(d[1]/rows) * rows})
		}
		all = append(all, f)
	}
	return all
}

func (g *game) isClear() bool { return isClear(g.body.at(g.pos), g.near(g.solids)) }

// isInPlatform reports whether the hero is in a one-way platform, where a carry may put it on top.
func (g *game) isInPlatform() bool {
	return slices.ContainsFunc([]vec{{-1e-4, 1e-3}, {1e-4, 1e-3}}, func(shift vec) bool {
		return !isClear(g.body.at(g.pos.Add(shift)), g.near(g.platforms))
	})
}

// isHeldByRounding reports whether the hero's feet are in a one-way platform by no more than a float32
// rounding at the game's place. The platform then holds them, which it would not nearer to the origin.
func (g *game) isHeldByRounding() bool {
	body, rounding := g.body.at(g.pos), vec{0, 0x1p-23 * g.origin.Len()}
	return slices.ContainsFunc(g.near(g.platforms), func(f figure) bool {
		return !isClear(body, []figure{f}) && isClear(body.at(rounding), []figure{f})
	})
}

func (g *game) expectAt(want vec, why string) {
	g.t.Helper()
	require.InDeltaSlice(g.t, want[:], g.pos[:], eps, "%s: %s", g.name, why)
}

func drawPlace(t *rapid.T) vec { return vec{drawNumber(t, 1.5, cols-1.5), drawNumber(t, 1, rows-2.5)} }

// placeClear puts the hero somewhere outside the solids.
func (g *game) placeClear() {
	for range 20 {
		g.pos = drawPlace(g.t)
		if room := clearance(g.body.at(g.pos), g.near(g.solids)); room > 0 || room == 0 && g.body.hasArea() {
			g.place(g.pos)
			return
		}
	}
	g.t.Skip("no room")
}

// drawMoves returns the moves of some frames, as runs of walking, jumping and dashing.
func drawMoves(t *rapid.T) (moves []vec) {
	for range rapid.IntRange(1, 8).Draw(t, "runs") {
		speed := rapid.SampledFrom([]float64{0.5, 0.125, 1, 4}).Draw(t, "speed")
		move := vec{drawNumber(t, -1, 1), drawNumber(t, -1, 0.5)}.Mul(speed)
		moves = append(moves, slices.Repeat([]vec{move}, 1+drawIndex(t, 8))...)
	}
	return moves
}

// drawComparableMoves is drawMoves for games that must take one path. A body with no
// width goes by rounding if it meets a corner exactly, so its moves stay off the lattice.
func drawComparableMoves(t *rapid.T, body figure) []vec {
	moves := drawMoves(t)
	for i := 0; !body.hasArea() && i < len(moves); i++ {
		moves[i] = moves[i].Mul(1 + math.Sqrt(float64(i)+0.37)/100)
	}
	return moves
}

// drawOptions returns a way to give a game some options.
func drawOptions(t *rapid.T) func(*game) {
	stepUp := rapid.SampledFrom([]float64{0, 0, 0.3, 0.5}).Draw(t, "StepUp")
	nudge := rapid.SampledFrom([]float64{0, 0, 0.25}).Draw(t, "Nudge")
	fromAbove := drawIndex(t, 5) == 4
	t.Logf("options: StepUp %v, Nudge %v, from above %t", stepUp, nudge, fromAbove)
	return func(g *game) {
		if fromAbove {
			g.opts = nil
		}
		g.opts = append(g.opts, collide.StepUp(stepUp*g.scale), collide.Nudge(nudge*g.scale))
	}
}

func drawForm(t *rapid.T, forms []form) form { return forms[drawIndex(t, len(forms))] }

// drawGame returns a closed room, or an open level on a torus.
func drawGame(t *rapid.T, kinds string, forms []form, names ...string) *game {
	torus := rapid.Bool().Draw(t, "torus")
	return newGame(t, drawLevel(t, kinds, !torus), drawForm(t, forms), drawView(t, torus), drawBody(t, names...))
}

// An answer is how a slide ended.
type answer struct {
	pos   vec
	state string
}

func (a answer) is(b answer) bool { return a.pos.Sub(b.pos).Len() <= eps && a.state == b.state }

// isCornerOnCorner reports whether a sharp corner of the hero, at a position, lies on one of a tile.
func (g *game) isCornerOnCorner(at vec) bool {
	return g.body.radius == 0 && slices.ContainsFunc(g.near(slices.Concat(g.solids, g.platforms)), func(f figure) bool {
		return slices.ContainsFunc(g.body.at(at).points, func(p vec) bool {
			return slices.ContainsFunc(f.points, func(q vec) bool { return p.Sub(q).Len() <= eps })
		})
	})
}

// expectState requires that another game's slide ended with the flags of g's. Where a corner of the hero
// lies on a corner that sticks out of the level, either of the faces there may be reported as wall or ceiling.
func (g *game) expectState(want, got collide.SlideResult) {
	g.t.Helper()
	if g.isCornerOnCorner(g.pos) && g.grazesACorner(g.pos, g.pos, vec{}) {
		got.Wall, got.Ceiling = want.Wall, want.Ceiling
	}
	require.Equal(g.t, state(want), state(got))
}

// isPinch reports whether solids touch at only a point, where a corner of the hero is. Passing there is never a tie.
func (g *game) isPinch(at vec) bool {
	return slices.ContainsFunc(g.body.at(at).points, func(p vec) bool { return len(slices.Compact(g.openAround(p))) > 3 })
}

// openAround tells which of 32 points on a tiny circle are in the open. The first comes again at the end.
func (g *game) openAround(p vec) (open []bool) {
	for i := range 33 {
		sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi / 16)
		open = append(open, clearance(figure{points: []vec{p.Add(vec{cos, sin}.Mul(1000 * eps))}}, g.near(g.solids)) > 0)
	}
	return open
}

// grazesACorner reports whether a straight way takes an end of the hero exactly over a corner that sticks out of the level.
// If side is not zero, the corner's solid must lie to that side of the way.
func (g *game) grazesACorner(from, to, side vec) bool {
	return slices.ContainsFunc(g.near(g.solids), func(f figure) bool {
		return slices.ContainsFunc(f.points, func(corner vec) bool {
			if side != (vec{}) && f.reach(side) <= corner.Dot(side)+eps {
				return false
			}
			if !slices.ContainsFunc(g.body.points, func(p vec) bool { return distanceToEdge(corner, from.Add(p), to.Add(p)) <= eps }) {
				return false
			}
			open := g.openAround(corner)
			share := len(slices.DeleteFunc(slices.Clone(open[1:]), func(open bool) bool { return !open }))
			return share > 16 && len(slices.Compact(open)) <= 3
		})
	})
}

// expectAnswer requires that another game's slide from a position ended as g's did, and reports
// whether it did. If it did not, the slide must have met an exact tie, such as a corner on a corner, where
// either answer is right: g must give the other answer for a start and a move that differ by next to nothing.
func (g *game) expectAnswer(want, got answer, from vec, slide func(shift vec) collide.SlideResult) (same bool) {
	g.t.Helper()
	if want.is(got) {
		return true
	}
	if want.pos.Sub(got.pos).Len() <= eps && g.isCornerOnCorner(want.pos) {
		return true // all the faces that meet there are touched, and either may be reported
	}
	if !g.body.hasArea() && (g.isCornerOnCorner(want.pos) || g.isCornerOnCorner(got.pos)) && !g.isPinch(want.pos) && !g.isPinch(got.pos) {
		return false // it grazes a corner, which may or may not stop it
	}
	if !g.body.hasArea() && g.grazesACorner(from, want.pos, vec{}) {
		return false // so may one that it passes on the way
	}
	g.pos = from
	g.hero.SetPos(g.point(from.Add(g.centre())))
	for _, hit := range slide(vec{}).Hits() {
		normal := g.unturn(hit.Normal)
		toWall := g.undelta(hit.Point).Sub(g.origin).Sub(want.pos)
		if g.torus {
			toWall = vec{math.Remainder(toWall[0], cols), math.Remainder(toWall[1], rows)}
		}
		along, end := vec{normal[1], -normal[0]}, want.pos.Add(normal.Mul(toWall.Dot(normal)+g.body.reach(normal.Mul(-1))))
		if !g.body.hasArea() && g.grazesACorner(end.Add(along.Mul(from.Sub(end).Dot(along))), end, normal) {
			return false // as may one that is in line with a wall that it has followed
		}
	}
	const hair = eps / 100
	steps := []vec{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1.5}, {-1, 1.5}, {1, -1.5}, {-1, -1.5}}
	for _, start := range steps {
		for _, shift := range steps {
			g.pos = from.Add(start.Mul(hair))
			g.hero.SetPos(g.point(g.pos.Add(g.centre())))
			if r := slide(shift.Mul(hair)); got.is(answer{g.pos, state(r)}) {
				return false
			}
		}
	}
	g.t.Fatalf("from %v, %s gives %v, and the other game %v", from, g.name, want, got)
	return false
}
