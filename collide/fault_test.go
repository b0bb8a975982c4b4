package collide_test

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/shapes"
)

func TestBadAddLeavesTheWorldUnchanged(t *testing.T) {
	type twins struct {
		collide.Body
		rock
	}
	type towed struct{ *ice }
	s := newScene(t)
	added, elsewhere := put[ice](s, "i", unit, 0, 0), put[rock](newScene(t), "r", unit, 0, 0)
	for want, o := range map[string]collide.Object{
		"<nil>: it is nil":                nil,
		"ship: it is nil":                 (*ship)(nil),
		"towed: it is nil, or a parent":   &towed{},
		"already in this world":           &added.rock,
		"already in another world":        elsewhere,
		"twins: it embeds two Bodys":      &twins{},
		"towed: it is not a pointer to a": towed{&ice{}},
	} {
		assert.ErrorContains(t, s.Add(o, unit, vec{}), want)
	}
	fresh := &rock{}
	for _, shape := range []shapes.Shape{nil, (*shapes.Hull)(nil), &shapes.Polygon{}, shapes.Circle{Radius: -1}, shapes.Box{W: math.NaN()}} {
		assert.ErrorContains(t, s.Add(fresh, shape, vec{}), "cannot add *collide_test.rock")
	}
	assert.ErrorContains(t, s.Add(fresh, (*shapes.Hull)(nil), vec{}), "a nil *shapes.Hull; did its constructor")
	assert.ErrorContains(t, s.Add(fresh, unit, vec{math.Inf(1), 0}), "the position (+Inf, 0)")
	_, err := collide.Spawn[rock](s.World, unit, vec{0, math.NaN()})
	assert.ErrorContains(t, err, "the position (0, NaN)")
	assert.Equal(t, []string{"i"}, names(collide.All[named](s.World)))
	assert.Equal(t, &rock{}, fresh)
	assert.NoError(t, s.Add(&towed{&ice{}}, unit, vec{}))
}

func TestBadOptionIsAnError(t *testing.T) {
	for want, opt := range map[string]collide.Option{
		"Wrap(0, 5)": collide.Wrap(0, 5), "Wrap(NaN, 5)": collide.Wrap(math.NaN(), 5),
		"Workers(-1)": collide.Workers(-1), "MaxContacts(0)": collide.MaxContacts(0),
	} {
		w := collide.NewWorld(opt)
		assert.ErrorContains(t, w.Add(&rock{}, unit, vec{}), want)
		assert.ErrorContains(t, w.Step(), want)
		assert.ErrorContains(t, w.Check(), want)
	}
}

// blob is neither built in nor convex, so it has only the algorithms it is given.
type blob struct{}

func (blob) Bounds(p shapes.Pose) shapes.AABB { return unit.Bounds(p) }

func TestShapePairWithNoAlgorithmIsRefused(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	box := put[wall](s, "w", shapes.Box{W: 1, H: 1}, 9, 9)
	r := put[rock](s, "r", unit, 1, 0)
	defer shapes.RegisterContact(func(_ blob, pa shapes.Pose, b shapes.Circle, pb shapes.Pose) (shapes.Manifold, bool) {
		return shapes.Contact(unit, pa, b, pb)
	}).Remove()
	assert.Regexp(t, "blob.*Box", s.Add(&ship{}, blob{}, vec{}))

	s.Remove(box)
	put[ship](s, "s", blob{}, -1, 0).SetSwept(true)
	r.SetSwept(true)
	r.Move(vec{-0.5, 0})
	s.step("begin s r, touch s r")
	assert.Regexp(t, "Box.*blob", s.Add(box, box.Shape(), vec{}))
	r.SetShape(box.Shape())
	assert.ErrorContains(t, s.Step(), "SetShape was ignored")
	_, err := s.Collide(box, must(collide.Spawn[ship](collide.NewWorld(), blob{}, vec{})))
	assert.Regexp(t, "Box.*blob", err)
}

func TestBadValueGivenToASetter(t *testing.T) {
	for name, set := range map[string]func(*ice){
		"Move":     func(i *ice) { i.Move(vec{math.NaN(), 0}) },
		"SetPos":   func(i *ice) { i.SetPos(vec{0, 1e300}) },
		"SetAngle": func(i *ice) { i.SetAngle(math.Inf(-1)) },
		"SetShape": func(i *ice) { i.SetShape(nil) },
	} {
		s := newScene(t)
		collide.OnTouch(s, note[*ship, *rock](s, "touch"))
		a, b := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 1, 0)
		s.step("touch s i")
		set(b)
		assert.ErrorContains(t, s.Step(), "*collide_test.ice: "+name+" was ignored")
		s.step("touch s i, touch s i")
		assert.Equal(t, []any{vec{1, 0}, 0.0, unit}, []any{b.Pos(), b.Angle(), b.Shape()})

		for _, o := range []*ice{b, {}} {
			set(o)
			touching, err := s.Collide(a, o)
			assert.True(t, touching)
			assert.ErrorContains(t, err, "*collide_test.ice: "+name)
		}
		assert.NoError(t, s.Step(), "it is reported once")
	}
}

func TestManyFaultsAreSummarised(t *testing.T) {
	s := newScene(t)
	for range 1000 {
		r := put[rock](s, "r", unit, 0, 0)
		r.SetAngle(math.NaN())
		s.Remove(r)
	}
	assert.ErrorContains(t, s.Step(), "and 984 more errors")
}

func TestAmbiguousPairIsReportedAndTheRestRun(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*ship, *rock](s, "begin"))
	collide.OnBegin(s, note[*thing, *ice](s, "rival"))
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	far := put[ice](s, "i", unit, 99, 0)
	assert.ErrorIs(t, s.Step(), dispatch.ErrAmbiguous)
	s.expect("begin s r")
	far.SetPos(vec{-1.5, 0})
	assert.ErrorContains(t, s.Step(), "register (*collide_test.ship, *collide_test.ice) to settle it")
	s.Remove(far)
	s.step("")
}

func TestRemoveTwiceOrFromElsewhere(t *testing.T) {
	s := newScene(t)
	r := put[rock](s, "r", unit, 0, 0)
	assert.Equal(t, []bool{false, true, false, false, false},
		[]bool{collide.NewWorld().Remove(r), s.Remove(r), s.Remove(r), s.Remove(nil), s.Remove((*ice)(nil))})
}

func TestStepInsideAHandler(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(*ship, *rock, *collide.Contact) { s.log = append(s.log, s.Step().Error(), s.EndFrame().Error()) })
	a, b := put[ship](s, "s", unit, 0, 0), put[rock](s, "r", unit, 1, 0)
	const want = "collide: Step was called inside a handler, collide: EndFrame was called inside a handler"
	s.collide(a, b, true, want)
	s.step(want)
}

func TestPanicReachesTheCallerAndTheWorldGoesOn(t *testing.T) {
	s := newScene(t)
	collide.OnEnd(s, note[*ship, *rock](s, "end"))
	collide.OnBegin(s, func(a *ship, r *rock, c *collide.Contact) {
		note[*ship, *rock](s, "begin")(a, r, c)
		if r.name == "bomb" {
			panic("boom")
		}
	})
	a := put[ship](s, "s", unit, 0, 0)
	put[rock](s, "bomb", unit, 1, 0)
	put[rock](s, "r", unit, 1.5, 0)
	assert.PanicsWithValue(t, "boom", func() { _ = s.Step() })
	s.step("begin s bomb, begin s r")
	assert.Panics(t, func() { _, _ = s.Collide(a, &rock{thing{name: "bomb"}}) })
	s.Remove(a)
	s.step("begin s bomb, end s bomb, end s r")
}

func TestMisuseThatTypesCannotCatchPanicsWithTheCure(t *testing.T) {
	s := newScene(t)
	clone := *put[ship](s, "s", unit, 0, 0)
	for _, use := range []func(){
		func() { clone.Move(vec{1, 0}) }, func() { clone.Pos() }, func() { clone.SetAngle(1) }, func() { s.Remove(&clone) },
		func() { _ = s.Add(&clone, unit, vec{}) }, func() { _, _ = s.Collide(&clone, &rock{}) }, func() { collide.HandleOf(&clone) },
	} {
		assert.Regexp(t, `\*collide_test.ship was copied by value.*keep a pointer`, panicText(use))
	}
	var zero collide.World
	for _, use := range []func(){
		func() { _ = zero.Add(&rock{}, unit, vec{}) }, func() { _ = zero.Step() }, func() { collide.Ignore[*ship, *rock](&zero) },
	} {
		assert.Contains(t, panicText(use), "make one with collide.NewWorld")
	}
	for _, use := range []func(){
		func() { collide.All[ship](s.World) }, func() { collide.Ray[ship](s.World, vec{}, vec{}) },
		func() { collide.Ignore[ship, *rock](s) }, func() { collide.OnTouch(s, func(*rock, ship, *collide.Contact) {}) },
	} {
		assert.Contains(t, panicText(use), "use the pointer *collide_test.ship")
	}
}

func TestOverwrittenObjectIsDropped(t *testing.T) {
	for name, overwrite := range map[string]func(r, other *rock){
		"with zero":    func(r, _ *rock) { *r = rock{} },
		"with another": func(r, other *rock) { *r = *other },
		"with its past": func(r, _ *rock) {
			past := *r
			r.Move(vec{0.1, 0})
			*r = past
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, events := newScene(t), ""
			collide.OnTouch(s, func(*ship, *rock, *collide.Contact) { events += "touch " })
			collide.OnEnd(s, func(_ *ship, r *rock, _ *collide.Contact) { r.Pos(); events += "end " })
			put[ship](s, "s", unit, 0, 0)
			r, other := put[rock](s, "r", unit, 1, 0), put[rock](s, "other", unit, 9, 0)
			s.step("")
			overwrite(r, other)
			assert.ErrorContains(t, s.Step(), "a *collide_test.rock was overwritten")
			s.step("")
			assert.Equal(t, "touch end ", events)
			assert.Equal(t, []string{"other"}, names(collide.All[*rock](s.World)))
			assert.NoError(t, s.Add(r, unit, vec{}))
		})
	}
}

func TestOverwrittenObjectAtRestIsReportedOnceItIsMissed(t *testing.T) {
	s := newScene(t)
	r := put[rock](s, "r", unit, 0, 0)
	s.step("")
	assert.True(t, s.Has(r))
	*r = rock{}
	assert.False(t, s.Has(r))
	assert.Empty(t, names(collide.All[*rock](s.World)))
	assert.ErrorContains(t, s.Step(), "was overwritten")
	assert.Zero(t, s.Len())
}

func TestContactLimitRunsNothingAndLosesNothing(t *testing.T) {
	s := newScene(t, collide.MaxContacts(3))
	collide.OnBegin(s, note[*thing, *thing](s, "begin"))
	collide.OnEnd(s, note[*thing, *thing](s, "end"))
	a, b := put[rock](s, "a", unit, 0, 0), put[rock](s, "b", unit, 1, 0)
	s.step("begin a b")
	s.Remove(b)
	fire(s, "shot", -50, 0).Move(vec{60, 0})
	var pile []*rock
	for range 3 {
		pile = append(pile, put[rock](s, "pile", unit, 0, 50))
	}
	require.ErrorIs(t, s.Step(), collide.ErrTooManyContacts)
	s.expect("")
	s.Remove(pile[0])
	s.step("end a b, begin a shot, begin pile pile, end a shot")
	assert.Zero(t, a.Pos())
}

func TestTwentyThousandBodiesOnOnePoint(t *testing.T) {
	if testing.Short() {
		t.Skip("it holds four million contacts for a moment")
	}
	s, calls := newScene(t), 0
	collide.OnTouch(s, func(_, _ *rock, _ *collide.Contact) { calls++ })
	for range 20000 {
		put[rock](s, "r", unit, 0, 0)
	}
	require.ErrorContains(t, s.Step(), "too many contacts: more than 4000000")
	assert.Less(t, heapInUse(), uint64(64<<20))
	x := 0.0
	for r := range collide.All[*rock](s.World) {
		x += 1.5
		r.SetPos(vec{x, 0})
	}
	s.step("")
	assert.Equal(t, 19999, calls)
}

func TestOutliersAddNoWork(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(_, _ *thing, _ *collide.Contact) {})
	for i := range 2500 {
		put[rock](s, "r", unit, float64(i%50*3)+1e9, float64(i/50*3))
	}
	put[wall](s, "wide", shapes.Box{W: 1e6, H: 1}, 1e9, -1)
	put[wall](s, "far", unit, -1e9, 1e9)
	s.step("")
	assert.Equal(t, []int{50, 50}, []int{s.Stats().Candidates, s.Stats().Contacts})
}

func TestRemovalsInsideNestedLoopsDoNotPileUp(t *testing.T) {
	s := newScene(t)
	put[ship](s, "s", unit, 0, 0)
	frames := func(n int) uint64 {
		for range n {
			_ = s.Add(&bullet{}, pellet, vec{})
			for range collide.All[*ship](s.World) {
				for b := range collide.All[*bullet](s.World) {
					s.Remove(b)
				}
			}
		}
		return heapInUse()
	}
	warm := frames(10)
	assert.Less(t, frames(20000), warm+64<<10)
	assert.Equal(t, 1, s.Len())
}

func TestASpawnedObjectCannotBeAddedAgain(t *testing.T) {
	s := newScene(t)
	reset, kept := must(collide.Spawn[rock](s.World, unit, vec{})), must(collide.Spawn[rock](s.World, unit, vec{}))
	s.Remove(kept)
	s.step("")
	assert.ErrorContains(t, s.Add(kept, unit, vec{}), "spawn a new one")
	s.collide(kept, &rock{}, false, "")

	*reset = rock{}
	require.NoError(t, s.Add(reset, unit, vec{}))
	assert.ErrorContains(t, s.Step(), "overwritten")
	assert.Equal(t, 1, s.Len())
}

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestChurnLeavesTheHeapFlat(t *testing.T) {
	spawn := func(s *scene, x float64) *rock { return must(collide.Spawn[rock](s.World, unit, vec{x, 0})) }
	add := func(s *scene, x float64) *rock {
		r := &rock{}
		_ = s.Add(r, unit, vec{x, 0})
		return r
	}
	for name, c := range map[string]struct {
		make     func(*scene, float64) *rock
		endFrame func(*collide.World) error
	}{
		"Step":          {spawn, (*collide.World).Step},
		"EndFrame":      {spawn, (*collide.World).EndFrame},
		"Spawn alone":   {spawn, func(*collide.World) error { return nil }},
		"Collide alone": {add, func(*collide.World) error { return nil }},
	} {
		t.Run(name, func(t *testing.T) {
			s, live := newScene(t), make([]*rock, 1000)
			collide.OnEnd(s, func(_, _ *rock, _ *collide.Contact) {})
			frames := func(n int) uint64 {
				for range n {
					for i := range live {
						s.Remove(live[i])
						live[i] = c.make(s, 1.5*float64(i))
						live[i].SetSwept(i%50 == 0)
						live[i].Move(vec{0, 0.1})
					}
					collide.Nearest[*rock](s.World, vec{}, 1)
					require.NoError(t, c.endFrame(s.World))
				}
				return heapInUse()
			}
			warm, n := frames(20), 1000
			if testing.Short() {
				n = 50
			}
			assert.Less(t, frames(n), warm+256<<10, fmt.Sprint("after ", n, " thousand"))
			runtime.KeepAlive(s)
		})
	}
}
