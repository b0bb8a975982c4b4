package collide_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

func TestRegisterAndGlobalBeginShareATable(t *testing.T) {
	s := newScene(t)
	defer dispatch.Register(func(*ship, *rock) { s.log = append(s.log, "plain") }).Remove()
	assert.Contains(t, panicText(func() { collide.OnBegin(collide.Global, note[*rock, *ship](s, "")) }), "conflicts with")
	put[ship](s, "s", unit, 0, 0)
	put[ice](s, "i", unit, 1, 0)
	s.step("plain")
	s.step("")
}

func TestWorldAndGlobalRulesCompeteTogether(t *testing.T) {
	s, other := newScene(t), newScene(t)
	defer collide.OnBegin(collide.Global, note[*ship, *ice](s, "global")).Remove()
	collide.OnBegin(s, note[*ship, *rock](s, "general"))
	a, b := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 1, 0)
	s.collide(a, b, true, "global s i")

	collide.OnBegin(s, note[*ice, *ship](s, "own"))
	s.collide(a, b, true, "own i s")
	other.collide(a, b, true, "")
	s.expect("global s i")
}

func TestNormalPointsFromFirstArgumentAndEndKeepsIt(t *testing.T) {
	s := newScene(t)
	var got []shapes.Manifold
	keep := func(_ *rock, _ *ship, c *collide.Contact) { got = append(got, c.Manifold) }
	collide.OnBegin(s, keep)
	collide.OnEnd(s, keep)
	a := put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1.5, 0)
	for _, x := range []float64{0, 0.25, -9} {
		a.SetPos(vec{x, 0})
		s.step("")
	}
	require.Len(t, got, 2)
	assert.Equal(t, []vec{{-1, 0}, {-1, 0}}, []vec{got[0].Normal, got[1].Normal})
	assert.Equal(t, []float64{0.5, 0.75}, []float64{got[0].Depth, got[1].Depth})
}

func TestNextRunsDownTheChain(t *testing.T) {
	s := newScene(t)
	link := func(label string, c *collide.Contact, normal float64) {
		s.log = append(s.log, label)
		assert.Equal(t, vec{normal, 0}, c.Normal)
		c.Next()
		assert.Equal(t, vec{normal, 0}, c.Normal)
	}
	defer collide.OnBegin(collide.Global, func(_ *ice, _ *ship, c *collide.Contact) { link("global", c, -1) }).Remove()
	collide.OnBegin(s, func(_ *ship, _ *ice, c *collide.Contact) { link("own", c, 1) })
	collide.OnBegin(s, func(_ *ship, _ *rock, c *collide.Contact) { link("parent", c, 1) })
	collide.Observe(s, func(_ *ship, _ *rock, c *collide.Contact) { link("observer", c, 1) })
	put[ship](s, "s", unit, 0, 0)
	put[ice](s, "i", unit, 1, 0)
	s.step("observer, own, global, parent")
	assert.NotPanics(t, func() { new(collide.Contact).Next(); new(collide.Contact).Rewind() })
}

func TestAmbiguousNextIsReported(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, func(_ *ship, _ *ice, c *collide.Contact) { c.Next() })
	collide.OnBegin(s, note[*ship, *rock](s, "x"))
	collide.OnBegin(s, note[*thing, *ice](s, "y"))
	a, b := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 1, 0)
	assert.ErrorIs(t, s.Step(), dispatch.ErrAmbiguous)
	s.step("")
	touching, err := s.Collide(a, &ice{})
	assert.True(t, touching)
	assert.ErrorIs(t, err, dispatch.ErrAmbiguous)
	s.collide(a, b, true, "")
}

func TestObserversAllRunBeforeBegin(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*rock, *rock](s, "begin"))
	collide.Observe(s, note[*rock, collide.Object](s, "each way"))
	collide.Observe(s, note[*rock, *rock](s, "once"))
	collide.Observe(s, note[*ice, *rock](s, "one way"))
	collide.Observe(s, note[*ship, *rock](s, "never"))
	collide.Observe(s, note[*rock, *rock](s, "removed")).Remove()
	defer collide.Observe(collide.Global, note[*thing, *thing](s, "global")).Remove()
	put[rock](s, "r", unit, 0, 0)
	put[ice](s, "i", unit, 1, 0)
	s.step("global r i, each way r i, each way i r, once r i, one way i r, begin r i")
	s.step("")
}

func TestIgnoreStopsFallbackAndObservers(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	collide.Observe(s, note[*ship, *rock](s, "seen"))
	ignore := collide.Ignore[*ship, *ice](s)
	a, b := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 1, 0)
	s.step("")
	assert.Zero(t, s.Stats().Candidates)
	s.collide(a, b, true, "")

	ignore.Remove()
	s.step("seen s i, begin s i, touch s i")
}

func TestIgnoreInSomePhasesIsStillObserved(t *testing.T) {
	s := newScene(t)
	collide.Ignore[*ship, *rock](s)
	collide.OnTouch(s, note[*ship, *ice](s, "touch"))
	collide.Observe(s, note[*ship, *rock](s, "seen"))
	put[ship](s, "s", unit, 0, 0)
	put[ice](s, "i", unit, 1, 0)
	s.step("seen s i, touch s i")
}

func TestConflictingIgnoreLeavesNothingBehind(t *testing.T) {
	s := newScene(t)
	collide.OnEnd(s, note[*ship, *rock](s, "end"))
	assert.Regexp(t, `rules_test.go:\d+ conflicts with .*rules_test.go:\d+`, panicText(func() { collide.Ignore[*ship, *rock](s) }))
	assert.NotPanics(t, func() { collide.OnBegin(s, note[*ship, *rock](s, "begin")) })
}

func TestCatchAllYieldsToTheGamesInterfaces(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*ship, *collide.Body](s, "body"))
	collide.OnBegin(s, note[*ship, collide.Object](s, "object"))
	a, b := put[ship](s, "s", unit, 0, 0), put[rock](s, "r", unit, 1, 0)
	s.collide(a, b, true, "body s r")
	collide.OnBegin(s, note[*ship, named](s, "named"))
	s.collide(a, b, true, "named s r")
}

func TestPairsWithNoRuleAreNeverTested(t *testing.T) {
	s := newScene(t)
	collide.OnTouch(s, note[*ship, *rock](s, "touch"))
	for range 100 {
		put[rock](s, "r", unit, 0, 0)
	}
	put[ship](s, "s", unit, 50, 0)
	s.step("")
	assert.Equal(t, collide.Stats{Bodies: 101, Moved: 101}, s.Stats())
}

func TestFiltersKeepSingleBodiesApart(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	a, b := put[ship](s, "s", unit, 0, 0), put[rock](s, "r", unit, 1, 0)
	b.SetFilter(collide.Filter{Layers: 2})
	s.step("begin s r, touch s r")
	for _, f := range []collide.Filter{{Excludes: 6}, {Disabled: true}} {
		a.SetFilter(f)
		assert.Equal(t, f, a.Filter())
		s.step("end s r")
		s.collide(a, b, false, "")
		a.SetFilter(collide.Filter{Excludes: 4})
		s.step("begin s r, touch s r")
	}
}

func TestDispatchIsOnTheOutermostObject(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*ship, *rock](s, "rock"))
	collide.OnBegin(s, note[*ship, *ice](s, "ice"))
	a, b := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 1, 0)
	s.collide(&a.Body, &b.rock, true, "ice s i")
	assert.Same(t, b, collide.BodyOf(&b.rock).Object())
	assert.True(t, s.Remove(&b.rock))
	require.NoError(t, s.Add(&b.rock, unit, vec{}))
	s.step("ice s i")
}

func TestCollideRunsBeginAndTouchOnEveryCall(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	collide.Observe(s, note[*ship, *rock](s, "seen"))
	a, loose := put[ship](s, "s", unit, 0, 0), &rock{thing{name: "r"}} // a point at the origin
	for range 2 {
		s.collide(loose, a, true, "seen s r, begin s r, touch s r")
	}
	s.collide(a, &wall{}, true, "")
	s.collide(a, a, false, "")
	s.collide(a, &a.thing, false, "")
	loose.SetPos(vec{1.5, 0})
	s.collide(a, loose, false, "")
	loose.SetShape(unit)
	s.Remove(a)
	s.collide(a, loose, false, "")
	_, err := s.Collide(loose, (*ship)(nil))
	assert.ErrorContains(t, err, "is nil")
}

func TestCollideMayNestInAHandler(t *testing.T) {
	s := newScene(t)
	collide.OnBegin(s, note[*ship, *wall](s, "inner"))
	outside := &wall{thing{name: "w"}}
	collide.OnBegin(s, func(a *ship, _ *rock, c *collide.Contact) {
		before := *c
		s.collide(a, outside, true, "inner s w")
		assert.Equal(t, before, *c)
		s.log = append(s.log, "outer")
	})
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "r", unit, 1, 0)
	s.step("outer")
}

func TestCheckFindsAmbiguityBeforeAnythingMeets(t *testing.T) {
	s := newScene(t)
	require.NoError(t, s.Check())
	collide.OnEnd(s, note[*ship, *rock](s, ""))
	collide.OnEnd(s, note[*thing, *ice](s, ""))
	err := s.Check()
	require.ErrorIs(t, err, dispatch.ErrAmbiguous)
	put[ship](s, "s", unit, 0, 0)
	put[ice](s, "i", unit, 9, 0)
	assert.EqualError(t, s.Check(), err.Error(), "each is listed once")
}

func TestStatsCountCallsByPairOfTypes(t *testing.T) {
	s := newScene(t)
	noteAll[*ship, *rock](s)
	put[rock](s, "r", unit, 1, 0)
	put[ship](s, "s", unit, 0, 0)
	put[rock](s, "far", unit, 1.9, 1.9)
	put[rock](s, "q", unit, -1.5, 0)
	require.NoError(t, s.Step())
	pair := collide.PairCalls{A: meta.For[rock](), B: meta.For[ship](), Count: 4}
	assert.Equal(t, collide.Stats{Bodies: 4, Moved: 4, Candidates: 3, Contacts: 2, Calls: []collide.PairCalls{pair}}, s.Stats())
	var names []string
	for objects := range s.Contacts() {
		names = append(names, nameOf(objects[0])+nameOf(objects[1]))
	}
	assert.Equal(t, []string{"rs", "sq"}, names)
}

func TestExplainSaysWhyNothingRan(t *testing.T) {
	s := newScene(t)
	a, b := put[ship](s, "s", unit, 0, 0), put[ice](s, "i", unit, 5, 0)
	assert.Contains(t, s.Explain(a, b), "are apart by 3\nthere is no rule")

	collide.OnBegin(s, note[*ship, *rock](s, "begin"))
	b.SetPos(vec{1.5, 0})
	assert.Regexp(t, `touch, to a depth of 0.5\nbegin: .* resolves to \(\*collide_test.ship, \*collide_test.rock\) at collide/rules_test.go:\d+$`, s.Explain(a, b))
	s.step("begin s i")
	assert.Contains(t, s.Explain(b, a), "begin does not run again")

	collide.Ignore[*ship, *ice](s)
	assert.Contains(t, s.Explain(a, b), "ignore each other")
	a.SetFilter(collide.Filter{Layers: 2, Disabled: true})
	b.SetFilter(collide.Filter{Excludes: 3})
	assert.Contains(t, s.Explain(a, b), "it is disabled\nthey are filtered out: one excludes the other's layers 0b10")
	s.Remove(b)
	assert.Contains(t, s.Explain(a, b), "*collide_test.ice has been removed")
	assert.Contains(t, s.Explain(a, &wall{}), "is not in this world")
	assert.Contains(t, s.Explain(a, a), "one object")
	assert.Contains(t, s.Explain(a, nil), "is nil")
}
