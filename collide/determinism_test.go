package collide_test

import (
	"encoding/binary"
	"fmt"
	"hash"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/shapes"
)

// pinnedHash is that of playChaos(300, 120) on every platform. A change that
// alters any result on purpose pins a new one, after checking that the
// platforms agree on it.
const pinnedHash = "9f14a13fc9e8649c"

type mote struct {
	collide.Body
	id       int
	velocity vec
	spin     float64
}

type chaos struct {
	*collide.World
	rng    *rand.Rand
	digest hash.Hash64
	forms  []shapes.Shape
	side   float64
	made   int
}

// scaled is the product as a deterministic game must write it: never fused with a later sum.
func scaled(v vec, k float64) vec { return vec{float64(v[0] * k), float64(v[1] * k)} }

func (c *chaos) random(size float64) vec {
	return scaled(vec{float64(c.rng.Float64()) - 0.5, float64(c.rng.Float64()) - 0.5}, size)
}

func (c *chaos) write(values ...float64) {
	for _, v := range values {
		c.digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(v)))
	}
}

func (c *chaos) spawn() {
	m := must(collide.Spawn[mote](c.World, c.forms[c.made%len(c.forms)], c.random(c.side)))
	m.id, m.velocity, m.spin = c.made, c.random(1), c.random(0.3)[0]
	c.made++
	if m.id%11 == 0 {
		m.SetSwept(true)
		m.velocity = c.random(9)
	}
}

func (c *chaos) log(a, b *mote, hit *collide.Contact) {
	c.write(float64(a.id), float64(b.id), hit.Fraction, hit.Depth, hit.Normal[0], hit.Normal[1], float64(hit.PartA), float64(hit.PartB))
	for _, p := range hit.Points[:hit.Count] {
		c.write(p[0], p[1])
	}
}

func (c *chaos) bounce(a, b *mote, hit *collide.Contact) {
	c.log(a, b, hit)
	hit.Rewind()
	a.Move(scaled(hit.Normal, -hit.Depth))
	a.velocity, b.velocity = b.velocity.Sub(scaled(hit.Normal, 0.01)), a.velocity
	if c.rng.IntN(40) == 0 && c.Remove(b) {
		c.spawn()
	}
}

func (c *chaos) query(hero *mote) {
	_, hit, _ := collide.Ray[*mote](c.World, c.random(c.side), c.random(50))
	_, distance, _ := collide.Nearest[*mote](c.World, c.random(c.side), 9)
	slid := collide.Slide[*mote](c.World, hero, c.random(9), collide.Up(vec{1, 3}))
	c.write(hit.Fraction, hit.Normal[0], hit.Point[1], distance, slid.Moved[0], slid.Moved[1])
}

// playChaos hashes everything that happens in a scene where any difference of
// one bit soon changes every later collision.
func playChaos(bodies, steps int, opts ...collide.Option) string {
	c := &chaos{rng: rand.New(rand.NewPCG(20, 26)), digest: fnv.New64a(), side: 4 * math.Sqrt(float64(bodies))}
	c.World = collide.NewWorld(append(opts, collide.Wrap(c.side, c.side))...)
	c.forms = []shapes.Shape{
		unit, shapes.Box{W: 2, H: 0.7}, shapes.Segment{B: vec{1, 2}}, shapes.Capsule{B: vec{1.3, 0}, Radius: 0.4}, wedge, hook,
		must(shapes.NewChain([]vec{{0, 0}, {1, 0.3}, {2, 0}})),
		must(shapes.NewCompound(shapes.Part{Shape: pellet}, shapes.Part{Shape: wedge, Pose: shapes.Pose{Pos: vec{1, 0}, Angle: 2}})),
	}
	collide.OnBegin(c, c.log)
	collide.OnTouch(c, c.bounce)
	collide.OnEnd(c, c.log)
	for range bodies {
		c.spawn()
	}
	hero := &mote{}
	hero.SetShape(c.forms[3])
	for range steps {
		for m := range collide.All[*mote](c.World) {
			if m.id%7 != 0 {
				m.Move(m.velocity)
				m.SetAngle(m.Angle() + m.spin)
			}
		}
		c.query(hero)
		if err := c.Step(); err != nil {
			return err.Error()
		}
	}
	return fmt.Sprintf("%x", c.digest.Sum64())
}

func TestPinnedHash(t *testing.T) { assert.Equal(t, pinnedHash, playChaos(300, 120)) }

func TestWorkersChangeNothingAndDoNotOutliveStep(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	before := runtime.NumGoroutine()
	want := playChaos(10000, 3, collide.Workers(1))
	require.Regexp(t, "^[0-9a-f]+$", want)
	for _, n := range []int{0, 2, 3} {
		assert.Equal(t, want, playChaos(10000, 3, collide.Workers(n)), "%d workers", n)
	}
	// A goroutine is counted for a moment after its work is done.
	for tries := 0; runtime.NumGoroutine() > before; tries++ {
		require.Less(t, tries, 1_000_000, "a goroutine outlived Step")
		runtime.Gosched()
	}
}

func TestSeparateWorldsStepInParallel(t *testing.T) {
	want := playChaos(100, 20)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { assert.Equal(t, want, playChaos(100, 20)) })
	}
	for range 50 {
		collide.OnBegin(collide.Global, func(*ship, *rock, *collide.Contact) {}).Remove()
	}
	wg.Wait()
}

func TestRuleFromAnotherGoroutineHoldsFromTheNextStep(t *testing.T) {
	s, calls := newScene(t), 0
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	for range 2000 {
		done := make(chan *dispatch.Registration, 1)
		go func() { done <- collide.OnTouch(s, func(*ship, *rock, *collide.Contact) { calls++ }) }()
		for len(done) == 0 {
			_ = s.Step()
			runtime.Gosched()
		}
		rule := <-done
		calls = 0
		s.step("")
		require.Equal(t, 1, calls)
		rule.Remove()
	}
}
