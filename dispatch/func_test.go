package dispatch_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
)

// twins are a Table and a Func with the same handlers, registered on the same lines.
type twins struct {
	table *dispatch.Table
	f     *dispatch.Func[[3]string] // too large for registers
	got   [3]string
}

func inBoth[A, B any](t *twins, name string) {
	result := func(a A, b B) [3]string { return [3]string{name, fmt.Sprint(a), fmt.Sprint(b)} }
	_, _ = dispatch.RegisterIn(t.table, func(a A, b B) { t.got = result(a, b) }), dispatch.RegisterFunc(t.f, result)
}

func TestAFuncChoosesAndFailsAsATableDoes(t *testing.T) {
	type (
		Convoy struct {
			Pad [3]int
			Fighter
		}
		Ghost struct{ *Ship }
		Brute struct {
			meta.Tag
			Asteroid
		}
	)
	ogre, err := meta.Define[Brute](fmt.Sprintf("ogre %p", t))
	require.NoError(t, err)
	objects := []any{
		&Ship{1}, &Fighter{Ship{2}}, &Convoy{Fighter: Fighter{Ship{3}}}, &Ghost{&Ship{4}}, &Ghost{}, Ship{5}, (*Ship)(nil), nil,
		&Asteroid{6}, &Comet{Asteroid{7}}, Comet{Asteroid{8}}, &Brute{}, ogre.New(), 9, meta.For[Ship](),
	}
	for _, opts := range [][]dispatch.Option{nil, {dispatch.Ordered()}} {
		both := &twins{table: dispatch.NewTable(opts...), f: dispatch.NewFunc[[3]string](opts...)}
		inBoth[*Ship, *Ship](both, "ships")
		inBoth[*Ship, *Asteroid](both, "crash")
		inBoth[*Comet, *Ship](both, "comet")
		inBoth[*Fighter, *Asteroid](both, "fighter")
		inBoth[Asteroid, int](both, "values")
		inBoth[fmt.Stringer, any](both, "interfaces")
		for range 2 { // cold, then warm
			for _, a := range objects {
				for _, b := range objects {
					both.got = [3]string{}
					handled, want := both.table.Call(a, b)
					result, err := both.f.Call(a, b)
					assert.Equal(t, both.got, result)
					if !handled && want == nil {
						assert.ErrorIs(t, err, dispatch.ErrNoHandler)
					} else {
						assert.Equal(t, fmt.Sprint(want), fmt.Sprint(err))
					}
				}
			}
		}
		assert.Equal(t, fmt.Sprint(both.table.Check()), fmt.Sprint(both.f.Check()))
		assert.Equal(t, opts == nil, both.f.Check() != nil)
	}
}

func TestMistakesWithAFuncSayWhereAndWhy(t *testing.T) {
	var f dispatch.Func[int]
	_, err := f.Call(&Ship{}, &Comet{})
	assert.ErrorContains(t, err, "no handler for (*dispatch_test.Ship, *dispatch_test.Comet)")

	dispatch.RegisterFunc(&f, func(*Comet, *Ship) int { return 1 })
	rule := dispatch.RegisterFunc(&f, func(*Asteroid, *Fighter) int { return 2 })
	_, err = f.Call(&Fighter{}, &Comet{})
	assert.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.Regexp(t, `(?s)func_test.go:\d+.*func_test.go:\d+`, err.Error())
	rule.Remove()
	result, err := f.Call(&Fighter{}, &Comet{})
	assert.Equal(t, []any{1, nil}, []any{result, err})

	assert.Panics(t, func() { dispatch.RegisterFunc(&f, func(*Ship, *Comet) int { return 3 }) })
	assert.Panics(t, func() { dispatch.RegisterFunc[*Ship, *Ship](&f, nil) })
	assert.Panics(t, func() { dispatch.NewFunc[int](dispatch.Extends(dispatch.NewTable())) })
	assert.Panics(t, func() { dispatch.NewFunc[int](dispatch.Extends(nil)) })
}

func TestWarmCallsOfAFuncDoNotAllocate(t *testing.T) {
	f := dispatch.NewFunc[float64]()
	dispatch.RegisterFunc(f, func(*Ship, *Asteroid) float64 { return 1 })
	dispatch.RegisterFunc(f, func(Asteroid, any) float64 { return 2 })
	for pair, want := range map[[2]any]float64{{&Comet{}, &Fighter{}}: 1, {7, Comet{}}: 2, {&Ship{}, &Ship{}}: 0} {
		var got float64
		assert.Zero(t, testing.AllocsPerRun(10, func() { got, _ = f.Call(pair[0], pair[1]) }))
		assert.Equal(t, want, got)
	}
}

func TestAFuncIsCalledWhileOthersRegister(t *testing.T) {
	f := dispatch.NewFunc[string]()
	dispatch.RegisterFunc(f, func(*Ship, *Asteroid) string { return "ship" })
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 1000 {
				result, _ := f.Call(&Comet{}, &Fighter{})
				assert.Contains(t, []string{"ship", "fighter"}, result)
			}
		})
	}
	for range 100 {
		dispatch.RegisterFunc(f, func(*Fighter, *Asteroid) string { return "fighter" }).Remove()
	}
	group.Wait()
}
