package bench_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/bench/internal/breeds"
	"github.com/carom/carom/collide"
	"github.com/carom/carom/shapes"
)

// A zoo is a world of circles of many types, in which hunters have a rule with prey.
type zoo struct {
	*collide.World
	tb     testing.TB
	random *rand.Rand
	bodies []*collide.Body
	sway   float64
}

func newZoo(tb testing.TB) *zoo {
	z := &zoo{World: collide.NewWorld(collide.Workers(1)), tb: tb, random: rand.New(rand.NewPCG(1, 2)), sway: 0.5}
	collide.OnTouch(z, func(*breeds.Hunter, *breeds.Prey, *collide.Contact) { score++ })
	return z
}

// add scatters count objects, with the makers in turn.
func (z *zoo) add(count int, makers ...breeds.Maker) *zoo {
	for i := range count {
		o, at := makers[i%len(makers)](), mgl64.Vec2{1000 * z.random.Float64(), 1000 * z.random.Float64()}
		require.NoError(z.tb, z.Add(o, shapes.Circle{Radius: 4}, at))
		z.bodies = append(z.bodies, collide.BodyOf(o))
	}
	return z
}

func (z *zoo) step() {
	if err := z.Step(); err != nil {
		z.tb.Fatal(err)
	}
}

func (z *zoo) moveAndStep() {
	z.sway = -z.sway
	for _, body := range z.bodies {
		body.Move(mgl64.Vec2{z.sway, 0})
	}
	z.step()
}

// timeRuleSteps times the steps that have to work out the rules: a world's
// first, one after a new type, and one after a rule for other types.
func timeRuleSteps(b *testing.B, makers []breeds.Maker, newType breeds.Maker) {
	run := func(name string, prepare func(*zoo)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				z := newZoo(b).add(len(makers), makers...)
				prepare(z)
				b.StartTimer()
				z.step()
			}
		})
	}
	run("first", func(*zoo) {})
	run("newType", func(z *zoo) {
		z.step()
		z.add(1, newType)
	})
	run("newRule", func(z *zoo) {
		z.step()
		collide.OnBegin(z, func(*puck, *bumper, *collide.Contact) {})
	})
}

// BenchmarkTypes has one object each of 256 Go types. It spends most of its time
// in setting up, so give it a count, such as -benchtime 20x.
func BenchmarkTypes(b *testing.B) {
	makers := breeds.All()
	timeRuleSteps(b, makers[:256], makers[256])
}

// BenchmarkFamilies steps 10,000 moving circles of 300 types, beside the same circles of 3.
func BenchmarkFamilies(b *testing.B) {
	makers := breeds.All()
	many, few := newZoo(b).add(10_000, makers...), newZoo(b).add(10_000, makers[:3]...)
	t := alternate(b, many.moveAndStep, few.moveAndStep)
	b.ReportMetric(t[0], "ns/step")
	b.ReportMetric(t[0]/t[1], "many/three")
}

func TestManyTypesFindWhatThreeDo(t *testing.T) {
	makers := breeds.All()
	many, few := newZoo(t).add(3000, makers...), newZoo(t).add(3000, makers[:3]...)
	many.step()
	few.step()
	require.Positive(t, few.Stats().Contacts)
	require.Equal(t, few.Stats().Contacts, many.Stats().Contacts)
	require.Equal(t, few.Stats().Candidates, many.Stats().Candidates)
}
