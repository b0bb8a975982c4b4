package collide_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/collide/pool"
	"github.com/carom/carom/shapes"
)

func TestStepRunsEndsThenContactsThenLateEnds(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	collide.Observe(s, func(_ *ship, r *rock, _ *collide.Contact) {
		if r.name == "doomed" {
			s.Remove(r)
		}
	})
	put[ship](s, "s", unit, 0, 0)
	leaver := put[rock](s, "leaver", unit, 1, 0)
	s.step("begin s leaver, touch s leaver")

	leaver.Move(vec{5, 0})
	put[rock](s, "shallow", unit, 0, 1.5)
	put[rock](s, "doomed", unit, 0, -1)
	s.step("end s leaver, begin s doomed, begin s shallow, touch s shallow, end s doomed")
}

func TestEqualContactsRunByAgeWithTheOlderFirst(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*rock, *rock](s, "hit"))
	first := put[rock](s, "gone", unit, 0, 0)
	for i, x := range []float64{11, 1, 0, 10, 2} {
		if i == 3 {
			s.Remove(first) // its slot is reused, which must not matter
		}
		put[rock](s, fmt.Sprint(i), shapes.Circle{Radius: 0.75}, x, 9)
	}
	s.step("hit 0 3, hit 1 2, hit 1 4")
}

func TestWhateverPartsAPairEndsIt(t *testing.T) {
	for name, part := range map[string]func(*scene, *rock){
		"motion":   func(_ *scene, r *rock) { r.Move(vec{9, 0}) },
		"teleport": func(_ *scene, r *rock) { r.SetPos(vec{9, 0}) },
		"turn":     func(_ *scene, r *rock) { r.SetAngle(1.57) },
		"removal":  func(s *scene, r *rock) { s.Remove(r) },
		"filter":   func(_ *scene, r *rock) { r.SetFilter(collide.Filter{Disabled: true}) },
		"shape":    func(_ *scene, r *rock) { r.SetShape(shapes.Circle{}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			collide.OnBegin(s, note[*ship, *rock](s, "begin"))
			collide.OnEnd(s, note[*ship, *rock](s, "end"))
			put[ship](s, "s", unit, 0, 0)
			r := put[rock](s, "r", shapes.Box{W: 4, H: 0.5}, 2, 0)
			s.step("begin s r")
			s.step("")
			s.step("")
			part(s, r)
			s.step("end s r")
			s.step("")
		})
	}
}

func TestPushingOutDoesNotFlickerOrHappenTwice(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*ship, *wall](s, "begin"))
	collide.OnEnd(s, note[*ship, *wall](s, "end"))
	collide.OnTouch(s, func(a *ship, _ *wall, c *collide.Contact) { a.Move(c.Normal.Mul(-c.Depth)) })
	walker := put[ship](s, "s", shapes.Box{W: 1, H: 1}, 0.0625, 0.75)
	put[wall](s, "next", shapes.Box{W: 1, H: 1}, 1, 0) // overlapped by a sliver, and so from the side
	put[wall](s, "under", shapes.Box{W: 1, H: 1}, 0, 0)
	s.step("begin s under, begin s next")
	for i := range 3 {
		assert.Equal(t, vec{0.0625 * float64(i+1), 1}, walker.Pos())
		walker.Move(vec{0.0625, -0.5})
		s.step("")
	}
}

func TestHandlersMovePartsAPairInTheNextStep(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(a *ship, _ *rock, _ *collide.Contact) { a.Move(vec{-9, 0}) })
	collide.OnTouch(s, note[*ship, *rock](s, "touch"))
	collide.OnEnd(s, note[*ship, *rock](s, "end"))
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	put[rock](s, "never met", unit, 1.5, 0)
	s.step("")
	s.step("end s r")
}

func TestOneBulletBreaksOneRock(t *testing.T) {
	s := newScene(t)
	collide.Observe(s, func(b *bullet, _ collide.Object, c *collide.Contact) { c.World.Remove(b) })
	collide.Observe(s, note[*bullet, *rock](s, "seen"))
	noteAll[*bullet, *rock](s)
	put[bullet](s, "b", unit, 0, 0)
	put[rock](s, "near", unit, 1, 0)
	put[rock](s, "far", unit, 1.5, 0)
	s.step("seen b near, begin b near, end b near")
}

func TestAddedObjectMeetsOthersFromTheNextStep(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*ship, *ice](s, "begin"))
	collide.OnBegin(s, func(*ship, *rock, *collide.Contact) {
		added := put[ice](s, "i", unit, 0, 0)
		assert.Contains(t, slices.Collect(collide.At[*ice](s.World, vec{})), added)
	})
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	s.step("")
	s.step("begin s i")
}

func TestRuleHoldsFromTheNextCall(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(*ship, *rock, *collide.Contact) { collide.OnBegin(s, note[*ship, *ice](s, "new")) })
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	put[ice](s, "i", unit, 1.5, 0)
	put[wall](s, "w", unit, -1, 0)
	s.step("new s i")
	s.step("")

	collide.OnBegin(s, note[*ship, *wall](s, "resting"))
	collide.OnTouch(s, note[*ship, *ice](s, "touch"))
	s.step("resting s w, touch s i")
}

func TestRestingBodiesAreNotLookedAt(t *testing.T) {
	s := newScene(t)
	collide.OnEnd(s, note[*rock, *rock](s, "end"))
	var last *rock
	for i := range 1000 {
		last = put[rock](s, fmt.Sprint(i), unit, 1.5*float64(i), 0)
	}
	s.step("")
	last.Move(vec{})
	last.SetPos(last.Pos())
	s.step("")
	assert.Equal(t, collide.Stats{Bodies: 1000, Contacts: 999}, s.Stats())
	last.Move(vec{1, 0})
	s.step("end 998 999")
	assert.Equal(t, 1, s.Stats().Moved)
}

func TestSpawnedMemoryIsNeverReused(t *testing.T) {
	s := newScene(t)
	spawn := func() *rock { return must(collide.Spawn[rock](s.World, unit, vec{})) }
	collide.OnBegin(s, func(_ *ship, r *rock, _ *collide.Contact) { s.Remove(r) })
	hunter, victim := put[ship](s, "s", unit, 0, 0), spawn()
	victim.name = "victim"
	handle := collide.HandleOf(victim)
	s.step("")
	s.Remove(hunter)

	assert.NotSame(t, victim, spawn())
	assert.Equal(t, "victim", victim.name)
	assert.ErrorContains(t, s.Add(victim, unit, vec{}), "spawn a new one")
	s.step("")
	for range 100 {
		require.NotSame(t, victim, spawn())
	}
	assert.Equal(t, "victim", victim.name)
	assert.False(t, s.Has(victim))
	_, ok := handle.Resolve(s.World)
	assert.False(t, ok)
}

func TestEndFrameKeepsWhatIsOwedAnEnd(t *testing.T) {
	s := newScene(t)
	collide.OnEnd(s, note[*ship, *rock](s, "end"))
	put[ship](s, "s", unit, 0, 0)
	touching, apart := must(collide.Spawn[rock](s.World, unit, vec{})), must(collide.Spawn[rock](s.World, unit, vec{9, 0}))
	touching.name = "r"
	s.step("")
	s.Remove(touching)
	s.Remove(apart)
	require.NoError(t, s.EndFrame())
	must(collide.Spawn[rock](s.World, unit, vec{9, 0}))
	s.step("end s r")
}

func TestHandlesResolveOnlyToTheirObject(t *testing.T) {
	s, other := newScene(t), newScene(t)
	put[ice](other, "other", unit, 0, 0)
	added := put[ice](s, "i", unit, 0, 0)
	whole, parent, general := collide.HandleOf(added), collide.HandleOf(&added.rock), collide.HandleOf[named](added)
	resolved := func(o any, ok bool) any { require.True(t, ok); return o }
	assert.Same(t, added, resolved(whole.Resolve(s.World)))
	assert.Same(t, &added.rock, resolved(parent.Resolve(s.World)))
	assert.Same(t, added, resolved(general.Resolve(s.World)))

	var recorder pool.Recorder
	s.Record(&recorder)
	_, inOther := whole.Resolve(other.World)
	s.Remove(added)
	assert.Zero(t, collide.HandleOf(added))
	require.NoError(t, s.Add(added, unit, vec{}))
	_, stale := whole.Resolve(s.World)
	_, zero := collide.Handle[*ice]{}.Resolve(s.World)
	assert.Equal(t, []bool{false, false, false}, []bool{inOther, stale, zero})
	require.Len(t, recorder.Sites(), 2)
	assert.Contains(t, recorder.Sites()[0].File, "step_test.go")
}

func names[T collide.Object](seq func(func(T) bool)) (list []string) {
	for o := range seq {
		list = append(list, nameOf(o))
	}
	return list
}

func TestAllGoesTypeByTypeAndSkipsChanges(t *testing.T) {
	s := newScene(t)
	s.collide(&rock{}, &ship{}, true, "") // seen, but not added
	put[ice](s, "i1", unit, 0, 0)
	put[ship](s, "s", unit, 0, 0)
	r := put[rock](s, "r", unit, 0, 0)
	i2 := put[ice](s, "i2", unit, 0, 0)
	assert.Equal(t, []string{"i1", "i2", "s", "r"}, names(collide.All[named](s.World)))
	assert.Equal(t, []string{"i1", "i2", "r"}, names(collide.All[*rock](s.World)))

	var seen []string
	for o := range collide.All[*rock](s.World) {
		seen = append(seen, o.name)
		s.Remove(o)
		s.Remove(i2)
		put[rock](s, "new", unit, 0, 0)
		assert.NotContains(t, names(collide.All[*rock](s.World)), o.name)
	}
	assert.Equal(t, []string{"i1", r.name}, seen)
	assert.Equal(t, 3, s.Len())
}

func TestWarmWorldDoesNotAllocate(t *testing.T) {
	for _, opts := range [][]collide.Option{nil, {collide.Wrap(40, 40)}} {
		s, calls := newScene(t, append(opts, collide.Workers(1))...), 0
		count := func(*rock, collide.Object, *collide.Contact) { calls++ }
		collide.OnBegin(s, count)
		collide.OnTouch(s, count)
		collide.OnEnd(s, count)
		collide.Observe(s, count)
		walker, forms := put[ship](s, "s", unit, 0, 0), []shapes.Shape{unit, shapes.Box{W: 1, H: 2}, wedge, hook}
		play := func() {
			for i := range 8 {
				must(collide.Spawn[ice](s.World, forms[i%4], vec{0, 2 * float64(i)})).SetSwept(i%2 == 0)
			}
			for r := range collide.All[*rock](s.World) {
				r.Move(vec{1.5, 0})
				if r.Pos().X() > 30 {
					s.Remove(r)
				}
			}
			collide.Ray[*rock](s.World, vec{}, vec{20, 20}, collide.Skip(walker))
			collide.Nearest[named](s.World, vec{5, 5}, 10)
			for range collide.Overlap[*rock](s.World, forms[0], shapes.Pose{Pos: vec{9, 9}}) {
				calls++
			}
			for range collide.RayAll[*rock](s.World, vec{}, vec{9, 9}, collide.ExcludeLayers(1)) {
				calls++
			}
			walker.SetPos(vec{9, 25})
			collide.Slide[*rock](s.World, walker, vec{1, -5}, collide.Up(vec{0, 1}), collide.OneWay[*wall]())
			_ = s.Step()
		}
		for range 60 {
			play()
		}
		assert.Zero(t, testing.AllocsPerRun(20, play))
		assert.Positive(t, calls)
	}
}

// Many bullets and few targets take a path of their own through the index.
func TestBulletHellAgreesWithBruteForce(t *testing.T) {
	s, rng := newScene(t), rand.New(rand.NewPCG(4, 4))
	var got, want []string
	collide.OnTouch(s, func(b *bullet, r *rock, _ *collide.Contact) { got = append(got, b.name+r.name) })
	var all []*thing
	for i := range 1220 {
		if x, y := 60*rng.Float64(), 60*rng.Float64(); i < 20 {
			all = append(all, &put[rock](s, fmt.Sprint("r", i), wedge, x, y).thing)
		} else {
			all = append(all, &put[bullet](s, fmt.Sprint("b", i), pellet, x, y).thing)
		}
	}
	for frame := range 40 {
		for _, o := range [][]*thing{all, all[20:], all[:20], all[:900], nil}[rng.IntN(5)] {
			o.Move(vec{rng.Float64() - 0.5, rng.Float64() - 0.5})
		}
		got, want = nil, nil
		s.step("")
		for _, r := range all[:20] {
			for _, b := range all[20:] {
				if _, ok := shapes.Contact(pellet, shapes.Pose{Pos: b.Pos()}, wedge, shapes.Pose{Pos: r.Pos()}); ok {
					want = append(want, b.name+r.name)
				}
			}
		}
		slices.Sort(got)
		require.Equal(t, slices.Sorted(slices.Values(want)), got)
		if target := all[20+frame]; frame%3 == 0 {
			require.Contains(t, names(collide.At[*bullet](s.World, target.Pos())), target.name)
		}
	}
}

func TestRestingContactOutlastsAnyNumberOfSteps(t *testing.T) {
	s := newScene(t)
	collide.OnTouch(s, func(*ship, *rock, *collide.Contact) {})
	collide.OnEnd(s, note[*ship, *rock](s, "end"))
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	for range 1<<16 + 2 { // entries keep only 16 bits of the step's number
		_ = s.Step()
	}
	s.step("")
}
