package bench_test

import (
	"math/rand/v2"
	"testing"

	"github.com/carom/carom/collide/pool"
)

const (
	poolObjects = 100_000
	poolDT      = 1.0 / 60
)

type (
	poolShip  struct{ x, y, vx, vy, ax, ay, fuel float64 }
	poolRock  struct{ x, y, vx, vy, angle, spin float64 }
	poolSpark struct{ x, y, vx, vy, age float64 }
)

func (s *poolShip) update() {
	s.vx += s.ax * poolDT
	s.vy += s.ay * poolDT
	s.x += s.vx * poolDT
	s.y += s.vy * poolDT
	s.fuel -= poolDT
}

func (r *poolRock) update() {
	r.x += r.vx * poolDT
	r.y += r.vy * poolDT
	r.angle += r.spin * poolDT
}

func (s *poolSpark) update() {
	s.x += s.vx * poolDT
	s.y += s.vy * poolDT
	s.age += poolDT
}

func poolUpdateShips(ships []poolShip) {
	for i := range ships {
		ships[i].update()
	}
}

func poolUpdateRocks(rocks []poolRock) {
	for i := range rocks {
		rocks[i].update()
	}
}

func poolUpdateSparks(sparks []poolSpark) {
	for i := range sparks {
		sparks[i].update()
	}
}

// poolGame holds the same population three ways.
type poolGame struct {
	ships  []poolShip
	rocks  []poolRock
	sparks []poolSpark

	mixed []interface{ update() }

	buckets pool.Buckets
}

// A poolHistory says what the buckets have been through before they are timed.
type poolHistory struct {
	name    string
	peak    int     // they once held this many times as many objects
	frames  int     // and then ran this many frames,
	replace float64 // in each of which this share, at random, died and was replaced
}

func newPoolGame(history poolHistory) *poolGame {
	g := &poolGame{}
	random := rand.New(rand.NewPCG(1, 2))
	for range poolObjects {
		vx, vy := random.Float64(), random.Float64()
		switch random.IntN(3) {
		case 0:
			ship := poolShip{vx: vx, vy: vy, ax: 1, ay: 1}
			g.ships, g.mixed = append(g.ships, ship), append(g.mixed, &ship)
		case 1:
			rock := poolRock{vx: vx, vy: vy, spin: 1}
			g.rocks, g.mixed = append(g.rocks, rock), append(g.mixed, &rock)
		default:
			spark := poolSpark{vx: vx, vy: vy}
			g.sparks, g.mixed = append(g.sparks, spark), append(g.mixed, &spark)
		}
	}
	poolFill(pool.AddBucket(&g.buckets, poolUpdateShips), g.ships, history, random)
	poolFill(pool.AddBucket(&g.buckets, poolUpdateRocks), g.rocks, history, random)
	poolFill(pool.AddBucket(&g.buckets, poolUpdateSparks), g.sparks, history, random)
	return g
}

// poolFill puts p through a history that leaves it as many objects as there are models.
func poolFill[T any](p *pool.Pool[T], models []T, history poolHistory, random *rand.Rand) {
	var live []pool.Handle[T]
	create := func(n int) {
		for range n {
			h, object := p.New()
			*object = models[len(live)%len(models)]
			live = append(live, h)
		}
	}
	release := func(n int) {
		for range n {
			i := random.IntN(len(live))
			p.Release(live[i])
			live[i], live = live[len(live)-1], live[:len(live)-1]
		}
	}
	create(history.peak * len(models))
	release((history.peak - 1) * len(models))
	p.EndFrame()
	for range history.frames {
		n := int(history.replace * float64(len(models)))
		release(n)
		create(n)
		p.EndFrame()
	}
}

func (g *poolGame) updateByLoops() {
	poolUpdateShips(g.ships)
	poolUpdateRocks(g.rocks)
	poolUpdateSparks(g.sparks)
}

func (g *poolGame) updateByInterface() {
	for _, object := range g.mixed {
		object.update()
	}
}

// BenchmarkPoolBuckets updates 100,000 objects of three types.
// All cases but the first have gaps in the buckets, while the loops keep their
// packed slices.
func BenchmarkPoolBuckets(b *testing.B) {
	for _, history := range []poolHistory{
		{name: "fresh", peak: 1},
		{name: "churning", peak: 1, frames: 600, replace: 0.01},
		{name: "halved", peak: 2},
		{name: "halved-then-churning", peak: 2, frames: 600, replace: 0.01},
	} {
		b.Run(history.name, func(b *testing.B) {
			g := newPoolGame(history)
			t := alternate(b, g.updateByLoops, g.updateByInterface, g.buckets.Update)
			b.ReportMetric(t[2]/poolObjects, "ns/object")
			b.ReportMetric(t[2]/t[0], "buckets/loops")
			b.ReportMetric(t[1]/t[2], "interface/buckets")
		})
	}
}
