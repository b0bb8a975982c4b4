package rules_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch/meta"
	"github.com/carom/carom/internal/types/routing"
	"github.com/carom/carom/internal/world/rules"
)

// A modelRule is a rule as the oracle sees it.
type modelRule struct {
	a, b         *meta.Type
	role         role
	registration *routing.Registration
}

// A role is a phase, or one of these.
type role int

const observing, ignoring = role(rules.Phases), role(rules.Phases + 1)

func (r *modelRule) covers(a, b *meta.Type) bool {
	return a.IsA(r.a) && b.IsA(r.b) || b.IsA(r.a) && a.IsA(r.b)
}

// A verdict is what the oracle expects of a pair of types.
type verdict struct {
	need      rules.Need
	runs      [rules.Phases]*modelRule
	observers []*modelRule
	ambiguous bool
}

// judge tries every rule against every other, with no classes, rows or groups.
func judge(all []*modelRule, a, b *meta.Type) (v verdict) {
	all = slices.DeleteFunc(slices.Clone(all), func(r *modelRule) bool { return !r.covers(a, b) })
	ignored := 0
	for phase := range rules.Phases {
		rivals := slices.DeleteFunc(slices.Clone(all), func(r *modelRule) bool { return r.role != role(phase) && r.role != ignoring })
		best := slices.DeleteFunc(slices.Clone(rivals), func(r *modelRule) bool {
			return slices.ContainsFunc(rivals, func(s *modelRule) bool { return !s.covers(r.a, r.b) })
		})
		switch {
		case len(best) != 1:
			v.ambiguous = v.ambiguous || len(rivals) > 0
		case best[0].role == ignoring:
			ignored++
		default:
			v.runs[phase], v.need = best[0], rules.NeedEvents
		}
	}
	for _, r := range all {
		if r.role == observing && ignored < int(rules.Phases) {
			v.observers, v.need = append(v.observers, r), rules.NeedEvents
		}
	}
	if v.runs[rules.Touch] != nil {
		v.need = rules.NeedTouches
	}
	return v
}

// A model is a fixture with random types and rules, and the needs that its last step had.
type model struct {
	*fixture
	random *rand.Rand
	types  []*meta.Type
	rules  []*modelRule
	needs  map[[2]uint16]rules.Need
}

func (m *model) anyType() *meta.Type { return m.types[m.random.IntN(len(m.types))] }

func (m *model) addType() {
	var parents []*meta.Type
	for range m.random.IntN(3) {
		if parent := m.anyType(); parent != meta.For[wall]() {
			parents = append(parents, parent)
		}
	}
	t := m.define(fmt.Sprint(len(m.types)), parents...)
	m.types = append(m.types, t)
	m.add(t, m.random.IntN(4))
}

func (m *model) changeRule() {
	if len(m.rules) > 0 && m.random.IntN(5) == 0 {
		i := m.random.IntN(len(m.rules))
		m.rules[i].registration.Remove()
		m.rules = slices.Delete(m.rules, i, i+1)
		return
	}
	r := &modelRule{a: m.anyType(), b: m.anyType(), role: role(m.random.IntN(int(ignoring) + 1))}
	switch r.role {
	case observing:
		r.registration = m.observe(r.a, r.b)
	case ignoring:
		r.registration = m.ignore(r.a, r.b)
	default:
		r.registration = m.rule(rules.Phase(r.role), r.a, r.b)
	}
	m.rules = append(m.rules, r)
}

func (m *model) stepAndCheck() {
	err, ambiguous := m.step(), false
	for _, a := range m.order {
		for _, b := range m.order {
			want := judge(m.rules, m.Kind(a).Type, m.Kind(b).Type)
			m.checkPair(a, b, want)
			live := m.counts[a] > 0 && m.counts[b] > 0
			ambiguous = ambiguous || want.ambiguous && live && (a != b || m.counts[a] > 1)
			if before, known := m.needs[[2]uint16{a, b}]; known && live && before != want.need && !m.dirty[a] && !m.dirty[b] {
				m.t.Fatalf("the need of kinds %d and %d changed, and neither was marked dirty", a, b)
			}
			m.needs[[2]uint16{a, b}] = want.need
		}
	}
	require.Equal(m.t, ambiguous, err != nil, err)
}

func (m *model) checkPair(a, b uint16, want verdict) {
	pair := m.Pair(a, b)
	ok := m.Need(a, b) == want.need && (want.need == rules.NeedNothing || m.wants(a, b)) && m.wants(a, b) == m.wants(b, a)
	for phase, rule := range want.runs {
		ok = ok && pair.Runs[phase] == (rule != nil)
	}
	if !ok || (len(pair.Observers) > 0) != (len(want.observers) > 0) {
		m.t.Fatalf("%v and %v: need %d, wanted %v, pair %+v; want %+v", m.Kind(a), m.Kind(b), m.Need(a, b), m.wants(a, b), pair, want)
	}
}

func TestBookAgreesWithJudgingEveryPair(t *testing.T) {
	// The sizes reach each way of grouping: by kind, by row, and by place.
	for seed, size := range []struct{ types, changes int }{{2, 2}, {2, 3}, {3, 4}, {6, 3}, {20, 1}, {24, 40}} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := &model{fixture: newFixture(t), random: rand.New(rand.NewPCG(uint64(seed), 1)), needs: map[[2]uint16]rules.Need{}}
			m.types = []*meta.Type{meta.For[wall](), meta.For[entity]()}
			m.add(m.types[0], 1)
			m.add(m.types[1], 2)
			for round := range 6 {
				for range size.types * min(1, (round+1)%3) {
					m.addType()
				}
				for range size.changes * min(1, (round+2)%4) {
					m.changeRule()
				}
				m.stepAndCheck()
			}
		})
	}
}
