package rules_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/world/rules"
)

func TestFamiliesArePrunedExactlyAndShareTheirPairs(t *testing.T) {
	f := newFixture(t)
	families := []*meta.Type{f.define("hunter"), f.define("prey"), f.define("plant")}
	f.rule(rules.Touch, families[0], families[1])
	for i := range 300 {
		f.add(f.define(fmt.Sprint(i), families[i%3]), 1)
	}
	walls := f.add(meta.For[wall](), 1)
	require.NoError(t, f.step())
	for a := range uint16(300) {
		for b := range uint16(300) {
			if ruled := a%3+b%3 == 1; f.wants(a, b) != ruled || f.Pair(a, b) != f.Pair(a%3, b%3) {
				t.Fatalf("kinds %d and %d", a, b)
			}
		}
	}
	assert.NotEqual(t, f.Group(2), f.Group(walls), "a query for walls skips the plants")
}

func TestARuleMarksOnlyTheSmallerSideOfWhatChanged(t *testing.T) {
	f := newFixture(t)
	many, few, other := f.define("many"), f.define("few"), f.define("other")
	f.add(many, 100)
	kind := f.add(few, 2)
	f.add(other, 1)
	require.NoError(t, f.step())
	settled := f.Settled()

	f.rule(rules.Begin, many, few)
	assert.Equal(t, settled, f.Settled())
	require.NoError(t, f.step())
	assert.Equal(t, map[uint16]bool{kind: true}, f.dirty)
	assert.Equal(t, f.Version(), f.Settled())

	f.rule(rules.End, many, few) // They need the same as before.
	f.rule(rules.Touch, many, meta.For[wall]())
	require.NoError(t, f.step())
	assert.Empty(t, f.dirty)
}

func TestARuleHoldsAtOnceButIsSearchedForFromTheNextStep(t *testing.T) {
	f := newFixture(t)
	kind := f.add(meta.For[wall](), 2)
	require.NoError(t, f.step())
	rule := rules.Global().Add(rules.Touch, handler())
	defer rule.Remove()
	assert.True(t, f.Pair(kind, kind).Runs[rules.Touch])
	assert.Equal(t, rules.NeedNothing, f.Need(kind, kind))
	require.NoError(t, f.step())
	assert.Equal(t, rules.NeedTouches, f.Need(kind, kind))
}

func TestSameRule(t *testing.T) {
	f := newFixture(t)
	ball, solid := f.define("ball"), f.define("solid")
	kindOf := func(name string) (*meta.Type, uint16) {
		defined := f.define(name, solid)
		return defined, f.add(defined, 1)
	}
	balls := f.add(ball, 1)
	f.rule(rules.Begin, ball, solid)
	_, stone := kindOf("stone")
	want := map[uint16]bool{stone: true}
	for name, c := range map[string]struct {
		addRule func(*meta.Type)
		same    bool
	}{
		"no rule":           {func(*meta.Type) {}, true},
		"an end":            {func(t *meta.Type) { f.rule(rules.End, ball, t) }, true},
		"a rule with walls": {func(t *meta.Type) { f.rule(rules.Begin, meta.For[wall](), t) }, true},
		"a begin":           {func(t *meta.Type) { f.rule(rules.Begin, ball, t) }, false},
		"a touch":           {func(t *meta.Type) { f.rule(rules.Touch, ball, t) }, false},
		"an observer":       {func(t *meta.Type) { f.observe(t, ball) }, false},
		"ignored":           {func(t *meta.Type) { f.ignore(t, ball) }, false},
	} {
		defined, kind := kindOf(name)
		c.addRule(defined)
		want[kind] = c.same
	}
	require.NoError(t, f.step())
	_, late := kindOf("late")
	want[late] = false
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for kind, same := range want {
				assert.Equal(t, same, f.SameRule(balls, stone, kind), f.Kind(kind))
				assert.Equal(t, same, f.SameRule(balls, kind, stone), f.Kind(kind))
			}
		})
	}
	group.Wait()
}

func TestCallsAreCountedForEachPairOfKinds(t *testing.T) {
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		f.add(f.define(fmt.Sprint(i)), 1)
	}
	order := f.order[1:] // with a kind left out, and not by index
	random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	var counts [40][40]int
	for range 20_000 {
		a, b := uint16(random.IntN(40)), uint16(random.IntN(30))
		f.CountCall(a, b)
		f.TrimCalls()
		counts[min(a, b)][max(a, b)]++
	}
	var got, want [][3]int
	for i, a := range order {
		for _, b := range order[i:] {
			if count := counts[min(a, b)][max(a, b)]; count > 0 {
				want = append(want, [3]int{int(a), int(b), count})
			}
		}
	}
	for kinds, count := range f.Calls(order) {
		got = append(got, [3]int{int(kinds[0].Index), int(kinds[1].Index), count})
	}
	assert.Equal(t, want, got)
	require.NoError(t, f.step())
	for range f.Calls(order) {
		t.Fatal("a step starts the counts anew")
	}
}

func TestSelectionsFollowNewKindsAndNewGroups(t *testing.T) {
	f := newFixture(t)
	even := f.define("even")
	for i := range 100 {
		parents := [][]*meta.Type{{even}, nil}[i%2]
		f.add([]*meta.Type{f.define(fmt.Sprint(i), parents...), meta.For[wall]()}[i%10/9], 1)
		if i%7 == 0 {
			require.NoError(t, f.step())
		}
		for target, s := range map[*meta.Type]*rules.Selection{even: f.SelectType(even), meta.For[wall](): f.Select(reflect.TypeFor[*wall]())} {
			var groups uint64
			for _, kind := range f.order {
				require.Equal(t, f.Kind(kind).Type.IsA(target), s.Has(kind))
				if s.Has(kind) {
					groups |= 1 << f.Group(kind)
				}
			}
			require.Equal(t, groups, s.Groups())
		}
	}
}

func TestKindOfRefusesWhatIsNoObject(t *testing.T) {
	type twins struct {
		wall
		entity
	}
	f := newFixture(t)
	f.add(meta.For[wall](), 1)
	for want, object := range map[string]any{"not a pointer": wall{}, "embeds collide.Body": new(int), "two Bodys": &twins{wall: wall{}}} {
		_, err := f.KindOf(object)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheMostKindsEachWithARuleOfItsOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("it defines 32,768 types")
	}
	f := newFixture(t)
	for i := range rules.MaxKinds {
		kind := f.add(f.define(fmt.Sprint(i)), 1)
		if i%2 == 1 {
			f.rule(rules.Touch, f.Kind(kind-1).Type, f.Kind(kind).Type)
		}
	}
	_, err := f.KindOf(&wall{})
	require.ErrorContains(t, err, "at most 32768 types")
	require.NoError(t, f.step())
	for _, kind := range f.order {
		if f.Need(kind, kind^1) != rules.NeedTouches || !f.wants(kind, kind^1) || f.Need(kind, kind^2) != rules.NeedNothing {
			t.Fatal("kind", kind)
		}
	}
	f.rule(rules.Begin, meta.For[entity](), meta.For[entity]())
	require.NoError(t, f.step())
	assert.Len(t, f.dirty, rules.MaxKinds)
	assert.NoError(t, f.Check())
}
