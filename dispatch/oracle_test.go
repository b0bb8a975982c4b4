package dispatch_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
)

//nolint:unused // some fields are embedded for their types alone
type (
	thing struct{ meta.Tag }
	flyer struct{ thing }
	jet   struct {
		_ int
		flyer
	}
	shell struct{ _ int }
	drone struct {
		*jet
		shell
	}
	flies     interface{ fly() }
	alsoFlies interface{ fly() }
	soars     interface {
		flies
		soar()
	}
)

func (*flyer) fly() {}
func (*jet) soar()  {}

func init() { meta.Register[thing](meta.Root()) }

// goTypesAre spells out what each Go type is, so that the oracle shares no code with the table.
var goTypesAre = map[string][]string{
	"thing":     {"thing", "any"},
	"flyer":     {"flyer", "thing", "flies", "alsoFlies", "any"},
	"jet":       {"jet", "flyer", "thing", "flies", "alsoFlies", "soars", "any"},
	"shell":     {"shell", "any"},
	"drone":     {"drone", "jet", "flyer", "thing", "shell", "flies", "alsoFlies", "soars", "any"},
	"flies":     {"flies", "alsoFlies", "any"},
	"alsoFlies": {"flies", "alsoFlies", "any"},
	"soars":     {"soars", "flies", "alsoFlies", "any"},
	"any":       {"any"},
}

var (
	typeNames = []string{"thing", "flyer", "jet", "shell", "drone", "flies", "alsoFlies", "soars", "any"}
	objects   = []any{&thing{}, &flyer{}, &jet{}, &shell{}, &drone{jet: &jet{}}}
	goTypes   = []*meta.Type{
		meta.For[thing](), meta.For[flyer](), meta.For[jet](), meta.For[shell](), meta.For[drone](),
		meta.For[flies](), meta.For[alsoFlies](), meta.For[soars](), meta.For[any](),
	}
	definers = map[string]func(string, ...*meta.Type) (*meta.Type, error){
		"thing": meta.Define[thing], "flyer": meta.Define[flyer], "jet": meta.Define[jet], "drone": meta.Define[drone],
	}
)

// An oracle is a slow resolver over a hierarchy of names.
type oracle struct {
	is      map[string][]string
	names   []string
	types   map[string]*meta.Type
	objects map[string]any
	ordered bool
	rules   []rule
}

type rule struct {
	a, b  string
	child bool
}

// newOracle returns the Go types, and a random hierarchy of defined types below them.
func newOracle(t *testing.T, rng *rand.Rand, prefix string, defined int) *oracle {
	o := &oracle{is: maps.Clone(goTypesAre), names: slices.Clone(typeNames), types: map[string]*meta.Type{}, objects: map[string]any{}}
	goTypeOf := map[string]string{}
	for i, name := range typeNames {
		o.types[name], goTypeOf[name] = goTypes[i], name
	}
	for i, object := range objects {
		o.objects[typeNames[i]] = object
	}
	for i := range defined {
		name, goType := fmt.Sprint(prefix, rng.IntN(10), i), []string{"thing", "flyer", "jet", "drone"}[rng.IntN(4)]
		o.is[name] = append([]string{name}, o.is[goType]...)
		var parents []*meta.Type
		for _, parent := range o.names {
			if slices.Contains(o.is[goType], goTypeOf[parent]) && rng.IntN(3) == 0 {
				parents, o.is[name] = append(parents, o.types[parent]), append(o.is[name], o.is[parent]...)
			}
		}
		made, err := definers[goType](name, parents...)
		require.NoError(t, err)
		o.names, o.types[name], o.objects[name], goTypeOf[name] = append(o.names, name), made, made.New(), goType
	}
	return o
}

func (o *oracle) fits(r rule, a, b string) bool {
	return slices.Contains(o.is[a], r.a) && slices.Contains(o.is[b], r.b)
}

func (o *oracle) samePair(r, s rule) bool {
	return r.a == s.a && r.b == s.b || !o.ordered && r.a == s.b && r.b == s.a
}

func (o *oracle) atLeast(r, s rule) bool {
	if o.samePair(r, s) {
		return r.child || !s.child
	}
	side := func(x, y string) bool { return slices.Contains(o.is[x], y) || y == "thing" && x != "any" }
	return side(r.a, s.a) && side(r.b, s.b) || !o.ordered && side(r.a, s.b) && side(r.b, s.a)
}

// chain returns the handlers for a pair, most specific first, and whether the rest are ambiguous.
func (o *oracle) chain(a, b string) (chain []rule, ambiguous bool) {
	left := slices.DeleteFunc(slices.Clone(o.rules), func(r rule) bool { return !o.fits(r, a, b) && (o.ordered || !o.fits(r, b, a)) })
	for len(left) > 0 {
		best := slices.DeleteFunc(slices.Clone(left), func(r rule) bool {
			return slices.ContainsFunc(left, func(s rule) bool { return !o.atLeast(r, s) })
		})
		if len(best) != 1 {
			return chain, true
		}
		chain = append(chain, best[0])
		left = slices.DeleteFunc(left, func(r rule) bool { return r == best[0] })
	}
	return chain, false
}

type registrar func(*dispatch.Table, func()) *dispatch.Registration

func registrarOf[A, B any](t *dispatch.Table, fn func()) *dispatch.Registration {
	return dispatch.RegisterIn(t, func(A, B) { fn() })
}

func row[A any]() []registrar {
	return []registrar{
		registrarOf[A, *thing], registrarOf[A, *flyer], registrarOf[A, *jet], registrarOf[A, shell], registrarOf[A, *drone],
		registrarOf[A, flies], registrarOf[A, alsoFlies], registrarOf[A, soars], registrarOf[A, any],
	}
}

var registrars = [][]registrar{
	row[*thing](), row[*flyer](), row[*jet](), row[*shell](), row[*drone](), row[flies](), row[alsoFlies](), row[soars](), row[any](),
}

// register adds a rule: for two Go types by RegisterIn, and otherwise by RegisterFor.
func (o *oracle) register(t *testing.T, table *dispatch.Table, r rule, fn func()) *dispatch.Registration {
	if i, j := slices.Index(typeNames, r.a), slices.Index(typeNames, r.b); i >= 0 && j >= 0 {
		return registrars[i][j](table, fn)
	}
	registration, err := dispatch.RegisterFor(table, o.types[r.a], o.types[r.b], func(any, any) { fn() })
	if o.fits(rule{a: "flyer", b: "flies"}, r.a, r.b) {
		registration.Remove()
		registration, err = dispatch.RegisterFor(table, o.types[r.a], o.types[r.b], func(*flyer, flies) { fn() })
	}
	require.NoError(t, err)
	return registration
}

func TestRuleAgreesWithSlowResolver(t *testing.T) {
	for seed := range uint64(180) {
		rng := rand.New(rand.NewPCG(seed, 1))
		o := newOracle(t, rng, fmt.Sprintf("mix%d-", seed), int(seed%3*3))
		parent := dispatch.NewTable()
		o.ordered = seed%4 == 0
		if o.ordered {
			parent = dispatch.NewTable(dispatch.Ordered())
		}
		tables := map[bool]*dispatch.Table{false: parent, true: dispatch.NewTable(dispatch.Extends(parent))}
		var ran []rule
		registered := map[rule]*dispatch.Registration{}
		for range 12 {
			r := rule{o.names[rng.IntN(len(o.names))], o.names[rng.IntN(len(o.names))], rng.IntN(2) == 0}
			if len(o.rules) > 0 && rng.IntN(4) == 0 {
				r = o.rules[rng.IntN(len(o.rules))]
				r.child = rng.IntN(2) == 0
			}
			if at := slices.IndexFunc(o.rules, func(s rule) bool { return o.samePair(r, s) && s.child == r.child }); at >= 0 {
				registered[o.rules[at]].Remove()
				o.rules = slices.Delete(o.rules, at, at+1)
			} else {
				registered[r] = o.register(t, tables[r.child], r, func() { ran = append(ran, r) })
				o.rules = append(o.rules, r)
			}
			for a := range o.objects {
				for b := range o.objects {
					o.checkPair(t, tables[true], a, b, &ran)
				}
			}
		}
	}
}

func (o *oracle) checkPair(t *testing.T, table *dispatch.Table, nameA, nameB string, ran *[]rule) {
	a, b := o.objects[nameA], o.objects[nameB]
	want, ambiguous := o.chain(nameA, nameB)
	for range 2 { // cold, then warm
		*ran = nil
		handled, err := table.Call(a, b)
		if !slices.Equal(want[:min(1, len(want))], *ran) || handled != (len(want) > 0) || (err != nil) != (ambiguous && !handled) {
			t.Fatalf("(%s, %s) with the rules %v ran %v and returned %v, %v", nameA, nameB, o.rules, *ran, handled, err)
		}
	}
	*ran = nil
	route := table.Lookup(a, b)
	for ; route.Found(); route = route.Next() {
		require.True(t, o.fits(want[len(*ran)], nameA, nameB) != route.Swapped())
		_, err := route.Call(a, b, nil)
		require.NoError(t, err)
	}
	require.True(t, slices.Equal(want, *ran) && ambiguous == (route.Err() != nil))
}

func TestCallsWhileOthersRegister(t *testing.T) {
	parent := dispatch.NewTable()
	table := dispatch.NewTable(dispatch.Extends(parent))
	dispatch.RegisterIn(parent, func(any, any) {})
	var wg sync.WaitGroup
	for i, a := range objects {
		wg.Go(func() {
			for range 200 {
				var calls atomic.Int32
				reg := registrars[i][i]([]*dispatch.Table{parent, table}[i%2], func() { calls.Add(1) })
				_, err := table.Call(a, a)
				assert.NoError(t, err)
				assert.Positive(t, calls.Load(), "a registration holds from the next call")
				reg.Remove()
				for _, b := range []any{1, "", 2.5, true, 'x'} {
					handled, _ := table.Call(a, b)
					assert.True(t, handled)
				}
			}
		})
	}
	wg.Wait()
}
