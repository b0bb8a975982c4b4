package bench_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/drive"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// An arena is a square world that is as densely filled at any number of bodies.
// Its pieces touch its targets, and not each other.
type arena struct {
	*collide.World
	tb      testing.TB
	random  *rand.Rand
	n       int
	side    float64
	sway    float64 // 1 and -1 in turn, so that what moves by it stays in place
	touches int
}

func newArena(tb testing.TB, n int) *arena {
	a := &arena{
		World: collide.NewWorld(collide.Workers(1)), tb: tb, random: rand.New(rand.NewPCG(1, 1)),
		n: n, side: 3 * math.Sqrt(float64(n)), sway: 1,
	}
	collide.OnTouch(a.World, func(*drive.Piece, *drive.Target, *collide.Contact) { a.touches++ })
	return a
}

func (a *arena) check(err error) {
	if err != nil {
		a.tb.Fatal(err)
	}
}

func (a *arena) anywhere() mgl64.Vec2 {
	return mgl64.Vec2{a.random.Float64() * a.side, a.random.Float64() * a.side}
}

func (a *arena) pieces(n int, shape shapes.Shape) []*drive.Piece {
	pieces := make([]*drive.Piece, n)
	for i := range pieces {
		var err error
		pieces[i], err = collide.Spawn[drive.Piece](a.World, shape, a.anywhere())
		a.check(err)
	}
	return pieces
}

func (a *arena) swept(n int, shape shapes.Shape) []*drive.Piece {
	pieces := a.pieces(n, shape)
	for _, p := range pieces {
		p.SetSwept(true)
	}
	return pieces
}

func (a *arena) target(shape shapes.Shape, at mgl64.Vec2) *drive.Target {
	target, err := collide.Spawn[drive.Target](a.World, shape, at)
	a.check(err)
	return target
}

func (a *arena) targets(n int, shape shapes.Shape) []*drive.Target {
	targets := make([]*drive.Target, n)
	for i := range targets {
		targets[i] = a.target(shape, a.anywhere())
	}
	return targets
}

// beams adds thin pieces as long as the arena is wide, at any angle.
func (a *arena) beams(n int) []*drive.Piece {
	beams := a.pieces(n, shapes.Capsule{B: mgl64.Vec2{a.side, 0}, Radius: 0.1})
	for _, beam := range beams {
		beam.SetAngle(2 * math.Pi * a.random.Float64())
	}
	return beams
}

// tiles adds one grid over the whole arena, with a tenth of its cells filled.
func (a *arena) tiles() {
	grid, err := shapes.NewGrid(int(a.side), int(a.side), 1, 1, func(_, _ int) shapes.Shape {
		if a.random.IntN(10) > 0 {
			return nil
		}
		return crate
	})
	a.check(err)
	a.target(grid, mgl64.Vec2{})
}

// shake returns a frame that moves some pieces to and fro.
func (a *arena) shake(pieces []*drive.Piece, distance float64) func() {
	return func() {
		for _, p := range pieces {
			p.Move(mgl64.Vec2{0.8, 0.6}.Mul(a.sway * distance))
		}
	}
}

// spin returns a frame that turns some pieces.
func spin(pieces []*drive.Piece, radians float64) func() {
	return func() {
		for _, p := range pieces {
			collide.Turn(p, radians)
		}
	}
}

var ball, pellet, crate, blade shapes.Shape = shapes.Circle{Radius: 0.5}, shapes.Circle{Radius: 0.05},
	shapes.Box{W: 1, H: 1}, shapes.Capsule{B: mgl64.Vec2{2, 0}, Radius: 0.1}

// arranged is a game in which pieces and targets take turns at the given places, and all move.
func arranged(place func(a *arena, i int) mgl64.Vec2) func(*arena) func() {
	return func(a *arena) func() {
		pieces, targets := a.pieces(a.n, ball), a.targets(a.n, ball)
		for i := range pieces {
			pieces[i].SetPos(place(a, 2*i))
			targets[i].SetPos(place(a, 2*i+1))
		}
		shake := a.shake(pieces, 0.1)
		return func() {
			shake()
			for _, target := range targets {
				target.Move(mgl64.Vec2{0.1 * a.sway, 0})
			}
		}
	}
}

// Each awkward game fills an arena, and returns what it does before a step.
var awkwardGames = []struct {
	name  string
	build func(a *arena) (frame func())
}{
	{"plain", func(a *arena) func() {
		a.targets(a.n, crate)
		return a.shake(a.pieces(a.n, ball), 0.1)
	}},
	{"respawn", func(a *arena) func() {
		a.targets(a.n, crate)
		var pieces []*drive.Piece
		return func() {
			for _, p := range pieces {
				a.Remove(p)
			}
			pieces = a.pieces(a.n, ball)
		}
	}},
	{"teleports", func(a *arena) func() {
		a.targets(a.n, crate)
		pieces := a.swept(a.n, ball)
		return func() {
			for _, p := range pieces {
				p.SetPos(a.anywhere())
			}
		}
	}},
	{"shifts", func(a *arena) func() { // another tenth moves in each frame
		a.targets(a.n, crate)
		pieces, turn := a.pieces(a.n, ball), 0
		return func() {
			turn++
			a.shake(pieces[turn%10*a.n/10:][:a.n/10], 0.1)()
		}
	}},
	{"reshape", func(a *arena) func() {
		a.targets(a.n, crate)
		pieces := a.pieces(a.n, ball)
		return func() {
			for _, p := range pieces {
				p.SetShape([]shapes.Shape{ball, pellet, blade}[a.random.IntN(3)])
			}
		}
	}},
	{"huge-and-tiny", func(a *arena) func() {
		a.targets(a.n, pellet)
		return a.shake(append(a.pieces(20, shapes.Circle{Radius: a.side / 10}), a.pieces(a.n, pellet)...), 0.1)
	}},
	{"long-and-thin", func(a *arena) func() {
		a.targets(a.n, pellet)
		return spin(a.beams(int(a.side)), 0.01)
	}},
	{"long-among-moving", func(a *arena) func() {
		targets, turn := a.targets(a.n, pellet), spin(a.beams(int(a.side)), 0.01)
		return func() {
			turn()
			for _, target := range targets {
				target.Move(mgl64.Vec2{0.1 * a.sway, 0})
			}
		}
	}},
	{"long-and-turning", func(a *arena) func() {
		a.targets(a.n, pellet)
		beams := a.beams(20)
		for _, beam := range beams {
			beam.SetSwept(true)
		}
		return spin(beams, 0.01)
	}},
	{"long-at-rest", func(a *arena) func() { // as the slanted walls of a level
		a.targets(3*a.n, pellet)
		for _, beam := range a.targets(int(a.side), shapes.Capsule{B: mgl64.Vec2{a.side, 0}, Radius: 0.1}) {
			beam.SetAngle(2 * math.Pi * a.random.Float64())
		}
		return a.shake(a.pieces(a.n, pellet), 0.1)
	}},
	{"one-row", arranged(func(_ *arena, i int) mgl64.Vec2 { return mgl64.Vec2{0.9 * float64(i), 0} })},
	{"one-column", arranged(func(_ *arena, i int) mgl64.Vec2 { return mgl64.Vec2{0, 0.9 * float64(i)} })},
	{"far-crowds", arranged(func(a *arena, i int) mgl64.Vec2 {
		return a.anywhere().Mul(0.1).Add(mgl64.Vec2{float64(i / 2 % 10), float64(i / 20 % 10)}.Mul(1e6))
	})},
	{"one-floor", func(a *arena) func() {
		floor := a.target(shapes.Box{W: 3 * a.side, H: 3 * a.side}, mgl64.Vec2{})
		a.pieces(a.n, ball)
		return func() { floor.Move(mgl64.Vec2{a.sway, 0}) }
	}},
	{"one-spot", func(a *arena) func() {
		pieces := a.pieces(a.n, ball)
		for _, p := range pieces {
			p.SetPos(mgl64.Vec2{})
		}
		a.target(crate, mgl64.Vec2{})
		return a.shake(pieces, 0.1)
	}},
	{"swept-boxes", func(a *arena) func() {
		a.targets(a.n, crate)
		return a.shake(a.swept(a.n, crate), 1)
	}},
	{"turning", func(a *arena) func() {
		a.targets(a.n, crate)
		return spin(a.swept(a.n, blade), 0.3)
	}},
	{"families", func(a *arena) func() {
		a.targets(a.n, crate)
		parents := a.pieces(a.n/4, ball)
		for i, child := range a.pieces(3*len(parents), blade) {
			a.check(a.Attach(child, parents[i/3], shapes.Pose{Angle: float64(i)}))
		}
		return func() {
			a.shake(parents, 0.1)()
			spin(parents, 0.1)()
		}
	}},
	{"one-family", func(a *arena) func() {
		a.targets(a.n, crate)
		root := a.pieces(1, ball)
		for _, child := range a.pieces(a.n, ball) {
			a.check(a.Attach(child, root[0], shapes.Pose{Pos: child.Pos().Sub(root[0].Pos())}))
		}
		return a.shake(root, 0.1)
	}},
	{"grid", func(a *arena) func() {
		a.tiles()
		return a.shake(a.pieces(a.n, ball), 0.1)
	}},
	{"grid-swept", func(a *arena) func() {
		a.tiles()
		return a.shake(a.swept(a.n, pellet), 1)
	}},
	{"move-and-ask", moveAndAsk[*drive.Target]},
	{"move-and-ask-own", moveAndAsk[*drive.Piece]},
}

// moveAndAsk is a game in which each piece asks for a T as soon as it has moved.
func moveAndAsk[T any](a *arena) func() {
	a.targets(a.n, crate)
	pieces := a.pieces(a.n, ball)
	return func() {
		for _, p := range pieces {
			p.Move(mgl64.Vec2{0.1 * a.sway, 0})
			collide.Any[T](a.World, ball, p.Pose())
		}
	}
}

// play returns a warm frame of a game, step included.
func (a *arena) play(build func(*arena) func()) func() {
	act := build(a)
	frame := func() {
		a.sway, a.touches = -a.sway, 0
		act()
		a.check(a.Step())
	}
	frame()
	frame()
	return frame
}

// BenchmarkGrowth times a frame of each awkward game with 2,000 bodies of a kind
// and with ten times as many. The time for each body should hardly grow.
func BenchmarkGrowth(b *testing.B) {
	const few, many = 2000, 20_000
	for _, game := range awkwardGames {
		b.Run(game.name, func(b *testing.B) {
			large := newArena(b, many)
			t := alternate(b, newArena(b, few).play(game.build), large.play(game.build))
			b.ReportMetric(t[1]/many, "ns/body")
			b.ReportMetric(t[1]/many/(t[0]/few), "growth")
			b.ReportMetric(float64(large.touches)/many, "touches/body")
			b.ReportMetric(float64(large.Stats().Candidates)/many, "candidates/body")
		})
	}
}

func TestAwkwardGamesHaveContacts(t *testing.T) {
	for _, game := range awkwardGames {
		a := newArena(t, 300)
		a.play(game.build)
		require.Positive(t, a.touches, game.name)
	}
}
