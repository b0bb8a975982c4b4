package collide_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/collide"
	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/shapes"
)

// A critter is of whichever defined type its Tag says.
type critter struct {
	meta.Tag
	thing
}

func breed(name string, parents ...*meta.Type) *meta.Type {
	return must(meta.Define[critter](name, parents...))
}

// hatch adds a critter that is named after its type.
func hatch(s *scene, t *meta.Type, x float64) *critter {
	c := must(collide.SpawnAs[critter](s.World, t, unit, vec{x, 0}))
	c.name = t.Name()
	return c
}

func TestDefinedTypesFollowTheOneRule(t *testing.T) {
	s, beast := newScene(t), breed("beast")
	wolf, bat := breed("wolf", beast), breed("bat", beast)
	collide.OnBegin(s, note[*critter, *ship](s, "plain"))
	defer collide.OnBegin(collide.For(collide.Global, beast, nil), func(c *critter, o *ship, contact *collide.Contact) {
		note[*critter, *ship](s, "beast")(c, o, contact)
		contact.Next()
	}).Remove()
	collide.Observe(collide.For(s, nil, beast), note[*ship, named](s, "seen"))
	collide.Ignore[*critter, *ship](collide.For(s, bat, nil))
	o := put[ship](s, "s", unit, 0, 0)
	w := hatch(s, wolf, 1)
	hatch(s, bat, 1)
	put[critter](s, "c", unit, 1, 0)
	s.step("seen s wolf, beast wolf s, plain wolf s, plain c s")
	assert.Equal(t, []collide.PairCalls{{A: meta.For[ship](), B: wolf, Count: 3}, {A: meta.For[ship](), B: meta.For[critter](), Count: 1}}, s.Stats().Calls)
	assert.Equal(t, 2, s.Stats().Candidates)
	assert.Regexp(t, `^wolf and \*collide_test.ship touch(?s).*begin: \(wolf, \*collide_test.ship\) resolves to \(beast, .*overrides \(\*collide_test.critter`, s.Explain(w, o))
	assert.NoError(t, s.Check())
}

func TestInnerForKeepsWhatItLeavesNil(t *testing.T) {
	s, cat, mouse := newScene(t), breed("cat"), breed("mouse")
	collide.OnBegin(collide.For(collide.For(s, cat, cat), nil, mouse), note[*critter, *critter](s, "eats"))
	hatch(s, mouse, 0)
	hatch(s, cat, 1)
	hatch(s, cat, 2.5)
	s.step("eats cat mouse")
}

func TestTypeIsReadInAddAndInCollideIfNotAdded(t *testing.T) {
	s, egg, hen := newScene(t), breed("egg"), breed("hen")
	collide.OnTouch(collide.For(s, egg, nil), note[*critter, *ship](s, "egg"))
	collide.OnTouch(collide.For(s, hen, nil), note[*critter, *ship](s, "hen"))
	o, c := put[ship](s, "s", unit, 0, 0), egg.New().(*critter)
	c.name = "c"
	s.collide(c, o, true, "egg c s")
	require.NoError(t, meta.SetType(c, hen))
	s.collide(c, o, true, "hen c s")

	require.NoError(t, s.Add(c, unit, vec{}))
	assert.ErrorContains(t, meta.SetType(c, egg), "remove the object first")
	assert.Equal(t, hen, meta.Of(c))
	s.step("hen c s")
	s.Remove(c)
	require.NoError(t, meta.SetType(c, egg))
	require.NoError(t, s.Add(&c.thing, unit, vec{}))
	s.step("egg c s")
}

func TestAnInnerTagDoesNotHideTheOuterObject(t *testing.T) {
	type rider struct{ critter }
	s := newScene(t)
	collide.OnBegin(s, note[*rider, *ship](s, "rider"))
	r, o := &rider{}, put[ship](s, "s", unit, 0, 0)
	r.name = "r"
	require.NoError(t, meta.SetType(&r.critter, breed("horse")))
	s.collide(r, o, true, "rider r s")
	s.collide(&r.critter, o, true, "rider r s")
}

func TestAllListsEachDefinedTypeApart(t *testing.T) {
	s, ant, bee := newScene(t), breed("ant"), breed("bee")
	for _, typ := range []*meta.Type{bee, ant, meta.For[critter](), bee, ant} {
		hatch(s, typ, 0)
	}
	var names []string
	for c := range collide.All[*critter](s.World) {
		names = append(names, c.name)
	}
	assert.Equal(t, []string{"bee", "bee", "ant", "ant", "collide_test.critter"}, names)
}

func TestSpawnAsRefusesOtherTypes(t *testing.T) {
	s, ant := newScene(t), breed("ant")
	for _, typ := range []*meta.Type{nil, {}, meta.For[ship](), meta.For[thing]()} {
		c, err := collide.SpawnAs[critter](s.World, typ, unit, vec{})
		assert.Nil(t, c)
		assert.ErrorContains(t, err, "collide_test.critter")
	}
	assert.Zero(t, s.Len())

	first := hatch(s, ant, 0)
	s.Remove(first)
	assert.ErrorContains(t, s.Add(first, unit, vec{}), "it was spawned")
	s.step("")
	second := must(collide.Spawn[critter](s.World, unit, vec{}))
	assert.Equal(t, meta.For[critter](), meta.Of(second))
	var boxed shapes.Shape = unit
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		s.Remove(must(collide.SpawnAs[critter](s.World, ant, boxed, vec{})))
		_ = s.Step()
	}))
}

func TestMistakesUnderForAreErrorsUntilRemoved(t *testing.T) {
	s, fox := newScene(t), breed("fox")
	collide.OnTouch(collide.For(s, fox, nil), note[*critter, *ship](s, "first"))
	hatch(s, fox, 0)
	put[ship](s, "s", unit, 0, 0)

	twice := collide.OnTouch(collide.For(s, nil, fox), note[*ship, *critter](s, "second"))
	assert.ErrorIs(t, s.Check(), dispatch.ErrAmbiguous)
	assert.ErrorIs(t, s.Step(), dispatch.ErrAmbiguous)
	s.expect("")
	twice.Remove()

	misfit := collide.Ignore[*rock, *ship](collide.For(s, fox, nil))
	for _, err := range []error{s.Check(), s.Step(), s.Step()} {
		assert.Regexp(t, `^dispatch: handler \(fox, [^\n]*first parameter is a \*collide_test.rock, and fox is not one$`, err)
	}
	s.expect("first fox s, first fox s")
	misfit.Remove()
	assert.NoError(t, s.Check())
	s.step("first fox s")
}

func TestRivalsAreReportedOnceAndErrorsNameWhatMet(t *testing.T) {
	s, hot, cold := newScene(t), breed("hot"), breed("cold")
	collide.OnBegin(collide.For(s, hot, nil), note[*critter, *ship](s, "hot"))
	collide.OnBegin(collide.For(s, cold, nil), note[*critter, *ship](s, "cold"))
	o := put[ship](s, "s", unit, 0, 0)
	var mists []*critter
	for i := range 100 {
		mists = append(mists, hatch(s, breed(fmt.Sprintf("mist %02d", 99-i), hot, cold), 0))
	}
	for _, err := range []error{s.Check(), s.Step()} {
		assert.Equal(t, 1, strings.Count(err.Error(), "is ambiguous"))
		assert.ErrorContains(t, err, "(*collide_test.ship, mist 00) is ambiguous")
	}
	s.Remove(mists[99])
	assert.ErrorContains(t, s.Step(), "(*collide_test.ship, mist 01) is ambiguous")
	for _, mist := range mists[:3] {
		_, err := s.Collide(mist, o)
		assert.ErrorContains(t, err, "("+mist.name+", *collide_test.ship) is ambiguous")
	}
}

func TestAmbiguousNextNamesWhatMet(t *testing.T) {
	s, wet, dry := newScene(t), breed("wet"), breed("dry")
	top := breed("damp", wet, dry)
	collide.OnBegin(collide.For(s, wet, nil), note[*critter, *ship](s, "wet"))
	collide.OnBegin(collide.For(s, dry, nil), note[*critter, *ship](s, "dry"))
	collide.OnBegin(collide.For(s, top, nil), func(_ *critter, _ *ship, c *collide.Contact) { c.Next() })
	o := put[ship](s, "s", unit, 0, 0)
	for _, name := range []string{"moss", "fern"} {
		_, err := s.Collide(hatch(s, breed(name, top), 0), o)
		assert.ErrorContains(t, err, "("+name+", *collide_test.ship) is ambiguous")
	}
	assert.Equal(t, 1, strings.Count(s.Step().Error(), "is ambiguous"))
}

// Bodies stay at rest while types and rules come, so the groups of the broad
// phase are dealt anew again and again, and at last outnumbered.
func TestRestingBodiesFollowChangingRulesAmongManyTypes(t *testing.T) {
	s, random := newScene(t), rand.New(rand.NewPCG(1, 2))
	var critters []*critter
	ruled, touches := map[[2]*meta.Type]*dispatch.Registration{}, 0
	for round := range 40 {
		for range 5 {
			critters = append(critters, hatch(s, breed(fmt.Sprint("stray ", len(critters))), float64(random.IntN(8))*1.5))
		}
		put[wall](s, "w", unit, float64(round)*3, 10)
		for range round / 3 {
			i := random.IntN(len(critters) - 1)
			key := [2]*meta.Type{meta.Of(critters[i]), meta.Of(critters[i+1+random.IntN(min(8, len(critters)-i-1))])}
			if rule := ruled[key]; rule != nil {
				rule.Remove()
				delete(ruled, key)
			} else {
				ruled[key] = collide.OnTouch(collide.For(s, key[0], key[1]), func(_, _ *critter, _ *collide.Contact) { touches++ })
			}
		}
		want := 0
		for i, a := range critters {
			for _, b := range critters[i+1:] {
				if ruled[[2]*meta.Type{meta.Of(a), meta.Of(b)}] != nil && a.Pos().Sub(b.Pos()).Len() < 2 {
					want++
				}
			}
		}
		touches = 0
		require.NoError(t, s.Step())
		require.Equal(t, want, touches, "round %d", round)
		require.Equal(t, want, s.Stats().Contacts)
		require.LessOrEqual(t, s.Stats().Candidates, want)
		for i := range round + 1 {
			require.Len(t, slices.Collect(collide.At[*wall](s.World, vec{float64(i) * 3, 10})), 1)
		}
		for _, c := range critters {
			require.True(t, slices.Contains(slices.Collect(collide.At[*critter](s.World, c.Pos())), c))
		}
	}
	assert.Greater(t, touches, 20)
}
