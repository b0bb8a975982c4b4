package detect_test

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/internal/geometry/geom"
	"github.com/carom/carom/internal/world/contacts"
	"github.com/carom/carom/internal/world/detect"
	"github.com/carom/carom/internal/world/rig"
	"github.com/carom/carom/internal/world/rules"
	"github.com/carom/carom/internal/world/space"
	"github.com/carom/carom/internal/world/store"
	"github.com/carom/carom/shapes"
)

var disc = shapes.Circle{Radius: 0.5}

// A fixture is a detector in which balls have a rule with each other.
type fixture struct {
	*rig.Rig
	detect.Detector
	t     *testing.T
	balls []*store.Body // from the oldest
}

func newFixture(t *testing.T, torus space.Torus, phase rules.Phase, workers int) *fixture {
	r := rig.New(t, torus)
	rig.AddRule[rig.Ball, rig.Ball](r, phase)
	f := &fixture{Rig: r, t: t}
	f.Config = detect.Config{
		Store: &r.Store, Rules: &r.Rules, Index: &r.Index, Contacts: &contacts.Set{}, Faults: &r.Faults,
		Workers: workers, MaxContacts: 1 << 20,
	}
	return f
}

// A meeting is a contact that is due.
type meeting struct {
	older, newer uint64
	touch        geom.Touch
}

// step closes the contacts that end and counts them, and begins and returns those that are due.
func (f *fixture) step() (due []meeting, ends int) {
	require.NoError(f.t, f.Step(func() {
		require.True(f.t, f.Detect())
		for _, item := range f.Ends() {
			f.Contacts.Close(item.ID)
			ends++
		}
		for _, item := range f.Due() {
			c := f.Contacts.At(item.ID)
			c.State = contacts.Begun
			m := meeting{older: f.Rig.Store.Entry(c.A).Added(), newer: f.Rig.Store.Entry(c.B).Added()}
			f.Contacts.Load(item.ID, &m.touch)
			due = append(due, m)
		}
	}))
	return due, ends
}

// allPairs tests every pair of balls, and puts those that touch in the order of their handlers.
func (f *fixture) allPairs() (due []meeting) {
	tester := space.Tester{Torus: f.Store.Torus()}
	for i, a := range f.balls {
		for _, b := range f.balls[i+1:] {
			if m, touching := tester.Contact(a.At(), b.At()); touching && !store.Apart(a, b) {
				due = append(due, meeting{a.ID(), b.ID(), geom.Touch{Manifold: *m, Fraction: 1}})
			}
		}
	}
	slices.SortStableFunc(due, func(x, y meeting) int { return cmp.Compare(y.touch.Depth, x.touch.Depth) })
	return due
}

// scatter adds balls, mostly circles, each on a wall that has no rule. Many lie
// on a grid, so that they touch exactly, tie in depth or share a centre.
func (f *fixture) scatter(rng *rand.Rand, n, side int) {
	kinds := []shapes.Shape{disc, disc, disc, shapes.Circle{Radius: 1}, shapes.Box{W: 1, H: 2}, shapes.Capsule{B: mgl64.Vec2{2, 0}, Radius: 0.25}}
	for range n {
		at := geom.Vec{X: float64(rng.IntN(side)), Y: float64(rng.IntN(side))}
		f.balls = append(f.balls, f.AddBall(kinds[rng.IntN(len(kinds))], at))
		f.AddWall(disc, at)
	}
}

// stir changes most of the balls a little.
func (f *fixture) stir(rng *rand.Rand) {
	for i, b := range f.balls {
		switch {
		case rng.IntN(10) == 0:
		case rng.IntN(30) == 0:
			b.SetFilter(store.Filter{Layers: rng.Uint32N(2), Excludes: rng.Uint32N(2)}, rng.IntN(4) == 0)
		case i%2 == 0:
			b.GoTo(b.At().Pos.Add(geom.Vec{X: float64(rng.IntN(3)-1) / 2}), store.Travel)
		default:
			b.GoTo(b.At().Pos.Add(geom.Vec{X: rng.Float64() - 0.5, Y: rng.Float64() - 0.5}), store.Travel)
		}
	}
}

// This holds the fast path for circles, too, to the bits of the narrow phase.
func TestDueContactsAreThoseOfTestingAllPairs(t *testing.T) {
	for _, torus := range []space.Torus{{}, {Size: geom.Vec{X: 20, Y: 20}}, {Size: geom.Vec{X: 3, Y: 3}}} {
		f, rng := newFixture(t, torus, rules.Touch, 1), rand.New(rand.NewPCG(1, 1))
		if torus.Size.X == 3 { // here a pair may touch on both sides
			f.scatter(rng, 20, 3)
		} else {
			f.scatter(rng, 150, 20)
		}
		for range 12 {
			due, _ := f.step()
			require.Greater(t, len(due), 20)
			require.Equal(t, f.allPairs(), due)
			require.Equal(t, len(due), f.Counts().Contacts)
			f.stir(rng)
		}
	}
}

func TestWorkersChangeNoResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	play := func(workers int) (all []meeting) {
		f, rng := newFixture(t, space.Torus{}, rules.Touch, workers), rand.New(rand.NewPCG(2, 2))
		f.scatter(rng, 7500, 200)
		for range 3 {
			due, _ := f.step()
			all = append(all, due...)
			f.stir(rng)
		}
		return all
	}
	alone := play(1)
	require.Greater(t, len(alone), 5000)
	require.True(t, slices.Equal(alone, play(3)))
}

func TestAContactWithNoTouchRuleSleepsUntilABodyChanges(t *testing.T) {
	f := newFixture(t, space.Torus{}, rules.Begin, 1)
	f.AddBall(disc, geom.Vec{})
	b := f.AddBall(disc, geom.Vec{X: 0.5})
	due, _ := f.step()
	require.Len(t, due, 1)

	due, ends := f.step()
	require.Empty(t, due)
	require.Zero(t, ends)
	require.Equal(t, detect.Counts{Bodies: 2, Contacts: 1}, f.Counts())
	require.Empty(t, slices.Collect(f.Contacts.Awake()))

	b.GoTo(geom.Vec{X: 5}, store.Teleport)
	_, ends = f.step()
	require.Equal(t, 1, ends)
}

func TestSweptContactsComeInTheOrderOfTheirImpacts(t *testing.T) {
	f := newFixture(t, space.Torus{}, rules.Begin, 1)
	bullet := f.AddBall(disc, geom.Vec{})
	far, near := f.AddBall(disc, geom.Vec{X: 8.5}), f.AddBall(disc, geom.Vec{X: 3.5})
	bullet.SetSwept(true)
	bullet.GoTo(geom.Vec{X: 10}, store.Travel)
	due, _ := f.step()
	require.Len(t, due, 2)
	require.Equal(t, []uint64{near.ID(), far.ID()}, []uint64{due[0].newer, due[1].newer})
	require.Equal(t, []float64{0.25, 0.75}, []float64{due[0].touch.Fraction, due[1].touch.Fraction})
	require.True(t, f.MayHavePassed())
}

func TestDetectStopsAtTheLimit(t *testing.T) {
	for limit, within := range map[int]bool{44: false, 45: true} {
		f := newFixture(t, space.Torus{}, rules.Touch, 1)
		for range 10 {
			f.AddBall(disc, geom.Vec{})
		}
		f.MaxContacts = limit
		require.NoError(t, f.Step(func() { require.Equal(t, within, f.Detect()) }))
	}
}
