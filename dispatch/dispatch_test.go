package dispatch_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/internal/fleet"
	"github.com/carom/carom/dispatch/meta"
)

func mustCall(t *testing.T, table *dispatch.Table, a, b any) {
	t.Helper()
	handled, err := table.Call(a, b)
	require.NoError(t, err)
	require.True(t, handled)
}

func TestTypeFromAnotherPackageFallsBackThenOverrides(t *testing.T) {
	type iceberg struct {
		melted bool
		fleet.Asteroid
	}
	ship, ice := &fleet.Ship{Lives: 3}, &iceberg{}
	mustCall(t, dispatch.Default(), ice, ship)
	assert.Equal(t, []int{2, 1}, []int{ship.Lives, ice.Hits})

	defer dispatch.Register(func(_ *fleet.Ship, i *iceberg) { i.melted = true }).Remove()
	mustCall(t, dispatch.Default(), ice, ship)
	assert.True(t, ice.melted)
	assert.Equal(t, 2, ship.Lives)

	handled, err := dispatch.Call(&Ship{}, ice)
	assert.False(t, handled, "a Ship of another package is another type")
	assert.NoError(t, err)
}

func TestArgumentsThatFitBothWaysKeepTheCallersOrder(t *testing.T) {
	table := dispatch.NewTable()
	var got []*Ship
	dispatch.RegisterIn(table, func(a, b *Ship) { got = append(got, a, b) })
	ship, fighter := &Ship{1}, &Fighter{Ship{2}}
	mustCall(t, table, ship, fighter)
	mustCall(t, table, fighter, ship)
	assert.Equal(t, []*Ship{ship, &fighter.Ship, &fighter.Ship, ship}, got)
}

func TestValuesAndPrimitives(t *testing.T) {
	table, sum := dispatch.NewTable(), 0
	dispatch.RegisterIn(table, func(s Ship, n int) { sum += s.Lives * n })
	mustCall(t, table, 10, Fighter{Ship{2}})
	mustCall(t, table, &Fighter{Ship{3}}, new(100))
	assert.Equal(t, 320, sum)
}

func TestAmbiguityNamesRivalsAndCure(t *testing.T) {
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*Comet, *Ship) { t.Fail() })
	dispatch.RegisterIn(table, func(*Asteroid, *Fighter) { t.Fail() })
	dispatch.RegisterIn(table, func(*Asteroid, *Ship) { t.Fail() })
	handled, err := table.Call(&Comet{}, &Fighter{})
	assert.False(t, handled)
	require.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.Regexp(t, `^dispatch: \(\*dispatch_test.Comet, \*dispatch_test.Fighter\) is ambiguous between
	\(\*dispatch_test.Asteroid, \*dispatch_test.Fighter\) at dispatch/dispatch_test.go:\d+
	\(\*dispatch_test.Comet, \*dispatch_test.Ship\) at dispatch/dispatch_test.go:\d+
register \(\*dispatch_test.Comet, \*dispatch_test.Fighter\) to settle it$`, err.Error())
	assert.EqualError(t, table.Check(), err.Error())
}

func TestCheckCoversRegisteredTypes(t *testing.T) {
	type sail struct{ _ int }
	type oar struct{ _ int }
	type galley struct {
		sail
		oar
	}
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*sail, *Comet) {})
	dispatch.RegisterIn(table, func(*oar, *Comet) {})
	meta.Register[galley]()
	_, err := table.Call(&galley{sail{}, oar{}}, &Comet{})
	require.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.ErrorContains(t, table.Check(), "galley")
}

func TestParentEmbeddedTwiceIsAnErrorOnlyWhenNeeded(t *testing.T) {
	type bomber struct{ Ship }
	type both struct {
		Fighter
		bomber
	}
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*Ship, int) {})
	_, err := table.Call(&both{}, 1)
	assert.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.ErrorContains(t, err, "embeds twice")

	dispatch.RegisterIn(table, func(*bomber, int) {})
	mustCall(t, table, &both{}, 1)
}

func TestBadCallsSayWhy(t *testing.T) {
	type towed struct{ *Ship }
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*Ship, *Asteroid) {})
	dispatch.RegisterIn(table, func(flies, *Asteroid) {})
	dispatch.RegisterWith(table, func(*Ship, *Ship, *string) {})
	mustCall(t, table, &Ship{}, &Asteroid{})
	for _, c := range []struct {
		a, b, ctx any
		want      string
	}{
		{nil, &Ship{}, nil, "an object is nil"},
		{(*Ship)(nil), &Asteroid{}, nil, "a nil *dispatch_test.Ship"},
		{1, (*Ship)(nil), nil, "an object is nil"},
		{&Asteroid{}, &towed{}, nil, "cannot take *dispatch_test.towed as *dispatch_test.Ship: an embedded pointer"},
		{Ship{}, &Asteroid{}, nil, "a value was passed where a pointer is needed"},
		{flyer{}, &Asteroid{}, nil, "a value was passed where a pointer is needed"},
		{&Ship{}, &Ship{}, nil, "needs a context of type *string, and the call has nil"},
		{&Ship{}, &Ship{}, new(int), "the call has a *int"},
		{&Ship{}, &Ship{}, (*string)(nil), "the call has a nil *string"},
	} {
		handled, err := table.CallWith(c.a, c.b, c.ctx)
		assert.False(t, handled)
		assert.ErrorContains(t, err, c.want)
		handled, err = table.Call(c.a, c.b)
		assert.False(t, handled)
		assert.Error(t, err)
	}
	_, err := table.Lookup(&Ship{}, &Asteroid{}).Call(&Asteroid{}, &Ship{}, nil)
	assert.ErrorContains(t, err, "was called with (*dispatch_test.Asteroid, *dispatch_test.Ship)")
	_, err = table.Resolve(0, 1).Call(1, 2, nil)
	assert.ErrorContains(t, err, "not a pair of type IDs")
}

func TestBadRegistrationsPanic(t *testing.T) {
	table := dispatch.NewTable()
	message := func(fn func()) (text any) {
		defer func() { text = recover() }()
		fn()
		return nil
	}
	first := dispatch.RegisterIn(table, func(*Ship, *Asteroid) {})
	assert.Regexp(t, `dispatch_test.go:\d+ conflicts with .* at dispatch/dispatch_test.go:\d+`,
		message(func() { dispatch.RegisterIn(table, func(Asteroid, *Ship) {}) }))
	assert.Regexp(t, `nil handler .*dispatch_test.go:\d+`, message(func() { dispatch.RegisterIn[int, int](table, nil) }))
	assert.Contains(t, message(func() { dispatch.RegisterIn(table, func(*flies, int) {}) }), "pointer to an interface")

	first.Remove()
	dispatch.RegisterIn(table, func(*Ship, *Asteroid) {})
	first.Remove()
	mustCall(t, table, &Ship{}, &Asteroid{})
}

func TestHandlerMayReplaceItself(t *testing.T) {
	table, log := dispatch.NewTable(), ""
	var once *dispatch.Registration
	once = dispatch.RegisterIn(table, func(int, int) {
		log += "first "
		once.Remove()
		dispatch.RegisterIn(table, func(int, int) { log += "second" })
	})
	mustCall(t, table, 1, 2)
	mustCall(t, table, 1, 2)
	assert.Equal(t, "first second", log)
}

func TestLateDeclarationReachesWarmTables(t *testing.T) {
	type crate struct{ cargo Ship }
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(s *Ship, n int) { s.Lives = n })
	box := &crate{}
	_, err := table.Call(box, 1)
	require.NoError(t, err)
	meta.Register[crate](meta.ParentField("cargo"))
	mustCall(t, table, box, 5)
	assert.Equal(t, 5, box.cargo.Lives)
}

func TestRouteExplainsItself(t *testing.T) {
	table := dispatch.NewTable()
	assert.Equal(t, "(*dispatch_test.Ship, int) has no handler", table.Lookup(&Ship{}, 1).String())
	dispatch.RegisterIn(table, func(*Ship, any) {})
	dispatch.IgnoreIn[*Fighter, int](table)
	assert.Regexp(t, `resolves to \(\*dispatch_test.Fighter, int\), ignored at .*\n\twhich overrides \(\*dispatch_test.Ship, any\) at`,
		table.Lookup(&Fighter{}, 1).String())
}

func TestWarmCallsDoNotAllocate(t *testing.T) {
	table, calls := dispatch.NewTable(), 0
	dispatch.RegisterIn(table, func(*Ship, *Asteroid) { calls++ })
	dispatch.RegisterIn(table, func(flies, Ship) { calls++ })
	things := []any{&Fighter{}, &Comet{}, &drone{jet: &jet{}}}
	for n := range 40 { // enough pairs to make the cache grow
		things = append(things, reflect.New(reflect.ArrayOf(n, reflect.TypeFor[int]())).Interface())
	}
	allocs := testing.AllocsPerRun(3, func() {
		for _, a := range things {
			for _, b := range things {
				_, _ = table.Call(a, b)
			}
		}
	})
	assert.Zero(t, allocs)
	assert.Equal(t, 4*4, calls)
}

func TestParentFarIntoALargeStruct(t *testing.T) {
	type tanker struct {
		_ [1 << 17]byte
		Ship
	}
	table, big := dispatch.NewTable(), &tanker{}
	dispatch.RegisterIn(table, func(s *Ship, _ *Asteroid) { s.Lives++ })
	mustCall(t, table, big, &Comet{})
	mustCall(t, table, big, &Comet{})
	assert.Equal(t, 2, big.Lives)
}

type (
	yin  struct{ *yang }
	yang struct{ *yin }
)

func TestTypesThatEmbedEachOtherTie(t *testing.T) {
	table := dispatch.NewTable()
	dispatch.RegisterIn(table, func(*yin, int) {})
	dispatch.RegisterIn(table, func(*yang, int) {})
	_, err := table.Call(&yin{&yang{&yin{}}}, 1)
	assert.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.ErrorContains(t, err, "so remove one")
}
