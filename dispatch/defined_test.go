package dispatch_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/carom/carom/dispatch"
	"github.com/carom/carom/dispatch/meta"
)

type beast struct {
	hits int
	meta.Tag
}

func defineBeast(t *testing.T, name string, parents ...*meta.Type) *meta.Type {
	t.Helper()
	defined, err := meta.Define[beast](name, parents...)
	require.NoError(t, err)
	return defined
}

func mustRegister[A, B any](t *testing.T, table *dispatch.Table, a, b *meta.Type, fn func(A, B)) {
	t.Helper()
	_, err := dispatch.RegisterFor(table, a, b, fn)
	require.NoError(t, err)
}

func TestEachCallReadsTheTag(t *testing.T) {
	table, wolf := dispatch.NewTable(), defineBeast(t, "wolf")
	dispatch.RegisterIn(table, func(b *beast, _ *Ship) { b.hits++ })
	mustRegister(t, table, wolf, nil, func(b *beast, _ *Ship) { b.hits += 10 })
	b, ship := &beast{}, &Fighter{}
	assert.Zero(t, testing.AllocsPerRun(9, func() {
		for _, typ := range [2]*meta.Type{wolf, meta.For[beast]()} {
			_ = meta.SetType(b, typ)
			_, _ = table.Call(ship, b)
		}
	}))
	assert.Equal(t, 110, b.hits)

	var byValue bool
	mustRegister(t, table, wolf, nil, func(beast, int) { byValue = true })
	mustCall(t, table, *wolf.New().(*beast), 1)
	assert.True(t, byValue)
	_, err := table.Call((*beast)(nil), ship)
	assert.ErrorContains(t, err, "a nil *dispatch_test.beast")
}

func TestRegisterForReturnsErrorsThatNameTheTypes(t *testing.T) {
	table, wolf := dispatch.NewTable(), defineBeast(t, "wolf")
	mustRegister(t, table, wolf, nil, func(*beast, *Ship) {})
	dispatch.RegisterIn(table, func(*Ship, *Ship) {})
	version := table.Version()
	failure := func(r *dispatch.Registration, err error) error {
		assert.Nil(t, r)
		return err
	}
	for want, err := range map[string]error{
		`\(\*dispatch_test.Ship, wolf\) at .*defined_test.go:\d+ conflicts with \(wolf, \*dispatch_test.Ship\) at`: failure(
			dispatch.RegisterFor(table, meta.For[Ship](), wolf, func(any, any) {})),
		`conflicts with \(\*dispatch_test.Ship, \*dispatch_test.Ship\)`: failure(dispatch.RegisterFor(table, nil, nil, func(*Ship, *Ship) {})),
		`second parameter is a \*dispatch_test.Ship, and wolf is not`:   failure(dispatch.RegisterFor(table, nil, wolf, func(int, *Ship) {})),
		`nil handler`:             failure(dispatch.RegisterFor[int, int](table, nil, nil, nil)),
		`pointer to an interface`: failure(dispatch.RegisterFor(table, nil, nil, func(*flies, int) {})),
		`zero meta.Type`:          failure(dispatch.RegisterFor(table, &meta.Type{}, nil, func(int, int) {})),
	} {
		assert.Regexp(t, want, err)
	}
	assert.Equal(t, version, table.Version())
}

func TestDataCannotMakeALaterRegistrationPanic(t *testing.T) {
	table := dispatch.NewTable()
	mustRegister(t, table, meta.For[Ship](), nil, func(any, int) {})
	second := dispatch.RegisterIn(table, func(*Ship, int) {})
	_, err := table.Call(&Fighter{}, 1)
	assert.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.ErrorContains(t, err, "so remove one")
	second.Remove()
	mustCall(t, table, &Fighter{}, 1)
}

func TestCheckReportsRivalsOnceForTheirFirstPair(t *testing.T) {
	table, burning, frozen := dispatch.NewTable(), defineBeast(t, "burning"), defineBeast(t, "frozen")
	for i := range 100 {
		defineBeast(t, fmt.Sprintf("steam %02d", 99-i), burning, frozen)
	}
	mustRegister(t, table, burning, nil, func(*beast, *Ship) {})
	mustRegister(t, table, frozen, nil, func(*beast, *Ship) {})
	err := table.Check()
	require.ErrorIs(t, err, dispatch.ErrAmbiguous)
	assert.Equal(t, 1, strings.Count(err.Error(), "is ambiguous"))
	assert.Regexp(t, `^dispatch: \(\*dispatch_test.Ship, steam 00\) is ambiguous between
	\(burning, \*dispatch_test.Ship\) at dispatch/defined_test.go:\d+
	\(frozen, \*dispatch_test.Ship\) at dispatch/defined_test.go:\d+
register \(\*dispatch_test.Ship, steam 00\) to settle it$`, err.Error())
}

func TestOrderedTablesKeepTwoPairsApart(t *testing.T) {
	parent, log := dispatch.NewTable(dispatch.Ordered()), ""
	table := dispatch.NewTable(dispatch.Extends(parent))
	dispatch.RegisterIn(parent, func(*Ship, *Asteroid) { log += "rams " })
	handled, err := table.Call(&Comet{}, &Ship{})
	assert.False(t, handled)
	assert.NoError(t, err)

	dispatch.RegisterIn(parent, func(*Asteroid, *Ship) { log += "hits " })
	mustCall(t, table, &Comet{}, &Ship{})
	mustCall(t, table, &Ship{}, &Comet{})
	assert.Equal(t, "hits rams ", log)
	assert.NoError(t, table.Check())
	assert.Panics(t, func() { dispatch.RegisterIn(parent, func(*Asteroid, *Ship) {}) })

	dispatch.RegisterIn(table, func(*Fighter, *Asteroid) {})
	dispatch.RegisterIn(table, func(*Ship, *Comet) {})
	assert.ErrorContains(t, table.Check(), "(*dispatch_test.Fighter, *dispatch_test.Comet) is ambiguous")

	assert.Panics(t, func() { dispatch.NewTable(dispatch.Ordered(), dispatch.Extends(dispatch.NewTable())) })
	assert.Panics(t, func() { dispatch.NewTable(dispatch.Extends(dispatch.Default()), dispatch.Ordered()) })
	assert.NotPanics(t, func() { dispatch.NewTable(dispatch.Extends(table), dispatch.Ordered()) })
}
