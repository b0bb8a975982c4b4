package dispatch_test

import (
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
	thing struct{ _ int }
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

// is spells out what each type is, so that the oracle shares no code with the table.
var is = map[string][]string{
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
)

type rule struct {
	a, b  string
	child bool
}

func (r rule) fits(a, b string) bool {
	return slices.Contains(is[a], r.a) && slices.Contains(is[b], r.b)
}

func (r rule) samePair(o rule) bool { return r.a == o.a && r.b == o.b || r.a == o.b && r.b == o.a }

func (r rule) atLeast(o rule) bool {
	if r.samePair(o) {
		return r.child || !o.child
	}
	side := func(x, y string) bool { return slices.Contains(is[x], y) || y == "thing" && x != "any" }
	return side(r.a, o.a) && side(r.b, o.b) || side(r.a, o.b) && side(r.b, o.a)
}

// slowChain returns the handlers for a pair, most specific first, and whether the rest are ambiguous.
func slowChain(rules []rule, a, b string) (chain []rule, ambiguous bool) {
	left := slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !r.fits(a, b) && !r.fits(b, a) })
	for len(left) > 0 {
		best := slices.DeleteFunc(slices.Clone(left), func(r rule) bool {
			return slices.ContainsFunc(left, func(o rule) bool { return !r.atLeast(o) })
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

func TestRuleAgreesWithSlowResolver(t *testing.T) {
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 1))
		parent := dispatch.NewTable()
		tables := map[bool]*dispatch.Table{false: parent, true: dispatch.NewTable(dispatch.Extends(parent))}
		var rules, ran []rule
		registered := map[rule]*dispatch.Registration{}
		for range 12 {
			i, j := rng.IntN(len(typeNames)), rng.IntN(len(typeNames))
			r := rule{typeNames[i], typeNames[j], rng.IntN(2) == 0}
			if len(rules) > 0 && rng.IntN(4) == 0 {
				r = rules[rng.IntN(len(rules))]
				r.child = rng.IntN(2) == 0
				i, j = slices.Index(typeNames, r.a), slices.Index(typeNames, r.b)
			}
			if at := slices.IndexFunc(rules, func(o rule) bool { return o.samePair(r) && o.child == r.child }); at >= 0 {
				registered[rules[at]].Remove()
				rules = slices.Delete(rules, at, at+1)
			} else {
				registered[r] = registrars[i][j](tables[r.child], func() { ran = append(ran, r) })
				rules = append(rules, r)
			}
			checkEveryPair(t, tables[true], rules, &ran)
		}
	}
}

func checkEveryPair(t *testing.T, table *dispatch.Table, rules []rule, ran *[]rule) {
	for i, a := range objects {
		for j, b := range objects {
			want, ambiguous := slowChain(rules, typeNames[i], typeNames[j])
			for range 2 { // cold, then warm
				*ran = nil
				handled, err := table.Call(a, b)
				require.True(t, slices.Equal(want[:min(1, len(want))], *ran), "%T %T %v ran %v", a, b, rules, *ran)
				require.Equal(t, len(want) > 0, handled)
				require.Equal(t, ambiguous && !handled, err != nil)
			}
			*ran = nil
			route := table.Lookup(a, b)
			for ; route.Found(); route = route.Next() {
				require.Equal(t, !want[len(*ran)].fits(typeNames[i], typeNames[j]), route.Swapped())
				_, err := route.Call(a, b, nil)
				require.NoError(t, err)
			}
			require.True(t, slices.Equal(want, *ran))
			require.Equal(t, ambiguous, route.Err() != nil)
		}
	}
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
